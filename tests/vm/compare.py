"""Set pushcheck's report on a program against what the VM saw it do."""

import re
from typing import NamedTuple

from pushcheck.model import FileReport
from pushcheck.rules.catalog import RULES

from .hosts import Host
from .machine import Observation, Program

DISAGREEMENTS = ("crash", "false-alarm", "missed", "wrong-counts", "unlisted", "sifted")
UNPROVED = ("undecided", "assumed")
OUTCOMES = (*DISAGREEMENTS, "caught", "caught-otherwise", "passed", *UNPROVED, "unclear")
CALLS_LUA = re.compile(r"\.(P?Call|CallByParam|DoString)\(")


def default_findings(report):
    return [finding for finding in report.findings if RULES[finding.rule].default]


def callback_under_test(program, report):
    """It comes first in its file, ahead of its helpers."""
    listed = [callback for callback in report.callbacks if program.name in callback.name]
    return min(listed or report.callbacks, key=lambda callback: callback.span.start, default=None)


class Trial(NamedTuple):
    program: Program | Host
    seen: Observation
    report: FileReport
    unsifted: FileReport  # the report with PUSHCHECK_NO_SIFTS=1

    @property
    def rules(self):
        return frozenset(finding.rule for finding in default_findings(self.report))

    @property
    def kind(self):
        """What trials with one cause are likely to share."""
        callback = callback_under_test(self.program, self.report)
        return self.outcome, self.seen.reason, self.rules, callback and callback.verdict

    @property
    def outcome(self):
        """One of OUTCOMES. A fault is caught otherwise under a rule that the VM did not name."""
        if any(problem.internal for problem in self.report.problems):
            return "crash"
        if self.report != self.unsifted:
            return "sifted"
        if self.seen.verdict == "unclear":
            return "unclear"
        wrong = self.seen.verdict == "wrong"
        if self.rules and not wrong:
            return "false-alarm"
        if self.rules:
            return "caught-otherwise" if self.rules.isdisjoint(self.seen.broken) else "caught"
        silent = self._silent_callback if self.program.is_callback else self._silent_callers
        return silent(wrong)

    def _silent_callers(self, wrong):
        callers = self.report.callers
        verdicts = {c.verdict for c in callers if not c.name.endswith(self.program.bystanders)}
        if "undecided" in verdicts or self.report.problems:
            return "undecided"
        if wrong:
            return "assumed" if "assumed" in verdicts else "missed"
        if "faulty" in verdicts:
            return "false-alarm"
        return "passed" if verdicts or not CALLS_LUA.search(self.program.source) else "unlisted"

    def _silent_callback(self, wrong):
        callback = callback_under_test(self.program, self.report)
        if callback is None or callback.verdict == "not-a-callback":
            return "unlisted"
        if callback.verdict == "undecided":
            return "undecided"
        if wrong:
            return "assumed" if callback.verdict == "assumed" else "missed"
        if callback.verdict == "miscounted":
            return "false-alarm"
        symbolic = any(isinstance(count, str) for count in callback.returns)
        unforeseen = {count for count in self.seen.returns if count >= 0} - set(callback.returns)
        return "wrong-counts" if unforeseen and not symbolic else "passed"

    def describe(self):
        seen = self.seen
        lines = [f"=== {self.outcome}: {self.program.name}", self.program.source.rstrip(), ""]
        lines.append(f"VM: {seen.verdict}, {seen.reason or f'returns {seen.returns}'}")
        if seen.input:
            lines.append(f"VM: on {' '.join(seen.input)}: {seen.outcome}")
        lines += [f"pushcheck: {line}" for line in self._said(self.report)]
        if self.report != self.unsifted:
            lines += [f"without sifts: {line}" for line in self._said(self.unsifted)]
            if self._said(self.report) == self._said(self.unsifted):
                lines += [f"in full: {report}" for report in (self.report, self.unsifted)]
        return "\n".join(lines) + "\n"

    def _said(self, report):
        return [
            *(f"{self.program.place(f.span)}: {f.rule}: {f.message}" for f in report.findings),
            *(
                f"{c.name}: {c.verdict} {list(c.returns)} {c.reason or ''}"
                for c in report.callbacks
            ),
            *(f"{c.name}: {c.verdict}: {c.reason or ''}" for c in report.callers),
            *(problem.message for problem in report.problems),
        ]


def shortest_first(trials, outcomes):
    chosen = [trial for trial in trials if trial.outcome in outcomes]
    return sorted(chosen, key=lambda trial: len(trial.program.declarations))
