"""What a call calls."""

import re
from typing import Literal, NamedTuple

from pushcheck.analysis import lexical
from pushcheck.analysis.api import METHODS, OPENERS
from pushcheck.analysis.context import Context
from pushcheck.go import syntax, types
from pushcheck.go.ir import Call, Imported
from pushcheck.go.scope import Entity, Function, Site, Type, Variable, parameters

Kind = Literal[
    "state",  # a method of the state
    "table",  # a method of a Lua table
    "opener",
    "new_state",
    "pseudo_index",
    "functions",  # in sight: one, or a twin for each set of build tags
    "value",  # a function value
    "interface",
    "conversion",
    "lua_value",  # a conversion to one of Lua's types
    "exit",  # it never returns
    "error",  # it makes an error, which is not nil
    "wrapped_error",  # it makes one of another, unless that is nil
    "harmless",  # out of sight, but it knows nothing of Lua
    "unseen",
]

_LIBRARY_FUNCTIONS: dict[str, Kind] = {
    "NewState": "new_state",
    "UpvalueIndex": "pseudo_index",
    **dict.fromkeys(["LString", "LNumber", "LBool"], "lua_value"),
    **dict.fromkeys(OPENERS, "opener"),
}
_EXITS = r"Fatal\w*|Panic\w*|FailNow|Skip(?:f|Now)?|Exit|Goexit"
_ERROR_WRAPPERS = ("Wrap", "With", "Join", "Annotate", "Trace")
_READING = ("Get", "To", "Check", "Is")  # as in the API, where no such call moves the stack
_TABLE_METHODS = ("ForEach", "RawSet", "RawGet", "RawSetString", "RawGetString")
_SMALL_FUNCTION = 700  # bytes


class Target(NamedTuple):
    kind: Kind
    functions: tuple[Function, ...] = ()
    path: tuple[str, ...] = ()  # from the operand to the receiver, or to the function value
    name: str = ""  # as the configuration would give it


def resolve(context: Context, call: Call) -> Target:
    if call.operand:
        return _method(context, call)
    callee = call.callee
    if isinstance(callee, Imported):
        return _imported(context, callee)
    if callee is None and call.name:
        name = types.callee_of(*call.site)
        if found := types.meanings(name, call.site.scope):
            return _declared(found)
        return Target("exit" if call.name == "panic" else "unseen")
    return Target("value")


def _declared(found: tuple[Entity, ...]) -> Target:
    if isinstance(found[0], Type):
        return Target("conversion")
    functions = tuple(entity for entity in found if isinstance(entity, Function) and entity.body)
    return Target("functions", functions) if functions else Target("value")


def _imported(context: Context, callee: Imported) -> Target:
    imported, name = callee
    if (name in _LIBRARY_FUNCTIONS or name[0] == "L") and context.lua.is_library(imported):
        return Target(_LIBRARY_FUNCTIONS.get(name, "harmless"))
    if found := imported.find(name):
        return _declared(found)
    if re.fullmatch(_EXITS, name):
        return Target("exit")
    if imported.path.endswith("errors") or imported.path == "fmt":
        if name.startswith(("New", "Errorf")):
            return Target("error")
        if name.startswith(_ERROR_WRAPPERS):
            return Target("wrapped_error")
    target = _out_of_sight(imported.path, name)
    if imported.package:
        return target
    if context.lua.is_library(imported):
        return _added_by_fork(target, name)
    is_library_reader = name.startswith(_READING) and any(
        imported.path.startswith(f"{other.path}/") and context.lua.is_library(other)
        for _, other in imported.file.imports
    )
    return target._replace(kind="harmless") if is_library_reader else target


def _out_of_sight(import_path: str, name: str) -> Target:
    is_standard = "." not in import_path.partition("/")[0] and "lua" not in import_path
    return Target("harmless" if is_standard else "unseen", name=f"{import_path}.{name}")


