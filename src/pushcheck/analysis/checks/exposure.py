"""What may have removed, unseen, the slots that a caller seems to leave."""

from collections.abc import Iterator

from pushcheck.analysis import reach
from pushcheck.analysis.checks.leftovers import Leftover
from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.stack import is_new
from pushcheck.analysis.domain.symbols import Answer
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.models.catalog import with_effect
from pushcheck.analysis.targets import target_of
from pushcheck.go import uses
from pushcheck.go.ir import Call
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Derived, Passed, Stored
from pushcheck.go.uses import Use

_MOST_HOPS = 2
_POPS = with_effect("pop", "remove", "set_top")


def remover(result: Trial, left: Leftover) -> Call | None:
    """Code that is handed the value of a result, to work on it, has no use for its slot."""
    stack = left.stack
    if not (stack.is_exposed and stack.unseen):
        return None
    calls = (each for each in result.observed(events.Called) if each.call.act == left.slots.act)
    earlier = {call for each in calls for call in each.at.stack.unseen}
    later = [call for call in stack.unseen if call not in earlier] or list(stack.unseen)
    readers = (each.reader for each in stack.slots if each.act == left.slots.act)
    users = [call for each in readers if each for call in _given_to(Use(each.via.site))]
    return next((call for call in reversed(later) if not _is_part_of(call, users)), None)


def may_be_popped_elsewhere(result: Trial, left: Leftover) -> bool:
    """Whether it pops what it did not push from another state, which may be the same one."""
    others = (
        each.act.call for each in result.observed(events.Supplied) if each.key is not left.key
    )
    has_no_type = isinstance(left.key, Answer) and not left.key.call.result_type()
    if has_no_type and may_pop_untyped(result.function):
        return True
    return not is_new(left.key) and any(call.name in _POPS for call in others)


def may_pop_untyped(function: Function) -> bool:
    """Whether it calls such a method on a value whose type is out of sight."""
    return any(call.name in _POPS for call in untyped_calls(function))


def untyped_calls(function: Function) -> Iterator[Call]:
    return (call for call in reach.calls_in(function) if call.operand and not call.receiver_type)


def _given_to(value: Use, hops: int = _MOST_HOPS) -> Iterator[Call]:
    """The calls that make a result of it. One that gives none may be a release."""
    match value.role:
        case Passed(call) if not call.is_statement:
            yield call
        case Derived(result):
            yield from _given_to(Use(result), hops)
        case Stored(Variable(is_global=False) as variable) if hops:
            for each in uses.of_place(variable):
                yield from _given_to(each, hops - 1)


def _is_part_of(unseen: Call, calls: list[Call]) -> bool:
    """Whether it is one of the calls, or gives a result within a helper that they go to."""
    helpers = [function for call in calls for function in target_of(call).functions]
    is_in_helper = not unseen.is_statement and any(each.contains(unseen.site) for each in helpers)
    return is_in_helper or any(call.site.span == unseen.site.span for call in calls)
