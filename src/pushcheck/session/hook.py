"""What a commit breaks in files that the hook was not given."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache

from pushcheck import sifts
from pushcheck.errors import UserError
from pushcheck.files import git
from pushcheck.files.paths import is_vendored, resolve
from pushcheck.files.tree import Tree
from pushcheck.files.workspace import Workspace
from pushcheck.model import Finding, Span
from pushcheck.session.survey import Survey
lazy from pushcheck.files import impact
lazy from pushcheck.files.commit import Commit
lazy from pushcheck.session import history
lazy from pushcheck.session.insight import Insight

_MODULE_FILES = ("go.mod", "go.work")
_SUBMODULE_MODE = ":160000", "160000"  # before, and after


def nearby_code(present: Survey, given: Collection[str]) -> list[Span]:
    """The code, in files with Lua, whose findings the change may alter."""
    now = present.workspace
    spans = _affected_code(now, given)
    if spans is None:
        spans = _whole(now, now.repository_files())
    paths = present.sieve().changed(filter(now.read_if_possible, {span.path for span in spans}))
    return sorted(span for span in spans if span.path in paths)


def caused_by_change(
    findings: Sequence[Finding], present: Survey, unlisted_in: Callable[[str], Iterable[Finding]]
) -> set[Finding]:
    root = present.workspace.root
    # A file that git does not track is no part of the commit, and has no past.
    tracked = {resolve(root, name) for name in git.answer(root, "ls-files", "-z").split("\0")}
    findings = [finding for finding in findings if finding.span.path in tracked]
    return set(history.new_since(_base(root), findings, present, unlisted_in))


def _affected_code(now: Workspace, given: Collection[str]) -> set[Span] | None:
    """None stands for all of it."""
    try:
        staged, moves_submodule = _staged(now.root)
    except UserError:
        if git.has_commit(now.root, _base(now.root)):
            raise
        return set()  # this is the first commit
    earlier = _earlier_contents(now, {*given, *staged})
    if not (earlier or moves_submodule):
        return set()
    moves_imports = not all(path.endswith(".go") for path in earlier)
    if moves_submodule or moves_imports or not sifts.are_on():
        return None
    spans = impact.of_change(now, earlier, lambda: Insight(now))
    return None if spans is None else spans | _whole(now, earlier)


def _whole(now: Workspace, paths: Iterable[str]) -> set[Span]:
    return {Span(path, 0, len(now.read_if_possible(path))) for path in paths}


def _earlier_contents(now: Workspace, paths: set[str]) -> dict[str, bytes]:
    """Of the Go files and module files that differ from the base."""
    sources = [
        path
        for path in sorted(paths)
        if path.endswith(".go") or os.path.basename(path) in _MODULE_FILES
        if not is_vendored(os.path.dirname(path), now.root)
    ]
    if not sources:
        return {}
    with Commit(now.root, _base(now.root)) as storage:
        read = Tree(now.root, storage).read_if_possible
        return {path: old for path in sources if (old := read(path)) != now.read_if_possible(path)}


def _staged(root: str) -> tuple[list[str], bool]:
    """The files that are, which the hook may not be given, and whether a submodule is."""
    # Only the index is compared: for the work tree, git would run the repository's filters.
    query = "diff-index", "--cached", "-z", "--ignore-submodules=none", _base(root), "--"
    fields = git.answer(root, *query).split("\0")
    modes = {mode for status in fields[::2] for mode in status.split()[:2]}
    return [resolve(root, name) for name in fields[1::2]], not modes.isdisjoint(_SUBMODULE_MODE)


@cache
def _base(root: str) -> str:
    """The commit before the change."""
    ref = os.environ.get("PRE_COMMIT_FROM_REF")  # set before a push, and by `run --from-ref`
    if not ref:
        return git.HEAD
    try:
        return git.merge_base(root, ref)
    except UserError:
        return ref  # with no history in common, pre-commit compares the two ends as well
