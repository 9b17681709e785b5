"""A first answer to an edit of a large file: only the edited functions are checked again."""

from typing import NamedTuple

from pushcheck.files.edits import common_ends
from pushcheck.model import Finding, Span
from pushcheck.server.worker import Outcome

LARGE_BYTES = 3_000  # a smaller file is checked whole before a preview would help


class Change(NamedTuple):
    """What has replaced some bytes of a file. The two spans start at the same place."""

    old: Span
    new: Span


def change_since(earlier: Outcome, path: str, source: bytes) -> Change:
    """The lines that differ, with the whole of the callbacks and callers that they are in."""
    before = earlier.sources[path]
    head, tail = common_ends(before, source)
    lines = Span(path, head, len(before) - tail)
    around = {each.span for each in earlier.functions if _overlap(each.span, lines)}
    spans = [lines, *(s for s in around if not any(_holds(s, other) for other in around - {s}))]
    old = Span(path, min(span.start for span in spans), max(span.end for span in spans))
    return Change(old, old._replace(end=old.end + len(source) - len(before)))


def combined(earlier: Outcome, change: Change, fresh: Outcome) -> Outcome:
    """`fresh` is of the functions in the change. The others keep what they had."""
    kept = [
        _moved(each, change) for each in earlier.findings if not _overlap(each.span, change.old)
    ]
    found = [each for each in fresh.findings if _holds(change.new, each.span)]
    return fresh._replace(findings=kept + found)


def _moved(finding: Finding, change: Change) -> Finding:
    def moved(span: Span) -> Span:
        growth = change.new.end - change.old.end if span.start >= change.old.end else 0
        return Span(span.path, span.start + growth, span.end + growth)

    # Other files may have changed too, so a step there may no longer be where it was.
    own = (step for step in finding.steps if step.span.path == finding.span.path)
    steps = (step for step in own if not _overlap(step.span, change.old))
    return finding._replace(
        span=moved(finding.span), steps=tuple(s._replace(span=moved(s.span)) for s in steps)
    )


def _overlap(first: Span, second: Span) -> bool:
    return first.start < second.end and second.start < first.end


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end
