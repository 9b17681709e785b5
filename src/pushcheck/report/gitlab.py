"""GitLab's Code Quality report."""

from pushcheck.filter.selection import level_of
from pushcheck.report.fingerprints import fingerprints
from pushcheck.report.json import dump
from pushcheck.report.places import Places, in_source_order
from pushcheck.report.run import Run
from pushcheck.report.terminal import printable
from pushcheck.report.words import sentences

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(run: Run) -> str:
    places = Places(run.root, run.read)
    fingerprint = fingerprints(run, places)
    issues = [
        {
            "description": printable(sentences(finding)),
            "check_name": f"pushcheck/{finding.rule}",  # GitLab merges the reports of all tools
            "fingerprint": fingerprint[finding],
            "severity": _SEVERITIES[level_of(finding)],
            "location": {
                "path": places.name(finding.span.path),
                "lines": {"begin": places.of(finding.span).line},
            },
        }
        for finding in in_source_order(run.findings)
    ]
    return dump(issues)
