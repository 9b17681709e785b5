"""Reads, pops and calls that take more than is there. A call's results are that call's."""

from collections.abc import Iterator

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import roles
from pushcheck.analysis.checks.trials import Trial, scene_of, trial
from pushcheck.analysis.domain.stack import is_new
from pushcheck.analysis.domain.symbols import LENGTH, has_key
from pushcheck.analysis.domain.values import symbols_in
from pushcheck.analysis.faults import ArgumentTaken, Arity, MissingRead, NilValue, Overpop
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.events import Event
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go.scope import Function
from pushcheck.go.uses import Called

Found = MissingRead | ArgumentTaken | Overpop | Arity | NilValue

_MOST_LEVELS = 8


def faults(context: Context, result: Trial) -> Iterator[Found]:
    """Those that are real, and are its own."""
    seen: set[object] = set()
    for fault in suspicions(result) if result.is_careful else ():
        # One wrong count can spoil several reads and pops, which all follow from the same call.
        causes = (
            [fault.at.site]
            if isinstance(fault, (Arity, NilValue))
            else [fault.at.site, fault.call.act]
        )
        if fault.at.trail.is_doubtful or not seen.isdisjoint(causes):
            continue
        if _is_unsupplied(context, result, fault) and not _is_helpers(context, fault):
            seen.update(causes)
            yield fault


def suspicions(result: Trial) -> Iterator[Found]:
    """Each is a fault if its path is real, and no caller supplies the slots."""
    for event in result.events:
        if isinstance(event, events.SUSPICIOUS) and (fault := _as_fault(result, event)):
            yield fault


def _as_fault(result: Trial, event: Event) -> Found | None:
    match event:
        case events.NilPush(at, cause):
            return NilValue(scene_of(at), cause)
        case events.WrongArity(at, taken):
            return Arity(scene_of(at), taken)
        case events.MissingResult(at, depth, is_certain) if call := at.stack.last_call:
            # No caller can know that a count of results is the length of a list.
            follows_list = any(has_key(each, LENGTH) for each in symbols_in(call.wanted))
            is_fault = is_certain or (
                follows_list and isinstance(depth, int) and not at.act.call.site.scope.is_in_loop
            )
            return MissingRead(scene_of(at), call, depth) if is_fault else None
        case events.ArgumentForResult(at, slot) if call := at.stack.last_call:
            is_fault = _has_arguments(result, slot) and call.act not in _used(result)
            return ArgumentTaken(scene_of(at), call, slot) if is_fault else None
        case events.Underflow(at, number):
            # A Pop with no call before it is wrong only if it is there for a call that was skipped.
            popped = (
                each.slots.call for each in result.observed(events.Taken) if each.act == at.act
            )
            skipped = (
                c for c in popped if c and not (c.runs_chunk or c.act.via.site.scope.is_in_loop)
            )
            call = at.stack.last_call or next(skipped, None)
            return Overpop(scene_of(at), call, number) if call else None
    return None


def _used(result: Trial) -> set[object]:
    """The calls whose results some path reads or returns."""
    returned = (t.stack.popped(t.returned, t.exit.state.facts)[1] for t in result.tallies)
    read = (each.slots for each in result.observed(events.Taken) if each.how in ("read", "passed"))
    return {slots.act for slots in (*read, *(slots for run in returned for slots in run))}


def _has_arguments(result: Trial, slot: int) -> bool:
    """A literal has those that the callback around it checks for."""
    outer = result.function.outer
    while outer and not states.has_callback_signature(outer):
        outer = outer.outer
    if result.own or not outer or states.own_state(result.function):
        return result.own is not None
    checks = (c for c in reach.calls_in(outer) if target_of(c).model.effect.startswith("check"))
    return any(isinstance(index := call.arguments[0], int) and index >= slot for call in checks)


def _is_unsupplied(context: Context, result: Trial, fault: Found) -> bool:
    if isinstance(fault, (NilValue, ArgumentTaken)) or result.own:
        return True
    if not isinstance(fault, Arity) and (
        fault.call.error or not isinstance(fault.call.wanted, int)
    ):
        return True
    stack = fault.at.stack
    is_local = isinstance(stack.given, int) or any(
        is_new(key) and each is stack for key, each in fault.at.state.stacks.items()
    )
    return is_local or _misses_for_a_caller(context, result.function, fault, _MOST_LEVELS)


def _misses_for_a_caller(context: Context, function: Function, fault: Found, levels: int) -> bool:
    """Or else it has no caller, so that nothing in sight supplies the slot."""
    found = context.once(roles.users, function)
    callers = [use.user for use in found if use.is_sure and isinstance(use.role, Called)]
    if not callers or not levels or function.is_literal:
        return True
    for caller in filter(None, dict.fromkeys(callers)):
        as_callback = states.has_callback_signature(caller)
        theirs = context.once(trial, caller, as_callback)
        if _is_supplied_in(theirs, fault):
            continue
        if as_callback or _misses_for_a_caller(context, caller, fault, levels - 1):
            return True
    return False


def _is_supplied_in(result: Trial, fault: Found) -> bool:
    """A caller that never gets as far supplies nothing."""
    assert fault.at.act
    call = fault.at.act.call
    is_reached = any(each.act.call is call for each in result.observed(events.Taken))
    is_reached |= any(
        each.at.act.call.site.scope.function is call.site.scope.function
        for each in result.observed(events.Called)
    )
    return (is_reached or result.failure is not None) and not _has_fault(result, fault)


def _has_fault(result: Trial, fault: Found) -> bool:
    assert fault.at.act
    theirs = (each for each in suspicions(result) if each.rule == fault.rule)
    return any(each.at.act and each.at.act.call is fault.at.act.call for each in theirs)


def _is_helpers(context: Context, fault: Found) -> bool:
    """Whether the helper in which it happens has the fault whoever calls it."""
    act = fault.at.act
    if not (act and act.helper):
        return False
    theirs = context.once(trial, act.helper, False)
    sure = (each for each in suspicions(theirs) if not each.at.trail.is_doubtful)
    return any(each.at.act and each.at.act.call is act.call for each in sure)
