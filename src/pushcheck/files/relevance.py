"""Tells which files are worth parsing. A wrong yes costs a parse, and a wrong no hides a fault.

Go gives a function nothing that it does not name. So a file can only touch Lua if it names the
state's type, imports a Lua package, or uses a *carrier*: a name through which a state or a Lua
value can come. `carriers.py` finds those, package by package along the imports.
"""

import os
from collections.abc import Iterator

from pushcheck.files import carriers, declarations, outline
from pushcheck.files.carriers import Carriers
from pushcheck.files.declarations import Declaration, is_exported, words
from pushcheck.files.modules import Modules
from pushcheck.files.tree import Tree


class Relevance:
    def __init__(self, tree: Tree, modules: Modules) -> None:
        self._tree = tree
        self._modules = modules
        self.imported_folders = modules.imported_folders
        self._answers: dict[str, bool] = {}
        self._seen: set[str] = set()  # packages whose exports are known
        self._exports: dict[str, Carriers] = {}  # of the packages that have any
        self._within: dict[tuple[str, bool], set[bytes]] = {}  # by package, and with its tests
        self._names_lua: dict[str, bool] = {}
        self._words: dict[str, set[bytes]] = {}
        self._declarations: dict[str, list[Declaration]] = {}

    def may_touch_lua(self, path: str) -> bool:
        if path not in self._answers:
            has_directive = b"pushcheck" in self._tree.read_if_possible(path)  # it may be unused
            self._answers[path] = has_directive or self.names_lua(path) or self._uses_carrier(path)
        return self._answers[path]

    def names_lua(self, path: str) -> bool:
        """Whether a file names the state's type or imports a Lua package."""
        if path not in self._names_lua:
            source = self._tree.read_if_possible(path)
            self._names_lua[path] = outline.names_state(source) or any(self._lua_imports(path))
        return self._names_lua[path]

    def lua_methods(self, folder: str) -> set[bytes]:
        """The methods of a package's interfaces through which a state or a Lua value can pass."""
        self._find_exports([folder])
        names = self._within[folder, False]
        paths = self._modules.importable_files(folder) if names else ()
        found = (each for path in paths for each in self.declarations(path))
        lists = (ms for each in found if not names.isdisjoint(each.names) for ms in each.interfaces)
        return set[bytes]().union(*lists)

    def _uses_carrier(self, path: str) -> bool:
        folder = os.path.dirname(path)
        self._find_exports([folder, *self.imported_folders(path)])
        if self._takes_carrier(path):
            return True
        # Tests see their package, which does not see them.
        key = folder, path not in self._modules.importable_files(folder)
        if key not in self._within:
            paths = self._tree.go_files(folder)
            self._find_exports([each for p in paths for each in self.imported_folders(p)])
            self._within[key] = carriers.declared(self._package(paths)).of_values
        return bool(self._within[key]) and self._mentions(path, self._within[key])

    def _find_exports(self, folders: list[str]) -> None:
        """For some packages and all that they import, the deepest first."""
        pending = [(folder, False) for folder in folders if folder not in self._seen]
        while pending:
            folder, imports_are_done = pending.pop()
            if imports_are_done:
                package = self._package(self._modules.importable_files(folder))
                own = carriers.declared(package)
                self._within[folder, False] = own.of_values
                if own and (exports := carriers.exported(own, (each for each, _ in package))):
                    self._exports[folder] = exports
            elif folder not in self._seen:
                self._seen.add(folder)
                pending.append((folder, True))
                pending += ((each, False) for each in sorted(self._modules.imported_by(folder)))

    def _package(self, paths: list[str]) -> list[tuple[Declaration, Carriers]]:
        """Each declaration with what its file imports. None, if Lua has no way into the package."""
        if not any(self.names_lua(path) or self._takes_carrier(path) for path in paths):
            return []
        imported = {path: self._imported(path) for path in paths}
        return [(each, imported[path]) for path in paths for each in self.declarations(path)]

    def _takes_carrier(self, path: str) -> bool:
        folders = self._exports.keys() & self.imported_folders(path)
        return any(
            self._mentions(path, self._exports[f].of_values | self._exports[f].methods)
            for f in folders
        )

    def _imported(self, path: str) -> Carriers:
        imported = Carriers()
        for folder in self._exports.keys() & self.imported_folders(path):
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

    def _lua_imports(self, path: str) -> Iterator[outline.Import]:
        """Out of sight, GopherLua, its forks and its libraries are known by the word alone."""
        may_have_word = b"lua" in self._modules.preamble(path).lower()
        for each in self._modules.imports(path) if may_have_word else ():
            has_word = each.alias == b"lua" or "lua" in each.path.lower().replace("valua", "")
            if has_word and not self._modules.package_folder(each.path, os.path.dirname(path)):
                yield each

    def _mentions(self, path: str, names: set[bytes]) -> bool:
        if path not in self._words:
            self._words[path] = words(self._tree.read_if_possible(path))
        return not names.isdisjoint(self._words[path])

    def declarations(self, path: str) -> list[Declaration]:
        if path not in self._declarations:
            self._declarations[path] = declarations.split(self._tree.read_if_possible(path))
        return self._declarations[path]
