"""What each package declares, as its bytes show it, and which packages can have a state."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from pushcheck.files.declarations import offsets, words
from pushcheck.files.outline import NAME, declared_names
from pushcheck.go.program import File, Package, Program

_GOES_ON = (b",", b"(", b"[")  # a line that ends so does not end a field
_AROUND_NAMES = re.compile(rb"(?:^|(?<=;))\s*+(?:type|var)\b[\s(]*+|\w*+\.\Z")
_NAMES = re.compile(rb"(?:^|[;{])\s*+(%s(?:\s*+,\s*+%s)*+)" % (NAME, NAME))


class Outline:
    """Of the files of one package that some code can see."""

    def __init__(self, package: Package, with_tests: bool) -> None:
        self.files = package.files if with_tests else package.sources
        self.declarers = package.declarers(with_tests)
        self._givers: dict[bytes, set[bytes]] = {}
        self._typed: dict[bytes, list[bytes]] = {}

    @cached_property
    def exported(self) -> set[bytes]:
        return {name for name in self.declarers if not name[:1].islower()}

    @cached_property
    def code(self) -> bytes:
        return b"\n".join([b"", *self._declarations])

    @cached_property
    def words(self) -> set[bytes]:
        return words(self.code)

    def types_with(self, mentioned: set[bytes]) -> Iterator[bytes]:
        """The names in each declaration of types that has one of these words."""
        for declaration, own in () if mentioned.isdisjoint(self.words) else self._types:
            if not mentioned.isdisjoint(own):
                yield from declared_names(declaration)

    @cached_property
    def _types(self) -> list[tuple[bytes, set[bytes]]]:
        return [(each, words(each)) for each in self._declarations if each.startswith(b"type")]

    @cached_property
    def names(self) -> set[bytes]:
        """Of its types, variables and constants."""
        return set[bytes]().union(*(file.layout.others for file in self.files))

    def givers(self, types: set[bytes]) -> set[bytes]:
        """The fields, methods, types, variables and constants that may give a value of one."""
        asked = types & self.words
        for name in asked - self._givers.keys():
            found = (_givers(each, name) for each in self._declarations if name in each)
            self._givers[name] = set[bytes]().union(*found)
        return set[bytes]().union(*map(self._givers.__getitem__, asked))

    def typed_as(self, types: set[bytes]) -> Iterator[bytes]:
        """What stands before one in a field, a variable or an alias, unless that is a function."""
        for name in types & self.words:
            if name not in self._typed:
                heads = (_own(_head(self.code, at)) for at in offsets(name, self.code))
                self._typed[name] = [each for each in heads if b"(" not in each]
            yield from self._typed[name]

    @cached_property
    def _declarations(self) -> list[bytes]:
        """Those of types, variables and constants."""
        return [code for file in self.files for code in file.layout.other_code.values()]


def _givers(declaration: bytes, type_name: bytes) -> set[bytes]:
    mentions = offsets(type_name, declaration)
    if not declaration.startswith(b"type"):  # a constant may repeat the type of the one above
        return declared_names(declaration) if next(mentions, None) else set()
    heads = [_head(declaration, at) for at in mentions]
    if not all(_own(each).strip(b" \t*") for each in heads):
        # It is embedded, so the structs and interfaces around it stand for it.
        heads += [_head(declaration, each.start()) for each in re.finditer(rb"\{", declaration)]
    return words(b" ".join(name for each in heads for name in _NAMES.findall(each)))


def _own(head: bytes) -> bytes:
    """Less the fields before it on the same line."""
    return re.split(rb"[;{]", head)[-1]


def _head(code: bytes, at: int) -> bytes:
    """From the name of a field, a method, a type or a variable, up to a word in its type."""
    start = code.rfind(b"\n", 0, at)
    closed = _closes(code[start + 1 : at])
    while start > 0:
        above = code.rfind(b"\n", 0, start)
        line = code[above + 1 : start].rstrip()
        if line and closed <= 0 and not line.endswith(_GOES_ON):
            break
        start, closed = above, closed + _closes(line)
    return _AROUND_NAMES.sub(b"", code[start + 1 : at])


def _closes(line: bytes) -> int:
    """How many more brackets than it opens."""
    return sum(map(line.count, b")]}")) - sum(map(line.count, b"([{"))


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
