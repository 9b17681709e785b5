"""Applies, writes and prunes the baselines of one run."""

from collections.abc import Iterator, Sequence

from pushcheck.filter import baseline
from pushcheck.filter.identity import Entry, Match, match
from pushcheck.model import Finding
from pushcheck.session.scope import Scope
from pushcheck.session.survey import Survey


class Baselines:
    """An entry that the run cannot judge, such as one for a file outside it, is never stale."""

    def __init__(self, scope: Scope, survey: Survey) -> None:
        self._scope = scope
        self._survey = survey
        self._workspace = survey.workspace

    def apply(self, paths: set[str], findings: Sequence[Finding]) -> tuple[list[Finding], int]:
        """The findings that no baseline lists, and the number of stale entries."""
        unlisted, stale = [f for f in findings if not self._path_for(f)], 0
        for _, matched in self._matches(paths, findings):
            unlisted += matched.new
            stale += sum(map(self._is_stale, matched.spare))
        return unlisted, stale

    def accept(self, path: str, findings: Sequence[Finding]) -> None:
        earlier = baseline.load_to_update(path, self._workspace.root)
        self._save(path, findings, self._match(findings, earlier).spare)

    def prune(self, paths: set[str], findings: Sequence[Finding]) -> Iterator[tuple[str, int]]:
        """Drops the stale entries of each baseline, and gives their number."""
        for path, matched in list(self._matches(paths, findings)):
            self._save(path, matched.old, matched.spare)  # which also records renames
            yield path, sum(map(self._is_stale, matched.spare))

    def _matches(self, paths: set[str], findings: Sequence[Finding]) -> Iterator[tuple[str, Match]]:
        groups: dict[str | None, list[Finding]] = {path: [] for path in paths}
        for finding in findings:
            groups.setdefault(self._path_for(finding), []).append(finding)
        for path in sorted(filter(None, groups)):
            yield path, self._match(groups[path], baseline.load(path, self._workspace.root))

    def _match(self, findings: Sequence[Finding], entries: list[Entry]) -> Match:
        elsewhere, read = self._scope.findings_elsewhere, self._workspace.read_if_possible
        return match(findings, entries, elsewhere, read)

    def _save(self, path: str, findings: Sequence[Finding], spare: list[Entry]) -> None:
        kept = (entry for entry in spare if not self._is_stale(entry))
        baseline.save(path, self._workspace.root, [*map(Entry.of, findings), *kept])

    def _path_for(self, finding: Finding) -> str | None:
        return self._survey.file_config(finding.span.path).baseline

    def _is_stale(self, entry: Entry) -> bool:
        return self._scope.would_find(entry.path, entry.identity.rule)
