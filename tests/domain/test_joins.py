import random

from pushcheck.analysis.domain.joins import (
    Joining,
    forget_alike,
    forget_dead_symbols,
    joined,
    widen,
    without_doubt,
)
from pushcheck.analysis.domain.symbols import Symbol, clock
from pushcheck.go.ir import NIL

from .parts import L, state, variable

COUNT, OTHER = variable("count"), variable("other")
X, Y = Symbol("x"), Symbol("y")
COARSE, CAREFUL = Joining(width=1), Joining(width=8)


def where(*tests):
    made = state()
    for test in tests:
        made.facts.assume_that(*test)
    return made


def test_stacks_of_different_heights_are_never_joined():
    states = joined([state(pushes="a"), state(pushes="ab"), state(pushes="c")], COARSE, clock())
    assert [each.stack(L).own for each in states] == [1, 2]


def test_different_pushes_can_be_kept_apart():
    states = [state(pushes="a"), state(pushes="b")]
    assert len(joined(states, Joining(1, keeps_pushes=True), clock())) == 2


def test_a_slot_keeps_a_type_only_if_every_path_gives_it():
    def joined_type(*lua_types):
        states = [state(pushes="a") for _ in lua_types]
        for each, lua_type in zip(states, lua_types, strict=True):
            [slot] = each.stack(L).slots
            each.stacks[L] = each.stack(L).with_slots(
                [slot._replace(value=None, lua_type=lua_type)]
            )
        [both] = joined(states, COARSE, clock())
        return both.stack(L).slots[0].lua_type

    assert joined_type("table", "table") == "table"
    assert joined_type("table", "") == joined_type("table", "string") == ""


def test_the_two_ways_from_a_test_join_without_loss():
    [both] = joined([where((X, "<", 0)), where((X, ">=", 0))], CAREFUL, clock())
    assert not both.facts
    assert not both.is_blurred(X)


def test_a_careful_join_keeps_what_goes_together():
    def paths():
        return [where((X, "==", n), (Y, "==", n)) for n in (0, 2)]

    assert len(joined(paths(), CAREFUL, clock())) == 2
    [both] = joined(paths(), COARSE, clock())
    assert both.is_blurred(X)
    assert [both.facts.allows(X, "==", n) for n in range(3)] == [True, False, True]


def test_a_join_covers_every_path():
    rng = random.Random(0)
    for _ in range(200):
        paths = [[rng.randint(0, 4) for _ in range(3)] for _ in range(rng.randint(2, 12))]
        states = [where((X, "==", x)) for x, _, _ in paths]
        for each, (_, count, other) in zip(states, paths, strict=True):
            each.variables |= {COUNT: count, OTHER: other}
        width = rng.choice([1, 2, 8])
        states = joined(states, Joining(width), clock())
        assert len(states) <= width
        assert all(any(covers(each, path) for each in states) for path in paths)


def covers(joined_state, path):
    values = X, joined_state.variables[COUNT], joined_state.variables[OTHER]
    facts = joined_state.copy().facts
    return all(facts.assume_that(v, "==", n) for v, n in zip(values, path, strict=True))


def test_counters_are_the_last_thing_to_be_given_up():
    states = [state({COUNT: n % 2, OTHER: Symbol()}) for n in range(6)]
    states = joined(states, Joining(2, counters=[COUNT]), clock())
    assert [each.variables[COUNT] for each in states] == [0, 1]


def test_go_nil_in_a_lua_value_is_not_joined_away():
    states = [state({OTHER: NIL}), state({OTHER: X})]
    assert len(joined(states, Joining(1, lua_values=[OTHER]), clock())) == 2


def test_only_facts_that_nothing_can_ask_about_are_forgotten():
    since = clock()
    held, dead = Symbol(), Symbol()
    path = where((X, ">", 0), (held, ">", 0), (dead, ">", 0))
    path.variables[OTHER] = held
    forget_dead_symbols(path, since)
    assert [path.facts.mentions(each) for each in (X, held, dead)] == [True, True, False]


def test_doubt_ends_if_all_paths_leave_the_same_height():
    def doubts(*pushes):
        states = [state(pushes=each) for each in pushes]
        for each in states:
            each.doubt()
        return [each.trail.is_doubtful for each in without_doubt(states, CAREFUL)]

    assert doubts("a", "b") == [False]
    assert doubts("a", "ab") == [True, True]


def storing(*values):
    """Each stores one of these in a field, on a test of its own."""
    states = [where((X, "==", at)) for at in range(len(values))]
    for each, value in zip(states, values, strict=True):
        each.heap[Y.cell("field")] = value
    return states


def test_paths_that_differ_only_in_what_they_forget_are_joined_without_loss():
    states = storing(Symbol(), Symbol(), Symbol())
    forget_alike(states, CAREFUL)
    [one] = joined(states, CAREFUL, clock())
    assert one.facts.bounds(X) == (0, 2)
    assert not one.is_blurred(X)
    assert one.is_blurred(one.load(Y, "field"))


def test_a_value_that_is_known_or_returned_is_not_forgotten():
    result = Symbol()
    states = storing(1, result, Symbol())
    for each in states:
        each.variables[COUNT] = result
    forget_alike(states, CAREFUL)
    assert [each.load(Y, "field") for each in states[:2]] == [1, result]


def test_widening_keeps_only_what_both_paths_have():
    first, second = where((X, ">", 0), (Y, "==", 1)), where((X, ">", 0), (Y, "==", 2))
    first.variables |= {COUNT: 1, OTHER: 1}
    second.variables |= {COUNT: 1, OTHER: 2}
    second.heap[Y.cell("field")] = 3
    widen(first, second)
    assert list(first.facts) == [X.terms]
    assert first.variables[COUNT] == 1
    assert first.is_blurred(first.variables[OTHER])
    assert first.is_blurred(first.load(Y, "field"))


def test_widening_does_not_take_a_copy_of_a_lost_value_to_stay_one():
    first = state({COUNT: 1, OTHER: 1})
    widen(first, state({COUNT: 2, OTHER: 1}))
    first.variables[OTHER] = first.variables[COUNT]
    widen(first, state({COUNT: 3, OTHER: 4}))
    assert first.variables[OTHER] is not first.variables[COUNT]
