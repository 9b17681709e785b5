"""GopherLua's API: what each call does to the stack, and which types are or hold a state."""

import re
from typing import NamedTuple

from pushcheck.analysis import lexical
from pushcheck.go import types
from pushcheck.go.program import File, Import
from pushcheck.go.scope import Function, Type, Variable

_TYPED = "Bool Channel Function Int Int64 Number String Table UserData"
# Each effect is a method of `effects.Use`.
_BY_EFFECT = {
    "push": "Push",
    "insert": "Insert",
    "pop": "Pop",
    "remove": "Remove",
    "replace": "Replace",
    "set_top": "SetTop",
    "get_top": "GetTop",
    "move": "XMoveTo",
    "suspend": "Yield",
    "close": "Close",
    "fail": "RaiseError Error ArgError TypeError",
    "for_each": "ForEach",
    "call_on_stack": "Call PCall",
    "call_by_param": "CallByParam",
    "run_chunk": "DoString DoFile GPCall",
    "peek": "Get ToThread " + " ".join(f"Opt{name} To{name}" for name in _TYPED.split()),
    "check": "CheckAny CheckOption CheckThread " + " ".join(f"Check{n}" for n in _TYPED.split()),
    "check_type": "CheckType CheckTypes",
    "wrap_function": "NewFunction NewClosure",
    "new_thread": "NewThread",
    "create": "CreateTable NewTable NewUserData NewFunctionFromProto",
    "type_metatable": "NewTypeMetatable GetTypeMetatable",
    "get_name": "GetGlobal GetField",
    "set_name": "SetGlobal Register PreloadModule SetField SetTable RawSet",
    "set_names": "SetFuncs RegisterModule",
    "nothing": """
        CallMeta Concat Context Equal FindTable GetFEnv GetInfo GetLocal GetMetaField GetMetatable
        GetStack GetTable GetUpvalue IsClosed LessThan Load LoadFile LoadString Next ObjLen OpenLibs
        RawEqual RawGet RawGetInt RawSetInt RemoveCallerFrame RemoveContext Resume SetContext
        SetFEnv SetLocal SetMetatable SetMx SetUpvalue Status String ToStringMeta Type Where
    """,
}
METHODS = {name: effect for effect, names in _BY_EFFECT.items() for name in names.split()}


def methods_with(*effects: str) -> frozenset[str]:
    return frozenset(name for effect in effects for name in _BY_EFFECT[effect].split())


READERS = methods_with("peek", "check", "check_type", "get_top")
# These leave the height of the stack alone, and return.
INERT = READERS | methods_with(
    *("nothing", "create", "wrap_function", "type_metatable", "get_name", "set_name", "set_names")
)
# Functions of the package that push one table and return 1.
OPENERS = frozenset(
    f"Open{name}"
    for name in [
        "Base",
        "Package",
        "Table",
        "Io",
        "Os",
        "String",
        "Math",
        "Debug",
        "Channel",
        "Coroutine",
    ]
)
# The constant of each Lua type, and the name of the Go type of its values.
TYPE_NAMES = {
    **{f"LT{name}": f"L{name}".encode() for name in _TYPED.split() if "Int" not in name},
    "LTNil": b"LNilType",
    "LTThread": b"LState",
}
PARAMETER_FIELDS = ("Fn", "NRet", "Protect", "Handler")  # of the struct `P`
MULT_RET = -1
FIRST_PSEUDO_INDEX = -10000
PSEUDO_INDICES = {"RegistryIndex": -10000, "EnvironIndex": -10001, "GlobalsIndex": -10002}

_RESULT_TYPES = {
    **dict.fromkeys(["NewThread", "CheckThread", "ToThread"], "LState"),
    **dict.fromkeys(["NewFunction", "NewClosure", "NewFunctionFromProto"], "LFunction"),
    **dict.fromkeys(["CheckFunction", "OptFunction", "ToFunction"], "LFunction"),
    **dict.fromkeys(["Load", "LoadFile", "LoadString"], "LFunction"),
    **dict.fromkeys(["NewTable", "CreateTable", "NewTypeMetatable", "SetFuncs"], "LTable"),
    **dict.fromkeys(["CheckTable", "OptTable", "ToTable"], "LTable"),
    **dict.fromkeys(["Get", "CheckAny", "GetGlobal", "GetField"], "LValue"),
    **dict.fromkeys(["CheckString", "OptString", "ToString"], "string"),
    **dict.fromkeys(["CheckNumber", "OptNumber", "ToNumber"], "LNumber"),
}
_ONLY_IN_GOPHERLUA = rb"\.(?:L(?:State|Value|String|Number|Table|Nil|GFunction)\b|P\{)"
_HOLDER_DEPTH = 3


