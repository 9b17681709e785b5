from pushcheck.analysis.domain.folding import folded, forget_depths
from pushcheck.analysis.domain.joins import Joining
from pushcheck.analysis.domain.values import add, subtract

from .parts import L, act, state, variable

COUNT = variable("count")
JOINING = Joining(2, counters=[COUNT])


def paths(*pairs):
    """Each with this many pushes and this count."""
    return [state({COUNT: count}, "p" * pushes) for pushes, count in pairs]


def heights(path):
    return [n for n in range(10) if path.facts.allows(path.stack(L).own, "==", n)]


def test_a_counter_stays_tied_to_the_pushes():
    [path] = folded(paths((1, 1), (2, 2), (4, 4)), JOINING)
    assert subtract(path.stack(L).own, path.variables[COUNT]) == 0
    assert heights(path) == [1, 2, 4]


def test_a_counter_may_count_pairs():
    [path] = folded(paths((1, 0), (3, 1), (5, 2)), JOINING)
    assert add(path.stack(L).own, path.variables[COUNT], -2) == 1
    assert heights(path) == [1, 3, 5]


def test_a_few_paths_stay_apart_if_one_miscounts():
    states = folded(paths((1, 1), (2, 2), (3, 2)), JOINING)
    assert [(each.stack(L).own, each.variables[COUNT]) for each in states] == [
        (1, 1),
        (2, 2),
        (3, 2),
    ]


def test_many_paths_are_folded_but_a_miscount_is_not_called_right():
    [path] = folded(paths(*((n, n) for n in range(1, 40)), (40, 39)), JOINING)
    assert path.is_blurred(path.variables[COUNT])
    assert path.facts.allows(path.stack(L).own, "!=", path.variables[COUNT])


def test_slots_that_were_read_are_not_folded():
    states = paths((1, 1), (2, 2))
    states[1].stacks[L] = states[1].stack(L).marked_read([1], act("get"))
    assert len(folded(states, JOINING)) == 2


def test_depths_are_forgotten_only_after_code_out_of_sight():
    def depths(*unseen):
        states = [state(pushes="a") for _ in range(3)]
        for popped, each in enumerate(states):
            stack = each.stack(L).with_unseen(*unseen)
            each.stacks[L] = stack._replace(given=add(stack.given, -popped)).with_slots(stack.slots)
        forget_depths(states)
        assert all(each.stack(L).own == 1 for each in states)
        return len({each.stack(L).given for each in states})

    assert (depths(), depths("loader")) == (3, 1)
