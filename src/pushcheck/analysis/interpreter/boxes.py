"""Interface values, their dynamic types, and the zero value of each type."""

from collections.abc import Hashable
from functools import lru_cache

from pushcheck.analysis import states
from pushcheck.analysis.domain.symbols import (
    GO_TYPE,
    HELD,
    LENGTH,
    TYPE,
    Made,
    Skipped,
    Symbol,
    blurred,
    not_nil,
)
from pushcheck.analysis.domain.values import Closure, Value, code_of
from pushcheck.analysis.models.catalog import LIBRARIES
from pushcheck.analysis.models.gopherlua import LUA_TYPES, PARAMETER_FIELDS, PARAMETERS
from pushcheck.go import types
from pushcheck.go.ir import NIL
from pushcheck.go.scope import Type

# The number of a Lua type is the value of its constant, such as LTString.
LUA_TYPE_NUMBERS = {name: number for number, name in enumerate(LUA_TYPES)}
FUNCTION = ".function"  # of a Lua function: the Go function that it was made of

_NUMBERS = {spelling: number for number, spelling in enumerate(LUA_TYPES.values())}
_NAMES = list(LUA_TYPES)
_ZEROS: dict[str, Value] = {"int": 0, "bool": 0, "float": 0, "string": b""}


def lua_type(name: str) -> Type | None:
    return types.foreign(LUA_TYPES[name], LIBRARIES)


def type_number(of: Type | None) -> int | None:
    """None unless it is known to be a type that values have, and not an interface."""
    return None if types.kind_of(of) in ("", "interface") else _number_of(types.identity(of))


@lru_cache
def _number_of(spelling: str) -> int | None:
    return _NUMBERS.get(spelling, code_of(spelling.encode())) if spelling else None


def box(value: Value, of: Type | None) -> Value:
    """The interface value that holds it. A state stays as it is, since it names a stack."""
    if of is None:
        return not_nil() if isinstance(value, (int, float, bytes)) else value
    if types.kind_of(of) in ("", "interface") or states.is_state(of):
        return value
    if type(value) is Skipped and states.is_lua_value(of):  # it may be a nil pointer
        return value
    number = _number_of(types.identity(of))
    return Made(
        of, {HELD: value} if number is None else {HELD: value, TYPE: number, GO_TYPE: number}
    )


def unboxed(value: Value) -> Value:
    held: Value = value.fields.get(HELD, value) if isinstance(value, Made) else value
    return held


def new_lua_value(name: str) -> Made:
    return Made(lua_type(name), dict.fromkeys((TYPE, GO_TYPE), LUA_TYPE_NUMBERS[name]))


def lua_nil() -> Made:
    return new_lua_value("nil")


def lua_type_of(value: Value | None) -> str:
    """Empty unless code in sight made it."""
    number = value.fields.get(TYPE) if isinstance(value, Made) else None
    return _NAMES[number] if number is not None and number < len(LUA_TYPES) else ""


def lua_function(function: Value) -> Made:
    return Made(lua_type("function"), {**new_lua_value("function").fields, FUNCTION: function})


def go_function(value: Value | None) -> Value | None:
    """Of a Lua function that code in sight made."""
    held = unboxed(value) if value is not None else None
    function: Value | None = held.fields.get(FUNCTION) if isinstance(held, Made) else None
    return function


def closure_in(value: Value | None) -> Closure | None:
    function = go_function(value)
    return function if isinstance(function, Closure) else None


def zero_of(of: Type | None) -> Value:
    kind = types.kind_of(of)
    if kind in types.NILABLE:
        return NIL
    if kind == "struct":
        return struct(of, {})
    return _ZEROS.get(kind, Symbol() if kind != "array" else Made(of, {LENGTH: Symbol(lowest=0)}))


def struct(of: Type | None, given: dict[str, Value]) -> Made:
    """The fields that are left out are zero. A zero that is costly to find is blurred."""
    if of and of.qualified == PARAMETERS:
        fields: dict[Hashable, Value] = {"NRet": 0, "Protect": 0}
        for key, value in given.items():
            fields[PARAMETER_FIELDS[int(key)] if key.isdigit() else key] = value
        return Made(of, fields)
    declared = types.fields(of)
    fields = {name: _simple_zero(declared[name]) for name in declared if name not in given}
    promoted: dict[str, dict[str, Value]] = {}
    for key, value in given.items():
        if embedded := _embedded_with(of, key) if declared and key not in declared else "":
            promoted.setdefault(embedded, {})[key] = value
        else:
            fields[key] = value
    for embedded, inner in promoted.items():
        fields[embedded] = struct(declared[embedded].type, inner)
    return Made(of, fields)


def _embedded_with(of: Type | None, key: str) -> str:
    """The embedded struct whose field a key of a literal sets, if that is certain."""
    member = types.member(of, key, LIBRARIES)
    if member and member.field:
        return member.path[0]
    embedded = (name for name, each in types.fields(of).items() if each.is_embedded)
    settings = (n for n in embedded if types.identity(types.fields(of)[n].type) == PARAMETERS)
    return next(settings, "") if key in PARAMETER_FIELDS else ""


def _simple_zero(field: types.Field) -> Value:
    kind = types.kind_of(field.type) if field.is_simple else ""
    if kind in ("slice", "interface"):
        return NIL
    return _ZEROS[kind] if kind in _ZEROS else blurred()
