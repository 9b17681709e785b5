"""Tells from bytes which names cannot have to do with a state. A wrong yes only costs time."""

import re
from collections.abc import Iterable
from functools import cached_property

from pushcheck.analysis.models.catalog import MODELS, MOVES, READS, REGISTERS, with_effect
from pushcheck.analysis.models.gopherlua import STATE
from pushcheck.files.declarations import offsets
from pushcheck.files.declarations import words as words_in
from pushcheck.go import layout, names
from pushcheck.go.layout import Part
from pushcheck.go.program import File, Package, Program
from pushcheck.go.scope import Function, Site, Type
from pushcheck.go.syntax import children

SMALL = 16  # calls and blocks: a larger function is never taken for a mere wrapper
API = frozenset(name.encode() for name in with_effect(*MOVES, *READS, *REGISTERS))

_HOLDER_DEPTH = 3
_OPENERS = {k.rpartition(".")[2].encode() for k, v in MODELS.items() if v.effect == "open_library"}
_METHODS = API - {b"Get"}
_NO_NAMES = {b"type", b"var", b"map", b"chan", b"string", b"int"}
_SEEDS = _OPENERS | {b"LState", b"NewState", b"NewThread", b"luar"}
_MODELLED = {k.rpartition(".")[2].encode() for k in MODELS if k.startswith(f"{STATE}.")}
# `Get` with one argument that is no string. Other types have methods of this name too.
READS_SLOT = re.compile(rb'Get\s*+\(\s*+(?:[(/]|[^,"()/]++(?:[()/]|,\s*+[)/]))')
_ASSIGNED = rb"([\w\x80-\xff]++)(?=\s*+(?:,[^=()\n]*+)?=(?!=))"
_CALLED = rb"([\w\x80-\xff]++) ?[(\[]"


def may_touch_state(function: Function) -> bool:
    """False only if `reach.touches_state` is."""
    file = function.file
    if not file.program.sifts:
        return True
    return _Callable(file, (function.start, function.end)).may_touch()


def may_recover(function: Function) -> bool:
    file = function.file
    return not file.program.sifts or file.source.find(b"recover", function.start, function.end) >= 0


def may_use_state(file: File, code: bytes, words: set[bytes]) -> bool:
    """Whether some code may use the API, call something that touches a state, or hand one on."""
    vocabulary = _vocabulary(file)
    if vocabulary.is_seed(code, words) or vocabulary.touching(words):
        return True
    return any(re.search(rb"%s\s*[,)]" % word, code) for word in words & vocabulary.of_states)


def leading_to_state(file: File, words: set[bytes]) -> set[bytes]:
    """Those that may name a function which touches a state, or a field or variable that has one."""
    vocabulary = _vocabulary(file)
    return vocabulary.touching(words) | (words & vocabulary.of_states)


def may_hold_state(struct: Type) -> bool:
    """False only if no field leads to a state."""
    if not (struct.node and struct.scope and struct.scope.file.program.sifts):
        return True
    return may_name_holder(Site(struct.node, struct.scope))


def may_name_holder(written: Site) -> bool:
    node, scope = written
    file = scope.file
    if not file.program.sifts or scope.function:
        return True
    words = words_in(file.source[node.start_byte : node.end_byte])
    if b"LState" in words:
        return True
    if node.type in names.SELECTORS and (imported := names.package_named(children(node)[0], scope)):
        folder = imported.folder
        return folder is not None and file.program.once(_Surroundings, file.program).sees(folder)
    return not words.isdisjoint(_vocabulary(file).holders)


def _may_be_method(word: bytes, code: bytes) -> bool:
    """Words such as `Remove` are common in comments and messages."""
    return any(
        code[:at].rstrip().endswith((b".", b"*/"))
        or code[at + len(word) :].lstrip().startswith(b"(")
        for at in offsets(word, code)
    )


