"""The findings of one state of the repository: the work tree, or an earlier commit."""

import os
from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from pushcheck import streams
from pushcheck.config import Config, Configs
from pushcheck.files.sieve import Sieve
from pushcheck.files.workspace import Workspace
from pushcheck.model import FileReport, Finding, Span
from pushcheck.session.options import Options
from pushcheck.session.workers import Engine
lazy from pushcheck.filter import suppression


class Survey:
    """Checks each file once. Its reports hold the findings that are selected and not suppressed."""

    def __init__(self, workspace: Workspace, configs: Configs, options: Options) -> None:
        self.workspace = workspace
        self.suppressed = Counter[str]()  # by file
        self._configs = configs
        self._options = options
        self._engine = Engine(workspace, configs, options.detail)
        self._reports: dict[str, FileReport] = {}

    def of(self, workspace: Workspace) -> Survey:
        """A survey of another state, under the same settings."""
        return Survey(workspace, self._configs, self._options)

    def folder_config(self, folder: str) -> Config:
        return self._options.override(self._configs.of_folder(folder))

    def file_config(self, path: str) -> Config:
        return self.folder_config(os.path.dirname(path))

    def sieve(self) -> Sieve:
        return Sieve(self.workspace, lambda path: self._configs.of_file(path).excludes(path))

    def reports(self, paths: Iterable[str]) -> list[FileReport]:
        paths, part = sorted(paths), self._options.within
        pending = {path: [part] if part else None for path in paths if path not in self._reports}
        # pre-commit may hand us a terminal, but it shows the output only afterwards.
        with streams.progress(len(pending), is_wanted=not self._options.hook) as on_progress:
            fresh = self._engine.check_all(pending, self._options.jobs, on_progress)
        for report in fresh:
            self._reports[report.path] = report._replace(findings=self._kept(report))
        return [self._reports[path] for path in paths]

    def files_with_findings(self, code: Iterable[Span]) -> set[str]:
        """In this code. A comment that silences one can only be judged with its whole file."""
        parts = {path: list(own) for path, own in groupby(sorted(code), lambda span: span.path)}
        reports = self._engine.check_all(parts, self._options.jobs, lambda _: None)
        return {report.path for report in reports if report.directives or self._kept(report)}

    def findings_in(self, paths: Iterable[str]) -> list[Finding]:
        """For files that nobody named, which may be gone or have nothing to check."""
        present = (path for path in paths if self.workspace.read_if_possible(path))
        reports = self.reports(self.sieve().named(present))
        return [finding for report in reports for finding in report.findings]

    def _kept(self, report: FileReport) -> tuple[Finding, ...]:
        path = report.path
        rules = self.file_config(path).rules
        if not report.directives:
            return tuple(finding for finding in report.findings if finding.rule in rules)
        kept, self.suppressed[path] = suppression.apply(report, self.workspace.read(path), rules)
        return tuple(kept)
