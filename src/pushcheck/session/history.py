"""Comparisons of the work tree with an earlier commit."""

import os
from collections.abc import Callable, Iterable, Sequence

from pushcheck.errors import UserError
from pushcheck.files import git
from pushcheck.files.commit import Commit
from pushcheck.files.impact import Impact
from pushcheck.files.workspace import Workspace
from pushcheck.filter.identity import Entry, match
from pushcheck.model import Finding
from pushcheck.session.survey import Survey


def new_since(
    commit: str,
    findings: Sequence[Finding],
    present: Survey,
    unlisted_in: Callable[[str], Iterable[Finding]],
) -> list[Finding]:
    """The findings that the commit does not have. During a merge, HEAD stands for each side."""
    new = _missing_from(commit, findings, present, unlisted_in)
    for side in git.being_merged(present.workspace.root) if new and commit == git.HEAD else ():
        theirs_too = set(_missing_from(side, findings, present, unlisted_in))
        new = [finding for finding in new if finding in theirs_too]
    return new


def _missing_from(
    commit: str,
    findings: Sequence[Finding],
    present: Survey,
    unlisted_in: Callable[[str], Iterable[Finding]],
) -> list[Finding]:
    """The commit is analysed no further than it takes to tell."""
    now = present.workspace
    with Commit(now.root, commit) as storage:
        then = Workspace(now.root, storage)
        past = present.of(then)

        def new_beside(paths: Iterable[str]) -> list[Finding]:
            entries = map(Entry.of, past.findings_in(paths))
            return match(findings, entries, unlisted_in, now.read_if_possible).new

        faulty = {finding.span.path for finding in findings}
        if not new_beside(faulty):
            return []
        # What looks new may have moved here, and then the file that it left has changed.
        files = then.repository_files()
        return new_beside(
            faulty.union(p for p in files if then.read_if_possible(p) != now.read_if_possible(p))
        )


def broken_by(impact: Impact, present: Survey) -> list[Finding]:
    """The findings that changes to some files bring about in others."""
    now = present.workspace
    with Commit(now.root, _commit_before_changes(now.root)) as storage:
        if not storage.exists():  # this is the first commit
            return []
        then = Workspace(now.root, storage)
        affected = impact.dependents(then.read_if_possible)
        # A file that git does not track yet is no part of the change, and has no past.
        dependents = present.sieve().found(filter(then.read_if_possible, affected))
        findings = present.findings_in(dependents)
        old = present.of(then).findings_in({finding.span.path for finding in findings})
    return match(findings, map(Entry.of, old), lambda path: (), now.read_if_possible).new


def _commit_before_changes(root: str) -> str:
    ref = os.environ.get("PRE_COMMIT_FROM_REF")  # set before a push, and by `run --from-ref`
    if not ref:
        return "HEAD"
    try:
        return git.merge_base(root, ref)
    except UserError:
        return ref  # with no history in common, pre-commit compares the two ends as well
