"""What each package declares, as its bytes show it, and which packages can have a state."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from pushcheck.files.declarations import offsets, words
from pushcheck.files.outline import NAME
from pushcheck.go.layout import Part
from pushcheck.go.program import File, Package, Program
from pushcheck.go.syntax import bare

_GOES_ON = (b",", b"(", b"[")  # a line that ends so does not end a field
_AROUND_NAMES = re.compile(rb"(?:^|(?<=;))\s*+(?:type|var)\b[\s(]*+|\w*+\.\Z")
_CONSTANTS = re.compile(rb"\nconst\b(?:[^\n]++|\n(?!(?:type|var|const)\b))*+")
_NAMES = re.compile(rb"(?:^|[;{])\s*+(%s(?:\s*+,\s*+%s)*+)" % (NAME, NAME))


class Mention(NamedTuple):
    """Of a type, outside functions."""

    names: set[bytes]  # of what gives a value of that type, in one step or as a container
    holders: set[bytes]  # of those, the fields and variables that are no functions
    aliases: set[bytes]


class Outline:
    """Of the files of one package that some code can see."""

    def __init__(self, package: Package, with_tests: bool) -> None:
        self.files = package.files if with_tests else package.sources
        self._mentions: dict[bytes, list[Mention]] = {}

    @cached_property
    def callables(self) -> dict[bytes, list[tuple[File, Part]]]:
        found: dict[bytes, list[tuple[File, Part]]] = {}
        for file in self.files:
            for name, parts in file.layout.callables.items():
                found.setdefault(name, []).extend([(file, part) for part in parts])
        return found

    @cached_property
    def exported_callables(self) -> set[bytes]:
        return {name for name in self.callables if not name[:1].islower()}

    @cached_property
    def code(self) -> bytes:
        """The declarations of types, variables and constants."""
        return bare(b"".join([b"\n" + file.layout.other_code for file in self.files]))

    @cached_property
    def words(self) -> set[bytes]:
        return words(self.code)

    @cached_property
    def words_by_type(self) -> list[tuple[bytes, set[bytes]]]:
        return [
            (name, words(file.source[start:end]))
            for file in self.files
            for name, parts in file.layout.others.items()
            for start, end in parts
            if file.source.startswith(b"type", start)
        ]

    def declares(self, name: bytes) -> bool:
        """As a type, a variable or a constant."""
        return any(name in file.layout.others for file in self.files)

    def mentions(self, types: set[bytes]) -> Iterator[Mention]:
        for name in types & self.words:
            if name not in self._mentions:
                self._mentions[name] = [_mention(self.code, at) for at in offsets(name, self.code)]
            yield from self._mentions[name]


def _mention(code: bytes, at: int) -> Mention:
    start = max(code.rfind(keyword, 0, at) for keyword in (b"\ntype", b"\nvar", b"\nconst"))
    if constants := _CONSTANTS.match(code, start):  # those that follow may repeat the type
        return Mention(words(constants[0]), set(), set())
    head = _head(code, at)
    own = re.split(rb"[;{]", head)[-1]
    if not own.strip(b" \t*"):  # it is embedded, so what is around it stands for it
        braces = re.finditer(rb"\{", code[start:at])
        head = b";".join(_head(code, start + each.start()) for each in braces)
    own = b"" if b"(" in own else own
    names = words(b" ".join(_NAMES.findall(head)))
    return Mention(names, words(own), words(own.rpartition(b"=")[0]))


def _head(code: bytes, at: int) -> bytes:
    """From the name of a field, a method, a type or a variable, up to a word in its type."""
    start = code.rfind(b"\n", 0, at)
    while start > 0:
        above = code.rfind(b"\n", 0, start)
        line, head = code[above + 1 : start].rstrip(), code[start:at]
        is_cut_off = sum(map(head.count, b")]}")) > sum(map(head.count, b"([{"))
        if line and not (is_cut_off or line.endswith(_GOES_ON)):
            break
        start = above
    return _AROUND_NAMES.sub(b"", code[start + 1 : at])


class Surroundings:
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
