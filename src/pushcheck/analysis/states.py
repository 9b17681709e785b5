"""Which types are or hold a state, and which functions are shaped like callbacks."""

from pushcheck.analysis.models.catalog import LIBRARIES
from pushcheck.analysis.models.gopherlua import LUA, LUA_TYPES
from pushcheck.analysis.sift import words
from pushcheck.go import inference, types
from pushcheck.go.scope import Function, Type, Variable

type Path = tuple[str, ...]

_HOLDER_DEPTH = 3


def is_state(of: Type | None) -> bool:
    return of is not None and of.name == "LState" and of.origin == LUA


def is_state_variable(variable: Variable) -> bool:
    return is_state(inference.of_variable(variable))


def is_lua_value(of: Type | None) -> bool:
    """Whether Go's nil is a value of this type that can be pushed."""
    if of is None or of.origin != LUA or of.name == "LState":
        return False
    return of.name == "LValue" or f"*{of.qualified}" in LUA_TYPES.values()


def path_to_state(of: Type | None, depth: int = _HOLDER_DEPTH) -> Path | None:
    """The fields that lead from a value of this type to a state. A state needs none."""
    if of is None or is_state(of):
        return () if of else None
    if not (of.is_in_sight and of.scope):
        inner = types.foreign(LIBRARIES.embedded.get(of.qualified, ""), LIBRARIES)
        return (inner.name,) if inner and is_state(inner) else None
    return of.scope.file.program.once(_search_fields, of, depth) if depth else None


def _search_fields(of: Type, depth: int) -> Path | None:
    if of.origin == LUA or not words.may_hold_state(of):
        return None
    if is_state(types.defined_as(of)):
        return ()
    fields = [item for item in types.fields(of).items() if words.may_name_holder(item[1].written)]
    for deeper in range(depth):  # the shortest path first
        for name, field in fields:
            if (inner := path_to_state(field.type, deeper)) is not None:
                return (name, *inner)
    return None


def holds_state(of: Type | None) -> bool:
    """In a field, or as an element."""
    for _ in range(_HOLDER_DEPTH):
        if of is None or path_to_state(of) is not None:
            return of is not None
        of = types.element(of)
    return False


def own_state(function: Function) -> tuple[Variable, Path] | None:
    """The input that is or holds the state on which a function runs."""
    return function.file.program.once(_own_state, function)


def _own_state(function: Function) -> tuple[Variable, Path] | None:
    if direct := next(filter(is_state_variable, function.parameters), None):
        return direct, ()
    for variable in (*function.parameters, *function.inputs[:1]):
        if (path := path_to_state(inference.of_variable(variable))) is not None:
            return variable, path
    return None


def takes_state(function: Function) -> bool:
    return any(map(is_state_variable, function.inputs))


def result_names(function: Function) -> list[str]:
    return [types.identity(inference.of_variable(result)) for result in function.results]


def returns_int(function: Function) -> bool:
    return len(function.results) == 1 and result_names(function) == ["int"]


def has_callback_signature(function: Function) -> bool:
    return function.file.program.once(_has_callback_signature, function)


def _has_callback_signature(function: Function) -> bool:
    if len(function.parameters) != 1 or not returns_int(function):
        return False
    of = inference.of_variable(function.parameters[0])
    return is_state(of) or (of is not None and of.qualified in LIBRARIES.embedded)
