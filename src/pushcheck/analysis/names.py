"""Tells from the text which Lua names a function may register twice, or register and then call.

A wrong yes only costs time: it makes a run follow the helpers that are given such a name.
"""

import re
from collections import Counter
from collections.abc import Iterator

from pushcheck.analysis import lexical
from pushcheck.analysis.context import Context
from pushcheck.go.program import File
from pushcheck.go.scope import Function

_QUOTED_ARGUMENT = rb'\([^"()]*+"([^"\n]++)"\)?\s*+,'
_CONSTANT_ARGUMENT = (
    rb"\.(?:SetGlobal\(|Register\w*+\(|RawSetString\(|SetField\([\w.]++, )([\w.]++),"
)
_KEY_OF_FUNCTION = rb'"([^"\n]+)"\s*:\s*(?:func\b|[\w.\x80-\xff]+\s*[,}])'
_LOOKUP = rb'Get(?:Global\(|Field\([^"\n]*+)"([^"\n]++)"'
_TAKE_FUNCTIONS = (b"Register", b"RegisterModule", b"PreloadModule")
_TAKE_VALUES = (b"SetGlobal", b"SetField", b"RawSetString", b"SetTable", b"RawSet", b"LString")


def repeated_names(context: Context, function: Function) -> frozenset[bytes]:
    """Of the function together with the helpers that it has in its file."""
    file = function.file
    if not context.once(_repeats_in_file, file):
        return frozenset()
    source = context.program.once(lexical.own_source, function)
    called = (name.decode(errors="replace") for name in lexical.called_names(source))
    helpers = (file.declarations.get(name) for name in called)
    sources = [
        each.source for each in helpers if isinstance(each, Function) and each is not function
    ]
    return _repeats(context, file, b"\n".join([source, *sources]))


def _repeats_in_file(context: Context, file: File) -> frozenset[bytes]:
    return _repeats(context, file, file.code)


def _repeats(context: Context, file: File, source: bytes) -> frozenset[bytes]:
    calls = list(lexical.pattern(_QUOTED_ARGUMENT).finditer(source))
    names = list(_names_beside_calls(file, source))
    used = set(re.findall(_LOOKUP, source)) if b"NRet" in source or b"Call(" in source else set()
    times = Counter([*names, *used, *(call[1] for call in calls)])
    names += [
        call[1] for call in calls if times[call[1]] > 1 and _may_register(context, file, call)
    ]
    return frozenset(name for name, count in Counter(names).items() if count > 1 or name in used)


def _names_beside_calls(file: File, source: bytes) -> Iterator[bytes]:
    """Those that are the keys of a map, or the values of constants."""
    if b"SetFuncs" in source:
        yield from re.findall(_KEY_OF_FUNCTION, source)
    for found in lexical.pattern(_CONSTANT_ARGUMENT).finditer(source):
        following = source[found.end() : found.end() + 40].partition(b"\n")[0]
        if b"Register" in found[0] or b"NewFunction" in following:
            value = re.search(rb'%s(?: string)?\s*:?= "([^"\n]+)"' % re.escape(found[1]), file.code)
            yield value[1] if value else found[1]


def _may_register(context: Context, file: File, call: re.Match[bytes]) -> bool:
    callee = lexical.name_before(call.string, call.start())
    following = call.string[call.end() : call.end() + 80].lstrip().partition(b"\n")[0]
    variable = following.partition(b")")[0].rpartition(b".")[2]
    if callee in _TAKE_VALUES:
        is_made_earlier = variable.isalnum() and b"%s := " % variable in context.once(_makers, file)
        return is_made_earlier or b"NewFunction" in following or b"NewClosure" in following
    is_callback = b"LState" in following or variable in context.once(_callbacks, file)
    return callee in _TAKE_FUNCTIONS or is_callback or context.once(_is_wrapper, file, callee)


def _is_wrapper(_: Context, file: File, name: bytes) -> bool:
    if re.search(rb"(?i)regist|func|preload|export|expose|define|bind|method", name):
        return True
    function = file.declarations.get(name.decode(errors="replace"))
    return isinstance(function, Function) and bool(
        re.search(rb"Register|NewFunction", function.code)
    )


def _callbacks(_: Context, file: File) -> set[bytes]:
    signatures = re.finditer(rb"\(\w* ?\*[\w.]*LState\) int\b", file.code)
    return {lexical.name_before(file.code, found.start()) for found in signatures}


def _makers(_: Context, file: File) -> bytes:
    """The lines that make a Lua function."""
    return b"\n".join(line for line in file.code.splitlines() if b".NewFunction(" in line)
