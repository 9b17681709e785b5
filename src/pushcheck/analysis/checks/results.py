"""Reads, pops and calls that take more than is there. A call's results are that call's."""

from collections.abc import Iterator

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import roles
from pushcheck.analysis.checks.trials import Trial, scene_of, trial
from pushcheck.analysis.domain.stack import Act, LuaCall, is_new
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import LENGTH, has_key
from pushcheck.analysis.domain.values import symbols_in
from pushcheck.analysis.faults import ArgumentTaken, Arity, MissingRead, NilValue, Overpop
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.events import Event
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import walk
from pushcheck.go.ir import Call, Go
from pushcheck.go.scope import Function
from pushcheck.go.usage import Called

type Shortfall = MissingRead | ArgumentTaken | Overpop | Arity
type Found = Shortfall | NilValue

_MOST_LEVELS = 8


def faults(context: Context, result: Trial) -> Iterator[Found]:
    """Those that are real, and are its own."""
    seen: set[object] = set()
    for fault in suspicions(result) if result.is_careful else ():
        causes = _causes(fault)
        is_real = not fault.at.trail.is_doubtful or _misses_on_every_path(result, fault)
        if not (is_real and seen.isdisjoint(causes)):
            continue
        if _is_unsupplied(context, result, fault) and not faulty_helper(context, fault):
            seen.update(causes)
            yield fault


def suspicions(result: Trial) -> Iterator[Found]:
    """Each is a fault if its path is real, and no caller supplies the slots."""
    for event in result.events:
        if isinstance(event, events.SUSPICIOUS) and (fault := _as_fault(result, event)):
            yield fault


def shortfalls(result: Trial) -> Iterator[Shortfall]:
    return (each for each in suspicions(result) if not isinstance(each, NilValue))


def _misses_on_every_path(result: Trial, fault: Found) -> bool:
    """Then it does not matter which of the paths to a read or a Pop are real."""
    if not isinstance(fault, MissingRead | Overpop) or fault.at.trail.unless:
        return False
    call, take = fault.call, fault.at.act
    if not take or take.helper or call.act.helper or fault.at.stack.is_exposed or call.error:
        return False
    if not (
        isinstance(call.wanted, int) and call.act.call.site.scope.encloses(take.call.site.scope)
    ):
        return False
    gets_nothing = all(each.act != take for each in result.observed(events.Taken))
    return gets_nothing or _is_sure_since_call(result, fault, take)


def _is_sure_since_call(result: Trial, fault: MissingRead | Overpop, take: Act) -> bool:
    """Whether the call leaves the same stack on every path, and nothing is guessed after it."""
    calls = [each for each in result.observed(events.Called) if each.call.act == fault.call.act]
    is_alike = all(each.call == fault.call and not each.at.stack.slots for each in calls)
    is_fixed = all(isinstance(each, int) for each in take.call.arguments)
    is_sure = any(fault.at.trail.is_sure_since(each.at.state.trail) for each in calls)
    return is_alike and is_fixed and is_sure


def _causes(fault: Found) -> list[object]:
    """One wrong count can spoil several reads and pops, which all follow from the same call."""
    if isinstance(fault, Arity | NilValue):
        return [fault.at.site]
    return [fault.at.site, fault.call.act]


def _as_fault(result: Trial, event: Event) -> Found | None:
    match event:
        case events.NilPush(at, cause):
            return NilValue(scene_of(at), cause)
        case events.WrongArity(at, taken):
            return Arity(scene_of(at), taken)
        case events.MissingResult(at, depth, is_certain) if call := at.stack.last_call:
            if (is_certain and not _is_probe(at, call)) or _takes_list_for_fixed(event, call):
                return MissingRead(scene_of(at), call, depth)
        case events.ArgumentForResult(at, slot) if call := at.stack.last_call:
            if _has_argument(result, slot) and call.act not in _used_calls(result):
                return ArgumentTaken(scene_of(at), call, slot)
        case events.Underflow(at, number):
            if call := at.stack.last_call or _skipped_call(result, at.act):
                return Overpop(scene_of(at), call, number)
            if is_new(at.key) and (call := _call_on_other_state(result.function, at.state)):
                return Overpop(scene_of(at), call, number, is_on_other_state=True)
    return None


def _is_probe(read: events.Moment, call: LuaCall) -> bool:
    """A helper may serve scripts that return more or less. On a new state, it then gets nil."""
    is_get = target_of(read.act.call).model.effect == "get"
    return is_get and call.runs_chunk and read.act.helper is not None and is_new(read.key)