def _method(context: Context, call: Call) -> Target:
    lua, name = context.lua, call.name
    if name in METHODS and lua.is_state(call.receiver_type):
        return Target("state")
    member = call.member
    if member is None:
        if name in METHODS and not call.receiver_type and _is_used_as_state(call):
            return Target("state")
        if name in _TABLE_METHODS:
            return Target("table")
        return Target("exit" if re.fullmatch(_EXITS, name) and call.is_statement else "unseen")
    path, owner = member.path, member.owner
    if lua.is_state(owner) and (name in METHODS or name == "Panic"):
        return Target("state" if name in METHODS else "exit", path=path)
    if owner.name == "LTable" and name in _TABLE_METHODS:
        return Target("table", path=path)
    if member.methods and lua.is_state(owner) and lexical.uses_vm_internals(member.methods[0]):
        return Target("unseen", path=path)
    if member.methods:
        return Target("functions", member.methods, path)
    if member.type:
        return Target("value", path=(*path, name))
    has_failed_test = owner.origin == "testing" and name in ("Error", "Errorf", "Fail")
    if has_failed_test or (re.fullmatch(_EXITS, name) and name != "Exit"):
        return Target("exit")
    if types.kind_of(owner) == "interface_type":
        return Target("interface", path=path)
    if not (owner.origin or owner.node or owner.name in types.BUILT_IN_TYPES):
        return Target("unseen", path=path)  # of a type parameter
    target = _out_of_sight(owner.origin, f"{owner.name}.{name}")._replace(path=path)
    return _added_by_fork(target, name) if lua.is_state(owner) else target


def _added_by_fork(target: Target, name: str) -> Target:
    """The library's own functions keep the stack as it is, unless their names say otherwise."""
    return target if name.startswith(("Push", "Pop", "Open")) else target._replace(kind="harmless")


def _is_used_as_state(call: Call) -> bool:
    """Nothing but a state has CallByParam, so that tells where the type is out of sight."""
    scope = call.site.scope
    assert call.operand and scope.function
    return f"{scope.file.text(call.operand)}.CallByParam(".encode() in scope.function.source


def implementations(context: Context, call: Call) -> tuple[Function, ...]:
    """Every method of the repository that a call through an interface may reach."""
    assert call.member
    wanted = types.interface_method(call.member.owner, call.name)
    if not (wanted and wanted.node and wanted.scope):
        return ()
    signature, in_test = _signature(wanted), call.site.scope.file.is_test
    declared = re.compile(rb"\)\s*+%s\s*+[(\[]" % re.escape(call.name.encode()))
    return tuple(
        method
        for file in context.program.files_with(b"LState", in_test)
        if declared.search(file.source)
        for method in file.methods_named(call.name)
        if method.body and _signature(Type("", method.node, method.scope)) == signature
    )


def possible_values(_: Context, call: Call) -> tuple[Function, ...]:
    from pushcheck.go.flow import possible_functions

    return possible_functions(Site(types.callee_of(*call.site), call.site.scope))


def _signature(function: Type) -> list[list[str]]:
    """The last name of the type of each parameter and result."""
    node, scope = function.node, function.scope
    assert node and scope
    lists = (parameters(node.child_by_field_name(part), scope) for part in ("parameters", "result"))
    return [[_last_word(variable) for variable in variables] for variables in lists]


def _last_word(variable: Variable) -> str:
    words = (
        [leaf for leaf in syntax.leaves(variable.type_node) if leaf.is_named]
        if variable.type_node
        else []
    )
    return variable.scope.file.text(words[-1]) if words else "any"


def carried_state(context: Context, call: Call, position: int) -> tuple[str, ...] | None:
    """The path to the state that an argument is or holds. Position -1 is the receiver."""
    of = call.receiver_type if position < 0 else types.type_of(*call.argument(position))
    return context.lua.path_to_state(of)


def is_informative(_: Context, function: Function) -> bool:
    """Whether a function that is given no state may still show that a path cannot happen."""
    last = function.source.rstrip(b"} \t\r\n").rpartition(b"\n")[2]
    is_small = function.end - function.start < _SMALL_FUNCTION
    return is_small or bool(re.search(rb"\b(?:panic|%s)\(" % _EXITS.encode(), last))


def makes_parameters(function: Function) -> bool:
    written = (function.file.text(each.type_node) for each in function.results if each.type_node)
    return any(text.rpartition(".")[2] == "P" for text in written)


def makes_state(context: Context, function: Function) -> bool:
    results = (types.type_of_variable(result) for result in function.results)
    return any(context.lua.path_to_state(of) is not None for of in results)
