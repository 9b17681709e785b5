import random

from pushcheck.analysis.domain.facts import Facts
from pushcheck.analysis.domain.stack import LuaCall, Slots, Stack, is_new, new_state
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.domain.values import add

from .parts import act, push, state

TOP, N = Symbol("top", lowest=0), Symbol("n", lowest=0)
START = Stack(TOP, TOP)


def spelled_out(runs):
    return [run.act.call for run in runs for _ in range(run.size)]


def open_results(**call):
    return Slots(N, "result", act("call"), call=LuaCall(act("call"), None, **call))


def test_known_sizes_behave_as_a_list():
    rng = random.Random(0)
    for _ in range(100):
        stack, own, given = Stack(50, 50), [], 50
        for name in range(12):
            count = rng.randint(1, 3)
            if rng.random() < 0.6:
                stack, own = stack.pushed(push(name, count)), own + [name] * count
            else:
                stack, removed = stack.popped(count, Facts())
                assert spelled_out(removed) == own[-count:]
                given, own = given - max(count - len(own), 0), own[:-count]
            assert (spelled_out(stack.slots), stack.given, stack.own) == (own, given, len(own))
            for depth, name in enumerate(reversed(own), 1):
                assert [stack.slots[i].act.call for i in stack.at_depth(depth, Facts())] == [name]
            assert not stack.at_depth(len(own) + 1, Facts())


def test_a_run_of_unknown_size_is_popped_by_that_size():
    below = START.pushed(push("a"))
    assert below.pushed(push("b", N)).popped(N, Facts()) == (below, [push("b", N)])


def test_a_pop_that_may_end_in_either_run_keeps_only_the_size():
    stack, _ = START.pushed(push("a"), push("b", N)).popped(1, Facts())
    assert [(run.size, run.is_vague) for run in stack.slots] == [(N, True)]


def test_facts_tell_which_run_holds_a_slot():
    stack, facts = START.pushed(push("a"), push("b", N)), Facts()
    assert list(stack.at_depth(1, facts)) == [0, 1]
    facts.assume_that(N, ">", 0)
    assert list(stack.at_depth(1, facts)) == [1]


def test_popping_open_results_takes_them_to_be_there():
    facts = Facts()
    stack, _ = START.pushed(open_results()).popped(2, facts)
    assert (stack.given, stack.own, facts.least(N)) == (TOP, add(N, -2), 2)


def test_what_a_script_left_unread_joins_the_given_slots():
    stack = START.pushed(open_results(runs_chunk=True))
    settled = stack.without_stale_results()
    assert (settled.top, settled.own, settled.script) == (stack.top, 0, act("call"))
    for kept in (stack.marked_read([0], act("get")), START.pushed(open_results())):
        assert kept.without_stale_results() == kept


def test_the_shape_has_sizes_and_reads_but_not_who_pushed():
    stack = START.pushed(push("a"))
    assert stack.shape() == START.pushed(push("b")).shape()
    assert stack.shape() != START.pushed(push("a", 2)).shape()
    assert stack.shape() != stack.marked_read([0], act("get")).shape()
    assert stack.shape() != stack.with_unseen("helper").shape()


def test_only_a_new_state_is_known_to_be_empty():
    new, used = new_state(), Symbol()
    assert (is_new(new), is_new(used)) == (True, False)
    assert state().stack(new).top == 0
    assert Facts().bounds(state().stack(used).top) == (0, float("inf"))
