"""What every rule needs to put a fault into words."""

from collections.abc import Sequence
from typing import NamedTuple

from pushcheck.analysis.domain.stack import Slots
from pushcheck.go.scope import Function, Site
from pushcheck.model import Remedy, Span, Step


class Subject(NamedTuple):
    function: Function
    name: str  # as a message calls it
    declared: tuple[int, ...]  # the counts that its //pushcheck:returns comment lists


class Explanation(NamedTuple):
    message: str
    label: str
    help: str
    steps: Sequence[Step]
    remedies: Sequence[Remedy] = ()


def head(site: Site) -> Span:
    """The first line of it, less the brace that opens a block."""
    span, source = site.span, site.scope.file.source
    line = source[span.start : span.end].partition(b"\n")[0].partition(b" //")[0]
    return span._replace(end=span.start + len(line.rstrip(b" \t\r{")))


def pushed_value(slots: Slots) -> str:
    call = slots.act.call
    if slots.origin == "result":
        return f"a result of {call.name}" if slots.size == 1 else f"the results of {call.name}"
    if slots.origin == "filler":
        return "nil"
    is_shown = call.name in ("Push", "Insert") and call.argument_nodes
    return call.argument(0).text if is_shown else call.site.brief
