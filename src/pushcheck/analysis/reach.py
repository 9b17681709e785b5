"""Tells from names alone whether a function may come to call Lua. A wrong yes only costs time."""

import re

from pushcheck.analysis import lexical
from pushcheck.analysis.context import Context
from pushcheck.files import outline
from pushcheck.go import syntax
from pushcheck.go.scope import Function

_IMPORT_HOPS = 2
_NEVER_CALLED = (b"func Test", b"func Benchmark", b"func Example", b"func init(")


def may_call_lua(context: Context, function: Function) -> bool:
    if lexical.calls_lua(function.source):
        return True
    outermost = function
    while outermost.outer:
        outermost = outermost.outer
    names = context.once(_lua_callers, function.file.package.folder, _IMPORT_HOPS)
    if function.is_literal and lexical.calls_lua(outermost.source):
        names = names | _closures(outermost.source)
    return not names.isdisjoint(lexical.words(function))


def _lua_callers(context: Context, folder: str, hops: int) -> set[bytes]:
    """The names that a package gives or imports for what calls Lua, itself or through others."""
    workspace = context.program.workspace
    paths = [path for path in workspace.go_files(folder) if _may_hold_state(context, path, hops)]
    imported = {each for path in paths for each in workspace.relevance.imported_folders(path)}
    names = {n for each in imported if hops for n in context.once(_lua_callers, each, hops - 1)}
    pending = [
        syntax.tidy(declaration)
        for path in paths
        for declaration in outline.declarations(context.program.file(path).code, b"func|var")
        if not declaration.startswith(_NEVER_CALLED)
    ]
    callers = [text for text in pending if lexical.calls_lua(text)]
    fresh = set(names)
    while callers or fresh:
        fresh |= {name for text in callers for name in outline.declared_names(text)} - names
        names |= fresh
        calls = [name + b"(" for name in fresh]
        callers, fresh = [text for text in pending if any(c in text for c in calls)], set()
    return names


def _may_hold_state(context: Context, path: str, hops: int) -> bool:
    is_visible = hops == _IMPORT_HOPS or not path.endswith("_test.go")
    return is_visible and context.program.workspace.may_touch_lua(path)


def _closures(source: bytes) -> set[bytes]:
    return {
        lexical.name_before(source, each.start()) for each in re.finditer(rb":?= func\(", source)
    }
