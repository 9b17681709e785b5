"""Picks the parts of a function that the narrow pass runs."""

from pushcheck.analysis import lexical
from pushcheck.analysis.api import INERT, READERS, Lua
from pushcheck.go.focus import NarrowFocus
from pushcheck.go.scope import Function, Variable

_MARK = (
    rb"(?<![\w\x80-\xff])(?:(%s)(?![\w\x80-\xff])(?:\.(\w+)\()?|return\b|break\b|continue\b|goto\b|defer\b|fallthrough\b|panic\b)"
    rb"|\.(?:Push|Yield|SetTop|XMoveTo|(?:Check|Opt|To|Get)\w*\(\d)"
)
_INERT = frozenset(name.encode() for name in INERT)
_READERS = frozenset(name.encode() for name in READERS)


def narrow_focus(function: Function, lua: Lua) -> NarrowFocus:
    """The jumps of a function, and its uses of a state that may change the height of a stack."""
    own = _state_inputs(function, lua)
    around, outer = [], function.outer
    while outer:
        around += _state_inputs(outer, lua)
        outer = outer.outer
    names = sorted({v.name.encode() for v in own + around if v.name}) or [b"\0"]
    own_names = {variable.name.encode() for variable in own}
    pattern = lexical.pattern(_MARK % b"|".join(names))
    marks = [
        found.start()
        for found in pattern.finditer(function.file.code, function.start, function.end)
        if found[2] not in _INERT or (found[2] in _READERS and found[1] not in own_names)
    ]
    return NarrowFocus(marks, own + around)


def _state_inputs(function: Function, lua: Lua) -> list[Variable]:
    states = [variable for variable in function.parameters if lua.is_state_variable(variable)]
    holder = None if states else lua.own_state(function)
    return [holder[0]] if holder else states
