"""One repository, as the analysis sees it."""

import os
from collections.abc import Container, Iterator, Mapping

from pushcheck import sifts
from pushcheck.files.modules import Modules
from pushcheck.files.paths import is_hidden, is_passed_over, is_within, parts_below, repository_root
from pushcheck.files.relevance import Relevance
from pushcheck.files.storage import Disk, Listing, Storage


class Workspace:
    """Answers each question once, so that a run sees one state of every file."""

    def __init__(self, root: str, storage: Storage, edited: Mapping[str, bytes] = {}) -> None:
        """`edited` holds contents that take the place of the stored ones, or of none."""
        self.root = root
        self.storage = storage
        self.edited = edited
        self.unreadable_folders: dict[str, OSError] = {}
        self.relevance = Relevance(self)
        self._modules = Modules(self)
        self._sources = dict(edited)
        self._listings: dict[str, Listing] = {}
        self._go_files: dict[str, list[str]] = {}
        self._package_folders: dict[tuple[str, str], str | None] = {}
        self._walks: dict[str, list[str]] = {}
        self._relevant: dict[str, bool] = {}

    @classmethod
    def on_disk(cls, start_folder: str, edited: Mapping[str, bytes] = {}) -> "Workspace":
        return cls(repository_root(os.path.realpath(start_folder)), Disk(), edited)

    def read(self, path: str) -> bytes:
        """Raises OSError, also for a file past the size limit."""
        if path not in self._sources:
            self._sources[path] = self.storage.read(path)
        return self._sources[path]

    def read_if_possible(self, path: str) -> bytes:
        try:
            return self.read(path)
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

    def walk(self, top: str) -> list[str]:
        """The Go files at and below a folder, sorted, less those that Go or git passes over."""
        if top not in self._walks:
            self._walks[top] = sorted(self._descend(top))
        return self._walks[top]

    def repository_files(self) -> list[str]:
        return self.walk(self.root)

    def package_folder(self, import_path: str, from_folder: str) -> str | None:
        """Where an imported package is, unless that is outside the repository or vendored."""
        key = import_path, from_folder
        if key not in self._package_folders:
            self._package_folders[key] = self._modules.package_folder(*key)
        return self._package_folders[key]

    def may_touch_lua(self, path: str) -> bool:
        if path not in self._relevant:
            self._relevant[path] = not sifts.are_on() or self.relevance.may_touch_lua(path)
        return self._relevant[path]

    def _with_edited(self, stored: Listing, folder: str) -> Listing:
        folders, files = set(stored.folders), set(stored.files)
        for path in self.edited:
            if path != folder and is_within(path, folder):
                name, *deeper = parts_below(path, folder)
                (folders if deeper else files).add(name)
        return Listing(sorted(folders), sorted(files))

    def _descend(self, top: str) -> Iterator[str]:
        pending: list[tuple[str, Container[str]]] = [(top, ())]
        while pending:
            folder, ignored = pending.pop()
            folders, files = self.listing(folder)
            if folder == top or ".git" in folders or ".git" in files:
                ignored = self.storage.ignored(folder)
            yield from (path for path in self.go_files(folder) if path not in ignored)
            below = (os.path.join(folder, name) for name in folders if not is_passed_over(name))
            pending += ((path, ignored) for path in below if path not in ignored)
