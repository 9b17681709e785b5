"""Tells from bytes alone which files are worth parsing.

A wrong yes costs a parse and a wrong no hides a fault, so every doubt is a yes. The patterns start
with a literal, which lets `re` skip ahead, and are compiled on first use.
"""

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pushcheck.files import outline
from pushcheck.files.outline import NAME

if TYPE_CHECKING:
    from pushcheck.files.workspace import Workspace

_STATE = rb"LState\b(?<!\wLState)"  # not SQLState
_DIRECTIVE = rb"pushcheck:|nolint:[\w, -]*pushcheck"
# The first group holds calls that hardly anything but a Lua state is given.
_STACK_CALL = rb"""(?x) \.(?=[CDGNPRSY]) (?:
    ( (?: CallByParam | PCall | [GS]etTop | Do(?:String|File) | SetGlobal | SetFuncs | RawSetString
        | (?:Preload|Register)Module )\b
    | Get\s*\(\s*- | (?:Pop|Call)\s*\(\s*\d )
    | (?:Push|Call|Yield|Resume|SetField|NewFunction)\b | Pop\s*\((?!\)) | Register\s*\([^,()]++,
)"""
# A project's own wrapper, as in `luaRegister(l, "name", callback)`.
_REGISTRATION = rb'egister\w*+\([^()\n"]*+"\w++",\s*+[\w.]++\)'
# What stands between `func` and a result of type int. Other text is consumed, to stay linear.
_INT_FUNCTION = rb"func\b(?:((?:[^{)]++|\{\}|\)){0,40}?\))\s*+\(?\s*+(?:\w++\s++)?int\b|[^{)]*+)"
_INT_RESULT = rb"int\b(?<![\w\]]int)\s*+\)?\s*+(?:[{/]|,\s*+(?:\w++\s++)?error\s*+\))"
_TYPE_NAME = rb"(?:(%s)\.)?(%s)" % (NAME, NAME)
_TYPE_HOPS = 3  # a struct that holds a struct that holds an alias of the state


class Relevance:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self._imports: dict[str, list[outline.Import]] = {}
        self._mentions_state: dict[str, bool] = {}
        self._import_of_state = b""  # a pattern, once every package that names the state is known
        self._is_far: dict[str, bool] = {}
        self._types: dict[str, dict[bytes, list[tuple[str, bytes]]]] = {}
        self._holders: dict[tuple[str, bytes, int], bool] = {}

    def may_touch_lua(self, path: str) -> bool:
        source = self._workspace.read_if_possible(path)
        if _names_state(source) or (b"pushcheck" in source and re.search(_DIRECTIVE, source)):
            return True
        calls = re.findall(_STACK_CALL, source)
        if any(calls):
            return True
        registers = b"egister" in source and re.search(_REGISTRATION, source)
        if (calls or registers) and self._is_near_state(path):
            return True
        # A callback may reach the state only through helpers, as in `func f(s State) int`.
        if self._is_far_from_state(os.path.dirname(path)) or not re.search(_INT_RESULT, source):
            return False
        return self.holds_state(b"".join(re.findall(_INT_FUNCTION, source)), path)

    def index(self, paths: Iterable[str]) -> None:
        """Given every file of the repository, later questions take less time."""
        folders = filter(self._package_mentions_state, set(map(os.path.dirname, paths)))
        # The import path of a package ends in its folder's name, unless it is a module's root.
        names = [
            "" if "go.mod" in self._workspace.listing(folder).files else os.path.basename(folder)
            for folder in folders
        ]
        if all(names):
            self._import_of_state = rb'/(?:%s)["`]' % b"|".join(
                re.escape(os.fsencode(name)) for name in names
            )

    def _is_far_from_state(self, folder: str) -> bool:
        """Whether a package is known neither to name the state nor to import one that does."""
        if self._import_of_state and folder not in self._is_far:
            sources = map(self._workspace.read_if_possible, self._workspace.go_files(folder))
            is_near = any(map(re.compile(self._import_of_state).search, sources))
            self._is_far[folder] = not (is_near or self._package_mentions_state(folder))
        return self._is_far.get(folder, False)

    def holds_state(self, code: bytes, path: str, hops: int = _TYPE_HOPS) -> bool:
        """Whether code from a file names the state, or a type that is or holds one."""
        if _names_state(code):
            return True
        if not code or not hops:
            return False
        names: dict[bytes, set[bytes]] = {}
        for package, name in re.findall(_TYPE_NAME, outline.code_only(code)):
            names.setdefault(package, set()).add(name)
        return any(
            self._is_holder(folder, name, hops)
            for package in sorted(names)  # those of the same package first
            for folder in self._folders_called(package, path)
            if (hops > 1 and not package) or self._package_mentions_state(folder)
            for name in names[package] & self._types_in(folder).keys()
        )

    def imported_folders(self, path: str) -> list[str]:
        return self._folders_of(self._imports_of(path), path)

    def _is_near_state(self, path: str) -> bool:
        if any("lua" in imported.path.lower() for imported in self._imports_of(path)):
            return True
        folders = [os.path.dirname(path), *self.imported_folders(path)]
        return any(map(self._package_mentions_state, folders))

    def _package_mentions_state(self, folder: str) -> bool:
        if folder not in self._mentions_state:
            sources = map(self._workspace.read_if_possible, self._workspace.go_files(folder))
            self._mentions_state[folder] = any(map(_names_state, sources))
        return self._mentions_state[folder]

    def _is_holder(self, folder: str, name: bytes, hops: int) -> bool:
        key = folder, name, hops
        if key not in self._holders:
            self._holders[key] = any(
                self.holds_state(declaration, path, hops - 1)
                for path, declaration in self._types_in(folder)[name]
            )
        return self._holders[key]

    def _types_in(self, folder: str) -> dict[bytes, list[tuple[str, bytes]]]:
        if folder not in self._types:
            types = self._types[folder] = {}
            for path in self._workspace.go_files(folder):
                source = self._workspace.read_if_possible(path)
                for declaration in outline.declarations(source, b"type"):
                    for name in outline.declared_names(declaration):
                        types.setdefault(name, []).append((path, declaration))
        return self._types[folder]

    def _folders_called(self, package: bytes, path: str) -> list[str]:
        """Where a file may find a name with this qualifier, or with none."""
        imports = self._imports_of(path)
        if not package:
            dotted = [imported for imported in imports if imported.alias == b"."]
            return [os.path.dirname(path), *self._folders_of(dotted, path)]
        named = [i for i in imports if (i.alias or i.path.rpartition("/")[2].encode()) == package]
        # A package's name need not be that of its folder.
        return self._folders_of(named or [i for i in imports if not i.alias], path)

    def _folders_of(self, imports: list[outline.Import], path: str) -> list[str]:
        here = os.path.dirname(path)
        folders = (self._workspace.package_folder(imported.path, here) for imported in imports)
        return [folder for folder in folders if folder]

    def _imports_of(self, path: str) -> list[outline.Import]:
        if path not in self._imports:
            self._imports[path] = outline.imports(self._workspace.read_if_possible(path))
        return self._imports[path]


def _names_state(source: bytes) -> bool:
    return b"LState" in source and re.search(_STATE, source) is not None
