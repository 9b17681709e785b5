"""The result of ToTable or its like, used while it may be nil: rules/unchecked_value.md."""

from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from pushcheck.analysis import reach
from pushcheck.analysis.checks import destinations, roles
from pushcheck.analysis.checks.scenes import scene_on
from pushcheck.analysis.checks.trials import Trial, careful_trial, trial
from pushcheck.analysis.domain.facts import Facts
from pushcheck.analysis.domain.stack import Act
from pushcheck.analysis.domain.symbols import ARGUMENT, TOP, LuaResult, Part, Symbol, Turns, has_key
from pushcheck.analysis.domain.values import Number, Sum, symbols_in
from pushcheck.analysis.faults import Scene
from pushcheck.analysis.interpreter import boxes, tables
from pushcheck.analysis.interpreter.events import (
    ArgumentRead,
    Called,
    Dereferenced,
    Examined,
    Taken,
)
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import usage
from pushcheck.go.scope import Function, Site
from pushcheck.go.usage import Listed, Passed, Role
from pushcheck.go.uses import Use
lazy from pushcheck.analysis.checks import registrations

_MOST_LEVELS = 3


class Unchecked(NamedTuple):
    at: Scene
    use: Site  # where it is dereferenced, perhaps in a helper
    read: Act
    lua_type: str
    argument: ArgumentRead | None  # None for a result of a Lua call
    is_returned: bool = False  # by a helper, so that the use is in one of its callers
    rule: str = "unchecked-value"


def faults(context: Context, result: Trial) -> Iterator[Unchecked]:
    function = result.function
    if function.file.is_test:  # a test would only fail
        return
    for fault in _uses_before_tests(_close_enough(context, result)):
        helper = fault.at.act and fault.at.act.helper
        if (helper and _shows(context, helper, fault)) or _is_handed_on(context, fault):
            continue
        if not fault.argument or _gets_any_value(context, function, fault, _MOST_LEVELS):
            yield fault
    if _returns_unchecked(result):
        yield from islice(_uses_by_callers(context, function), 1)


def _returns_unchecked(result: Trial) -> bool:
    """Whether it is a helper that returns an argument as ToTable or its like gave it."""
    values = (value for each in result.exits for value in each.results(result.function))
    return any(
        isinstance(value, Part) and value.is_a("convert") and isinstance(value.whole, Part)
        for value in values
    )


def _is_handed_on(context: Context, fault: Unchecked) -> bool:
    """Such a helper is to blame, once for all its callers."""
    helper = fault.read.helper
    return bool(
        fault.argument
        and helper
        and helper is fault.read.call.site.scope.function
        and _returns_unchecked(context.once(trial, helper, False))
    )


def _uses_by_callers(context: Context, helper: Function) -> Iterator[Unchecked]:
    for caller in _callers(context, helper):
        theirs = context.once(careful_trial, caller, roles.may_be_callback(caller))
        for fault in _uses_before_tests(theirs):
            call = fault.read.call
            is_ours = fault.read.helper is helper and helper.contains(call.site)
            if is_ours and _gets_any_value(context, caller, fault, _MOST_LEVELS):
                read = Act(call, call)
                yield fault._replace(at=scene_on(None, read), read=read, is_returned=True)


def _callers(context: Context, function: Function) -> Iterator[Function]:
    users = context.once(roles.users, function)
    callers = (use.user for use in users if use.is_sure and isinstance(use.role, usage.Called))
    return filter(None, dict.fromkeys(callers))


def _close_enough(context: Context, result: Trial) -> Trial:
    """Only a careful run follows a value into a helper that gets no state."""
    given = (e.value for e in result.observed(Examined) if isinstance(e.value, Part))
    if result.is_careful or not any(value.is_a("convert") for value in given):
        return result
    calls = reach.calls_in(result.function)
    reads = [call.site for call in calls if target_of(call).model.effect == "convert"]
    held = [use for read in reads for use in destinations.mentions(destinations.place_of(read))]
    for site in (*reads, *held):
        if isinstance(role := Use(site).role, Passed) and target_of(role.call).functions:
            return context.once(careful_trial, result.function, result.own is not None)
    return result


