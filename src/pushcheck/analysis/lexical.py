"""Quick questions to the text of a function, which spare lowering and running most code."""

import re
from collections import Counter
from functools import cache

from pushcheck.analysis.api import INERT, READERS, Lua
from pushcheck.go import types
from pushcheck.go.focus import NarrowFocus
from pushcheck.go.scope import Function, Variable
from pushcheck.go.syntax import NAME

_LUA_CALL = rb"P?Call\(|CallByParam|Do(?:String|File)\(|GPCall"
_MOVE = rb"\.(?:Push|Pop|SetTop|RaiseError|XMoveTo|%s)" % _LUA_CALL
_CALLER_WORK = rb"\.(?:%s|Pop\(|(?:Get|To\w+|Check\w+)\(\s*-)" % _LUA_CALL
_MARK = (
    rb"\b(?:(%s)\b(?:\.(\w+)\()?|return\b|break\b|continue\b|goto\b|defer\b|fallthrough\b|panic\()"
    rb"|\.(?:Push|Yield|SetTop|XMoveTo|(?:Check|Opt|To|Get)\w*\(\d)"
)
_ASSIGNED = rb"(%s+)(?:\s*,\s*%s+)*\s*(?:[-+*/|&]?=(?!=)|\+\+|--)" % (NAME, NAME)
_INERT = frozenset(name.encode() for name in INERT)
_READERS = frozenset(name.encode() for name in READERS)


def _has(pattern: bytes, function: Function) -> bool:
    return _compiled(pattern).search(function.file.source, function.start, function.end) is not None


@cache
def _compiled(pattern: bytes) -> re.Pattern[bytes]:
    return re.compile(pattern)


def moves_a_stack(function: Function) -> bool:
    return _has(_MOVE, function)


def calls_lua(function: Function) -> bool:
    """Whether it calls Lua, or handles the results of a helper that does."""
    return _has(_CALLER_WORK, function)


def has_unset_value(function: Function) -> bool:
    return _has(rb"var\b[^=]{0,200}?LValue\b", function)


def pushes(function: Function) -> bool:
    return b".Push(" in function.source


def registers(function: Function) -> bool:
    return _has(rb"(?i)register|preload|NewFunction|NewClosure|SetFuncs", function)


def checked_arguments(function: Function) -> int:
    return max(map(int, re.findall(rb"\.Check\w+\((\d{1,3})\b", function.source)), default=0)


def called_names(function: Function) -> set[bytes]:
    return set(re.findall(rb"(%s+)\(" % NAME, function.source))


def repeated_names(source: bytes) -> set[bytes]:
    """The strings that stand more than once where the name of a function may."""
    named = rb'("[^"\n]+")\s*[,:]\s*(?:func\b|[\w.]*New(?:Function|Closure)\(|[\w.]+\s*[),]|map\[)'
    return {name for name, times in Counter(re.findall(named, source)).items() if times > 1}


def recovers(function: Function) -> bool:
    return b"recover()" in function.source


def words(function: Function) -> set[bytes]:
    return set(re.findall(NAME + b"+", function.source))


def assigned_names(source: bytes) -> set[str]:
    """The names that this code may assign to, and some more."""
    targets = (found[0] for found in re.finditer(_ASSIGNED, source))
    return {name.decode(errors="replace") for name in re.findall(NAME + b"+", b" ".join(targets))}


def is_reassigned(variable: Variable) -> bool:
    """Whether anything but its declaration may give it a value."""
    function, file = variable.scope.function, variable.scope.file
    name = re.escape(variable.name.encode())
    assignment = rb"%s(?:\s*,\s*[\w.]+)*\s*(?:[-+*/|&]?=(?!=)|\+\+|--)|&%s\b" % (name, name)
    if function:
        return bool(re.search(assignment, file.source[variable.start : function.end]))
    return sum(len(re.findall(assignment, each.source)) for each in file.package.files) > (
        variable.type_node is None
    )


def reaches_state(function: Function, field: str, depth: int = 2) -> bool:
    """Whether it, or a method that it calls on its receiver, may use the state in a field."""
    if moves_a_stack(function) or b"." + field.encode() in function.source:
        return True
    receiver = function.receiver
    owner = types.type_of_variable(receiver) if receiver and depth else None
    if not (receiver and owner):
        return False
    called = re.findall(rb"%s\.(\w+)\(" % re.escape(receiver.name.encode()), function.source)
    return any(
        reaches_state(method, field, depth - 1)
        for name in dict.fromkeys(called)
        for method in types.methods_of(owner, name.decode())
    )


def narrow_focus(function: Function, lua: Lua) -> NarrowFocus:
    """The jumps of a function, and its uses of a state that may change the height of a stack."""
    own = _state_inputs(function, lua)
    around, outer = [], function.outer
    while outer:
        around += _state_inputs(outer, lua)
        outer = outer.outer
    names = sorted({re.escape(v.name.encode()) for v in own + around if v.name}) or [b"\0"]
    own_names = {variable.name.encode() for variable in own}
    pattern = _compiled(_MARK % b"|".join(names))
    marks = [
        found.start()
        for found in pattern.finditer(function.file.source, function.start, function.end)
        if found[2] not in _INERT or (found[2] in _READERS and found[1] not in own_names)
    ]
    return NarrowFocus(marks, own + around)


def _state_inputs(function: Function, lua: Lua) -> list[Variable]:
    states = [variable for variable in function.parameters if lua.is_state_variable(variable)]
    holder = None if states else lua.own_state(function)
    return [holder[0]] if holder else states


def declared_counts(function: Function) -> tuple[int, ...] | None:
    """From `//pushcheck:returns 1|2`, on the line of `func` or in the comment right above it."""
    source = function.file.source
    line_end = source.find(b"\n", function.start)
    start = source.rfind(b"\n", 0, function.start) + 1
    while (
        start
        and source[(above := source.rfind(b"\n", 0, start - 1) + 1) : start].lstrip()[:2] == b"//"
    ):
        start = above
    text = source[start : line_end if line_end > 0 else None]
    found = b"pushcheck:returns" in text and re.search(
        rb"//\s?pushcheck:returns\s+(\d[\d|, ]*)", text
    )
    return (
        tuple(sorted({int(count) for count in re.findall(rb"\d{1,9}", found[1])}))
        if found
        else None
    )