def _is_modelled(name: bytes, file: File, part: Part) -> bool:
    """A method of a fork's state, which is never followed."""
    receiver = file.source[part[0] : file.source.find(b")", *part)]
    is_of_state = name in _MODELLED and receiver.endswith(b"*LState") and name not in receiver
    return is_of_state and file.program.once(names.is_fork, file.package)


def _may_be_small(code: bytes) -> bool:
    return code.count(b"(") + code.count(b"{") <= SMALL or layout.size(code) <= SMALL


class _Surroundings:
    """Which packages can have a state. It goes by folders, so that the others are never opened."""

    def __init__(self, program: Program) -> None:
        self._workspace = program.workspace
        self._sees: dict[str, bool] = {}

    def sees(self, folder: str) -> bool:
        """Whether a package names a state, or imports one that does."""
        if folder not in self._sees:
            self._sees[folder] = True  # in a cycle of imports, which Go rejects
            modules, read = self._workspace.modules, self._workspace.read_if_possible
            sources = map(read, modules.importable_files(folder))
            self._sees[folder] = any(b"LState" in s or b"NewState" in s for s in sources) or any(
                map(self.sees, modules.imported_by(folder))
            )
        return self._sees[folder]

    def below(self, files: Iterable[File]) -> set[str]:
        """The packages that can have one, and that these files import at any remove."""
        modules, found = self._workspace.modules, set[str]()
        pending = set[str]().union(*(modules.imported_folders(file.path) for file in files))
        while pending:
            if self.sees(folder := pending.pop()):
                found.add(folder)
                pending |= modules.imported_by(folder) - found
        return found


def _vocabulary(file: File) -> _Vocabulary:
    return file.program.once(_Vocabulary, file.package, file.is_test)


class _Vocabulary:
    """The names that one package can use. Scopes and types are left aside, which only adds more."""

    def __init__(self, package: Package, with_tests: bool) -> None:
        self._package = package
        self._files = package.files if with_tests else package.sources
        self._asked: set[bytes] = set()
        self._touching: set[bytes] = set()
        self._callables: dict[bytes, list[_Callable]] = {}

    @cached_property
    def _imported_files(self) -> list[File]:
        program = self._package.program
        folders = program.once(_Surroundings, program).below(self._files)
        paths = map(program.workspace.modules.importable_files, folders - {self._package.folder})
        found = [program.file(path) for each in paths for path in each]
        is_external_test = self._package.name.endswith("_test")  # which imports its own folder
        tested = program.importable(self._package.folder) if is_external_test else None
        return found + (tested.files if tested else [])

    @cached_property
    def _declarers(self) -> dict[bytes, list[File]]:
        """The files that declare each function that it can name."""
        found: dict[bytes, list[File]] = {}
        for file in self._files:
            for name in file.layout.callables:
                found.setdefault(name, []).append(file)
        for file in self._imported_files:
            for name in file.layout.callables:
                if not name[:1].islower():
                    found.setdefault(name, []).append(file)
        return found

    @cached_property
    def _aliases(self) -> set[bytes]:
        found, lines = {b"LState"}, self._lines_with_state
        while lines:
            left = (
                each.partition(b"=")[0] for each in lines if b"=" in each and b"var" not in each
            )
            fresh = words_in(b" ".join(left)) - _NO_NAMES - found
            found, lines = found | fresh, self._lines_with(fresh)
        return found

    @cached_property
    def _lines_with_state(self) -> list[bytes]:
        return self._lines_with({b"LState", b"NewState"})

    @cached_property
    def of_states(self) -> set[bytes]:
        """The fields and the package variables that are declared as states."""
        lines = self._lines_with_state + self._lines_with(self._aliases - {b"LState"})
        return words_in(b" ".join(lines)) - _NO_NAMES

    def _lines_with(self, types: set[bytes]) -> list[bytes]:
        once, files = self._package.program.once, [*self._files, *self._imported_files]
        return [line for word in types for f in files for line in once(_names_before, f, word)]

    def is_seed(self, code: bytes, words: set[bytes]) -> bool:
        """Whether it may have a state in its signature, make one, or use the API."""
        if not (_SEEDS.isdisjoint(words) and self._aliases.isdisjoint(words)):
            return True
        if b"Get" in words and READS_SLOT.search(code):
            return True
        return any(_may_be_method(word, code) for word in words & _METHODS)

    def may_swap_state(self, code: bytes, words: set[bytes]) -> bool:
        if words.isdisjoint(self.of_states):
            return False
        return not self.of_states.isdisjoint(re.findall(_ASSIGNED, code))

    def touching(self, words: set[bytes]) -> set[bytes]:
        for word in (self._declarers.keys() & words) - self._asked:
            if any(each.may_touch() for each in self.declared_as(word)):
                self._touching.add(word)
            self._asked.add(word)
        return words & self._touching

    def declared_as(self, word: bytes) -> list[_Callable]:
        if word not in self._callables:
            self._callables[word] = [
                file.program.once(_Callable, file, part)
                for file in self._declarers.get(word, ())
                for part in file.layout.callables[word]
                if not _is_modelled(word, file, part)
            ]
        return self._callables[word]

    @cached_property
    def holders(self) -> set[bytes]:
        """The names of the types that may hold a state."""
        once, found = self._package.program.once, {b"LState"}
        files = [*self._files, *self._imported_files]
        for _ in range(_HOLDER_DEPTH + 1):
            found |= {
                name
                for file in files
                if not found.isdisjoint(once(_words_in_types, file))
                for name, words in once(_words_by_type, file)
                if not found.isdisjoint(words)
            }
        return found


