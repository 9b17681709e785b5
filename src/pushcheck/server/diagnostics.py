"""Findings and problems, as an editor underlines them."""

from lsprotocol import types

from pushcheck.filter.selection import level_of
from pushcheck.model import Finding, Problem
from pushcheck.report.terminal import printable
from pushcheck.server.locator import Locator
from pushcheck.server.worker import Outcome

SOURCE = "pushcheck"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


def of_file(outcome: Outcome, locator: Locator) -> list[types.Diagnostic]:
    # Half-typed code is the normal state of a buffer, and gopls says more about it.
    problems = (p for p in outcome.problems if not p.message.startswith("syntax error"))
    return [
        *(of_finding(finding, locator) for finding in outcome.findings),
        *(_of_problem(problem, locator) for problem in problems),
    ]


def of_finding(finding: Finding, locator: Locator) -> types.Diagnostic:
    lines = (finding.message, finding.label, finding.help and f"help: {finding.help}")
    return types.Diagnostic(
        range=locator.first_line(finding.span),
        message="\n".join(printable(line) for line in lines if line),
        severity=_SEVERITIES[level_of(finding)],
        code=finding.rule,
        source=SOURCE,
        related_information=[
            types.DiagnosticRelatedInformation(locator.location(span), printable(label))
            for span, label in finding.steps
        ],
    )


def _of_problem(problem: Problem, locator: Locator) -> types.Diagnostic:
    return types.Diagnostic(
        range=locator.first_line(problem.span),
        message=printable(problem.message),
        severity=_SEVERITIES["error" if problem.internal else "warning"],
        source=SOURCE,
    )
