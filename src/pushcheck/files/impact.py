"""The files whose findings a change may alter.

A function's findings can depend on its own package, on what that imports, on the packages that
call into it, and on the methods behind an interface that it uses. So a change is of one of three
kinds, each with more to check than the one before:

- It changes no token. Nothing else is checked.
- No other package can name the changed code, or any code that uses it. The packages to check are
  its own, those above and below it by import, and those with the methods that it may call.
- Another package can, and may pass the change on to any that it imports. Unless no Lua code lies
  above or below the change, everything is checked.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from pushcheck.files import declarations, outline
from pushcheck.files.declarations import Declaration, is_exported
from pushcheck.files.edits import edited
from pushcheck.files.graph import ImportGraph
from pushcheck.files.outline import NAME
from pushcheck.files.workspace import Workspace

_METHOD_NAME = rb"func\s*\([^()]*\)\s*(%s)" % NAME
_CALLBACK = rb"\([^,()]*\bLState\s*\)\s*int\s*\Z"


class Impact:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._modules = workspace.modules
        self._graph = ImportGraph(workspace)
        self._read = workspace.read_if_possible

    def files(self, earlier: Mapping[str, bytes]) -> set[str]:
        """`earlier` has the former content of each changed Go file, which is empty if it is new."""
        packages: dict[str, dict[str, bytes]] = {}
        for path in earlier:
            packages.setdefault(os.path.dirname(path), {})[path] = earlier[path]
        affected: set[str] = set()
        for folder in sorted(packages):
            if (files := self._around(folder, packages[folder])) is None:
                return set(self._workspace.repository_files())
            affected |= files
        return affected

    def _around(self, folder: str, earlier: Mapping[str, bytes]) -> set[str] | None:
        """For the change to one package. None stands for all files."""
        workspace = self._workspace
        changes = {path: edited(old, self._read(path)) for path, old in earlier.items()}
        if not any(changes.values()):
            return set()
        if not workspace.go_files(folder):
            return None  # no import leads to a package that is gone
        reached = self._reached_in(folder, changes)
        built = [d for path in reached if not path.endswith("_test.go") for d in reached[path]]
        above = self._graph.above(folder) if built else set()
        former = (each.path for old in earlier.values() for each in outline.imports(old))
        imported = {workspace.package_folder(import_path, folder) for import_path in former}
        imported.update(*map(self._modules.imported_folders, reached))
        used = set[bytes]().union(*(each.words for found in reached.values() for each in found))
        below = self._graph.below([folder, *filter(None, imported)])
        below = self._with_implementations(below, used)
        related = above.union(*map(workspace.go_files, below))
        if self._is_seen_outside(folder, built, above) and (
            any(map(outline.names_state, earlier.values()))
            or any(map(workspace.may_touch_lua, sorted(related)))
        ):
            return None
        return related

    def _reached_in(
        self, folder: str, changes: Mapping[str, list[Declaration]]
    ) -> dict[str, list[Declaration]]:
        """By file: the changed declarations, and their users in the package, at any remove."""
        reached = {path: list(changed) for path, changed in changes.items() if changed}
        others = [
            (path, declaration)
            for path in self._workspace.go_files(folder)
            for declaration in self._workspace.relevance.declarations(path)
        ]
        fresh = [declaration for changed in reached.values() for declaration in changed]
        mentioned = set[bytes]().union(*(declaration.words for declaration in fresh))
        for path, variable in others:  # the change may be in what is assigned to one
            if variable.is_variable and not mentioned.isdisjoint(variable.names):
                reached.setdefault(path, []).append(variable)
                fresh.append(variable)
        while fresh:
            uses = _user_test(fresh)
            users = [pair for pair in others if uses(pair[1])]
            others = [pair for pair in others if not uses(pair[1])]
            for path, user in users:
                reached.setdefault(path, []).append(user)
            fresh = [user for _, user in users]
        return reached

    def _is_seen_outside(self, folder: str, reached: list[Declaration], above: set[str]) -> bool:
        public = [each for each in reached if any(map(is_exported, each.names))]
        if any(each.receiver or not each.is_function for each in public):
            return True  # a field or a method can be used without a word of its package
        names = {name for each in public for name in each.names}
        users = (path for path in above if folder in self._modules.imported_folders(path))
        return any(self._names_any(path, folder, names) for path in users if names)

    def _names_any(self, path: str, folder: str, names: set[bytes]) -> bool:
        """Whether a file uses one of these functions of a package that it imports."""
        code, here = declarations.code_of(self._read(path)), os.path.dirname(path)
        qualifiers: set[bytes] = set()
        for alias, import_path in self._modules.imports(path):
            if self._workspace.package_folder(import_path, here) == folder:
                own_files = map(self._read, self._workspace.go_files(folder))
                qualifiers |= {alias} if alias else set(map(outline.package_name, own_files))
        if b"." in qualifiers or not qualifiers - {b""}:
            return not names.isdisjoint(declarations.words(code))
        used = re.findall(rb"(%s)\s*\.\s*(?=(%s))" % (NAME, NAME), code)
        return any(qualifier in qualifiers and name in names for qualifier, name in used)

    def _with_implementations(self, below: set[str], used: set[bytes]) -> set[str]:
        """Some packages, and those behind each Lua interface that these words may lead to."""
        folders, searched = set(below), set[str]()
        while searched != folders:
            searched = set(folders)
            methods = set[bytes]().union(*map(self._workspace.relevance.lua_methods, folders))
            if wanted := methods and methods & self._words_run(used, folders):
                folders |= self._graph.below(
                    os.path.dirname(path)
                    for path, declared in self._methods.items()
                    if not declared.isdisjoint(wanted) and self._workspace.may_touch_lua(path)
                )
        return folders

    def _words_run(self, used: set[bytes], folders: set[str]) -> set[bytes]:
        """With the words of all the Lua code that they lead to in some packages."""
        paths = (path for folder in folders for path in self._workspace.go_files(folder))
        code = [
            declaration
            for path in filter(self._workspace.may_touch_lua, paths)
            for declaration in self._workspace.relevance.declarations(path)
            if not declaration.is_type
        ]
        used, fresh = set(used), used
        while fresh:
            named = (each.words for each in code if not fresh.isdisjoint(each.names))
            fresh = set[bytes]().union(*named) - used
            used |= fresh
        return used

    @cached_property
    def _methods(self) -> dict[str, set[bytes]]:
        paths = (p for p in self._workspace.repository_files() if not p.endswith("_test.go"))
        return {path: set(re.findall(_METHOD_NAME, self._read(path))) for path in paths}


def _user_test(used: Iterable[Declaration]) -> Callable[[Declaration], bool]:
    """Code that only registers a callback does not run it, so it is no user of it."""
    names: set[bytes] = set()
    callbacks: set[bytes] = set()
    for each in used:
        is_callback = each.is_function and re.search(_CALLBACK, each.signature)
        (callbacks if is_callback else names).update(each.names)

    def uses(declaration: Declaration) -> bool:
        return not names.isdisjoint(declaration.words) or not (
            callbacks.isdisjoint(declaration.words) or callbacks.isdisjoint(declaration.called)
        )

    return uses