class BoundMethod(NamedTuple):
    """The part of a state that a method value such as `L.Push` is."""

    name: str


class Lua:
    """Answers questions about types. It is also what the Go stage knows of the library."""

    def __init__(self) -> None:
        self._states: dict[Type, bool] = {}
        self._paths: dict[tuple[Type, int], tuple[str, ...] | None] = {}
        self._imports: dict[Import, bool] = {}

    def is_state(self, of: Type | None) -> bool:
        if of is None or of.name != "LState":
            return False
        if of.node and of not in self._states:  # a fork has the API, and a wrapper only borrows it
            self._states[of] = "LState" not in types.fields(of) and bool(
                types.methods_of(of, "GetTop")
            )
        return not of.node or self._states[of]

    def path_to_state(self, of: Type | None, depth: int = _HOLDER_DEPTH) -> tuple[str, ...] | None:
        """The fields that lead from a value of this type to a state. A state needs none."""
        if self.is_state(of) or (of and of.node and self.is_state(types.defined_as(of))):
            return ()
        if not (of and of.node and depth):
            return None
        if (of, depth) not in self._paths:
            self._paths[of, depth] = None
            self._paths[of, depth] = self._search_fields(of, depth)
        return self._paths[of, depth]

    def _search_fields(self, struct: Type, depth: int) -> tuple[str, ...] | None:
        paths = []
        for name, (site, is_embedded) in types.fields(struct).items():
            written = site.text
            # Reading every package that a large struct refers to would take too long.
            if "LState" in written or is_embedded or written.lstrip("*").isidentifier():
                inner = self.path_to_state(types.written(*site), depth - 1)
                paths += [] if inner is None else [(name, *inner)]
        return min(paths, key=len, default=None)

    def is_state_variable(self, variable: Variable) -> bool:
        return self.is_state(types.type_of_variable(variable))

    def own_state(self, function: Function) -> tuple[Variable, tuple[str, ...]] | None:
        """The input that is or holds the state on which a function runs."""
        for variable in function.parameters:
            if self.is_state_variable(variable):
                return variable, ()
        for variable in (*function.parameters, *function.inputs[:1]):
            if (path := self.path_to_state(types.type_of_variable(variable))) is not None:
                return variable, path
        return None

    def has_callback_signature(self, function: Function) -> bool:
        parameters = function.parameters
        return (
            len(parameters) == 1 and returns_int(function) and self.is_state_variable(*parameters)
        )

    def is_library(self, imported: Import) -> bool:
        """Whether this is GopherLua or a fork of it, and not another binding."""
        if imported not in self._imports:
            path = imported.path.lower()
            if package := imported.package:
                found = package.find("LState") if "lua" in path + package.name else ()
                verdict = any(isinstance(each, Type) and self.is_state(each) for each in found)
            else:
                verdict = path.endswith("/gopher-lua") or imported in imported.file.program.once(
                    _used_like_gopherlua, imported.file
                )
            self._imports[imported] = verdict
        return self._imports[imported]

    def function_result(self, package: Import, name: str, index: int) -> Type | None:
        if index or not self.is_library(package):
            return None
        made = "LState" if name == "NewState" else name if name.encode() in _GO_TYPES else ""
        return Type(made, origin=package.path) if made else None

    def method_result(self, owner: Type, name: str, index: int) -> Type | None:
        made = _RESULT_TYPES.get(name) if self.is_state(owner) and not index else None
        return Type(made, origin="" if made == "string" else owner.origin) if made else None

    def has_method(self, owner: Type, name: str) -> bool:
        return name in METHODS and self.is_state(owner)


_GO_TYPES = frozenset(TYPE_NAMES.values())


def _used_like_gopherlua(file: File) -> list[Import | None]:
    starts = (found.start() for found in re.finditer(_ONLY_IN_GOPHERLUA, file.source))
    names = {lexical.name_before(file.source, start) for start in starts}
    return [file.qualifier(name.decode(errors="replace")) for name in names]


def returns_int(function: Function) -> bool:
    results = function.results
    node = results[0].type_node if len(results) == 1 else None
    return node is not None and function.file.text(node) == "int"


def returns_int_and_error(function: Function) -> bool:
    nodes = (result.type_node for result in function.results)
    return [function.file.text(node) for node in nodes if node] == ["int", "error"]


def is_lvalue(variable: Variable) -> bool:
    of = types.type_of_variable(variable)
    return of is not None and of.name == "LValue"
