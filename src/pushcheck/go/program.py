"""The packages and files of a repository. Each is read, and parsed, when it is first needed."""

import os
import re
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from pushcheck import sifts
from pushcheck.files import outline
from pushcheck.files.workspace import Workspace
from pushcheck.go import syntax
from pushcheck.go.layout import Layout
from pushcheck.go.syntax import NAME, Node

# Calls are followed by recursion, and a chain of them may be thousands long.
_MOST_PYTHON_FRAMES = 100_000
_UNASKED = sentinel("_UNASKED")
_PACKAGE_CLAUSE = re.compile(rb"package\s+(%s+)" % NAME)


class Libraries(NamedTuple):
    """What is known of code out of sight. Names are written `origin.Name` or `origin.Type.Name`."""

    origins: Mapping[str, str]  # by import path, for packages that have several
    kinds: Mapping[str, str]  # of types
    results: Mapping[str, str]  # the type of a value, or of the first result of a function
    embedded: Mapping[str, str]  # in a struct
    forked: str  # the origin of the one package whose forks count as that package
    marker: tuple[str, str]  # the type, and the method of it, that make a package such a fork


class Program:
    def __init__(self, workspace: Workspace, libraries: Libraries) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _MOST_PYTHON_FRAMES))
        self.workspace = workspace
        self.libraries = libraries
        self.sifts = sifts.are_on()
        self._answers: dict[Hashable, Any] = {}

    def once[T](self, question: Callable[..., T], *arguments: Hashable) -> T:
        """`question(*arguments)`, which is worked out only the first time."""
        answer: T = self._answers.get((question, arguments), _UNASKED)
        if answer is _UNASKED:
            answer = self._answers[question, arguments] = question(*arguments)
        return answer

    def file(self, path: str) -> File:
        return self.once(File, self, path)

    def package(self, folder: str, name: str) -> Package:
        return self.once(Package, self, folder, name)

    def importable(self, folder: str) -> Package | None:
        for path in self.workspace.go_files(folder):
            name = "" if path.endswith("_test.go") else self.file(path).package_name
            if name not in ("", "main"):
                return self.package(folder, name)
        return None

    def files_with(self, text: bytes) -> list[File]:
        """Every file of the repository that holds these bytes, and may be built."""
        read = self.workspace.read_if_possible
        files = (self.file(p) for p in self.workspace.repository_files() if text in read(p))
        return [file for file in files if not outline.is_never_built(file.source)]


class Package:
    def __init__(self, program: Program, folder: str, name: str) -> None:
        self.program = program
        self.folder = folder
        self.name = name

    @cached_property
    def sources(self) -> list[File]:
        """Its files that are no tests."""
        return self._among(self.program.workspace.modules.importable_files(self.folder))

    @cached_property
    def tests(self) -> list[File]:
        paths = self.program.workspace.go_files(self.folder)
        files = self._among(path for path in paths if path.endswith("_test.go"))
        return [file for file in files if not outline.is_never_built(file.source)]

    @cached_property
    def files(self) -> list[File]:
        return sorted(self.sources + self.tests, key=lambda file: file.path)

    def declarers(self, with_tests: bool) -> dict[bytes, list[File]]:
        """The files that seem to declare each name. A method goes by its own."""
        return self.program.once(_declarers, self, with_tests)

    def _among(self, paths: Iterable[str]) -> list[File]:
        return [file for file in map(self.program.file, paths) if file.package_name == self.name]

    @cached_property
    def imports(self) -> list[Package]:
        """Those that are in sight."""
        by_path = {imported.path: imported for file in self.files for _, imported in file.imports}
        return [package for imported in by_path.values() if (package := imported.package)]

    @cached_property
    def dependencies(self) -> dict[Package, None]:
        """Itself, and all in sight that it imports, directly or not."""
        found, pending = {self: None}, [self]
        while pending:
            fresh = [package for package in pending.pop().imports if package not in found]
            found |= dict.fromkeys(fresh)
            pending += fresh
        return found

    @property
    def is_importable(self) -> bool:
        """By other modules."""
        below = os.path.relpath(self.folder, self.program.workspace.root)
        return self.name != "main" and "internal" not in below.split(os.sep)


def _declarers(package: Package, with_tests: bool) -> dict[bytes, list[File]]:
    found: dict[bytes, list[File]] = {}
    for file in package.files if with_tests else package.sources:
        for name in file.layout.functions | file.layout.others:
            found.setdefault(name, []).append(file)
    return found


class Import(NamedTuple):
    path: str
    user: Package

    @property
    def folder(self) -> str | None:
        """None if it is out of sight."""
        return self.user.program.workspace.package_folder(self.path, self.user.folder)

    @property
    def package(self) -> Package | None:
        program, folder = self.user.program, self.folder
        return program.once(program.importable, folder) if folder else None


class File:
    def __init__(self, program: Program, path: str) -> None:
        self.program = program
        self.path = path
        self.is_test = path.endswith("_test.go")
        self.source = program.workspace.read_if_possible(path)
        self._parts: dict[tuple[int, int], Node | None] = {}

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    @cached_property
    def root(self) -> Node:
        return syntax.parse(self.source)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.source)

    @property
    def is_parsed_whole(self) -> bool:
        return "root" in self.__dict__ or not self.program.sifts

    @cached_property
    def package_name(self) -> str:
        found = _PACKAGE_CLAUSE.match(self.source, outline.header_end(self.source))
        return found[1].decode(errors="replace") if found else ""

    @cached_property
    def package(self) -> Package:
        return self.program.package(os.path.dirname(self.path), self.package_name)

    @cached_property
    def imports(self) -> list[tuple[str, Import]]:
        """Each with its alias, if it has one."""
        return [
            (alias.decode(errors="replace"), Import(path, self.package))
            for alias, path in self.program.workspace.modules.imports(self.path)
        ]

    def tree_at(self, offset: int) -> Node:
        """A tree with the whole declaration around an offset. It may leave out the others."""
        if self.is_parsed_whole:
            return self.root
        part = self.layout.part_at(offset)
        if part not in self._parts:
            tree = syntax.parse(self.source, part) if self.layout.is_code(part[0]) else None
            self._parts[part] = None if tree is None or tree.has_error else tree
        return self._parts[part] or self.root

    def tree_of(self, node: Node) -> Node:
        part = self._parts.get(self.layout.part_at(node.start_byte)) if self._parts else None
        if part is None:
            return self.root
        while parent := node.parent:  # the whole file may have been parsed since
            node = parent
        return node