class _Callable:
    """A function, or a variable that may name one which touches a state, or get a state from it."""

    __slots__ = ("_answer", "_file", "_part", "_wrapped")

    def __init__(self, file: File, part: Part) -> None:
        self._file = file
        self._part = part
        self._answer: bool | None = None
        self._wrapped: list[_Callable] | None = None  # those for which it may stand

    def may_touch(self) -> bool:
        """A no within a cycle of calls is not final, unless the first function gets one too."""
        seen: set[_Callable] = set()
        if self._leads_to_state(seen):
            return True
        for each in seen:
            each._answer = False
        return False

    def _leads_to_state(self, seen: set[_Callable]) -> bool:
        if self._answer is None and self not in seen:
            seen.add(self)
            wrapped = self._read() if self._wrapped is None else self._wrapped
            if wrapped is None or any(each._leads_to_state(seen) for each in wrapped):
                self._answer = True
        return bool(self._answer)

    def _read(self) -> list[_Callable] | None:
        """None if it may touch a state itself."""
        code, vocabulary = self._file.source[slice(*self._part)], _vocabulary(self._file)
        named = words_in(code)
        if vocabulary.is_seed(code, named):
            return None
        if not code.startswith(b"var"):
            if not _may_be_small(code):
                named = set()
            elif b"Close" in named or vocabulary.may_swap_state(code, named):
                return None
            else:
                named = set(re.findall(_CALLED, code))
        self._wrapped = [each for word in named for each in vocabulary.declared_as(word)]
        return self._wrapped


def _names_before(file: File, type_name: bytes) -> list[bytes]:
    """What stands before each mention of a type outside functions, less its package."""
    code, found = file.layout.other_code, []
    for at in offsets(type_name, code):
        start = code.rfind(b"\n", 0, at)
        while code.endswith(b",", 0, max(start, 0)):
            start = code.rfind(b"\n", 0, start)
        line = code[start + 1 : at]
        before = re.split(rb"[;{]", line)[-1]
        if b"(" not in before and b"//" not in line:  # or else it is a parameter
            found.append(re.sub(rb"\w*\.$", b"", before))
    return found


def _words_in_types(file: File) -> set[bytes]:
    return words_in(file.layout.other_code)


def _words_by_type(file: File) -> list[tuple[bytes, set[bytes]]]:
    return [
        (name, words_in(file.source[start:end]))
        for name, parts in file.layout.others.items()
        for start, end in parts
        if file.source.startswith(b"type", start)
    ]
