"""Which functions touch a state, and what a function may change. Both read the index of uses."""

from pushcheck.analysis import states
from pushcheck.analysis.errors import LimitError, UndecidedError
from pushcheck.analysis.models.catalog import MOVES, READS, REGISTERS
from pushcheck.analysis.sift import slices, words
from pushcheck.analysis.sift.vocabulary import SMALL
from pushcheck.analysis.targets import target_of
from pushcheck.go import captures, inference, methods, types, uses
from pushcheck.go.errors import MOST_NESTING, DamagedError, TooDeepError
from pushcheck.go.ir import Body, Call
from pushcheck.go.scope import Function, Variable

type Changes = frozenset[str | Variable] | None  # fields and outer variables; None for anything

PLAIN_KINDS = ("int", "bool", "float", "string", "func")  # nothing can be changed through these

_TOUCHES = frozenset({*MOVES, *READS, *REGISTERS, "new_state", "open_library", "wrap_value"})
_MOST_LEVELS = 2
_LARGEST_WRAPPER = 40  # calls and blocks


def body_of(function: Function) -> Body:
    try:
        return uses.body_of(function)
    except (DamagedError, TooDeepError) as error:
        raise undecided_by(error) from None


def undecided_by(error: Exception) -> UndecidedError:
    if isinstance(error, TooDeepError):
        return LimitError(f"it is nested more than {MOST_NESTING} deep")
    return UndecidedError("it has a syntax error")


def is_small(function: Function) -> bool:
    return function.size <= SMALL


def is_wrapper(function: Function) -> bool:
    """Whether it is short enough to be followed wherever it is called."""
    return function.size <= _LARGEST_WRAPPER


def stack_code(function: Function) -> Body | None:
    """At least the part of it that touches a state. None if it cannot be read."""
    try:
        return (function.file.program.sifts and slices.calls_of(function)) or body_of(function)
    except UndecidedError:
        return None


def _stack_calls(function: Function) -> list[Call]:
    """Those of `calls_in` that touch a state, and perhaps more."""
    if not (body := stack_code(function)):
        return []
    inner = (each for each in body.literals if not states.takes_state(each))
    return body.calls + [call for literal in inner for call in _stack_calls(literal)]


def calls_in(function: Function) -> list[Call]:
    """With those of its literals that have no state of their own."""
    try:
        body = body_of(function)
    except UndecidedError:
        return []
    inner = (each for each in body.literals if not states.takes_state(each))
    return body.calls + [call for literal in inner for call in calls_in(literal)]


def has_effect(function: Function, *effects: str) -> bool:
    """Whether it makes such a call itself."""
    return not function.file.program.once(_effects, function).isdisjoint(effects)


def _effects(function: Function) -> frozenset[str]:
    return frozenset([target_of(call).model.effect for call in calls_in(function)])


def touches_state(function: Function) -> bool:
    """Whether it takes, makes or uses a state, or is a small wrapper of something that does."""
    return function.file.program.once(_touches_state, function)


def _touches_state(function: Function) -> bool:
    pending, seen = [function], {function}
    while pending:
        current = pending.pop()
        if not (current.is_literal or words.may_touch_state(current)):
            continue
        if _has_state_in_signature(current):
            return True
        calls = _stack_calls(current)
        effects = {target_of(call).model.effect for call in calls}
        if not effects.isdisjoint(_TOUCHES):
            return True
        if current.is_literal or is_small(current):
            if "close" in effects:
                return True
            fresh = {each for call in calls for each in functions_called(call)} - seen
            seen |= fresh
            pending += fresh
    return False


def uses_state(function: Function) -> bool:
    """Whether it uses the API, or calls something that does."""
    return slices.may_use_state(function) and any(
        target_of(call).model.effect in _TOUCHES or any(map(touches_state, functions_called(call)))
        for call in _stack_calls(function)
    )


def callees(function: Function) -> list[Function]:
    found = map(functions_called, calls_in(function))
    return list(dict.fromkeys(each for functions in found for each in functions))


def calls_itself(function: Function) -> bool:
    """Directly, or through other functions that touch a state."""
    reached, pending = set[Function](), [function]
    while pending and function not in reached:
        fresh = set(filter(touches_state, callees(pending.pop()))) - reached
        reached |= fresh
        pending += fresh
    return function in reached


def methods_behind(function: Function) -> list[Function]:
    """Those that it may reach when it gives a state to a method of an interface."""
    return [
        method
        for call in calls_in(function)
        if target_of(call).kind == "interface"
        if any(states.is_state(call.argument_type(at)) for at in range(len(call.arguments)))
        for method in function.file.program.once(methods.implementations, call)
    ]


def functions_called(call: Call) -> tuple[Function, ...]:
    """Those in sight. That includes the literal in `f := func() {}`."""
    if call.operand or not isinstance(call.callee, Variable):
        return target_of(call).functions
    literal = inference.literal_of(call.callee)
    return (literal,) if literal else ()


def _has_state_in_signature(function: Function) -> bool:
    return any(map(states.is_state_variable, (*function.inputs, *function.results)))


def changes(function: Function, level: int = 0) -> Changes:
    """What a call of it may assign to."""
    return function.file.program.once(_changes, function, level)


def _changes(function: Function, level: int) -> Changes:
    if not is_small(function) or level > _MOST_LEVELS:
        return None
    try:
        bodies = list(uses.bodies_in(function))
    except DamagedError, TooDeepError:
        return None
    found: set[str | Variable] = set()
    for body in bodies:
        found |= body.written_fields | {each for each in body.assigned if each.is_global}
        for call in body.calls:
            target = target_of(call)
            if _may_change_arguments(call):
                found |= {"*", "[]"}
            inner = [changes(each, level + 1) for each in target.functions]
            if None in inner or target.kind in ("value", "interface"):
                return None
            found = found.union(*filter(None, inner))
    return frozenset(found)


def _may_change_arguments(call: Call) -> bool:
    """For code out of sight."""
    target = target_of(call)
    is_free = target.kind == "unseen" or target.model.effect in ("harmless", "derived")
    given = map(call.argument_type, range(len(call.arguments)))
    return is_free and any(types.kind_of(of) not in PLAIN_KINDS for of in given)


def recovers(function: Function) -> bool:
    try:
        return words.may_recover(function) and body_of(function).recovers
    except UndecidedError:
        return False


def may_not_return(function: Function) -> bool:
    """Whether it panics or exits itself, on some path."""
    try:
        return body_of(function).panics or has_effect(function, "exit", "fail_test")
    except UndecidedError:
        return False


def moves_stack(function: Function) -> bool:
    """Whether it makes such a call itself."""
    return any(target_of(call).model.effect in MOVES for call in _stack_calls(function))


def last_mentions(function: Function) -> dict[Variable, int]:
    """A literal or a pointer may be used at any time, so what it reaches lasts to the very end."""
    body = body_of(function)
    captured = [v for each in body.literals for v in captures.mentioned_around(each)]
    return body.last_mention | dict.fromkeys([*captured, *body.addressed], function.end)
