"""Decides how close a look a function needs."""

import re
from collections import Counter

from pushcheck.analysis import lexical
from pushcheck.analysis.context import Context
from pushcheck.go import syntax
from pushcheck.go.program import File
from pushcheck.go.scope import Function

_NAMING_CALL = rb'\([^"()]*+"([^"\n]++)"\s*+,'
_NAMED_FUNCTION = rb'"([^"\n]+)"\s*:\s*(?:func\b|[\w.\x80-\xff]+\s*[,}])'
_TAKES_FUNCTIONS = (b"Register", b"RegisterModule", b"PreloadModule")
_TAKES_VALUES = (b"SetGlobal", b"SetField", b"RawSetString", b"SetTable", b"RawSet")


def needs_detail(context: Context, function: Function) -> bool:
    """Whether it may have a fault that the narrow pass neither looks for nor stumbles over."""
    source = context.once(own_source, function)
    return lexical.may_push_nil(source) or bool(context.once(repeated_names, function))


def may_have_fault(context: Context, function: Function) -> bool:
    """For a function that is no callback."""
    source = context.once(own_source, function)
    if lexical.handles_results(source):
        return not lexical.uses_vm_internals(function)
    takers = context.once(_takers, function.file)
    return any(b"%s(" % name in source for name in takers) or needs_detail(context, function)


def own_source(context: Context, function: Function) -> bytes:
    """Its text, less the bodies of the callbacks in it, which do not run when it does."""
    source, start, pieces = function.file.code, function.start, []
    for found in lexical.pattern(rb"func\([^()]*LState[^()]*\) \(?\w* ?int\)? \{").finditer(
        source, start + 1, function.end
    ):
        brace = found.start() >= start and function.node.descendant_for_byte_range(
            found.end() - 1, found.end()
        )
        if brace and brace.parent and brace.parent.type == "block":
            pieces.append(source[start : found.end()])
            start = brace.parent.end_byte
    return (
        syntax.tidy(b"\n".join([*pieces, source[start : function.end]]))
        if pieces
        else function.source
    )


def _takers(context: Context, file: File) -> set[bytes]:
    """The functions of a file that may read or pop results for their callers, or as these ask."""
    if not lexical.takes_from_top(file.code):
        return set()
    takers = set()
    for function in file.declarations.values():
        if isinstance(function, Function) and lexical.takes_from_top(function.code):
            source = context.once(own_source, function)
            is_asked = re.search(rb"NRet:\s*[a-z]\w*[,}\s]|Call\([^,\n]+,\s*[a-z]\w*[,)]", source)
            if lexical.takes_from_top(source) and (is_asked or not lexical.calls_lua(source)):
                takers.add(function.short_name.encode())
    return takers


def repeated_names(context: Context, function: Function) -> frozenset[bytes]:
    """The names that it, with the helpers that it has in its file, may register twice."""
    file = function.file
    if not context.once(_repeats_in_file, file):
        return frozenset()
    source = context.once(own_source, function)
    helpers = (
        file.declarations.get(name.decode(errors="replace"))
        for name in lexical.called_names(source)
    )
    sources = [h.source for h in helpers if isinstance(h, Function) and h is not function]
    return _repeats(context, file, b"\n".join([source, *sources]))


def _repeats_in_file(context: Context, file: File) -> frozenset[bytes]:
    return _repeats(context, file, file.code)


def _repeats(context: Context, file: File, source: bytes) -> frozenset[bytes]:
    calls = list(lexical.pattern(_NAMING_CALL).finditer(source))
    keys = lexical.pattern(_NAMED_FUNCTION).findall(source) if b"SetFuncs" in source else []
    times = Counter([*keys, *(call[1] for call in calls)])
    names = [call[1] for call in calls if times[call[1]] > 1 and _may_register(context, file, call)]
    return frozenset(name for name, count in Counter(keys + names).items() if count > 1)


def _may_register(context: Context, file: File, call: re.Match[bytes]) -> bool:
    callee = lexical.name_before(call.string, call.start())
    following = call.string[call.end() : call.end() + 40].lstrip().partition(b"\n")[0]
    if callee in _TAKES_VALUES:
        variable = following.partition(b")")[0]
        is_made_earlier = variable.isalnum() and b"%s := " % variable in context.once(
            _function_makers, file
        )
        return is_made_earlier or b"NewFunction" in following or b"NewClosure" in following
    return callee in _TAKES_FUNCTIONS or context.once(_is_wrapper, file, callee)


def _is_wrapper(_: Context, file: File, name: bytes) -> bool:
    if re.search(rb"(?i)regist|func|preload|export|define|bind|method", name):
        return True
    function = file.declarations.get(name.decode(errors="replace"))
    return isinstance(function, Function) and bool(
        re.search(rb"Register|NewFunction", function.source)
    )


def _function_makers(_: Context, file: File) -> bytes:
    return b"\n".join(line for line in file.tidy.splitlines() if b".NewFunction(" in line)
