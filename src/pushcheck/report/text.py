"""The default format: each finding with the path that leads to it."""

from collections.abc import Iterator, Sequence

from pushcheck.filter.selection import level_of
from pushcheck.model import Finding, Step
from pushcheck.report.frame import Frame
from pushcheck.report.places import Places, worst_last
from pushcheck.report.run import Run
from pushcheck.report.terminal import paint, printable
from pushcheck.report.words import counted, joined

FOLDED_RULE = "captured-state"  # a habit more than a slip: one file can hold hundreds
MOST_FOLDED_LINES = 10


def render(run: Run) -> str:
    places = Places(run.cwd, run.read)
    blocks: dict[object, list[Finding]] = {}
    for index, finding in enumerate(worst_last(run.findings)):
        key = (finding.span.path, level_of(finding)) if finding.rule == FOLDED_RULE else index
        blocks.setdefault(key, []).append(finding)
    return "".join(
        joined(_block(first, alike, places, run.color)) for first, *alike in blocks.values()
    )


def _block(
    finding: Finding, alike: Sequence[Finding], places: Places, color: bool
) -> Iterator[str]:
    level = level_of(finding)
    title = paint(f"{level}[{finding.rule}]", level, color)
    yield title + paint(f": {printable(finding.message)}", "strong", color)
    frame = Frame(finding.steps, Step(finding.span, finding.label), level, places, color)
    yield from frame.rows()
    if alike:
        yield frame.footnote("note", _folded(alike, places))
    if finding.help:
        yield frame.footnote("help", printable(finding.help))
    yield ""


def _folded(alike: Sequence[Finding], places: Places) -> str:
    lines = ", ".join(str(places.of(finding.span).line) for finding in alike[:MOST_FOLDED_LINES])
    if len(alike) > MOST_FOLDED_LINES:
        lines += ", ... (--format concise lists them all)"
    callbacks = counted(len(alike), "more callback")
    return f"the same in {callbacks} in this file, at line{'s' * (len(alike) > 1)} {lines}"
