"""The files of a git commit, read as if it were checked out over the work tree."""

import errno
import os
from collections.abc import Container
from functools import cached_property
from typing import NamedTuple, Self

from pushcheck.errors import UserError
from pushcheck.files import git
from pushcheck.files.objects import Objects
from pushcheck.files.paths import is_within, resolve, upwards
from pushcheck.files.storage import Disk, Listing

_FOLDER, _LINK, _SUBMODULE = b"40000", b"120000", b"160000"
_IGNORED = b""  # no mode of git's: what is on disk stands in
_MAX_LINKS = 8


class _Entry(NamedTuple):
    mode: bytes
    object_id: str = ""


class Commit:
    """A Storage that asks git for each tree and blob as it is needed.

    As after a checkout, its submodules are at the commits that it records, the files that git
    ignores are still there, and those that a sparse checkout leaves out are not.
    """

    def __init__(self, root: str, revision: str) -> None:
        self._root = root
        self._top = _Entry(_FOLDER, revision + "^{tree}")
        self._objects = Objects(root, revision, self._is_source)
        self._trees: dict[str, dict[str, _Entry]] = {}
        self._submodules: dict[str, Commit] = {}
        self._failures: list[UserError] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()
        if self._failures:  # the analysis outlives errors, but its results are now worthless
            raise self._failures[0]

    def read(self, path: str) -> bytes:
        for _ in range(_MAX_LINKS):
            owner, entry = self._find(path)
            if entry.mode == _IGNORED:
                return Disk().read(path)
            content = owner._object(entry, path)[1]
            if entry.mode != _LINK:
                return content
            path = resolve(os.path.dirname(path), os.fsdecode(content))
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), path)

    def listing(self, folder: str) -> Listing:
        owner, entry = self._find(folder)
        if entry.mode == _IGNORED:
            return Disk().listing(folder)
        found = Listing([], [".git"] if folder == owner._root else [])
        for name, (mode, _) in owner._tree(folder, entry).items():
            is_folder = mode in (_FOLDER, _SUBMODULE) or (
                mode == _IGNORED and os.path.isdir(os.path.join(folder, name))
            )
            (found.folders if is_folder else found.files).append(name)
        return found

    def ignored(self, folder: str) -> Container[str]:
        return self._find(folder)[0]._ignored

    def _find(self, path: str) -> tuple[Commit, _Entry]:
        """A path's entry, and whose it is: this commit's or a submodule's."""
        if path == self._root:
            return self, self._top
        if is_within(path, self._root):
            folder, name = os.path.split(path)
            owner, above = self._find(folder)
            entry = above if above.mode == _IGNORED else owner._tree(folder, above).get(name)
            if entry and entry.mode != _SUBMODULE:
                return owner, entry
            if entry and os.path.exists(os.path.join(path, ".git")):
                submodule = self._submodule(path, entry.object_id)
                return submodule, submodule._top
        raise FileNotFoundError(errno.ENOENT, "not in the commit", path)

    def _submodule(self, folder: str, revision: str) -> Commit:
        if folder not in self._submodules:
            self._submodules[folder] = Commit(folder, revision)
            self._submodules[folder]._failures = self._failures
        return self._submodules[folder]

    def _tree(self, folder: str, entry: _Entry) -> dict[str, _Entry]:
        if entry.mode != _FOLDER:
            return {}
        if folder not in self._trees:
            recorded = _parse_tree(*self._object(entry, folder))
            present = set(os.listdir(folder)) if os.path.isdir(folder) else set()
            # git is asked only about a difference, which most folders do not have.
            for name in present.symmetric_difference(recorded) - {".git"}:
                path = os.path.join(folder, name)
                if name in present and not self._ignored.isdisjoint(upwards(path)):
                    recorded[name] = _Entry(_IGNORED)
                elif name not in present and path in self._sparse:
                    del recorded[name]
            self._trees[folder] = recorded
        return self._trees[folder]

    def _object(self, entry: _Entry, path: str) -> tuple[bytes, bytes]:
        if not self._failures:  # or each file would wait for a fetch that fails
            try:
                return self._objects.get(entry.object_id, path)
            except UserError as error:
                self._failures.append(error)
        raise self._failures[0]

    def _is_source(self, path: str) -> bool:
        return path.endswith((".go", "go.mod", "go.work")) and path not in self._sparse

    @cached_property
    def _ignored(self) -> set[str]:
        return git.ignored_paths(self._root)

    @cached_property
    def _sparse(self) -> set[str]:
        return git.sparse_paths(self._root)

    def _close(self) -> None:
        for commit in (self, *self._submodules.values()):
            commit._objects.close()


def _parse_tree(tree_id: bytes, content: bytes) -> dict[str, _Entry]:
    """Each entry is a mode, a space, a name, a NUL and a binary id as long as the tree's own."""
    entries, start = {}, 0
    while start < len(content):
        nul = content.index(b"\0", start)
        mode, name = content[start:nul].split(b" ", 1)
        start = nul + 1 + len(tree_id) // 2
        entries[os.fsdecode(name)] = _Entry(mode.lstrip(b"0"), content[nul + 1 : start].hex())
    return entries
