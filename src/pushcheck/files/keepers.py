"""The fields and variables that may keep a state, or a function that is given one."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pushcheck.files.declarations import Declaration, handled_in, selected_in, words
from pushcheck.files.mentions import Mentions
from pushcheck.files.outline import NAME

_LUA_TYPES = frozenset({b"LState", b"LGFunction", b"NewState"})
# The names of a type, a variable or a field, and what follows them up to the next.
_SPEC = rb"(?:^|[\n;{(])\s*+(?:(?:type|var)\s++)?(%s(?:\s*,\s*%s)*+)\s([^\n;{]*+)" % (NAME, NAME)
_EMBEDDED_STATE = rb"[\n;{]\s*+\*?(?:\w++\.)?LState\b"


class Kept(NamedTuple):
    """Some keepers of one package."""

    folder: str
    declarations: list[Declaration]  # of variables, and of structs that embed a state
    fields: set[bytes]


class Keepers:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._in_package = cache(self._find)
        self._lua_types = cache(self._find_lua_types)

    def lua_types(self, path: str) -> frozenset[bytes]:
        """The names that a file may have for a state's type, or for one that is built on it."""
        return self._lua_types(self._mentions.in_sight_of(path))

    def changed_by(self, path: str, code: bytes) -> Iterator[Kept]:
        """Those that some code of a file may fill, hand on or take results from.

        Code that empties a state can have it from any field or variable, such as a pool.
        """
        used = words(code)
        empties = b"SetTop" in used or {b"GetTop", b"Pop"} <= used
        for folder, with_tests in self._mentions.in_sight_of(path):
            keepers = self._in_package(folder, with_tests, only_of_lua=not empties)
            names = keepers.keys() & used
            if names and not (empties or b"Pop" in used):
                names &= handled_in(code)
            whole = [each for name in names for each in keepers[name] if name in each.names]
            fields = {name for name in names for each in keepers[name] if name not in each.names}
            selected = fields and fields & selected_in(code)
            yield Kept(folder, whole, selected | self._filled_by(code, folder, with_tests))

    def _filled_by(self, code: bytes, folder: str, with_tests: bool) -> set[bytes]:
        """The fields of a package's structs that literals in some code may set by position."""
        return {
            name
            for name, owners in self._in_package(folder, with_tests, only_of_lua=True).items()
            if any(b"%s{" % each in code for owner in owners for each in owner.names)
        }

    def _find_lua_types(self, packages: tuple[tuple[str, bool], ...]) -> frozenset[bytes]:
        declared = (each for seen in packages for each in self._mentions.lua_declarations(*seen))
        types, found = [each for each in declared if each.is_type], _LUA_TYPES
        while fresh := {n for each in types for n in each.names & _typed_as(each, found)} - found:
            found |= fresh
        return found

    def _find(
        self, folder: str, with_tests: bool, *, only_of_lua: bool
    ) -> dict[bytes, list[Declaration]]:
        """Each with its declarations. A struct that embeds a state stands for that field."""
        found: dict[bytes, list[Declaration]] = {}
        for each in self._mentions.lua_declarations(folder, with_tests):
            for name in self._declared_by(each, only_of_lua):
                found.setdefault(name, []).append(each)
        return found

    def _declared_by(self, declaration: Declaration, only_of_lua: bool) -> Iterator[bytes]:
        if not (declaration.is_type or declaration.is_variable):
            return
        names = declaration.fields if declaration.is_type else declaration.names
        if only_of_lua:
            names = names & _typed_as(declaration, self.lua_types(declaration.path))
        yield from names
        if declaration.is_type and re.search(_EMBEDDED_STATE, declaration.code):
            yield from declaration.names


def _typed_as(declaration: Declaration, types: frozenset[bytes]) -> set[bytes]:
    specs = () if types.isdisjoint(declaration.words) else re.findall(_SPEC, declaration.code)
    return words(b" ".join(names for names, rest in specs if not types.isdisjoint(words(rest))))
