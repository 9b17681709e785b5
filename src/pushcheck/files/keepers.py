"""The fields and variables that may keep a state, or a function that is given one."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from pushcheck.files.declarations import Declaration, without_parameters, words
from pushcheck.files.mentions import Mentions
from pushcheck.files.outline import NAME
from pushcheck.files.resets import Resets, may_only_pop

_STATES = frozenset({b"LState", b"NewState"})
_LUA_TYPES = _STATES | {b"LGFunction"}
# The names of a type, a variable or a field, and what follows them up to the next.
_SPEC = rb"(?:^|[\n;{(])\s*+(?:(?:type|var)\s++)?(%s(?:\s*,\s*%s)*+)\s([^\n;{]*+)" % (NAME, NAME)
_EMBEDDED_STATE = rb"[\n;{]\s*+\*?(?:\w++\.)?LState\b"

type _Kind = Literal["state", "function", "any"]  # what the type of a keeper shows it to keep


class Kept(NamedTuple):
    """Some keepers of one package."""

    folder: str
    declarations: list[Declaration]  # of variables, and of structs that embed a state
    fields: set[bytes]


class Keepers:
    def __init__(self, mentions: Mentions, resets: Resets) -> None:
        self._mentions = mentions
        self._resets = resets
        self._in_package = cache(self._find)
        self._lua_types = cache(self._find_lua_types)

    def lua_types(self, path: str) -> frozenset[bytes]:
        """The names that a file may have for a state's type, or for one that is built on it."""
        return self._lua_types(self._mentions.in_sight_of(path))

    def may_fit_literal(self, user: Declaration) -> bool:
        """Whether it has a function literal that one of them may keep."""
        found = re.compile(rb"\bfunc\b").search(user.code, 1)
        after = words(user.code[found.end() :]) if found else set()
        return bool(after) and not after.isdisjoint(self.lua_types(user.path))

    def of_functions(self, user: Declaration) -> Iterator[Kept]:
        """Those that it may fill or hand on."""
        return self._used_by(user, "function", if_handled=True)

    def setters(self, user: Declaration) -> Iterator[Declaration]:
        """The functions that it calls, and may give a function that one of them can keep."""
        for each in self._mentions.called_by(user):
            named, types = words(each.signature.removeprefix(b"func")), self.lua_types(each.path)
            if each.is_function and named & types and named & _of_functions(types):
                yield each

    def of_states(self, user: Declaration, *, is_edited: bool) -> Iterator[Kept]:
        """Those whose states it may reset. Only an edit changes who fills, pops or returns one."""
        if self._resets.are_in(user):  # it can have the state from anything, such as a pool
            yield from self._used_by(user, "any", if_handled=False)
        may_reset = self._resets.are_run_by(user)
        if is_edited or may_reset:
            may_take = is_edited and may_only_pop(user)
            yield from self._used_by(user, "state", if_handled=not may_take)
        for getter in self._mentions.called_by(user) if may_reset else ():
            if b"LState" in getter.result_words:
                yield from self._used_by(getter, "state", if_handled=True)

    def _used_by(self, user: Declaration, kind: _Kind, *, if_handled: bool) -> Iterator[Kept]:
        for folder, with_tests in self._mentions.in_sight_of(user.path):
            keepers = self._in_package(folder, with_tests, kind)
            names = keepers.keys() & user.words
            used = user.handled if names and if_handled else user
            named = [(name, each) for name in names for each in keepers[name] if name in used.words]
            whole = [each for name, each in named if name in each.names]
            fields = {
                name for name, each in named if name not in each.names and name in used.selected
            }
            yield Kept(
                folder, whole, fields if kind == "any" else fields | _filled_by(user, keepers)
            )

    def _find_lua_types(self, packages: tuple[tuple[str, bool], ...]) -> frozenset[bytes]:
        declared = (each for seen in packages for each in self._mentions.lua_declarations(*seen))
        types, found = [each for each in declared if each.is_type], _LUA_TYPES
        while True:
            near = (each for each in types if not found.isdisjoint(each.words))
            fresh = {n for each in near for n in each.names & _typed_as(each.code, found)} - found
            if not fresh:
                return found
            found |= fresh

    def _find(self, folder: str, with_tests: bool, kind: _Kind) -> dict[bytes, list[Declaration]]:
        """Each with its declarations. A struct that embeds a state stands for that field."""
        found: dict[bytes, list[Declaration]] = {}
        for each in self._mentions.lua_declarations(folder, with_tests):
            for name in self._declared_by(each, kind):
                found.setdefault(name, []).append(each)
        return found

    def _declared_by(self, owner: Declaration, kind: _Kind) -> set[bytes]:
        if not (owner.is_type or owner.is_variable):
            return set()
        names, types = owner.fields if owner.is_type else owner.names, self.lua_types(owner.path)
        if owner.is_variable and b"struct" in owner.words:
            names = names | owner.fields
        if kind != "any" and types.isdisjoint(owner.words):
            return set()
        if kind == "function":
            functions = _typed_as(owner.code, _of_functions(types))
            return names & functions & _typed_as(owner.code, types)
        if kind == "state":  # which a function that is only given one does not keep
            names = names & _typed_as(without_parameters(owner.code), types - {b"LGFunction"})
        is_embedded = owner.is_type and re.search(_EMBEDDED_STATE, owner.code)
        return names | owner.names if is_embedded else names


def _of_functions(lua_types: frozenset[bytes]) -> frozenset[bytes]:
    """The words of which a function type has one."""
    return lua_types - _STATES | {b"func"}


def _filled_by(user: Declaration, keepers: dict[bytes, list[Declaration]]) -> set[bytes]:
    """The fields that its literals may set by position."""
    return {
        name
        for name, owners in keepers.items()
        for owner in owners
        if any(b"%s{" % each in user.code for each in owner.names & user.words)
    }


def _typed_as(code: bytes, types: frozenset[bytes]) -> set[bytes]:
    specs = re.findall(_SPEC, code)
    return words(b" ".join(names for names, rest in specs if not types.isdisjoint(words(rest))))
