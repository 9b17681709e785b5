"""A line for each finding, in the form that editors and grep expect."""

from pushcheck.filter.selection import level_of
from pushcheck.report.places import Places, in_source_order
from pushcheck.report.run import Run
from pushcheck.report.terminal import paint, printable
from pushcheck.report.words import joined


def render(run: Run) -> str:
    places = Places(run.cwd, run.read)
    lines = []
    for finding in in_source_order(run.findings):
        level = level_of(finding)
        title = paint(f"{level}[{finding.rule}]", level, run.color)
        lines.append(f"{places.of(finding.span)}: {title}: {printable(finding.message)}")
    return joined(lines)
