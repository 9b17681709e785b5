"""The files whose findings a change may alter.

A function's findings can depend on its own package, on what that imports, on the packages that
call into it, and on the methods behind an interface that it uses. So a change is of one of four
kinds, each with more to check than the one before:

- It changes no token. Nothing else is checked.
- Only scripts can run the changed code, and it shares nothing with what importers run. The
  packages to check are its own, those below it by import, and those with methods that it may call.
- No other package can name the changed code, or any code that uses it. Those above it count too.
- Another package can name it, and may pass the change on to any that it imports. Unless no Lua
  code lies above or below the change, everything is checked.

A variable, a field or a callback is also judged by all its uses. If the change touches a use of one
that belongs to another package, the packages above that one count too.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from pushcheck.files import declarations, mentions, outline
from pushcheck.files.declarations import Declaration, is_exported
from pushcheck.files.edits import edited, foreign_names
from pushcheck.files.graph import ImportGraph
from pushcheck.files.outline import NAME
from pushcheck.files.workspace import Workspace

_METHOD_NAME = rb"func\s*\([^()]*\)\s*(%s)" % NAME

# For a callback, by file and name: whether no Go code in some other files can get at it.
type ScriptTest = Callable[[str, str, Iterable[str]], bool]


class Impact:
    def __init__(self, workspace: Workspace, is_for_scripts: ScriptTest) -> None:
        self._workspace = workspace
        self._is_for_scripts = is_for_scripts
        self._declarations = workspace.relevance.declarations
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
        built = {each: path for each, path in reached.items() if not path.endswith("_test.go")}
        former = (each.path for old in earlier.values() for each in outline.imports(old))
        imported = {workspace.package_folder(import_path, folder) for import_path in former}
        imported.update(*map(self._modules.imported_folders, set(reached.values())))
        folders = self._graph.below([folder, *filter(None, imported)])
        folders = self._with_implementations(folders, mentions.words_of(reached))
        affected = set[str]().union(*map(workspace.go_files, folders))
        for owner in self._owners_of_shared(earlier, folders - {folder}):
            affected |= self._graph.above(owner)
        if not built:
            return affected
        above, taken = self._graph.above(folder), self._taken_from(folder)
        if _is_seen_outside(built, taken):
            has_lua = any(map(outline.names_state, earlier.values())) or any(
                map(workspace.may_touch_lua, sorted(above | affected))
            )
            return None if has_lua else set()
        if self._shares_code(folder, built, taken) or self._is_handed_out(built, above - affected):
            return above | affected
        return affected

    def _reached_in(
        self, folder: str, changes: Mapping[str, list[Declaration]]
    ) -> dict[Declaration, str]:
        """The changed declarations and their users in the package, each with its file."""
        changed = {each: path for path in changes for each in changes[path]}
        homes = self._homes(self._workspace.go_files(folder))
        mentioned = mentions.words_of(changed)  # the change may be in what is assigned to one
        variables = (d for d in homes if d.is_variable and not mentioned.isdisjoint(d.names))
        reached = mentions.users([*changed, *variables], homes)
        return {each: path for each, path in (homes | changed).items() if each in reached}

    def _owners_of_shared(self, earlier: Mapping[str, bytes], folders: set[str]) -> set[str]:
        """The packages of which the change uses a variable, field or callback in another way."""
        mentioned = (foreign_names(old, self._read(path)) for path, old in earlier.items())
        names = set[bytes]().union(*mentioned)
        return {
            folder
            for folder in (folders if names else ())
            for path in self._modules.importable_files(folder)
            if not names.isdisjoint(declarations.words(self._read(path)))
            for each in self._declarations(path)
            if not names.isdisjoint(self._shared_by(each, path))
        }

    def _shared_by(self, declaration: Declaration, path: str) -> set[bytes]:
        """The names whose meaning to one package depends on how all the others use them."""
        if declaration.is_variable or mentions.is_callback(declaration):
            return declaration.names
        has_lua = declaration.is_type and self._workspace.may_touch_lua(path)
        return declaration.fields if has_lua else set()

    def _homes(self, paths: Iterable[str]) -> dict[Declaration, str]:
        return {each: path for path in paths for each in self._declarations(path)}

    def _taken_from(self, folder: str) -> set[bytes]:
        """The names of a package that its importers use."""
        package_names = set(
            map(outline.package_name, map(self._read, self._workspace.go_files(folder)))
        )
        taken: set[bytes] = set()
        for path in self._graph.importers(folder):
            code, here = declarations.code_of(self._read(path)), os.path.dirname(path)
            qualifiers: set[bytes] = set()
            for alias, import_path in self._modules.imports(path):
                if self._workspace.package_folder(import_path, here) == folder:
                    qualifiers |= {alias} if alias else package_names
            if b"." in qualifiers or not qualifiers - {b""}:
                taken |= declarations.words(code)
            for qualifier in qualifiers:
                taken.update(re.findall(rb"%s\s*\.\s*(%s)" % (re.escape(qualifier), NAME), code))
        return taken

    def _shares_code(self, folder: str, reached: Iterable[Declaration], taken: set[bytes]) -> bool:
        """Whether some declarations use anything that the importers of their package use."""
        own = self._homes(self._modules.importable_files(folder))
        exposed = mentions.used_by((d for d in own if not taken.isdisjoint(d.names)), own)
        return not exposed.isdisjoint(mentions.used_by(reached, own))

    def _is_handed_out(self, reached: Mapping[Declaration, str], above: set[str]) -> bool:
        """Whether code above, or a helper of it, may get at one of these callbacks."""
        helpers = (p for p in self._workspace.repository_files() if not p.endswith("_test.go"))
        others = sorted(above.union(helpers))
        return bool(above) and not all(
            self._is_for_scripts(path, name.decode(errors="replace"), others)
            for each, path in reached.items()
            if mentions.is_callback(each)
            for name in (b"%s.%s" % (each.receiver, n) if each.receiver else n for n in each.names)
        )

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
            for declaration in self._declarations(path)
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


def _is_seen_outside(reached: Iterable[Declaration], taken: set[bytes]) -> bool:
    """A field or a method can be used without a word of its package."""
    return any(
        each.receiver or not each.is_function or not taken.isdisjoint(each.names)
        for each in reached
        if any(map(is_exported, each.names))
    )
