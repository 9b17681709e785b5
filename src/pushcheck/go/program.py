"""The packages and files of a repository. Each is read when something in it is first needed."""

import os
import re
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

from pushcheck.files import outline
from pushcheck.files.workspace import Workspace
from pushcheck.go import syntax
from pushcheck.go.scope import Entity, Function, Scope, Type, declared_by
from pushcheck.go.syntax import NAME, Node

T = TypeVar("T")

_DECLARATION = rb"\n(?:[ \t]*func\b\s*(\([^()]*\))?\s*(%s+)\s*[(\[]|(?:type|var|const)\b)" % NAME
_NEXT_DECLARATION = rb"\n(?:func|type|var|const)\b"
_RECEIVER_TYPE = rb"(%s+)\s*(?:\[[^]]*\]\s*)?,?\s*\)" % NAME


class Library(Protocol):
    """Knows the result types of some code that is out of sight."""

    def function_result(self, package: "Import", name: str, index: int) -> Type | None: ...

    def method_result(self, owner: Type, name: str, index: int) -> Type | None: ...

    def has_method(self, owner: Type, name: str) -> bool: ...


class Program:
    def __init__(self, workspace: Workspace, library: Library) -> None:
        self.workspace = workspace
        self.library = library
        self._answers: dict[Hashable, Any] = {}
        self._files: dict[str, File] = {}
        self._packages: dict[tuple[str, str], Package] = {}

    def once(self, question: Callable[..., T], *arguments: Hashable) -> T:
        """`question(*arguments)`, which is worked out only the first time."""
        key = question, arguments
        if key not in self._answers:
            self._answers[key] = question(*arguments)
        answer: T = self._answers[key]
        return answer

    def file(self, path: str) -> "File":
        if path not in self._files:
            self._files[path] = File(self, path)
        return self._files[path]

    def package(self, folder: str, name: str) -> "Package":
        if (folder, name) not in self._packages:
            self._packages[folder, name] = Package(self, folder, name)
        return self._packages[folder, name]

    def importable(self, folder: str) -> "Package | None":
        for path in self.workspace.go_files(folder):
            name = "" if path.endswith("_test.go") else self.file(path).package_name
            if name not in ("", "main"):
                return self.package(folder, name)
        return None

    def files_with(self, text: bytes, with_tests: bool = True) -> list["File"]:
        """Every file of the repository that holds these bytes."""
        read = self.workspace.read_if_possible
        paths = self.workspace.repository_files()
        wanted = (path for path in paths if with_tests or not path.endswith("_test.go"))
        return [self.file(path) for path in wanted if text in read(path)]


class Package:
    def __init__(self, program: Program, folder: str, name: str) -> None:
        self.program = program
        self.folder = folder
        self.name = name
        self._found: dict[tuple[str, bool], tuple[Entity, ...]] = {}

    @cached_property
    def files(self) -> list["File"]:
        files = map(self.program.file, self.program.workspace.go_files(self.folder))
        return [
            file
            for file in files
            if file.package_name == self.name and not outline.is_never_built(file.source)
        ]

    def find(self, name: str, with_tests: bool = False) -> tuple[Entity, ...]:
        """The declarations of `name` or `Type.method`: one, or one for each set of build tags."""
        if (name, with_tests) not in self._found:
            self._found[name, with_tests] = self._search(name, with_tests)
        return self._found[name, with_tests]

    def _search(self, name: str, with_tests: bool) -> tuple[Entity, ...]:
        files = [file for file in self.files if with_tests or not file.is_test]
        found = [entity for file in files if (entity := file.glance(name))]
        if not found and "." not in name:  # it may be declared in a layout that gofmt never saw
            word = name.encode()
            stray = (
                rb"(?:type|var|const|func)\b(?:\s+(?:\w+\s*,\s*)*|\s*\((?:[^()]*[\n;,])?\s*)%s(?![\w.])"
                % re.escape(word)
            )
            untidy = (file for file in files if word in file.source and re.search(stray, file.code))
            found = [file.declarations[name] for file in untidy if name in file.declarations]
        return tuple(found)


class Import(NamedTuple):
    path: str
    file: "File"

    @property
    def package(self) -> Package | None:
        """None if it is out of sight."""
        program = self.file.program
        folder = program.workspace.package_folder(self.path, os.path.dirname(self.file.path))
        return program.importable(folder) if folder else None

    def find(self, name: str) -> tuple[Entity, ...]:
        package = self.package
        return package.find(name) if package else ()


