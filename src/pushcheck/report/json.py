"""Findings for scripts. docs/output.md describes the fields."""

import json
from collections.abc import Callable

from pushcheck.filter.selection import level_of
from pushcheck.model import Finding, Remedy
from pushcheck.report.places import Places, in_source_order
from pushcheck.report.run import Run


def render(run: Run) -> str:
    places = Places(run.root, run.read)
    problems = [
        {**places.of(span)._asdict(), "message": message, "internal": internal}
        for span, message, internal in in_source_order(run.problems)
    ]
    findings = [_finding(finding, places) for finding in in_source_order(run.findings)]
    return dump({"findings": findings, "problems": problems})


def dump(
    document: object, indent: int | None = 2, default: Callable[[object], object] | None = None
) -> str:
    """JSON in plain ASCII, with nothing in it that the GitHub runner would take for a command."""
    return json.dumps(document, indent=indent, default=default).replace("##[", "##\\u005b") + "\n"


def _finding(finding: Finding, places: Places) -> dict[str, object]:
    remedies = [_remedy(remedy, places) for remedy in finding.remedies]
    return {
        "rule": finding.rule,
        "level": level_of(finding),
        **places.of(finding.span)._asdict(),
        "function": finding.function,
        "message": finding.message,
        "label": finding.label,
        "help": finding.help,
        "steps": [{**places.of(span)._asdict(), "label": label} for span, label in finding.steps],
        "fix": remedies[0] if remedies else None,
        "alternatives": remedies[1:],
    }


def _remedy(remedy: Remedy, places: Places) -> dict[str, object]:
    edits = [{**places.of(span)._asdict(), "text": text} for span, text in remedy.edits]
    return {"title": remedy.title, "safe": remedy.is_safe, "edits": edits}
