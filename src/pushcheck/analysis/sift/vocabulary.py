"""The names that one package can use, and which of them may have to do with a state.

Scopes and types are left aside, which only adds more.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from pushcheck.analysis.models.catalog import MODELS, MOVES, READS, REGISTERS, with_effect
from pushcheck.analysis.models.gopherlua import STATE
from pushcheck.analysis.sift.outlines import Outline, Surroundings
from pushcheck.files.declarations import RECEIVER, offsets
from pushcheck.files.declarations import words as words_in
from pushcheck.go import layout, names
from pushcheck.go.layout import Part
from pushcheck.go.program import File, Package

SMALL = 16  # calls and blocks: a larger function is never taken for a mere wrapper
API = frozenset(name.encode() for name in with_effect(*MOVES, *READS, *REGISTERS))
# `Get` with one argument that is no string. Other types have methods of this name too.
READS_SLOT = re.compile(rb'Get\s*+\(\s*+(?:[(/]|[^,"()/]++(?:[()/]|,\s*+[)/]))')

_HOLDER_DEPTH = 3
_METHODS = API - {b"Get"}
_NO_NAMES = {b"map", b"chan", b"string", b"int"}
_SEEDS = {b"LState", b"luar", b"CallByParam"} | {
    name.rpartition(".")[2].encode()
    for name, model in MODELS.items()
    if model.effect in ("open_library", "new_state")
}
_MODELLED = {k.rpartition(".")[2].encode() for k in MODELS if k.startswith(f"{STATE}.")}
_ASSIGNED = rb"([\w\x80-\xff]++)(?=\s*+(?:,[^=()\n]*+)?=(?!=))"
_RECEIVER = re.compile(rb"\s*+%s\s*+[)\[]" % RECEIVER)
# From the name of a function to its body, unless a comment or a type with braces is in the way.
_SIGNATURE = re.compile(
    rb"\Afunc\s*+(?:\([^()/]*+\))?([^{/]*+)(?<!struct|erface)(?<!ruct |face )\{"
)
_NO_METHOD = re.compile(rb"\s*+(?:var\b|func\s++[\w\x80-\xff])")
_CALLED = re.compile(rb"([\w\x80-\xff]++)[ \t)]*+[(\[/]")  # or followed by a comment


def vocabulary_of(file: File) -> Vocabulary:
    return file.program.once(Vocabulary, file.package, file.is_test)


def may_use_api(code: bytes, words: set[bytes]) -> bool:
    """If it has a state. Other types have methods with these names too."""
    if b"Get" in words and READS_SLOT.search(code):
        return True
    return any(_may_be_method(word, code) for word in words & _METHODS)


def _may_be_method(word: bytes, code: bytes) -> bool:
    """Words such as `Remove` are common in comments and messages."""
    return any(
        code[:at].rstrip().endswith((b".", b"*/"))
        or code[at + len(word) :].lstrip().startswith(b"(")
        for at in offsets(word, code)
    )


class _Sources(NamedTuple):
    """Of the values of one type."""

    types: set[bytes]  # that give one with no further name, such as a slice of them
    givers: set[bytes]  # with the fields, variables and functions that have those types
    asked: dict[bytes, None]  # the functions and variables that give none


class Vocabulary:
    def __init__(self, package: Package, with_tests: bool) -> None:
        self._package = package
        self._own = package.program.once(Outline, package, with_tests)
        self._sources: dict[bytes, _Sources] = {}
        self._asked: set[bytes] = set()
        self._touching: set[bytes] = set()
        self._callables: dict[bytes, list[Declared]] = {}

    @cached_property
    def _imported(self) -> list[Outline]:
        package, once = self._package, self._package.program.once
        folders = once(Surroundings, package.program).below(self._own.files)
        if package.name.endswith("_test"):  # which imports its own folder, with the tests there
            folders.add(package.folder)
        found = (once(package.program.importable, folder) for folder in folders)
        others = (each for each in found if each and each is not package)
        return [once(Outline, each, each.folder == package.folder) for each in others]

    @cached_property
    def _outlines(self) -> list[Outline]:
        return [self._own, *self._imported]

    @cached_property
    def _aliases(self) -> set[bytes]:
        def aliases(types: set[bytes]) -> set[bytes]:
            return words_in(b" ".join(each.rpartition(b"=")[0] for each in self._typed_as(types)))

        return _closure({b"LState", b"NewState"}, aliases)

    @cached_property
    def of_states(self) -> set[bytes]:
        """The fields and the package variables that are declared as states."""
        return words_in(b" ".join(self._typed_as(self._aliases))) - _NO_NAMES

    def _typed_as(self, types: set[bytes]) -> Iterator[bytes]:
        return (head for outline in self._outlines for head in outline.typed_as(types))

    def is_seed(self, code: bytes, words: set[bytes]) -> bool:
        """Whether it may have a state in its signature, make one, or use the API."""
        if not (_SEEDS.isdisjoint(words) and self._aliases.isdisjoint(words)):
            return True
        return may_use_api(code, words) and self.may_get(b"LState", words)

    def may_get(self, wanted: bytes, words: set[bytes]) -> bool:
        """A value of a type. Go gives a function nothing that it does not name."""
        if wanted not in self._sources:
            self._sources[wanted] = self._sources_of(wanted)
        types, givers, asked = self._sources[wanted]
        if not givers.isdisjoint(words):
            return True
        for word in (self._names & words).difference(asked):
            asked[word] = None  # which ends a cycle of variables
            if any(each.may_give(wanted, types) for each in self.declared_as(word)):
                givers.add(word)
                while word in asked:  # a no within that cycle is not final
                    asked.popitem()
                return True
        return False

    def _sources_of(self, wanted: bytes) -> _Sources:
        def declared(types: set[bytes]) -> set[bytes]:
            return {name for e in self._outlines for name in e.givers(types) if name in e.names}

        types = _closure(self._aliases if wanted == b"LState" else {wanted}, declared)
        return _Sources(types, types.union(*(each.givers(types) for each in self._outlines)), {})

    def may_swap_state(self, code: bytes, words: set[bytes]) -> bool:
        if words.isdisjoint(self.of_states):
            return False
        return not self.of_states.isdisjoint(re.findall(_ASSIGNED, code))

    def touching(self, words: set[bytes]) -> set[bytes]:
        for word in (self._names & words) - self._asked:
            if any(each.may_touch() for each in self.declared_as(word)):
                self._touching.add(word)
            self._asked.add(word)
        return words & self._touching

    @cached_property
    def _names(self) -> set[bytes]:
        return set(self._own.declarers).union(*(each.exported for each in self._imported))

    def declared_as(self, word: bytes) -> list[Declared]:
        if word not in self._names:
            return []
        if word not in self._callables:
            outlines = [self._own] if word[:1].islower() else self._outlines
            self._callables[word] = [
                file.program.once(Declared, file, part)
                for outline in outlines
                for file in outline.declarers.get(word, ())
                for part in file.layout.callables(word)
                if not _is_modelled(word, file, part)
            ]
        return self._callables[word]

    @cached_property
    def holders(self) -> set[bytes]:
        """The names of the types that may hold a state."""
        found = {b"LState"}
        for _ in range(_HOLDER_DEPTH + 1):
            found |= {name for outline in self._outlines for name in outline.types_with(found)}
        return found


def _closure(first: set[bytes], step: Callable[[set[bytes]], set[bytes]]) -> set[bytes]:
    """These names, and those to which any number of steps lead."""
    found, fresh = set[bytes](), first
    while fresh:
        found |= fresh
        fresh = step(fresh) - found
    return found


def _is_modelled(name: bytes, file: File, part: Part) -> bool:
    """A method of a fork's state, which is never followed."""
    if name not in _MODELLED:
        return False
    receiver = file.source[part[0] : file.source.find(b")", *part)]
    is_of_state = receiver.endswith(b"*LState") and name not in receiver
    return is_of_state and file.program.once(names.is_fork, file.package)


