"""Ends a run over a slice where a value that matters goes to a place whose uses it may lack."""

from pushcheck.analysis import reach, states
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import METHOD, Made, Part
from pushcheck.analysis.domain.values import Closure, Value
from pushcheck.analysis.errors import TooCoarseError
from pushcheck.analysis.interpreter import arithmetic, boxes
from pushcheck.analysis.interpreter.run import Run
from pushcheck.analysis.sift import slices
from pushcheck.go.scope import Variable


def check_binding(run: Run, variable: Variable, value: Value, state: State) -> None:
    """For a value that a variable or a parameter is given."""
    parts = _parts(value) if boxes.go_function(value) is None else []
    parts += [inner for each in parts for inner in _parts(each)]
    if any(map(_uses_stack, parts)):
        raise TooCoarseError
    is_holder = isinstance(value, Made) and states.holds_state(value.type)
    matters = is_holder or _is_function(value) or _has_state(run, [value, *parts], state)
    if matters and not slices.follows(variable):
        raise TooCoarseError


def check_store(run: Run, value: Value, state: State) -> None:
    """For a value that is put in a field, an element, or a variable that was left out."""
    is_method = isinstance(value, Part) and value.is_a(METHOD)
    if (
        _is_function(value)
        or is_method
        or arithmetic.is_failure(value)
        or _has_state(run, [value], state)
    ):
        raise TooCoarseError
    for each in _parts(value):
        check_store(run, each, state)


def _is_function(value: Value) -> bool:
    return isinstance(value, Closure) or boxes.go_function(value) is not None


def _parts(value: Value) -> list[Value]:
    return list(value.fields.values()) if isinstance(value, Made) else []


def _has_state(run: Run, values: list[Value], state: State) -> bool:
    return any(each is run.own or each in state.stacks for each in values)


def _uses_stack(field: Value) -> bool:
    """A callback in a field or a map is only being registered."""
    if not isinstance(field, Closure) or states.has_callback_signature(field.function):
        return False
    return reach.touches_state(field.function)
