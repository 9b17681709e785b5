"""Which declarations may name which. Scopes and types are left aside, which can only add more."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from pushcheck.files import outline
from pushcheck.files.declarations import Declaration, is_exported, qualifier
from pushcheck.files.graph import ImportGraph
from pushcheck.files.workspace import Workspace
from pushcheck.model import Span

_FEW_NAMES = 16  # to search for one by one. For more, it is quicker to list the words of a file


class Mentions:
    def __init__(self, workspace: Workspace, earlier: Mapping[str, bytes]) -> None:
        """`earlier` has the former content of some files, whose imports count too."""
        self._workspace = workspace
        self._earlier = earlier
        self._graph = ImportGraph(workspace)
        self._declarations = workspace.relevance.declarations
        self._words = workspace.relevance.words_in
        self._searches = Counter[str]()  # by file
        self._above = cache(self._graph.above)
        self._in_lua_files = cache(self._find_in_lua_files)
        self._imported = cache(self._find_imported)
        self._package_names = cache(self._find_package_names)
        self.has_lua_above = cache(self._find_lua_above)
        self.in_sight_of = cache(self._find_in_sight_of)

    def of_globals(self, folder: str, names: set[bytes]) -> Iterator[Declaration]:
        """The users of some functions, types, variables or constants of a package."""
        public = set(filter(is_exported, names))
        yield from self.in_package(folder, names)
        yield from self._naming(self._graph.importers(folder) if public else (), public)

    def of_members(
        self, folder: str, names: set[bytes], *, is_anywhere: bool = False
    ) -> Iterator[Declaration]:
        """Those of fields or methods. Through an interface, a method can be called anywhere."""
        workspace, public = self._workspace, set(filter(is_exported, names))
        found = list(self.in_package(folder, names))
        if public:
            others = workspace.repository_files() if is_anywhere else self._above(folder)
            found += self._naming(others, public)
        return (each for each in found if not names.isdisjoint(each.selected))

    def in_package(self, folder: str, names: set[bytes]) -> Iterator[Declaration]:
        """Those that have one of these words."""
        return self._naming(self._workspace.go_files(folder), names)

    def _naming(self, paths: Iterable[str], names: set[bytes]) -> Iterator[Declaration]:
        for path in paths if names else ():
            source = self._workspace.read_if_possible(path)
            self._searches[path] += len(names)
            is_few = self._searches[path] <= _FEW_NAMES
            if found := {n for n in names if n in source} if is_few else names & self._words(path):
                yield from (d for d in self._declarations(path) if not found.isdisjoint(d.words))

    def named_by(self, path: str, names: set[bytes]) -> Iterator[Declaration]:
        """What these names may mean in a file, if it lies in one that has to do with Lua."""
        here, imported = os.path.dirname(path), self._imported(path)
        for folder, with_tests in self.in_sight_of(path):
            declared = self._in_lua_files(folder, with_tests)
            for name in declared.keys() & names:
                for each in declared[name] if folder == here or is_exported(name) else ():
                    if each.receiver or folder == here or folder in imported:
                        yield each

    def run_by(self, user: Declaration) -> Iterator[Declaration]:
        """The functions that it may run, and the variables that may hold some."""
        for each in self.named_by(user.path, user.words):
            may_run = each.names & user.called if each.is_callback else each.is_function
            if (may_run or each.is_variable) and any(self.spots_of(user, each)):
                yield each

    def called_by(self, user: Declaration) -> Iterator[Declaration]:
        return (each for each in self.run_by(user) if not each.names.isdisjoint(user.called))

    def spots_of(self, user: Declaration, meant: Declaration) -> Iterator[Span]:
        """Where it may name a declaration, by what stands before each name."""
        for spot in user.spots(meant.names):
            before = qualifier(user.code, spot.start - user.start)
            # A type is also the name of a field, where it is embedded.
            if meant.is_type or (
                before if meant.receiver else before in self._qualifiers(user.path, meant.folder)
            ):
                yield spot

    def lua_declarations(self, folder: str, with_tests: bool) -> Iterator[Declaration]:
        """Those of the files that have to do with Lua."""
        workspace = self._workspace
        files_in = workspace.go_files if with_tests else workspace.modules.importable_files
        paths = filter(workspace.may_touch_lua, files_in(folder))
        return (each for path in paths for each in self._declarations(path))

    def is_test(self, path: str) -> bool:
        """Or any other file that its package cannot see."""
        return path not in self._workspace.modules.importable_files(os.path.dirname(path))

    def _find_lua_above(self, folder: str) -> bool:
        """In a package, or in one that imports it."""
        workspace = self._workspace
        own = workspace.go_files(folder)
        if any(map(workspace.relevance.names_lua, own)):
            return True
        paths = [*own, *sorted(self._above(folder))]
        quickest_first = workspace.relevance.names_lua, workspace.may_touch_lua
        return any(any(map(test, paths)) for test in quickest_first)

    def _find_imported(self, path: str) -> dict[str, set[bytes]]:
        """The aliases of each package, where an empty one stands for its own name."""
        workspace, found = self._workspace, dict[str, set[bytes]]()
        former = outline.imports(self._earlier.get(path, b""))
        for alias, import_path in (*workspace.modules.imports(path), *former):
            if folder := workspace.package_folder(import_path, os.path.dirname(path)):
                found.setdefault(folder, set()).add(alias)
        return found

    def _qualifiers(self, path: str, folder: str) -> set[bytes]:
        """What a file may write before the globals of a package."""
        aliases = self._imported(path).get(folder, set())
        found = aliases - {b"", b"."} | (self._package_names(folder) if b"" in aliases else set())
        return found | {b""} if b"." in aliases or folder == os.path.dirname(path) else found

    def _find_package_names(self, folder: str) -> set[bytes]:
        former = (old for path, old in self._earlier.items() if os.path.dirname(path) == folder)
        present = map(self._workspace.read_if_possible, self._workspace.go_files(folder))
        return set(map(outline.package_name, (*former, *present)))

    def _find_in_sight_of(self, path: str) -> tuple[tuple[str, bool], ...]:
        """The packages with Lua code whose names can get to a file, and if those of tests can."""
        here = os.path.dirname(path)
        below = sorted(self._graph.below([here, *self._imported(path)]))
        seen = ((folder, folder == here and self.is_test(path)) for folder in below)
        return tuple(each for each in seen if self._in_lua_files(*each))

    def _find_in_lua_files(self, folder: str, with_tests: bool) -> dict[bytes, list[Declaration]]:
        found: dict[bytes, list[Declaration]] = {}
        for each in self.lua_declarations(folder, with_tests):
            for name in each.names:
                found.setdefault(name, []).append(each)
        return found
