"""Set pushcheck's report on a program against what the VM saw it do."""

from typing import NamedTuple

from pushcheck.model import FileReport
from pushcheck.rules.catalog import RULES

from .machine import Observation, Program

DISAGREEMENTS = ("crash", "false-alarm", "missed", "wrong-counts", "unlisted")
OUTCOMES = (*DISAGREEMENTS, "caught", "caught-otherwise", "passed", "undecided", "unclear")


def default_findings(report):
    return [finding for finding in report.findings if RULES[finding.rule].default]


def callback_under_test(program, report):
    """It comes first in its file, ahead of its helpers."""
    listed = [callback for callback in report.callbacks if program.name in callback.name]
    return min(listed or report.callbacks, key=lambda callback: callback.span.start, default=None)


class Trial(NamedTuple):
    program: Program
    seen: Observation
    report: FileReport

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
        if self.seen.verdict == "unclear":
            return "unclear"
        wrong = self.seen.verdict == "wrong"
        if self.rules and not wrong:
            return "false-alarm"
        if self.rules:
            return "caught-otherwise" if self.rules.isdisjoint(self.seen.broken) else "caught"
        if self.program.is_callback:
            return self._silent_callback(wrong)
        if self.report.problems:
            return "undecided"
        return "missed" if wrong else "passed"

    def _silent_callback(self, wrong):
        callback = callback_under_test(self.program, self.report)
        if callback is None or callback.verdict == "not-a-callback":
            return "unlisted"
        if callback.verdict == "undecided":
            return "undecided"
        if wrong:
            return "missed"
        if callback.verdict == "miscounted":
            return "false-alarm"
        symbolic = any(isinstance(count, str) for count in callback.returns)
        unforeseen = {count for count in self.seen.returns if count >= 0} - set(callback.returns)
        return "wrong-counts" if unforeseen and not symbolic else "passed"

    def describe(self):
        seen, source = self.seen, self.program.source
        lines = [f"=== {self.outcome}: {self.program.name}", source.rstrip(), ""]
        lines.append(f"VM: {seen.verdict}, {seen.reason or f'returns {seen.returns}'}")
        if seen.input:
            lines.append(f"VM: on {' '.join(seen.input)}: {seen.outcome}")
        for finding in default_findings(self.report):
            line = source.count("\n", 0, finding.span.start) + 1
            lines.append(f"pushcheck: line {line}: {finding.rule}: {finding.message}")
        for callback in self.report.callbacks:
            verdict = f"{callback.verdict} {list(callback.returns)} {callback.reason or ''}"
            lines.append(f"pushcheck: {callback.name}: {verdict}")
        lines += [f"pushcheck: {problem.message}" for problem in self.report.problems]
        return "\n".join(lines) + "\n"


def shortest_first(trials, outcomes):
    chosen = [trial for trial in trials if trial.outcome in outcomes]
    return sorted(chosen, key=lambda trial: len(trial.program.declarations))
