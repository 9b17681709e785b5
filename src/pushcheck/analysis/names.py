"""Tells from the text which Lua names a function may register twice, or register and then call.

A wrong yes only costs time: it makes a run follow the helpers that are given such a name.
"""

import re
from collections import Counter
from collections.abc import Iterator

from pushcheck.analysis import lexical
from pushcheck.analysis.context import Context
from pushcheck.go.expressions import value_of
from pushcheck.go.program import File
from pushcheck.go.scope import Function
from pushcheck.go.syntax import NAME, whole_word

_QUOTED_ARGUMENT = rb'\([^"()]*+"([^"\n]++)"\)?\s*+,'
_CONSTANT_ARGUMENT = (
    rb"\.(?:(?:SetGlobal|Register\w*+|RawSetString)\s*+\(|SetField\s*+\([^,]++,)"
    rb"\s*+([\w.\x80-\xff]++)\s*+,"
)
_REGISTERS_GROUP = rb"\n(%s++)\(%s++\)(?= ?[\n/])" % (NAME, NAME)  # such as `openMath(L)`
_KEY_OF_FUNCTION = rb'"([^"\n]+)"\s*:\s*(?:func\b|[\w.\x80-\xff]+\s*[,}])'
_LOOKUP = rb'Get(?:Global\(|Field\([^"\n]*+)"([^"\n]++)"'
_WRAPPER_NAME = rb"(?i)regist|func|preload|export|expose|define|bind|method"
_TAKE_FUNCTIONS = (b"Register", b"RegisterModule", b"PreloadModule")
_TAKE_VALUES = (b"SetGlobal", b"SetField", b"RawSetString", b"SetTable", b"RawSet", b"LString")


def repeated_names(context: Context, function: Function) -> frozenset[bytes]:
    """Of the function together with its helpers."""
    file, source = function.file, context.program.once(lexical.own_source, function)
    groups = lexical.pattern(_REGISTERS_GROUP).findall(source) if b"LState" in source else []
    may_repeat = context.once(_repeats_in_file, file)
    if not (may_repeat or len(groups) > 1):
        return frozenset()
    called = (name.decode(errors="replace") for name in lexical.called_names(source))
    helpers = [file.declarations.get(name) for name in called]
    if len(groups) > 1:  # only then is it worth reading other files
        helpers += [each for name in groups for each in file.find(name.decode(errors="replace"))]
    sources = {each: each.source for each in helpers if isinstance(each, Function)}
    return _repeats(context, file, b"\n".join((sources | {function: source}).values()))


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
        following = source[found.end() : found.end() + 80].lstrip().partition(b"\n")[0]
        if b"Register" in found[0] or b"NewFunction" in following:
            yield _constant(file, found[1].decode(errors="replace")) or found[1]


def _constant(file: File, name: str) -> bytes | None:
    """Searching the package is slow, so a name that this file declares locally is let go."""
    is_local = re.search(whole_word(name) + rb"(?:(?:, \w+)* :=| string[,)])", file.code)
    value = None if is_local or "." in name else value_of(file.find(name))
    return value if isinstance(value, bytes) else None


def _may_register(context: Context, file: File, call: re.Match[bytes]) -> bool:
    callee = lexical.name_before(call.string, call.start())
    following = call.string[call.end() : call.end() + 80].lstrip().partition(b"\n")[0]
    variable = following.partition(b")")[0].rpartition(b".")[2]
    if callee in _TAKE_VALUES:
        is_made_earlier = variable.isalnum() and b"%s := " % variable in context.once(_makers, file)
        return is_made_earlier or b"NewFunction" in following or b"NewClosure" in following
    is_callback = b"LState" in following or variable in context.once(_callbacks, file)
    is_method = call.string.endswith(b"." + callee, 0, call.start())
    return (
        callee in _TAKE_FUNCTIONS
        or is_callback
        or bool(lexical.pattern(_WRAPPER_NAME).search(callee))
        or (not is_method and context.once(_is_wrapper, file, callee))
    )


def _is_wrapper(_: Context, file: File, name: bytes) -> bool:
    if re.search(re.escape(name) + rb"\s*:=\s*func\b", file.code):
        return b"NewFunction" in file.code
    found = file.find(name.decode(errors="replace")) if name else ()
    return any(
        isinstance(f, Function) and re.search(rb"Register|NewFunction", f.code) for f in found
    )


def _callbacks(_: Context, file: File) -> set[bytes]:
    signatures = re.finditer(rb"\([^(),*]*\*[\w.]*LState\s*\)\s*int\b", file.code)
    return {lexical.name_before(file.code, found.start()) for found in signatures}


def _makers(_: Context, file: File) -> bytes:
    """The lines that make a Lua function."""
    return b"\n".join(line for line in file.code.splitlines() if b".NewFunction(" in line)
