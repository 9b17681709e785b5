"""Annotations, as workflow commands for the GitHub runner."""

from pushcheck.filter.selection import level_of
from pushcheck.model import Finding
from pushcheck.report.places import Place, Places, in_source_order, worst_first
from pushcheck.report.run import Run
from pushcheck.report.terminal import printable
from pushcheck.report.words import joined

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(run: Run) -> str:
    places = Places(run.root, run.read)
    lines = [_finding(finding, places) for finding in worst_first(run.findings)]
    for span, message, internal in in_source_order(run.problems):
        level = "error" if internal else "warning"
        lines.append(_located(level, "pushcheck", places.first_line_of(span), [message]))
    return joined(lines)


def annotation(level: str, message: str, **properties: object) -> str:
    keys = ",".join(
        f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items()
    )
    return printable(f"::{_COMMANDS[level]} {keys}::{message.translate(_IN_MESSAGE)}")


def _finding(finding: Finding, places: Places) -> str:
    # The runner cuts a long message, so the path comes last.
    lines = [finding.message, finding.label, finding.help and f"help: {finding.help}"]
    for span, label in finding.steps:
        step = places.of(span)
        where = f"line {step.line}" if span.path == finding.span.path else step
        lines.append(f"  {where}: {label}")
    level, title = level_of(finding), f"pushcheck ({finding.rule})"
    return _located(level, title, places.first_line_of(finding.span), lines)


def _located(level: str, title: str, place: Place, lines: list[str]) -> str:
    message = "\n".join(printable(line) for line in lines if line)
    return annotation(
        level,
        f"{place}: {message}",  # the log shows nothing of an annotation but its message
        file=place.path,
        line=place.line,
        endLine=place.end_line,
        col=place.column,
        endColumn=place.end_column,
        title=title,
    )
