"""Comparisons of the work tree with an earlier commit."""

from collections.abc import Callable, Iterable, Sequence

from pushcheck.files import git
from pushcheck.files.commit import Commit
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
