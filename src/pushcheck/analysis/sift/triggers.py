"""Tells from bytes which functions cannot have a wrong value. A wrong yes only costs time."""

import re

from pushcheck.analysis.models.catalog import MODELS, with_effect
from pushcheck.analysis.sift import words
from pushcheck.go import syntax
from pushcheck.go.program import File
from pushcheck.go.scope import Function

ON_TABLES = ("set_entry", "resize", "get_entry", "get_global", "get_metatable", "lua_value")

_MAY_GIVE_NIL = frozenset(
    f"To{name}".encode() for name in ("Table", "UserData", "Function", "Thread")
)
_GAP = rb"(?:\s|//.*\n|/\*(?s:.*?)\*/)*+"
# A variable, perhaps converted, as the first or second argument, with another one after it.
_INDEXED_BY_VARIABLE = re.compile(
    rb"(?:Set(?:Int|Table|H)?|Insert)\s*+\("
    + _GAP
    + rb"(?:[^,\n]*+,)?"
    + _GAP
    + rb"(?:[\w.]*+\s*+\(%s)*+[^\W\d]\w*+(?:%s\))*+" % (_GAP, _GAP)
    + _GAP
    + rb","
)
_STORES = frozenset(name.encode() for name in with_effect("set_entry", "resize"))
_LOOKUPS = {
    name.rpartition(".")[2].encode()
    for name, model in MODELS.items()
    if model.result == "lua.LValue" and model.effect in ("check", *ON_TABLES)
}
_TESTED_FOR_NIL = re.compile(rb"[=!]=\s*+nil\b")
_NIL_FIRST = re.compile(rb"nil\s*+[=!]=")


def may_have_value_fault(code: bytes, found: set[bytes]) -> bool:
    """One that only a run over the whole function shows. `found` has the words of the code."""
    return not _MAY_GIVE_NIL.isdisjoint(found) or _may_compare_nil(code, found)


def may_misuse_table(function: Function, found: set[bytes]) -> bool:
    """For a function that leaves the stack alone, and only sets or looks up entries."""
    may_store = b"for" in found and not _STORES.isdisjoint(found)
    return (may_store and may_count_from_zero(function)) or _may_compare_nil(function.source, found)


def may_count_from_zero(function: Function) -> bool:
    if not function.file.program.sifts:
        return True
    code = function.source
    return b"for" in code and bool(_INDEXED_BY_VARIABLE.search(code) or not code.isascii())


def may_have_callbacks(file: File) -> bool:
    """Its name for a state may be an alias, but a callback gives an int."""
    return not file.program.sifts or b"int" in file.source


def _may_compare_nil(code: bytes, found: set[bytes]) -> bool:
    if b"nil" not in found:
        return False
    lookups = [at for name in found & _LOOKUPS for at in syntax.offsets(name, code)]
    lookups += [each.start() for each in words.READS_SLOT.finditer(code)] if b"Get" in found else []
    if not lookups or _NIL_FIRST.search(code):
        return bool(lookups)
    holders = words.words_in(b" ".join(left_of(code, at).rpartition(b"=")[0] for at in lookups))
    for test in _TESTED_FOR_NIL.finditer(code):
        tested = left_of(code, test.start()).rstrip()
        last = tested.translate(words.NOT_IN_WORDS).rpartition(b" ")[2]
        if last in holders if last else _has_lookup(tested):
            return True
    return False


def _has_lookup(code: bytes) -> bool:
    return b"Get" in code or not _LOOKUPS.isdisjoint(words.words_in(code))


def left_of(code: bytes, offset: int) -> bytes:
    """From the start of a statement, or from a little before that."""
    start = code.rfind(b"\n", 0, offset)
    while start > 0 and code[max(start - 40, 0) : start].rstrip().endswith(
        (b",", b"=", b".", b"(")
    ):
        start = code.rfind(b"\n", 0, start)
    return code[start + 1 : offset]
