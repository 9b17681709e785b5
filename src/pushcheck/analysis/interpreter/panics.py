"""Panics that the code does not ask for, where a deferred call recovers from them.

Whether one can happen is not known, so its path gives no finding. It only keeps a function from
being proved right.
"""

from contextlib import suppress

from pushcheck.analysis import reach, states
from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.joins import widen
from pushcheck.analysis.domain.stack import Act
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import TYPE, Pointer
from pushcheck.analysis.domain.values import Closure, Value, length, number, part
from pushcheck.analysis.errors import UndecidedError
from pushcheck.analysis.interpreter import boxes, closures
from pushcheck.analysis.interpreter.run import Exit, Run, is_recovered
from pushcheck.analysis.targets import target_of
from pushcheck.go.ir import Call, Operation
from pushcheck.go.scope import Function, Site

_RAISING = frozenset(
    {"call", "check", "check_for", "check_option", "check_type", "optional", "harmless", "derived"}
)
_MOST_STEPS = 300  # to look for the panics of one helper


def is_caught(state: State) -> bool:
    """Whether this function, or one that has called it, recovers from a panic."""
    return state.is_caught or (bool(state.deferred) and is_recovered(state))


def raise_(run: Run, site: Site, state: State) -> None:
    """The code asks for this one. But a helper's callers may never give it cause."""
    if is_recovered(state):
        run.panic(state, site)
    elif state.is_caught and run.frame.call:
        _suppose(run, run.frame.call, state)


def after_defer(run: Run, deferred: Call, state: State) -> None:
    """Anything from here on may panic. What is pushed for a call stays only if that does."""
    stacks = (stack for key, stack in state.stacks.items() if key is not run.own and stack.slots)
    if is_recovered(state) and any(stack.slots[-1].origin == "push" for stack in stacks):
        calls = (each for each in run.frame.body.calls if each.site.start >= deferred.site.span.end)
        if call := next(calls, None):
            state.doubt(unless=Assumed("does-not-panic", call.callee_name))
    run.panic(state, deferred.site)


def look_inside(run: Run, helper: Function, call: Call, state: State, inputs: list[Value]) -> None:
    """A summary has only the returns of a helper, and not what a panic leaves half done."""
    if not is_caught(state) or run.is_running(helper) or not reach.touches_state(helper):
        return
    results = (state.variables.get(result) for result in run.frames[0].function.results)
    slots = tuple([len(stack.slots) for stack in state.stacks.values()])
    look = call, slots, *(each for each in results if type(each) is int)
    if look in run.looks_for_panics:  # on a path that would end with the same counts
        return
    run.looks_for_panics.add(look)
    steps, most, known = run.steps, run.most_steps, len(run.events)
    run.most_steps = min(most, steps + _MOST_STEPS)
    try:
        with suppress(UndecidedError):
            run.enter(helper, call, state.copy(), inputs)
    finally:
        run.most_steps = most
        if most - steps > _MOST_STEPS:  # only the outermost look is free
            run.steps = steps
        del run.events[known:]


def passed_up(run: Run, call: Call, exits: list[Exit]) -> list[Exit]:
    """The exits of a helper that has returned. Its panics go on in its caller."""
    for each in exits:
        if each.state.is_panicking and not each.is_return:
            _suppose(run, call, each.state)
    return [each for each in exits if each.is_return or not each.state.is_panicking]


def before_call(run: Run, call: Call, arguments: list[Value], state: State) -> None:
    if not is_caught(state):
        return
    target = target_of(call)
    if target.model.effect == "call_by_param":
        may_panic = not arguments or state.load(arguments[0], "Protect") != 1
    else:
        may_panic = target.kind != "model" or target.model.effect in _RAISING
    if may_panic:
        _suppose(run, call, state)


def before_operation(run: Run, operation: Operation, operands: list[Value], state: State) -> None:
    if is_caught(state) and _may_fail(operation, operands, state):
        _suppose(run, operation, state)


def _may_fail(operation: Operation, operands: list[Value], state: State) -> bool:
    allows = state.facts.allows
    match operation.operator, operands:
        case "assert", [value] if not operation.detail:
            wanted = boxes.type_number(operation.target)
            return wanted is None or allows(number(part(value, TYPE)), "!=", wanted)
        case "index", [whole, index] if operation.operand_kind != "map":
            return allows(number(index), "<", 0) or allows(number(index), ">=", length(whole))
        case "/" | "%", [_, divisor] if operation.kind != "float":
            return allows(number(divisor), "==", 0)
    return operation.operator == "slice" and operands[1:] != [0]


def _suppose(run: Run, cause: Call | Operation, state: State) -> None:
    """One exit stands for all that look alike to the deferred calls."""
    frame = run.frame
    for other, _, _, is_supposed in reversed(frame.exits):
        is_alike = is_supposed and other.stacks == state.stacks and other.deferred == state.deferred
        if is_alike and watched(run, other) == watched(run, state):
            widen(other, state)
            return
    failed = state.copy()
    failed.is_panicking = True
    subject = cause.callee_name if isinstance(cause, Call) else cause.site.brief
    failed.doubt(unless=Assumed("does-not-panic", subject))
    frame.exits.append(Exit(failed, frame.function.site, is_return=False, is_supposed=True))


def watched(run: Run, state: State) -> tuple[Value | None, ...]:
    """The values that may decide what its deferred calls do to a stack, and what it returns."""
    function = run.frame.function
    found = list(function.results) if states.returns_int(function) else []
    for _, callee, arguments in state.deferred:
        found += [each.variable for each in arguments if isinstance(each, Pointer)]
        if isinstance(callee, Closure) and reach.touches_state(callee.function):
            found += run.context.once(closures.mentioned, callee.function)
    return tuple(map(state.variables.get, found))


def telling(run: Run, exits: list[Exit]) -> list[Exit]:
    """Results that a return leaves too are judged there, where it shows what becomes of them."""
    if not any(each.is_supposed for each in exits):
        return exits
    left = {act for each in exits if each.is_return for act in _calls_with_results(run, each)}
    return [e for e in exits if not e.is_supposed or left.isdisjoint(_calls_with_results(run, e))]


def _calls_with_results(run: Run, end: Exit) -> list[Act]:
    stacks = (stack for key, stack in end.state.stacks.items() if key is not run.own)
    return [slots.act for stack in stacks for slots in stack.slots if slots.call]