class Declared:
    """A function, or a variable that may name one which touches a state, or get a state from it."""

    __slots__ = ("_touches", "_wrapped", "file", "part")

    def __init__(self, file: File, part: Part) -> None:
        self.file = file
        self.part = part
        self._touches: bool | None = None
        self._wrapped: list[tuple[bytes, Declared]] | None = None  # those for which it may stand

    @property
    def _code(self) -> bytes:
        return self.file.source[slice(*self.part)]

    def may_give(self, wanted: bytes, types: set[bytes]) -> bool:
        """A function names the type of its result. A variable may take that of its value."""
        code = self._code
        if code.startswith(b"var"):
            return vocabulary_of(self.file).may_get(wanted, words_in(code))
        signature = _SIGNATURE.search(code)
        return not types.isdisjoint(words_in(signature[1] if signature else code))

    def may_be_meant(self, name: bytes, user: File, code: bytes, words: set[bytes]) -> bool:
        """By its name in some code, which has these words with the functions around it."""
        if receiver := _RECEIVER.match(self.file.source, *self.part):
            return vocabulary_of(user).may_get(receiver[1], words)
        if not _NO_METHOD.match(self.file.source, *self.part):  # a comment hides which it is
            return True
        if self.file.package is user.package:
            return any(not code.endswith(b".", 0, at) for at in offsets(name, code))
        aliases = (alias for alias, each in user.imports if each.folder == self.file.package.folder)
        return any(a == "." or (a or self.file.package_name).encode() in words for a in aliases)

    def may_touch(self) -> bool:
        """A no within a cycle of calls is not final, until a whole search finds no new yes."""
        while self._touches is None:
            seen: set[Declared] = set()
            self._leads_to_state(seen)
            if not any(each._touches for each in seen):
                for each in seen:
                    each._touches = False
        return self._touches

    def _leads_to_state(self, seen: set[Declared]) -> bool:
        if self._touches is None and self not in seen:
            seen.add(self)
            wrapped = self._read() if self._wrapped is None else self._wrapped
            if wrapped is None or any(self._goes_through(*each, seen) for each in wrapped):
                self._touches = True
        return bool(self._touches)

    def _goes_through(self, name: bytes, other: Declared, seen: set[Declared]) -> bool:
        if not other._leads_to_state(seen):
            return False
        return other.may_be_meant(name, self.file, self._code, words_in(self._code))

    def _read(self) -> list[tuple[bytes, Declared]] | None:
        """None if it may touch a state itself."""
        code, vocabulary = self._code, vocabulary_of(self.file)
        named = words_in(code)
        if vocabulary.is_seed(code, named):
            return None
        if not code.startswith(b"var"):
            if not _may_be_small(code):
                named = set()
            elif vocabulary.may_swap_state(code, named) or (
                b"Close" in named and vocabulary.may_get(b"LState", named)
            ):
                return None
            else:
                named = set(_CALLED.findall(code.partition(b"{")[2]))
        self._wrapped = [(word, each) for word in named for each in vocabulary.declared_as(word)]
        return self._wrapped


def _may_be_small(code: bytes) -> bool:
    return code.count(b"(") + code.count(b"{") <= SMALL or layout.size(code) <= SMALL
