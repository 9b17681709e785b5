"""What the paths on a command line stand for."""

import os
import stat
from collections.abc import Container, Iterable

from pushcheck.errors import UserError, cannot
from pushcheck.files.paths import is_within, located
from pushcheck.files.workspace import Workspace


class Targets:
    """The files, folders and packages that were named. All exist, on disk or as `unsaved`."""

    def __init__(self, arguments: Iterable[str], unsaved: Container[str] = ()) -> None:
        self.files: set[str] = set()
        self.folders: set[str] = set()  # with all that is below them
        self.packages: set[str] = set()  # folders without what is below them
        self._here: Workspace | None = None
        for argument in arguments:
            is_pattern = os.path.basename(argument) == "..."
            path = os.path.dirname(argument) or os.curdir if is_pattern else argument
            try:
                is_folder = located(path) not in unsaved and stat.S_ISDIR(os.stat(path).st_mode)
            except OSError as error:
                if not (folder := self._imported_as(path)):
                    raise cannot("read", argument, error) from error
                (self.folders if is_pattern else self.packages).add(folder)
                continue
            if is_folder:
                self.folders.add(os.path.realpath(path))
            else:
                self.files.add(located(path))

    def common_folder(self) -> str:
        folders = [*self.folders, *self.packages, *map(os.path.dirname, self.files)]
        try:
            return os.path.commonpath(folders or [os.getcwd()])
        except ValueError:
            raise UserError("the paths are on different drives") from None

    def cover(self, path: str) -> bool:
        return (
            path in self.files
            or os.path.dirname(path) in self.packages
            or any(is_within(path, folder) for folder in self.folders)
        )

    def _imported_as(self, import_path: str) -> str | None:
        """The folder of a package, as a file in the working directory would import it."""
        self._here = self._here or Workspace.on_disk(os.curdir)
        folders = self._here.modules.folders_in_modules(import_path, os.getcwd())
        return next(map(os.path.realpath, filter(os.path.isdir, folders)), None)
