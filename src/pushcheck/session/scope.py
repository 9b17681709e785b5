"""The files that one run answers for."""

import os
from collections import Counter
from collections.abc import Iterable

from pushcheck.files.targets import Targets
from pushcheck.model import Finding
from pushcheck.rules.catalog import RULES
from pushcheck.session.survey import Survey


class Scope:
    def __init__(self, targets: Targets, survey: Survey, *, is_hook: bool) -> None:
        self._targets = targets
        self._survey = survey
        self._sieve = survey.sieve()
        self.files = self._pick_files(is_hook)
        self.problems = self._sieve.problems
        self.nearby: set[str] = set()  # checked as well, but only for what a change breaks there

    def folders(self) -> set[str]:
        """Those whose settings apply."""
        return {*self._targets.folders, *self._targets.packages, *map(os.path.dirname, self.files)}

    def passed_over(self) -> Counter[str]:
        """The number of files with Lua code that were left out, for each reason."""
        for folder in self._targets.folders:
            self._sieve.note_what_is_not_walked(folder)
        left_out = self._sieve.passed_over
        return Counter(left_out[path] for path in sorted(left_out.keys() - self.files))

    def findings_elsewhere(self, path: str) -> Iterable[Finding]:
        """Those of a file that the run does not check."""
        is_checked = path in self.files or path in self.nearby
        return () if is_checked else self._survey.findings_in([path])

    def would_find(self, path: str, rule: str) -> bool:
        """Whether the run would have come upon such a finding, were it there."""
        if path in self.files:
            off = RULES.keys() - self._survey.file_config(path).rules
            return rule not in off and not self._survey.reports([path])[0].problems
        skipped = any(problem.span.path == path for problem in self.problems)
        return self._targets.cover(path) and not skipped

    def _pick_files(self, is_hook: bool) -> set[str]:
        sieve, files = self._sieve, sorted(self._targets.files)
        if is_hook:
            picked = sieve.changed(files)
        else:
            picked = sieve.named(files)
            for path in files:  # a mistake in the settings is reported even where there is no Lua
                self._survey.file_config(path)
        for package in sorted(self._targets.packages):
            picked |= sieve.found(self._survey.workspace.go_files(package))
        return picked.union(*map(sieve.below, sorted(self._targets.folders)))
