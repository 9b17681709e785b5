"""Where a workspace's bytes come from."""

import errno
import os
import stat
from collections.abc import Container
from typing import NamedTuple, Protocol

from pushcheck.files.paths import git_root
lazy from pushcheck.files import git

MAX_FILE_BYTES = 4 * 1024 * 1024
HEAD_BYTES = 64 * 1024


class FileTooLarge(OSError):
    """Carries the start of the file, which tells whether it is generated."""

    def __init__(self, path: str, head: bytes = b"") -> None:
        super().__init__(errno.EFBIG, f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB", path)
        self.head = head


class Listing(NamedTuple):
    """The names in a folder. Links to folders are left out, so a walk cannot loop."""

    folders: list[str]
    files: list[str]


class Storage(Protocol):
    def read(self, path: str) -> bytes: ...

    def listing(self, folder: str) -> Listing: ...

    def ignored(self, folder: str) -> Container[str]:
        """The files and folders that git ignores in the repository around a folder."""


class Disk:
    def read(self, path: str) -> bytes:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):  # reading a pipe or a device may never end
            raise OSError(errno.EINVAL, "not a regular file", path)
        with open(path, "rb", buffering=0) as file:
            if status.st_size > MAX_FILE_BYTES:
                raise FileTooLarge(path, file.read(HEAD_BYTES))
            return file.readall()

    def listing(self, folder: str) -> Listing:
        found = Listing([], [])
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    found.folders.append(entry.name)
                elif entry.is_file(follow_symlinks=False) or os.path.isfile(entry.path):
                    found.files.append(entry.name)
        return found

    def ignored(self, folder: str) -> Container[str]:
        if not (root := git_root(folder)):
            return ()
        return git.ignored_paths(root)
