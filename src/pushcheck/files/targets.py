"""From the paths on a command line to the files that get findings."""

import os
import stat
from collections.abc import Callable, Container, Iterable

from pushcheck.errors import UserError, cannot
from pushcheck.files import outline
from pushcheck.files.paths import is_passed_over, is_within, located, parts_below
from pushcheck.files.storage import FileTooLarge
from pushcheck.files.workspace import Workspace
from pushcheck.model import Problem, Span


class Targets:
    """The files and folders that were named, all of which exist, on disk or as `unsaved`."""

    def __init__(self, arguments: Iterable[str], unsaved: Container[str] = ()) -> None:
        self.files: set[str] = set()
        self.folders: set[str] = set()
        for argument in arguments:
            path = argument
            if os.path.basename(argument) == "...":  # a Go pattern
                path = os.path.dirname(argument) or os.curdir
            try:
                is_folder = located(path) not in unsaved and stat.S_ISDIR(os.stat(path).st_mode)
            except OSError as error:
                raise cannot("read", argument, error) from error
            if is_folder:
                self.folders.add(os.path.realpath(path))
            else:
                self.files.add(located(path))

    def common_folder(self) -> str:
        try:
            return os.path.commonpath([*self.folders, *map(os.path.dirname, self.files)])
        except ValueError:
            raise UserError("the paths are on different drives") from None

    def cover(self, path: str) -> bool:
        return path in self.files or any(is_within(path, folder) for folder in self.folders)


class Sieve:
    """Picks the files to analyse, and notes those that should be analysed and cannot be."""

    def __init__(self, workspace: Workspace, is_excluded: Callable[[str], bool]) -> None:
        self.problems: list[Problem] = []
        self._workspace = workspace
        self._is_excluded = is_excluded

    def named(self, paths: Iterable[str]) -> set[str]:
        """Naming a file overrides Go's reasons to pass over it, unless it is not ours to edit."""
        return {path for path in map(self._behind_link, paths) if self._wants(path)}

    def found(self, paths: Iterable[str]) -> set[str]:
        """For files that a walk came upon, or that a hook was given."""
        return {
            path
            for path in self.named(paths)
            if not outline.is_never_built(self._workspace.read(path))
        }

    def below(self, folder: str) -> set[str]:
        paths = self._workspace.walk(folder)
        for unreadable, error in self._workspace.unreadable_folders.items():
            if is_within(unreadable, folder) and not self._is_excluded(unreadable):
                raise cannot("read", unreadable, error)
        if folder == self._workspace.root:
            self._workspace.relevance.index(paths)
        return self.found(paths)

    def walk_would_find(self, path: str) -> bool:
        parts = parts_below(path, self._workspace.root)
        return path.endswith(".go") and not any(map(is_passed_over, parts))

    def _behind_link(self, path: str) -> str:
        """A file is checked once, under its own name, where GitHub can show it."""
        if path in self._workspace.edited or not os.path.islink(path):
            return path
        real = os.path.realpath(path)
        return real if real.endswith(".go") and is_within(real, self._workspace.root) else path

    def _wants(self, path: str) -> bool:
        if "vendor" in parts_below(path, self._workspace.root):
            return False
        if not path.endswith(".go"):
            return self._skip(path, "it is not a Go file")
        try:
            source = self._workspace.read(path)
        except FileTooLarge as error:
            if outline.is_generated(error.head):
                return False
            return self._skip(path, f"it is {error.strerror}, so its callbacks are undecided")
        except OSError as error:
            if self._is_excluded(path):
                return False
            raise cannot("read", path, error) from error
        if b"\0" in source[:4]:
            return self._skip(path, "it is saved as UTF-16, and Go source must be UTF-8")
        if b"\n" not in source and source.count(b"\r") > 1:
            return self._skip(path, "its lines end in CR alone, and Go needs LF or CRLF")
        # The configuration comes last: a run that meets no Lua need not read it.
        return (
            not outline.is_generated(source)
            and self._workspace.may_touch_lua(path)
            and not self._is_excluded(path)
        )

    def _skip(self, path: str, reason: str) -> bool:
        if not self._is_excluded(path):
            self.problems.append(Problem(Span(path, 0, 0), f"not checked: {reason}"))
        return False
