"""From the files that were named or found to those that get findings."""

import os
from collections.abc import Callable, Iterable

from pushcheck.errors import cannot
from pushcheck.files import outline, vm
from pushcheck.files.paths import is_vendored, is_within
from pushcheck.files.storage import FileTooLarge
from pushcheck.files.tree import DOTTED, VENDORED
from pushcheck.files.workspace import Workspace
from pushcheck.model import Problem, Span


class Sieve:
    """Picks the files to analyse, and notes the Lua code that it leaves out."""

    def __init__(self, workspace: Workspace, is_excluded: Callable[[str], bool]) -> None:
        self.problems: list[Problem] = []  # files that should be analysed, and cannot be
        self.passed_over: dict[str, str] = {}  # files that should not be, each with the reason
        self._workspace = workspace
        self._is_excluded = is_excluded

    def named(self, paths: Iterable[str]) -> set[str]:
        """Naming a file overrides Go's reasons to pass over it, unless it is not ours to edit."""
        return {path for path in map(self._behind_link, paths) if self._wants(path)}

    def found(self, paths: Iterable[str], top: str = "") -> set[str]:
        """For files that a walk came upon. `top` is the folder that was named, if any."""
        return {
            path
            for path in map(self._behind_link, paths)
            if not self._pass_over(path, self._why_not_built(path, top)) and self._wants(path)
        }

    def changed(self, paths: Iterable[str]) -> set[str]:
        """For files that a hook was given: only those that a walk would come upon."""
        go_files = (path for path in paths if path.endswith(".go"))
        why_not = self._workspace.why_not_walked
        return self.found(path for path in go_files if not self._pass_over(path, why_not(path)))

    def below(self, folder: str) -> set[str]:
        walk = self._workspace.walk(folder)
        for unreadable, error in self._workspace.unreadable_folders.items():
            is_ours = not self._is_excluded(unreadable) and unreadable not in walk.passed_over
            if is_within(unreadable, folder) and is_ours:
                raise cannot("read", unreadable, error)
        return self.found(walk.files, folder)

    def note_what_is_not_walked(self, folder: str) -> None:
        for path, reason in self._workspace.walk(folder).passed_over.items():
            if reason not in (DOTTED, VENDORED):  # these are large, and not the project's code
                for file in [path] if path.endswith(".go") else self._workspace.walk(path).files:
                    self._pass_over(file, reason)

    def _why_not_built(self, path: str, top: str) -> str | None:
        if outline.is_never_built(self._workspace.read_if_possible(path)):
            return "marked //go:build ignore"
        if vm.is_copied(self._workspace, path) and os.path.dirname(path) != top:
            return "copied from GopherLua"
        return None

    def _behind_link(self, path: str) -> str:
        """A file is checked once, under its own name, where GitHub can show it."""
        if path in self._workspace.edited or not os.path.islink(path):
            return path
        real = os.path.realpath(path)
        return real if real.endswith(".go") and is_within(real, self._workspace.root) else path

    def _wants(self, path: str) -> bool:
        if "vendor" in path and is_vendored(os.path.dirname(path), self._workspace.root):
            return not self._pass_over(path, VENDORED)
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
        if outline.is_generated(source):
            return not self._pass_over(path, "generated")
        # The configuration comes last: a run that meets no Lua need not read it.
        if not self._workspace.may_touch_lua(path):
            return False
        return not (self._is_excluded(path) and self._pass_over(path, "excluded"))

    def _pass_over(self, path: str, reason: str | None) -> bool:
        """Whether there is a reason. It is kept if the file has Lua code."""
        if reason and outline.names_state(self._workspace.read_if_possible(path)):
            self.passed_over[path] = reason
        return reason is not None

    def _skip(self, path: str, reason: str) -> bool:
        if not self._is_excluded(path):
            self.problems.append(Problem(Span(path, 0, 0), f"not checked: {reason}"))
        return False
