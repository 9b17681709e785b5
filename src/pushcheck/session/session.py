"""Picks the files, checks them, and sets the old findings apart."""

import os
from collections.abc import Iterable, Mapping, Sequence

from pushcheck.config import Configs
from pushcheck.errors import UserError
from pushcheck.files.paths import git_root
from pushcheck.files.targets import Targets
from pushcheck.files.workspace import Workspace
from pushcheck.filter import selection
from pushcheck.filter.identity import Entry, match
from pushcheck.model import Finding
from pushcheck.report.run import Run
from pushcheck.rules.catalog import RULES
from pushcheck.session.options import Options
from pushcheck.session.survey import Survey


class Session:
    """`Session(options).run()` checks, and changes nothing. It raises UserError."""

    def __init__(self, options: Options, edited: Mapping[str, bytes] = {}) -> None:
        """`edited` holds contents to check in place of those on disk, where there may be none."""
        self._options = options
        self._targets = Targets(options.paths or [os.curdir], edited)
        self.workspace = Workspace.on_disk(self._targets.common_folder(), edited)
        self._git_root = git_root(self.workspace.root)
        self._survey = Survey(self.workspace, Configs(self.workspace), options)
        self._sieve = self._survey.sieve()
        self._files = self._pick_files()

    def run(self, base: str | None = None) -> Run:
        """`base` is a commit to compare with as it is, in place of --new-since's merge base."""
        base = base or self._merge_base()
        reports = self._survey.reports(self._files)
        problems = [*self._sieve.problems, *(p for report in reports for p in report.problems)]
        found = [finding for report in reports for finding in report.findings]
        found += self._broken_elsewhere()
        unlisted, stale = self._apply_baselines(found)
        new = self._new_since(base, found) if base and unlisted else set(unlisted)
        return Run(
            root=self._git_root or git_root(os.getcwd()) or os.getcwd(),
            cwd=os.getcwd(),
            read=self.workspace.read,
            findings=[finding for finding in unlisted if finding in new],
            old=[finding for finding in unlisted if finding not in new],
            callbacks=[callback for report in reports for callback in report.callbacks],
            callers=[caller for report in reports for caller in report.callers],
            problems=list(dict.fromkeys(problems)),
            suppressed=sum(self._survey.suppressed[path] for path in self._files),
            baselined=len(found) - len(unlisted),
            stale=stale,
            fails=any(map(self._fails, new.intersection(unlisted))),
        )

    def accept(self, findings: Sequence[Finding], path: str) -> None:
        """Write a baseline. Entries that this run cannot judge stay as they are."""
        from pushcheck.filter import baseline

        earlier = baseline.load_to_update(path, self.workspace.root)
        spare = match(
            findings, earlier, self._findings_elsewhere, self.workspace.read_if_possible
        ).spare
        kept = (entry for entry in spare if not self._would_find(entry))
        baseline.save(path, self.workspace.root, [*map(Entry.of, findings), *kept])

    def baselines(self) -> set[str]:
        """The baseline files that apply to what was named."""
        folders = {*self._targets.folders, *map(os.path.dirname, self._files)}
        paths = {self._options.baseline, *(self._survey.folder_config(f).baseline for f in folders)}
        return {path for path in paths if path}

    def _pick_files(self) -> set[str]:
        sieve, files = self._sieve, sorted(self._targets.files)
        if self._options.hook:
            picked = sieve.found(filter(sieve.walk_would_find, files))
        else:
            picked = sieve.named(files)
            for path in files:  # a mistake in the settings is reported even where there is no Lua
                self._survey.file_config(path)
        return picked.union(*map(sieve.below, sorted(self._targets.folders)))

    def _merge_base(self) -> str | None:
        if not (ref := self._options.new_since):
            return None
        if not self._git_root:
            raise UserError("--new-since needs paths that lie in one git repository")
        from pushcheck.files import git

        return git.merge_base(self._git_root, ref)

    def _new_since(self, base: str, findings: Sequence[Finding]) -> set[Finding]:
        from pushcheck.session import history

        return set(history.new_since(base, findings, self._survey, self._findings_elsewhere))

    def _broken_elsewhere(self) -> list[Finding]:
        if not (self._options.hook and self._git_root):
            return []
        from pushcheck.files.impact import Impact

        impact = Impact(self.workspace, self._targets.files)
        if not impact.may_reach_others():
            return []
        from pushcheck.session import history

        return history.broken_by(impact, self._survey)

    def _apply_baselines(self, findings: Sequence[Finding]) -> tuple[list[Finding], int]:
        """The findings that no baseline lists, and the number of entries that match nothing."""
        if self._options.write_baseline:
            return list(findings), 0
        groups: dict[str | None, list[Finding]] = {path: [] for path in self.baselines()}
        for finding in findings:
            config = self._survey.file_config(finding.span.path)
            groups.setdefault(config.baseline, []).append(finding)
        unlisted, stale = groups.pop(None, []), 0
        for path in sorted(filter(None, groups)):
            from pushcheck.filter import baseline

            entries = baseline.load(path, self.workspace.root)
            new, _, spare = match(
                groups[path], entries, self._findings_elsewhere, self.workspace.read_if_possible
            )
            unlisted += new
            stale += sum(map(self._would_find, spare))
        return unlisted, stale

    def _findings_elsewhere(self, path: str) -> Iterable[Finding]:
        return () if path in self._files else self._survey.findings_in([path])

    def _would_find(self, entry: Entry) -> bool:
        """Whether this run would have come upon an entry's finding, were it still there."""
        path = entry.path
        if path in self._files:
            off = RULES.keys() - self._survey.file_config(path).rules
            return entry.identity.rule not in off and not self._survey.reports([path])[0].problems
        skipped = any(problem.span.path == path for problem in self._sieve.problems)
        return self._targets.cover(path) and not skipped

    def _fails(self, finding: Finding) -> bool:
        return selection.fails(finding.level, self._survey.file_config(finding.span.path).fail_on)
