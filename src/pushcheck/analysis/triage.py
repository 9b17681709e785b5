"""Decides how close a look a function needs."""

import re

from pushcheck.analysis import lexical
from pushcheck.analysis.context import Context
from pushcheck.analysis.names import repeated_names
from pushcheck.go.program import File
from pushcheck.go.scope import Function


def needs_detail(context: Context, function: Function) -> bool:
    """Whether it may have a fault that the narrow pass neither looks for nor stumbles over."""
    source = context.program.once(lexical.own_source, function)
    return lexical.may_push_nil(source) or bool(context.once(repeated_names, function))


def may_have_fault(context: Context, function: Function) -> bool:
    """For a function that is no callback."""
    source = context.program.once(lexical.own_source, function)
    takers = context.once(_takers, function.file)
    if lexical.handles_results(source) or any(b"%s(" % name in source for name in takers):
        from pushcheck.analysis.reach import may_call_lua

        if lexical.uses_vm_internals(function):
            return False
        if may_call_lua(context, function):
            return True
    return needs_detail(context, function)


def _takers(context: Context, file: File) -> set[bytes]:
    """The functions of a file that may read or pop results for their callers, or as these ask."""
    if not lexical.takes_from_top(file.code):
        return set()
    takers = set()
    for function in file.declarations.values():
        if isinstance(function, Function) and lexical.takes_from_top(function.code):
            source = context.program.once(lexical.own_source, function)
            is_asked = re.search(rb"NRet:\s*[a-z]\w*[,}\s]|Call\([^,\n]+,\s*[a-z]\w*[,)]", source)
            if lexical.takes_from_top(source) and (is_asked or not lexical.calls_lua(source)):
                takers.add(function.short_name.encode())
    return takers