class File:
    def __init__(self, program: Program, path: str) -> None:
        self.program = program
        self.path = path
        self.is_test = path.endswith("_test.go")
        self.source = program.workspace.read_if_possible(path)
        self.scope = Scope(self, None, None)
        self._parts: dict[int, Node] = {}
        self._entities: dict[int, dict[str, Entity]] = {}
        self._qualifiers: dict[str, Import | None] = {}

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    @cached_property
    def code(self) -> bytes:
        """The source less any comment that could come between the tokens of a pattern."""
        is_plain = b"/*" not in self.source and not re.search(rb"//(?<=[(.] //)", self.source)
        return self.source if is_plain else syntax.without_comments(self.source)

    @cached_property
    def tidy(self) -> bytes:
        return syntax.tidy(self.code)

    @cached_property
    def root(self) -> Node:
        return syntax.parse(self.source)

    @cached_property
    def package_name(self) -> str:
        clause = re.compile(rb"package\s+(%s+)" % NAME)
        found = clause.match(self.source, outline.header_end(self.source))
        return found[1].decode(errors="replace") if found else ""

    @cached_property
    def package(self) -> Package:
        return self.program.package(os.path.dirname(self.path), self.package_name)

    @cached_property
    def declarations(self) -> dict[str, Entity]:
        found: dict[str, Entity] = {}
        for node in self.root.named_children:
            found |= self._declared_by(node)
        return found

    def find(self, name: str) -> tuple[Entity, ...]:
        """A package-level name as this file sees it. Its own declaration hides any twin."""
        own = self.glance(name)
        return (own,) if own else self.package.find(name, self.is_test)

    def glance(self, name: str) -> Entity | None:
        """A declaration of this file. In the usual layout, nothing else is parsed to find it."""
        if "root" in self.__dict__:
            return self.declarations.get(name)
        for start in self._outline.get(name, ()):
            node = self._declaration_at(start)
            if entity := (self._declared_by(node) if node else self.declarations).get(name):
                return entity
        return None

    def methods_named(self, name: str) -> list[Function]:
        found = (self.glance(key) for key in self._outline if key.endswith("." + name))
        return [entity for entity in found if isinstance(entity, Function)]

    @cached_property
    def functions(self) -> list[Function]:
        """Every function, method and literal that has a body, in source order."""
        found = []
        for keyword in re.finditer(rb"func\b", self.source):
            token = self.root.descendant_for_byte_range(*keyword.span())
            node = token.parent if token and token.type == "func" else None
            if node and node.type in syntax.FUNCTIONS and node.child_by_field_name("body"):
                found.append(self.scope_at(node).function)
        return [function for function in found if function]

    def scope_at(self, node: Node) -> Scope:
        """The innermost scope around a node of `root`, which may be the node's own."""
        scope = self.scope
        for step in syntax.lineage(self.root, node):
            scope = scope.at(step)
        return scope

    def qualifier(self, name: str) -> Import | None:
        """The import that this name stands for."""
        if name not in self._qualifiers:
            self._qualifiers[name] = self._import_named(name)
        return self._qualifiers[name]

    @cached_property
    def imports(self) -> list[tuple[str, Import]]:
        """Each with its alias, if it has one."""
        end = re.search(_NEXT_DECLARATION, self.code)
        header = syntax.without_comments(self.code[: end.start() if end else None])
        return [
            (alias.decode(errors="replace"), Import(path, self))
            for alias, path in outline.imports(header)
        ]

    def _import_named(self, name: str) -> Import | None:
        for alias, imported in self.imports:
            if name == (alias or _last_name(imported.path)):
                return imported
        # A package may be named unlike its folder, as `gopher-lua` is `lua`.
        unnamed = [imported for alias, imported in self.imports if not alias]
        for imported in unnamed:
            if name in _last_name(imported.path).replace(".", "-").split("-"):
                return None if self.glance(name) else imported
        if self.find(name):
            return None
        for imported in unnamed:
            if (package := imported.package) and package.name == name:
                return imported
        return Import(next((i.path for i in unnamed if name in i.path.lower()), name), self)

    def _declared_by(self, node: Node) -> dict[str, Entity]:
        if node.start_byte not in self._entities:
            self._entities[node.start_byte] = {
                entity.name: entity for entity in declared_by(node, self.scope)
            }
        return self._entities[node.start_byte]

    @cached_property
    def _outline(self) -> dict[str, list[int]]:
        """Where each name seems to be declared."""
        starts: dict[str, list[int]] = {}
        for found in re.finditer(_DECLARATION, self.code):
            receiver, name = found.groups()
            if owner := receiver and re.search(_RECEIVER_TYPE, receiver):
                names = {owner[1] + b"." + name}
            elif name:
                names = {name}
            else:
                start = found.start() + 1
                names = outline.declared_names(self.code[start : self._end_of(start)])
            for name in names:
                starts.setdefault(name.decode(errors="replace"), []).append(found.start() + 1)
        return starts

    def _end_of(self, start: int) -> int:
        following = re.compile(_NEXT_DECLARATION).search(self.code, start)
        return following.start() + 1 if following else len(self.source)

    def _declaration_at(self, start: int) -> Node | None:
        """None if only the whole file can tell, as inside a raw string."""
        if self.code.count(b"`", 0, start) % 2:
            return None
        if start not in self._parts:
            self._parts[start] = syntax.parse(self.source, (start, self._end_of(start)))
        part = self._parts[start]
        return None if part.has_error else next(iter(syntax.children(part)), None)


def _last_name(import_path: str) -> str:
    *_, last = parts = import_path.split("/")
    is_version = last[:1] == "v" and last[1:].isdigit() and len(parts) > 1
    return parts[-2] if is_version else last
