"""Sets what a goroutine leaves on a stack against what its starter then reads or pops."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis import reach
from pushcheck.analysis.checks import roles, starters
from pushcheck.analysis.checks.starters import Start
from pushcheck.analysis.checks.trials import Trial, attempt
from pushcheck.analysis.domain.stack import Act, LuaCall, is_new
from pushcheck.analysis.domain.symbols import Part, lineage
from pushcheck.analysis.errors import UndecidedError
from pushcheck.analysis.faults import MissingRead, Overpop, Scene
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.run import PLAIN, Context, Exit
from pushcheck.analysis.targets import target_of
from pushcheck.go import uses, walk
from pushcheck.go.ir import Call, Expression, Go, Operation
from pushcheck.go.scope import Variable
from pushcheck.go.usage import Called

_READS = ("get", "check", "check_option", "check_type", "convert")


class Shortage(NamedTuple):
    fault: MissingRead | Overpop
    start: Start
    is_sure: bool  # nothing else in sight can have put the slot there


def shortages(context: Context, result: Trial) -> list[Shortage]:
    """`result` is a run of a literal, which may be started."""
    try:
        return list(_shortages(context, result))
    except UndecidedError:  # a function around it cannot be read, and has a warning for that
        return []


def _shortages(context: Context, result: Trial) -> Iterator[Shortage]:
    keys = dict.fromkeys(each.at.key for each in result.observed(events.Called))
    for use in context.once(roles.users, result.function):
        starts = (starters.single_start(use, result.function, key) for key in keys)
        for start in filter(None, starts):
            if not _fullest(result, start):
                continue
            if fault := _first_fault(context, result, start):
                yield Shortage(fault, start, _is_sure(context, result, start, fault))
            for above in _in_callers(context, start):
                if fault := _first_fault(context, result, above):
                    yield Shortage(fault, above, is_sure=False)


def _in_callers(context: Context, start: Start) -> Iterator[Start]:
    """A starter may only wait, and leave the results to its callers."""
    for use in context.once(roles.users, start.starter):
        if use.user and use.is_sure and isinstance(use.role, Called):
            yield starters.lifted(start, use.user, use.role.call)


def _first_fault(context: Context, result: Trial, start: Start) -> MissingRead | Overpop | None:
    if not (fullest := _fullest(result, start)):
        return None
    end, call, left = fullest
    for take in _takes(context, start):
        if (depth := _depth(take)) > left:
            at = Scene(take.site, end.state, end.state.stack(start.key), Act(take, take))
            is_pop = target_of(take).model.effect == "pop"
            return Overpop(at, call, depth) if is_pop else MissingRead(at, call, depth)
    return None


def _fullest(result: Trial, start: Start) -> tuple[Exit, LuaCall, int] | None:
    """The exit that leaves the most, its last call and that number, if all numbers are known."""
    found = []
    for end in result.exits:
        stack = end.state.stack(start.key)
        if stack.unseen or stack.is_faulted or not isinstance(stack.own, int):
            return None
        found.append((end, stack.last_call, stack.own))
    called = [(end, call, left) for end, call, left in found if call and not call.error]
    best = max(called, key=lambda each: each[2], default=None)
    return best if best and all(left <= best[2] for _, _, left in found) else None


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
    return count if effect == "pop" else max(-count, 0) * (effect in _READS)


def _is_sure(context: Context, result: Trial, start: Start, fault: MissingRead | Overpop) -> bool:
    """The starter may also look while the goroutine is under way, or find what others have left."""
    depth = fault.depth if isinstance(fault, MissingRead) else fault.popped
    wanted = [each.call.wanted for each in result.observed(events.Called)]
    if not (isinstance(depth, int) and all(isinstance(n, int) and n < depth for n in wanted)):
        return False
    source = start.source
    if not isinstance(source, Variable) or uses.is_reassigned(source) or _starts_others(start):
        return False
    theirs = context.once(attempt, start.starter, False, PLAIN)
    exits = theirs.exits
    stacks = [stack for end in exits for stack in end.state.stacks.values()]
    if theirs.observed(events.Taken) or any(stack.slots for stack in stacks):
        return False  # it has slots of its own
    if any(call.site != start.call.site for stack in stacks for call in stack.unseen):
        return False
    keys = list(filter(None, (starters.same_state(end, source, start.key) for end in exits)))
    return (bool(keys) and all(map(is_new, keys))) or not context.once(roles.users, start.starter)


def _starts_others(start: Start) -> bool:
    """Itself, or perhaps through a helper that it calls later."""
    body = reach.body_of(start.starter)
    later = (call for call in body.calls if call.site.start > start.call.site.start)
    if any(reach.touches_state(each) for call in later for each in target_of(call).functions):
        return True
    started = (each.call for each in walk.statements(body.block) if isinstance(each, Go))
    literals = [each for each in body.literals if reach.touches_state(each)]
    return len(literals) > 1 or any(call.site != start.call.site for call in started)
