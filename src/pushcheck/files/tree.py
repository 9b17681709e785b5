"""The files and folders of one repository, and the walk over them."""

import os
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from pushcheck.files import gomod
from pushcheck.files.paths import is_hidden, is_within, parts_below, upwards
from pushcheck.files.storage import Listing, Storage

# Why a walk does not enter a folder. Each reads well after a number of files.
DOTTED = "named with a leading ."
UNDERSCORED = "named with a leading _"
TESTDATA = "in testdata"
VENDORED = "vendored"
IGNORED_BY_MODULE = "ignored by go.mod"
OTHER_REPOSITORY = "in a submodule or nested repository"
_HIDDEN = {".": DOTTED, "_": UNDERSCORED}


class Walk(NamedTuple):
    files: list[str]  # sorted
    passed_over: dict[str, str]  # folders and Go files, each with the reason


class Tree:
    """Answers each question once, so that a run sees one state of every file."""

    def __init__(self, root: str, storage: Storage, edited: Mapping[str, bytes] = {}) -> None:
        """`edited` holds contents that take the place of the stored ones, or of none."""
        self.root = root
        self.storage = storage
        self.edited = edited
        self.unreadable_folders: dict[str, OSError] = {}
        self._sources = dict(edited)
        self._listings: dict[str, Listing] = {}
        self._go_files: dict[str, list[str]] = {}
        self._walks: dict[str, Walk] = {}
        self._ignore_lines: dict[str, list[tuple[str, str]]] = {}

    def read(self, path: str) -> bytes:
        """Raises OSError, also for a file past the size limit."""
        if path not in self._sources:
            self._sources[path] = self.storage.read(path)
        return self._sources[path]

    def read_if_possible(self, path: str) -> bytes:
        try:
            return self._sources.get(path) or self.read(path)
        except OSError:
            return b""

    def listing(self, folder: str) -> Listing:
        """Empty for a folder that is missing or unreadable."""
        if folder not in self._listings:
            try:
                stored = self.storage.listing(folder)
            except OSError as error:
                stored = Listing([], [])
                if isinstance(error, PermissionError):
                    self.unreadable_folders[folder] = error
            self._listings[folder] = self._with_edited(stored, folder) if self.edited else stored
        return self._listings[folder]

    def go_files(self, folder: str) -> list[str]:
        """The Go files of one folder, sorted, with its tests and generated files."""
        if folder not in self._go_files:
            names = sorted(name for name in self.listing(folder).files if name.endswith(".go"))
            prefix = os.path.join(folder, "")
            self._go_files[folder] = [prefix + name for name in names if not is_hidden(name)]
        return self._go_files[folder]

    def directives(self, folder: str, name: str) -> Iterator[list[str]]:
        """Those of the folder's go.mod or go.work, if it has one."""
        if name in self.listing(folder).files:
            yield from gomod.directives(self.read_if_possible(os.path.join(folder, name)))

    def walk(self, top: str) -> Walk:
        """The Go files at and below a folder, less those that Go or git passes over."""
        if top not in self._walks:
            self._walks[top] = self._descend(top)
        return self._walks[top]

    def repository_files(self) -> list[str]:
        return self.walk(self.root).files

    def why_not_walked(self, path: str) -> str | None:
        """Why a walk from the root would not come to a file, whatever git ignores."""
        folder, name = os.path.split(path)
        on_the_way = [f for f in upwards(folder) if f != self.root and is_within(f, self.root)]
        reasons = (self._why_not_entered(*os.path.split(f)) for f in reversed(on_the_way))
        return next(filter(None, reasons), _why_hidden(name))

    def _descend(self, top: str) -> Walk:
        walk = Walk([], {})
        pending: list[tuple[str, Container[str]]] = [(top, ())]
        while pending:
            folder, ignored = pending.pop()
            if folder == top or self._is_repository(folder):
                ignored = self.storage.ignored(folder)
            folders, files = self.listing(folder)
            prefix = os.path.join(folder, "")
            for name in files:
                if name.endswith(".go") and (path := prefix + name) not in ignored:
                    if reason := _why_hidden(name):
                        walk.passed_over[path] = reason
                    else:
                        walk.files.append(path)
            for name in folders:
                if (path := prefix + name) not in ignored:
                    if reason := self._why_not_entered(folder, name):
                        walk.passed_over[path] = reason
                    else:
                        pending.append((path, ignored))
        walk.files.sort()
        return walk

    def _why_not_entered(self, parent: str, name: str) -> str | None:
        folder = parent.removesuffix(os.sep) + os.sep + name
        if is_hidden(name):
            return _why_hidden(name)
        if name == "testdata":
            return TESTDATA
        if parent.endswith(os.sep + "vendor") and parent != self.root:
            return VENDORED
        for module, pattern in self._ignore_lines_at(parent):
            if gomod.ignores(pattern, parts_below(folder, module)):
                return IGNORED_BY_MODULE
        if self._is_repository(folder):
            around = (above for above in upwards(parent) if is_within(above, self.root))
            if any(map(self._is_repository, around)):
                return OTHER_REPOSITORY
        return None

    def _ignore_lines_at(self, folder: str) -> list[tuple[str, str]]:
        """Those of the nearest go.mod, each with the folder of that file."""
        if folder not in self._ignore_lines:
            parent = os.path.dirname(folder)
            if "go.mod" in self.listing(folder).files or folder in (self.root, parent):
                lines = self.directives(folder, "go.mod")
                found = [(folder, words[-1]) for words in lines if words[0] == "ignore"]
            else:
                found = self._ignore_lines_at(parent)
            self._ignore_lines[folder] = found
        return self._ignore_lines[folder]

    def _is_repository(self, folder: str) -> bool:
        folders, files = self.listing(folder)
        return ".git" in folders or ".git" in files

    def _with_edited(self, stored: Listing, folder: str) -> Listing:
        folders, files = set(stored.folders), set(stored.files)
        for path in self.edited:
            if path != folder and is_within(path, folder):
                name, *deeper = parts_below(path, folder)
                (folders if deeper else files).add(name)
        return Listing(sorted(folders), sorted(files))


def _why_hidden(name: str) -> str | None:
    return _HIDDEN.get(name[:1])