def _uses_before_tests(result: Trial) -> Iterator[Unchecked]:
    """A test on any path so far counts, so that one which is not understood does too."""
    settled: set[object] = set()
    computed: set[Number] = set()  # positions that are tested
    for event in result.events:
        if type(event) is Examined and isinstance(event.value, Symbol):
            settled.add(_identity(event.value))
            if isinstance(position := _position(event.value), Symbol | Sum):
                computed.add(position)
        elif type(event) is ArgumentRead and _may_be_collected(event):
            computed.add(event.slot)
        elif type(event) is Dereferenced and isinstance(value := event.value, Part):
            is_doubtful = result.is_careful and event.trail.is_doubtful
            if not value.is_a("convert") or is_doubtful or _identity(value) in settled:
                continue
            settled.add(_identity(value))
            is_tested = any(_may_be(result, each, _position(value)) for each in computed)
            if not is_tested and (fault := _fault(result, event, value)):
                yield fault


def _may_be_collected(read: ArgumentRead) -> bool:
    """A loop may copy the arguments to a list, where their tests are out of sight."""
    return read.model.effect == "get" and any(isinstance(s, Turns) for s in symbols_in(read.slot))


def _may_be(result: Trial, computed: Number, position: Number | None) -> bool:
    """A loop may get to any position past its start, and the last one to any below a limit."""
    if not isinstance(position, int):
        return False
    if all(has_key(each, TOP) for each in symbols_in(computed)):
        bounds = (end.state.facts.bounds(computed) for end in result.exits)
        return any(least <= position <= most < inf for least, most in bounds)
    least, most = Facts().bounds(computed)
    return least <= position <= most


def _slot(value: Symbol) -> Symbol:
    return value.whole if isinstance(value, Part) and value.is_a("convert") else value


def _position(value: Symbol) -> Number | None:
    """None unless it is an argument."""
    slot = _slot(value)
    return slot.subject if isinstance(slot, Part) and slot.is_a(ARGUMENT) else None


def _identity(value: Symbol) -> object:
    """The slot that it came from. Arguments at computed positions may all be the same one."""
    return ARGUMENT if isinstance(_position(value), Symbol | Sum) else _slot(value)


def _fault(result: Trial, use: Dereferenced, value: Part) -> Unchecked | None:
    slot, lua_type = value.whole, value.subject
    at = scene_on(use.trail, use.act or use.site)
    for read in result.observed(ArgumentRead):
        if read.value is slot and read.model.takes == lua_type and isinstance(slot, Part):
            return Unchecked(at, use.site, read.act, lua_type, read)
    for taken in result.observed(Taken) if isinstance(slot, LuaResult) else ():
        if taken.slots.value is slot and taken.takes == lua_type:
            callees = [c.function for c in result.observed(Called) if c.call.act == taken.slots.act]
            if not any(
                boxes.go_function(f) or tables.global_name(f) == b"require" for f in callees
            ):
                return Unchecked(at, use.site, taken.act, lua_type, None)
    return None


def _shows(context: Context, function: Function, fault: Unchecked) -> bool:
    theirs = context.once(trial, function, roles.may_be_callback(function))
    return any(each.use == fault.use for each in _uses_before_tests(_close_enough(context, theirs)))


def _gets_any_value(context: Context, function: Function, fault: Unchecked, levels: int) -> bool:
    """Whether a script chooses the argument, and no caller in Go checks it first."""
    if roles.may_be_callback(function) and function in context.once(roles.entries, function):
        return not _is_filled_by_go(context, function, fault)
    return levels > 0 and any(
        _shows(context, caller, fault) and _gets_any_value(context, caller, fault, levels - 1)
        for caller in _callers(context, function)
    )


def _is_filled_by_go(context: Context, callback: Function, fault: Unchecked) -> bool:
    """The VM gives a metamethod its object, and an iterator what its maker returned."""
    name = context.once(registrations.lua_name, callback) or ""
    is_self = name.startswith("__") and fault.argument is not None and fault.argument.slot == 1
    ends = (role for use in context.once(roles.users, callback) for role in roles.final_roles(use))
    return is_self or any(map(_puts_on_stack, ends))


def _puts_on_stack(role: Role) -> bool:
    if isinstance(role, Passed):
        return target_of(role.call).model.effect in ("push", "run_chunk")
    return isinstance(role, Listed) and role.key == b"Fn"
