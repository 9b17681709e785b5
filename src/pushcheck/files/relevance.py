"""Tells which files are worth parsing. A wrong yes costs a parse, and a wrong no hides a fault.

Go gives a function nothing that it does not name. So a file can only touch Lua if it names the
state's type, imports a Lua package, or uses a *carrier*: a name through which a state or a Lua
value can come. `carriers.py` finds those, package by package along the imports.
"""

import os
from collections.abc import Callable

from pushcheck.files import carriers, declarations, outline
from pushcheck.files.carriers import Carriers
from pushcheck.files.declarations import Declaration, is_exported, words
from pushcheck.files.modules import Modules
from pushcheck.files.tree import Tree


class Relevance:
    def __init__(self, tree: Tree, modules: Modules) -> None:
        self._tree = tree
        self._modules = modules
        self._answers: dict[str, bool] = {}
        self._seen: set[str] = set()  # packages whose exports are known
        self._exports: dict[str, Carriers] = {}  # of the packages that have any
        self._within: dict[str, set[bytes]] = {}  # the carriers that each package declares
        self._within_tests: dict[str, set[bytes]] = {}  # the same, with those of its tests
        self._names_lua: dict[str, bool] = {}
        self._words: dict[tuple[str, object], set[bytes]] = {}
        self._declarations: dict[str, list[Declaration]] = {}

    def may_touch_lua(self, path: str) -> bool:
        if path not in self._answers:
            has_directive = b"pushcheck" in self._tree.read_if_possible(path)  # it may be unused
            self._answers[path] = has_directive or self.names_lua(path) or self._uses_carrier(path)
        return self._answers[path]

    def names_lua(self, path: str) -> bool:
        """Whether a file names the state's type or its own method, or imports a Lua package."""
        if path not in self._names_lua:
            source = self._tree.read_if_possible(path)
            has_word = outline.names_state(source) or b"CallByParam" in source
            self._names_lua[path] = has_word or bool(self._lua_imports(path))
        return self._names_lua[path]

    def _uses_carrier(self, path: str) -> bool:
        folder = os.path.dirname(path)
        if folder not in self._seen:
            self._find_exports([folder])
        if self._mentions(path, self._within[folder]):
            return True
        # Tests see their package, which does not see them.
        is_test = path not in self._modules.importable_files(folder)
        if is_test and self._mentions(path, self._declared_with_tests(folder)):
            return True
        return self._takes_carrier(path)

    def _declared_with_tests(self, folder: str) -> set[bytes]:
        if folder not in self._within_tests:
            paths = self._tree.go_files(folder)
            self._find_exports(sorted(set().union(*map(self._modules.imported_folders, paths))))
            self._within_tests[folder] = carriers.declared(self._package(paths)).of_values
        return self._within_tests[folder]

    def _find_exports(self, folders: list[str]) -> None:
        """For some packages and all that they import, the deepest first."""
        pending = [(folder, False) for folder in folders if folder not in self._seen]
        while pending:
            folder, imports_are_done = pending.pop()
            if imports_are_done:
                self._study(folder)
            elif folder not in self._seen:
                self._seen.add(folder)
                pending.append((folder, True))
                fresh = self._modules.imported_by(folder) - self._seen
                pending += [(each, False) for each in sorted(fresh)]

    def _study(self, folder: str) -> None:
        self._within[folder] = set()
        if package := self._package(self._modules.importable_files(folder)):
            own = carriers.declared(package)
            self._within[folder] = own.of_values
            if own and (exports := carriers.exported(own, (each for each, _ in package))):
                self._exports[folder] = exports

    def _package(self, paths: list[str]) -> list[tuple[Declaration, Carriers]]:
        """Each declaration with what its file imports. None, if Lua has no way into the package."""
        if not (any(map(self.names_lua, paths)) or any(map(self._takes_carrier, paths))):
            return []
        imported = {path: self._imported(path) for path in paths}
        return [(each, imported[path]) for path in paths for each in self.declarations(path)]

    def _takes_carrier(self, path: str) -> bool:
        for folder in self._exporters(path):
            exports = self._exports[folder]
            if self._mentions(path, exports.of_values | exports.methods):
                return True
        return False

    def _exporters(self, path: str) -> set[str]:
        """The packages with exports that a file imports."""
        return self._exports.keys() & self._modules.imported_folders(path)

    def _imported(self, path: str) -> Carriers:
        imported = Carriers()
        for folder in self._exporters(path):
            imported.update(self._exports[folder])
        for alias, import_path in self._lua_imports(path):
            if alias == b".":
                names = set(filter(is_exported, words(self._tree.read_if_possible(path))))
            else:  # a package's name need not be that of its folder
                last_names = " ".join(import_path.split("/")[-2:]).encode()
                names = {alias} if alias else {b"lua", *words(last_names)}
            imported.of_values |= names
            imported.of_states |= {b"NewState"}
        return imported

    def _lua_imports(self, path: str) -> list[outline.Import]:
        """Out of sight, GopherLua, its forks and its libraries are known by the word alone."""
        if b"lua" not in self._modules.preamble(path).lower():
            return []
        return [
            each
            for each in self._modules.imports(path)
            if each.alias == b"lua" or "lua" in each.path.lower().replace("valua", "")
            if not self._modules.package_folder(each.path, os.path.dirname(path))
        ]

    def _mentions(self, path: str, names: set[bytes]) -> bool:
        """In its code. The words of its whole text are quicker to get, and often show a no."""
        if not names:
            return False
        if any(not names.isdisjoint(each.words) for each in self._declarations.get(path, ())):
            return True
        parts = bytes, declarations.code_of
        return not any(names.isdisjoint(self.words_in(path, part)) for part in parts)

    def words_in(self, path: str, part: Callable[[bytes], bytes] = bytes) -> set[bytes]:
        if (path, part) not in self._words:
            self._words[path, part] = words(part(self._tree.read_if_possible(path)))
        return self._words[path, part]

    def declarations(self, path: str) -> list[Declaration]:
        if path not in self._declarations:
            self._declarations[path] = declarations.split(self._tree.read_if_possible(path), path)
        return self._declarations[path]
