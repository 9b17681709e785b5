"""One repository, as the analysis sees it."""

import os
from collections.abc import Container, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from pushcheck.files.paths import is_within, upwards
from pushcheck.files.storage import Disk, Listing, Storage

if TYPE_CHECKING:
    from pushcheck.files.modules import Modules


class Workspace:
    """Answers each question once, so that a run sees one state of every file."""

    def __init__(self, root: str, storage: Storage) -> None:
        self.root = root
        self._storage = storage
        self._sources: dict[str, bytes] = {}
        self._listings: dict[str, Listing] = {}
        self._go_files: dict[str, list[str]] = {}
        self._package_folders: dict[tuple[str, str], str | None] = {}

    @classmethod
    def on_disk(cls, start_folder: str) -> "Workspace":
        root = find_root(os.path.realpath(start_folder))
        return cls(root, Disk(git_root(root)))

    def read(self, path: str) -> bytes:
        """Raises OSError, also for a file past the size limit."""
        if path not in self._sources:
            self._sources[path] = self._storage.read(path)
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
                self._listings[folder] = self._storage.listing(folder)
            except OSError:
                self._listings[folder] = Listing([], [])
        return self._listings[folder]

    def go_files(self, folder: str) -> list[str]:
        """The Go files of one folder, sorted, with its tests and generated files."""
        if folder not in self._go_files:
            names = sorted(name for name in self.listing(folder).files if name.endswith(".go"))
            prefix = os.path.join(folder, "")
            self._go_files[folder] = [prefix + name for name in names if not is_hidden(name)]
        return self._go_files[folder]

    def walk(self, top: str) -> Iterator[str]:
        """The Go files at and below a folder, less those that Go or git passes over."""
        pending = [top]
        while pending:
            folder = pending.pop()
            yield from (path for path in self.go_files(folder) if path not in self._ignored)
            for name in self.listing(folder).folders:
                below = os.path.join(folder, name)
                if not is_passed_over(name) and below not in self._ignored:
                    pending.append(below)

    def repository_files(self) -> list[str]:
        return self._repository_files

    def package_folder(self, import_path: str, from_folder: str) -> str | None:
        """Where an imported package is, unless that is outside the repository or vendored."""
        key = import_path, from_folder
        if key not in self._package_folders:
            self._package_folders[key] = self._modules.package_folder(*key)
        return self._package_folders[key]

    def may_touch_lua(self, path: str) -> bool:
        source = self.read_if_possible(path)
        return any(word in source for word in (b"LState", b"CallByParam", b"PCall", b"pushcheck:"))

    @cached_property
    def _repository_files(self) -> list[str]:
        return sorted(self.walk(self.root))

    @cached_property
    def _ignored(self) -> Container[str]:
        return self._storage.ignored()

    @cached_property
    def _modules(self) -> "Modules":
        from pushcheck.files.modules import Modules

        return Modules(self)


def is_hidden(name: str) -> bool:
    return name.startswith(("_", "."))


def is_passed_over(folder_name: str) -> bool:
    return is_hidden(folder_name) or folder_name in ("vendor", "testdata")


def git_root(folder: str) -> str | None:
    # In a linked work tree or a submodule, .git is a file.
    return next((f for f in upwards(folder) if os.path.exists(os.path.join(f, ".git"))), None)


def find_root(folder: str) -> str:
    """The git root; else the outermost Go module; else the working directory or the folder."""
    if root := git_root(folder):
        return root
    modules = [
        above
        for above in upwards(folder)
        if any(os.path.isfile(os.path.join(above, name)) for name in ("go.mod", "go.work"))
    ]
    if modules:
        return modules[-1]
    return os.getcwd() if is_within(folder, os.getcwd()) else folder