def _takes_list_for_fixed(read: events.MissingResult, call: LuaCall) -> bool:
    """It asks for as many results as a list is long, and reads as if it knew how many."""
    follows_list = any(has_key(each, LENGTH) for each in symbols_in(call.wanted))
    is_fixed = isinstance(read.depth, int) and not read.at.act.call.site.scope.is_in_loop
    return follows_list and is_fixed


def _skipped_call(result: Trial, pop: Act) -> LuaCall | None:
    """A Pop with no call before it is wrong only if it is there for a call on another path."""
    calls = (each.slots.call for each in result.observed(events.Taken) if each.act == pop)
    fixed = (call for call in calls if call and not call.runs_chunk)
    return next((call for call in fixed if not call.act.via.site.scope.is_in_loop), None)


def _call_on_other_state(function: Function, state: State) -> LuaCall | None:
    """One whose results are still there. But a literal or a goroutine may fill the new state."""
    body = reach.body_of(function)
    if body.literals or any(isinstance(each, Go) for each in walk.statements(body.block)):
        return None
    calls = (slots.call for stack in state.stacks.values() for slots in stack.slots)
    return next((call for call in calls if call and not call.runs_chunk), None)


def _used_calls(result: Trial) -> set[Act]:
    """Those whose results some path reads or returns."""
    used = [each.slots for each in result.observed(events.Taken) if each.how in ("read", "passed")]
    for each in result.tallies:
        used += each.stack.popped(each.returned, each.exit.state.facts)[1]
    return {slots.act for slots in used}


def _has_argument(result: Trial, slot: int) -> bool:
    """A callback may have any. A literal has those that the callback around it checks for."""
    if result.own:
        return True
    outer = result.function.outer
    while outer and not states.has_callback_signature(outer):
        outer = outer.outer
    if not outer or states.own_state(result.function):
        return False
    checks = (c for c in reach.calls_in(outer) if target_of(c).model.effect.startswith("check"))
    return any(isinstance(index := call.arguments[0], int) and index >= slot for call in checks)


def _is_unsupplied(context: Context, result: Trial, fault: Found) -> bool:
    """Whether no caller makes up for the missing slots."""
    if isinstance(fault, NilValue | ArgumentTaken) or result.own:
        return True
    if not isinstance(fault, Arity) and _varies(fault.call):
        return True
    return _is_whole_stack_known(fault) or _misses_for_a_caller(context, result.function, fault)


def _varies(call: LuaCall) -> bool:
    """No caller can know how many it has left."""
    return not (call.error or isinstance(call.wanted, int))


def _is_whole_stack_known(fault: Found) -> bool:
    stack, stacks = fault.at.stack, fault.at.state.stacks
    is_made_here = any(is_new(key) and each is stack for key, each in stacks.items())
    return is_made_here or isinstance(stack.given, int)


def _misses_for_a_caller(
    context: Context, function: Function, fault: Found, levels: int = _MOST_LEVELS
) -> bool:
    """Or else it has no caller, so that nothing in sight supplies the slot."""
    found = context.once(roles.users, function)
    callers = [use.user for use in found if use.is_sure and isinstance(use.role, Called)]
    if function.is_literal:  # one that a run of its caller covers is not judged on its own
        return not any(
            context.once(trial, each, roles.may_be_callback(each)).failure
            for each in filter(None, callers)
        )
    if not callers or not levels:
        return True
    for caller in filter(None, dict.fromkeys(callers)):
        as_callback = states.has_callback_signature(caller)
        if _is_supplied_in(context.once(trial, caller, as_callback), fault):
            continue
        if as_callback or _misses_for_a_caller(context, caller, fault, levels - 1):
            return True
    return False


def _is_supplied_in(caller: Trial, fault: Found) -> bool:
    """A caller that never gets as far supplies nothing."""
    call = _culprit(fault)
    takers = (each.act.call for each in caller.observed(events.Taken))
    makers = (each.at.act.call.site.scope.function for each in caller.observed(events.Called))
    may_get_there = bool(caller.failure) or call in takers or call.site.scope.function in makers
    same = (each for each in suspicions(caller) if each.rule == fault.rule)
    return may_get_there and call not in map(_culprit, same)


def faulty_helper(context: Context, fault: Found) -> Function | None:
    """The helper in which it happens, if that has the fault whoever calls it."""
    helper = fault.at.act.helper if fault.at.act else None
    theirs = suspicions(context.once(trial, helper, False)) if helper else ()
    sure = (each for each in theirs if not each.at.trail.is_doubtful)
    return helper if _culprit(fault) in map(_culprit, sure) else None


def _culprit(fault: Found) -> Call:
    assert fault.at.act
    return fault.at.act.call
