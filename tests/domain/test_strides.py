from pushcheck.analysis.domain.strides import Strides
from pushcheck.analysis.domain.symbols import LENGTH, Made, Symbol
from pushcheck.analysis.domain.values import add, length, subtract

from .parts import L, push, state, variable

COUNT, OTHER = variable("count"), variable("other")


def learned(entry, *ways):
    """The strides of a loop with these ways through its body, and the state before any turn."""
    strides = Strides(entry, [COUNT], is_bounded=True)
    for _ in range(5):
        head = strides.head()
        ends = [head.copy() for _ in ways]
        for way, end in zip(ways, ends, strict=True):
            way(end)
        if not strides.learn(head, ends, [head.facts]):
            return strides, head
    raise AssertionError("it does not settle")


def turn(pushes=0, counts=0):
    def run(path):
        path.stacks[L] = path.stack(L).pushed(*[push("p")] * pushes)
        path.variables[COUNT] = add(path.variables[COUNT], counts)

    return run


def surplus(path):
    return path.facts.bounds(subtract(path.stack(L).own, path.variables[COUNT]))


def test_a_loop_that_changes_nothing():
    strides, head = learned(state({COUNT: 0}), turn())
    assert not strides.moves
    assert head.variables == {COUNT: 0}


def test_a_loop_that_only_counts_is_idle():
    assert learned(state({COUNT: 0}), turn(counts=1))[0].is_idle
    assert not learned(state({COUNT: 0}), turn(pushes=1))[0].is_idle


def test_a_counter_keeps_step_over_every_way():
    _, head = learned(state({COUNT: 0}), turn(1, 1), turn(2, 2), turn())
    assert surplus(head) == (0, 0)
    assert head.facts.bounds(head.stack(L).own) == (0, float("inf"))


def test_a_way_that_forgets_to_count_shows():
    _, head = learned(state({COUNT: 0}), turn(1, 1), turn(1, 0))
    assert surplus(head) == (0, float("inf"))


def test_a_list_keeps_step_by_its_length():
    def append(path):
        path.stacks[L] = path.stack(L).pushed(push("p"))
        path.variables[COUNT] = Made(None, {LENGTH: add(length(path.variables[COUNT]), 1)})

    _, head = learned(state({COUNT: Made(None, {LENGTH: 0})}), append)
    assert length(head.variables[COUNT]) == head.stack(L).own != 0


def test_what_changes_in_another_way_is_unknown():
    def double(path):
        count = path.variables[COUNT]
        path.variables |= {COUNT: add(count, count), OTHER: Symbol()}

    _, head = learned(state({COUNT: 1, OTHER: 0}), double)
    assert all(head.is_blurred(value) for value in head.variables.values())


def test_the_end_of_a_loop_tells_how_many_turns_it_took():
    limit = Symbol("n", lowest=0)
    strides, head = learned(state({COUNT: 0}), turn(2, 1))
    head.facts.assume_that(head.variables[COUNT], "==", limit)
    after = strides.settled(head)
    assert (after.variables[COUNT], after.stack(L).own) == (limit, add(limit, limit))


def test_a_turn_that_sets_the_height_is_a_reset():
    strides, head = learned(state({COUNT: 0}), turn(1))
    emptied, pushed = head.copy(), head.copy()
    emptied.stacks[L] = head.stack(L)._replace(given=0).with_slots([])
    turn(1)(pushed)
    assert (strides.is_reset(head, emptied), strides.is_reset(head, pushed)) == (True, False)
