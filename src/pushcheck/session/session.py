"""Checks the files of a run, and sets the old findings apart."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module

from pushcheck.config import Configs
from pushcheck.errors import UserError
from pushcheck.files.paths import git_root
from pushcheck.files.targets import Targets
from pushcheck.files.workspace import Workspace
from pushcheck.filter import selection
from pushcheck.model import Finding, Span
from pushcheck.report.run import Run
from pushcheck.session import background
from pushcheck.session.options import Options
from pushcheck.session.scope import Scope
from pushcheck.session.survey import Survey
lazy from pushcheck.files import git
lazy from pushcheck.session import history, hook
lazy from pushcheck.session.baselines import Baselines


class Session:
    """`Session(options).run()` checks, and changes nothing. It raises UserError."""

    def __init__(self, options: Options, edited: Mapping[str, bytes] = {}) -> None:
        """`edited` holds contents to check in place of those on disk, where there may be none."""
        self._options = options
        self._targets = Targets(options.paths or (() if options.hook else [os.curdir]), edited)
        self.workspace = Workspace.on_disk(self._targets.common_folder(), edited)
        self._git_root = git_root(self.workspace.root)
        self._survey = Survey(self.workspace, Configs(self.workspace), options)
        self._scope = Scope(self._targets, self._survey, is_hook=options.hook)

    def run(self, base: str | None = None) -> Run:
        """`base` is a commit to compare with as it is, in place of --new-since's merge base."""
        base, scope = base or self._merge_base(), self._scope
        if self._options.hook and self._git_root:
            others = [span for span in self._nearby_code() if span.path not in scope.files]
            scope.nearby = self._survey.files_with_findings(others)
        reports = self._survey.reports(scope.files | scope.nearby)
        found = [finding for report in reports for finding in report.findings]
        reports = [report for report in reports if report.path in scope.files]
        problems = [*scope.problems, *(p for report in reports for p in report.problems)]

        unlisted, stale = self._apply_baselines(found)
        own = [finding for finding in unlisted if finding.span.path in scope.files]
        if len(own) < len(unlisted):
            broken = hook.caused_by_change(found, self._survey, scope.findings_elsewhere)
            unlisted = own + [f for f in unlisted if f.span.path in scope.nearby and f in broken]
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
            suppressed=sum(self._survey.suppressed[path] for path in scope.files),
            baselined=sum(len(report.findings) for report in reports) - len(own),
            stale=stale,
            passed_over=scope.passed_over(),
            fails=any(map(self._fails, new.intersection(unlisted))),
        )

    def accept(self, findings: Sequence[Finding], path: str) -> None:
        """Write a baseline."""
        Baselines(self._scope, self._survey).accept(path, findings)

    def prune(self) -> dict[str, int]:
        """Drop the stale entries of each baseline in use, and give their numbers."""
        found = self._survey.findings_in(self._scope.files)
        return dict(Baselines(self._scope, self._survey).prune(self.baselines(), found))

    def baselines(self) -> set[str]:
        """The baseline files that apply to what was named."""
        folders = {*self._scope.folders(), *map(os.path.dirname, self._scope.nearby)}
        paths = {self._options.baseline, *(self._survey.folder_config(f).baseline for f in folders)}
        return {path for path in paths if path}

    def _nearby_code(self) -> list[Span]:
        """It takes about as long to find as the hook's own files take to check."""
        own, find = self._scope.files, partial(hook.nearby_code, self._survey, self._targets.files)
        if not (own and background.CAN_FORK and (self._options.jobs or background.cores()) > 1):
            return find()
        import_module("pushcheck.session.insight")  # once: both need that part of the engine
        with background.forked(lambda: list(map(tuple, find()))) as wait:
            self._survey.reports(own)
            return list(map(Span._make, wait()))

    def _apply_baselines(self, findings: Sequence[Finding]) -> tuple[list[Finding], int]:
        if self._options.write_baseline or not (paths := self.baselines()):
            return list(findings), 0
        return Baselines(self._scope, self._survey).apply(paths, findings)

    def _merge_base(self) -> str | None:
        if not (ref := self._options.new_since):
            return None
        if not self._git_root:
            raise UserError("--new-since needs paths that lie in one git repository")
        return git.merge_base(self._git_root, ref)

    def _new_since(self, base: str, findings: Sequence[Finding]) -> set[Finding]:
        return set(history.new_since(base, findings, self._survey, self._scope.findings_elsewhere))

    def _fails(self, finding: Finding) -> bool:
        fail_on = self._survey.file_config(finding.span.path).fail_on
        return selection.fails(selection.level_of(finding), fail_on)
