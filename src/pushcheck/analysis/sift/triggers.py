"""Tells from bytes which functions cannot have a wrong value. A wrong yes only costs time."""

import re

from pushcheck.analysis.models.catalog import MODELS, with_effect
from pushcheck.analysis.sift.excerpts import Excerpt, excerpt_of
from pushcheck.analysis.sift.vocabulary import READS_SLOT
from pushcheck.files.declarations import ONLY_WORDS, offsets, words
from pushcheck.go.program import File
from pushcheck.go.scope import Function

ON_TABLES = ("set_entry", "resize", "get_entry", "get_global", "get_metatable", "lua_value")

_MAY_GIVE_NIL = frozenset(
    f"To{name}".encode() for name in ("Table", "UserData", "Function", "Thread")
)
# A variable, perhaps converted, as the first or second argument, with another one after it.
_INDEXED_BY_VARIABLE = re.compile(
    rb"(?:Set(?:Int|Table|H)?|Insert)\s*+\(\s*+(?:[^,\n]*+,)?\s*+"
    rb"(?:[\w.]*+\s*+\(\s*+)*+[^\W\d]\w*+(?:\s*+\))*+\s*+,"
)
_STORES = frozenset(name.encode() for name in with_effect("set_entry", "resize"))
_LOOKUPS = {
    name.rpartition(".")[2].encode()
    for name, model in MODELS.items()
    if model.result == "lua.LValue" and model.effect in ("check", *ON_TABLES)
}
_TESTED_FOR_NIL = re.compile(rb"[=!]=[\s(]*+nil\b")
_RETURNS_VARIABLE = re.compile(rb"return [a-z]\w*+\s*+}\Z")
_NIL_FIRST = re.compile(rb"nil[\s)]*+[=!]=")


def may_have_value_fault(function: Function) -> bool:
    """One that only a run over the whole function shows."""
    excerpt = excerpt_of(function)
    if not _MAY_GIVE_NIL.isdisjoint(excerpt.words):
        return True
    return _may_compare_nil(excerpt, reads_slots=True)


def may_misuse_table(excerpt: Excerpt) -> bool:
    """For code that leaves the stack alone, and only sets or looks up entries."""
    return _may_count_from_zero(excerpt) or _may_compare_nil(excerpt, reads_slots=False)


def may_count_from_zero(function: Function) -> bool:
    return not function.file.program.sifts or _may_count_from_zero(excerpt_of(function))


def _may_count_from_zero(excerpt: Excerpt) -> bool:
    if b"for" not in excerpt.words or _STORES.isdisjoint(excerpt.words):
        return False
    return bool(_INDEXED_BY_VARIABLE.search(excerpt.code) or not excerpt.code.isascii())


def may_return_variable(function: Function) -> bool:
    return _RETURNS_VARIABLE.search(excerpt_of(function).code) is not None


def may_defer(function: Function) -> bool:
    return b"defer" in excerpt_of(function).words


def may_have_callbacks(file: File) -> bool:
    """Its name for a state may be an alias, but a callback gives an int."""
    return not file.program.sifts or b"int" in file.source


def _may_compare_nil(excerpt: Excerpt, *, reads_slots: bool) -> bool:
    code, found = excerpt.code, excerpt.words
    if b"nil" not in found:
        return False
    lookups = [at for name in found & _LOOKUPS for at in offsets(name, code)]
    if reads_slots and b"Get" in found:
        lookups += [each.start() for each in READS_SLOT.finditer(code)]
    if not lookups or _NIL_FIRST.search(code):
        return bool(lookups)
    holders = words(b" ".join(excerpt.left_of(at).rpartition(b"=")[0] for at in lookups))
    tested = (excerpt.left_of(test.start()).rstrip() for test in _TESTED_FOR_NIL.finditer(code))
    return any(_may_end_in_lookup(each, holders) for each in tested)


def _may_end_in_lookup(code: bytes, holders: set[bytes]) -> bool:
    if last := code.translate(ONLY_WORDS).rpartition(b" ")[2]:
        return last in holders
    is_cut_off = code.count(b"(") < code.count(b")")
    return is_cut_off or not words(code).isdisjoint({b"Get", *_LOOKUPS, *holders})
