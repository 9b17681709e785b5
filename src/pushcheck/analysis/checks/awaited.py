"""Sets what a goroutine leaves on a stack against what its starter then reads or pops."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis import reach
from pushcheck.analysis.checks import roles, starters
from pushcheck.analysis.checks.starters import Start
from pushcheck.analysis.checks.trials import Trial, attempt
from pushcheck.analysis.domain.stack import Act, LuaCall, is_new
from pushcheck.analysis.domain.symbols import Part, Symbol, lineage
from pushcheck.analysis.errors import UndecidedError
from pushcheck.analysis.faults import MissingRead, Overpop, Scene
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.run import PLAIN, Context, Exit
from pushcheck.analysis.models.catalog import READS
from pushcheck.analysis.targets import target_of
from pushcheck.go import uses, walk
from pushcheck.go.ir import Call, Expression, Go, Operation
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called, Role


class Shortage(NamedTuple):
    fault: MissingRead | Overpop
    start: Start
    started: Function
    is_sure: bool  # nothing else in sight can have put the slot there


class _Left(NamedTuple):
    """The most that a started function leaves."""

    exit: Exit
    last_call: LuaCall
    slots: int


def shortages(
    context: Context, result: Trial, starter: Function | None, role: Role
) -> list[Shortage]:
    """`result` is a run of a function, and `role` is how `starter` starts that."""
    try:
        return list(_shortages(context, result, starter, role))
    except UndecidedError:  # a function around it cannot be read, and has a warning for that
        return []


def _shortages(
    context: Context, result: Trial, starter: Function | None, role: Role
) -> Iterator[Shortage]:
    started = result.function
    for key in dict.fromkeys(each.at.key for each in result.observed(events.Called)):
        start = starters.single_start(starter, role, started, key)
        if not (start and (left := _fullest(result, key))):
            continue
        if fault := _first_fault(context, start, left):
            yield Shortage(fault, start, started, _is_sure(context, result, start, fault))
        for above in _in_callers(context, start):
            if fault := _first_fault(context, above, left):
                yield Shortage(fault, above, started, is_sure=False)


def _in_callers(context: Context, start: Start) -> Iterator[Start]:
    """A starter may only wait, and leave the results to its callers."""
    for use in context.once(roles.users, start.starter):
        if use.user and use.is_sure and isinstance(use.role, Called):
            yield starters.lifted(start, use.user, use.role.call)


def _first_fault(context: Context, start: Start, left: _Left) -> MissingRead | Overpop | None:
    state = left.exit.state
    for take in _takes(context, start):
        if (depth := _depth(take)) > left.slots:
            at = Scene(take.site, state, state.stack(start.key), Act(take, take))
            kind = Overpop if target_of(take).model.effect == "pop" else MissingRead
            return kind(at, left.last_call, depth)
    return None


def _fullest(result: Trial, key: Symbol) -> _Left | None:
    """None unless every exit leaves a known number, and the fullest has made a call."""
    most, called = 0, []
    for end in result.exits:
        stack = end.state.stack(key)
        if stack.unseen or stack.is_faulted or not isinstance(stack.own, int):
            return None
        most = max(most, stack.own)
        if stack.last_call and not stack.last_call.error:
            called.append(_Left(end, stack.last_call, stack.own))
    return next((each for each in called if each.slots == most), None)


def _takes(context: Context, start: Start) -> list[Call]:
    """The starter's later uses of the state that get no slot of its own."""
    later = [
        call
        for call in reach.body_of(start.starter).calls
        if target_of(call).is_of_state and _is_the_state(call.callee, start)
        if call.site.start > start.call.site.start
    ]
    if not any(map(_depth, later)) or reach.has_effect(start.starter, "get_top"):
        return []  # one that measures the stack may take only what is there
    theirs = context.once(attempt, start.starter, False, PLAIN)
    served = {each.act.call for each in theirs.observed(events.Taken)}
    return [] if theirs.failure else [call for call in later if call not in served]


def _is_the_state(operand: Expression, start: Start) -> bool:
    for step in lineage(start.key)[:-1]:
        match operand:
            case Operation(operator="field") if isinstance(step, Part):
                if operand.detail != (step.key,):
                    return False
                operand = operand.operands[0]
            case _:
                return False
    return operand is start.source


def _depth(take: Call) -> int:
    """How far down from the top it reaches. 0 if that is not fixed."""
    effect, count = target_of(take).model.effect, next(iter(take.arguments), None)
    if not isinstance(count, int):
        return 0
    needs_slot = effect in READS and effect != "optional"
    return count if effect == "pop" else max(-count, 0) * needs_slot


def _is_sure(context: Context, result: Trial, start: Start, fault: MissingRead | Overpop) -> bool:
    """The starter may also look while the goroutine is under way, or find what others have left."""
    depth = fault.depth if isinstance(fault, MissingRead) else fault.popped
    wanted = [each.call.wanted for each in result.observed(events.Called)]
    if not (isinstance(depth, int) and all(isinstance(n, int) and n < depth for n in wanted)):
        return False
    source = start.source
    if not isinstance(source, Variable) or uses.is_reassigned(source):
        return False
    if _starts_others(start, result.function):
        return False
    if roles.is_callback(context, start.starter):
        return False  # it may mean its arguments
    theirs = context.once(attempt, start.starter, False, PLAIN)
    exits = theirs.exits
    stacks = [stack for end in exits for stack in end.state.stacks.values()]
    if theirs.observed(events.Taken) or any(stack.slots for stack in stacks):
        return False  # it has slots of its own
    if any(call.site != start.call.site for stack in stacks for call in stack.unseen):
        return False
    keys = list(filter(None, (starters.same_state(end, source, start.key) for end in exits)))
    return (bool(keys) and all(map(is_new, keys))) or not context.once(roles.users, start.starter)


def _starts_others(start: Start, goroutine: Function) -> bool:
    """Itself, or perhaps through a helper that it calls later."""
    body = reach.body_of(start.starter)
    later = (call for call in body.calls if call.site.start > start.call.site.start)
    if any(reach.touches_state(each) for call in later for each in target_of(call).functions):
        return True
    started = (each.call for each in walk.statements(body.block) if isinstance(each, Go))
    others = (each for each in body.literals if each is not goroutine)
    return any(map(reach.touches_state, others)) or any(
        call.site != start.call.site for call in started
    )
