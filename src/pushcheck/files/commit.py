"""The files of a git commit, read as if it were checked out over the work tree."""

import errno
import os
from collections.abc import Container
from typing import NamedTuple, Self

from pushcheck.errors import UserError, shown
from pushcheck.files import git
from pushcheck.files.paths import is_within, resolve
from pushcheck.files.storage import HEAD_BYTES, MAX_FILE_BYTES, Disk, FileTooLarge, Listing

_FOLDER, _LINK, _SUBMODULE = b"40000", b"120000", b"160000"
_MAX_LINKS = 8


class _Entry(NamedTuple):
    mode: bytes
    object_id: str


class Commit:
    """A Storage that asks one `git cat-file` for each tree and blob as it is needed.

    A commit does not hold the files of its submodules, so those on disk stand in for them.
    """

    def __init__(self, root: str, revision: str) -> None:
        self._root = root
        self._top = _Entry(_FOLDER, revision + "^{tree}")
        self._trees: dict[str, dict[str, _Entry]] = {}
        self._failure: UserError | None = None
        self._git = git.start(root, "cat-file", "--batch")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._git:  # which closes its pipes, and waits for it
            self._git.kill()
        if self._failure:  # the analysis outlives errors, but its results are now worthless
            raise self._failure

    def exists(self) -> bool:
        try:
            self._tree(self._root)
        except UserError:
            self._failure = None
        return self._root in self._trees

    def read(self, path: str) -> bytes:
        for _ in range(_MAX_LINKS):
            entry = self._entry(path)
            if entry.mode == _SUBMODULE:
                return Disk().read(path)
            content = self._object(entry, path)[1]
            if entry.mode != _LINK:
                return content
            path = resolve(os.path.dirname(path), os.fsdecode(content))
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), path)

    def listing(self, folder: str) -> Listing:
        if self._entry(folder).mode == _SUBMODULE:
            return Disk().listing(folder)
        found = Listing([], [])
        for name, entry in self._tree(folder).items():
            (found.folders if entry.mode in (_FOLDER, _SUBMODULE) else found.files).append(name)
        return found

    def ignored(self, folder: str) -> Container[str]:
        return ()

    def _entry(self, path: str) -> _Entry:
        if path == self._root:
            return self._top
        if is_within(path, self._root):
            folder, name = os.path.split(path)
            if (above := self._entry(folder)).mode == _SUBMODULE:
                return above
            if entry := self._tree(folder).get(name):
                return entry
        raise FileNotFoundError(errno.ENOENT, "not in the commit", path)

    def _tree(self, folder: str) -> dict[str, _Entry]:
        if folder not in self._trees:
            entry = self._entry(folder)
            is_folder = entry.mode == _FOLDER
            self._trees[folder] = _parse_tree(*self._object(entry, folder)) if is_folder else {}
        return self._trees[folder]

    def _object(self, entry: _Entry, path: str) -> tuple[bytes, bytes]:
        """An object's id in hexadecimal, and its content."""
        requests, replies = self._git.stdin, self._git.stdout
        assert requests and replies
        try:
            os.write(requests.fileno(), os.fsencode(entry.object_id) + b"\n")
            object_id, _, size = replies.readline().split()
            remaining = int(size) + 1  # a newline follows the content
        except (OSError, ValueError):
            self._failure = UserError(
                f"git cannot read an earlier version of {shown(path)}"
                " (in a partial clone, fetch it)"
            )
            raise self._failure from None
        if remaining - 1 <= MAX_FILE_BYTES or entry.mode == _FOLDER:
            return object_id, replies.read(remaining)[:-1]
        for start in range(0, remaining, HEAD_BYTES):
            replies.read(min(HEAD_BYTES, remaining - start))
        raise FileTooLarge(path)


def _parse_tree(tree_id: bytes, content: bytes) -> dict[str, _Entry]:
    """Each entry is a mode, a space, a name, a NUL and a binary id as long as the tree's own."""
    entries, start = {}, 0
    while start < len(content):
        nul = content.index(b"\0", start)
        mode, name = content[start:nul].split(b" ", 1)
        start = nul + 1 + len(tree_id) // 2
        entries[os.fsdecode(name)] = _Entry(mode.lstrip(b"0"), content[nul + 1 : start].hex())
    return entries
