"""What the rules share to put a fault into words."""

from collections.abc import Sequence
from typing import NamedTuple

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.stack import Act, LuaCall, Slots, Stack
from pushcheck.analysis.state import Trail
from pushcheck.analysis.values import Number, spelt, total
from pushcheck.go import syntax
from pushcheck.go.scope import Function, Site
from pushcheck.model import Edit, Span, Step

_MOST_STEPS = 24


class Subject(NamedTuple):
    function: Function
    name: str  # as a message calls it


class Explanation(NamedTuple):
    message: str
    label: str
    help: str
    steps: Sequence[Step]
    edits: Sequence[Edit] = ()
    safe: bool = False


def amount(count: Number, noun: str = "value") -> str:
    return f"no {noun}" if count == 0 else f"{spelt(count)} {noun}{'' if count == 1 else 's'}"


def size(slots: Sequence[Slots]) -> Number:
    return total(each.size for each in slots)


def brief(site: Site) -> str:
    text = " ".join(site.text.split())
    return text if len(text) <= 40 else text[:39] + "…"


def head(site: Site) -> Span:
    """The first line of it, less the brace that opens a block."""
    span, source = site.span, site.scope.file.source
    line = source[span.start : span.end].partition(b"\n")[0].partition(b" //")[0]
    return span._replace(end=span.start + len(line.rstrip(b" \t\r{")))


def pushed_value(slots: Slots) -> str:
    call = slots.act.call
    if slots.origin == "result":
        return f"a result of {call.name}" if slots.size == 1 else f"the results of {call.name}"
    is_shown = call.name in ("Push", "Insert") and call.argument_nodes
    return (
        call.argument(0).text
        if is_shown
        else "nil"
        if slots.origin == "filler"
        else brief(call.site)
    )


def call_outcome(call: LuaCall) -> str:
    if call.error:
        return "when this fails, it leaves nothing"
    return (
        "leaves all results" if call.wanted is None else f"leaves {amount(call.wanted, 'result')}"
    )


def path(trail: Trail, stack: Stack, lost: Sequence[Slots] = ()) -> list[Step]:
    """The branches that a path takes and the slots that it leaves, in the order that they run."""
    placed = [(step.site, Step(head(step.site), step.label)) for step in trail.steps() if step.site]
    dropped = {(slots.act, slots.position) for slots in lost}
    labels: dict[Act, list[str]] = {}
    for number, slots in enumerate(stack.slots, 1):
        label = f"push {number}" if slots.size == 1 else f"pushes {spelt(slots.size)}"
        if slots.call and slots.size == 1:
            label = f"result {slots.position + 1}"
        if (slots.act, slots.position) in dropped:
            dropped.remove((slots.act, slots.position))
            label += ": dropped"
        labels.setdefault(slots.act, []).append(label)
    if (call := stack.last_call) and (call.error or not call.wanted):
        labels.setdefault(call.act, [call_outcome(call)])
    entered = set()
    for act, listed in labels.items():
        if act.helper and act.via not in entered:
            entered.add(act.via)
            placed.append((act.via.site, Step(head(act.via.site), "through this call")))
        placed.append((act.via.site, Step(head(act.call.site), ", ".join(listed))))
    return _in_order(placed)[-_MOST_STEPS:]


def _in_order(placed: list[tuple[Site, Step]]) -> list[Step]:
    """Source order within each function. A branch in a helper comes just before its pushes."""
    first_use: dict[tuple[str, int], int] = {}
    for site, step in placed:
        first_use.setdefault((step.span.path, step.span.start), site.node.start_byte)

    def position(entry: tuple[Site, Step]) -> tuple[int, bool, int]:
        site, step = entry
        function = site.scope.function
        inside = [
            anchor.node.start_byte
            for anchor, other in placed
            if function and not function.contains(anchor) and other.span.path == function.file.path
            if function.start <= other.span.start < function.end
        ]
        is_inner = bool(inside) or step.span.start != site.node.start_byte
        return min(inside, default=site.node.start_byte), is_inner, step.span.start

    return list(dict.fromkeys(step for _, step in sorted(placed, key=position)))


def steps_of(fault: Fault, lost: Sequence[Slots] = ()) -> list[Step]:
    steps = [step for step in path(fault.trail, fault.stack, lost) if step.span != fault.site.span]
    if fault.act and fault.act.helper:
        steps.append(Step(head(fault.act.call.site), "where it happens"))
    return steps


def literal_count(fault: Fault) -> Span | None:
    """The number in `return 2`, unless a deferred function changes it."""
    values = syntax.children(fault.site.node) if fault.site.node.type == "return_statement" else []
    written = Site(values[0], fault.site.scope) if values else None
    return written.span if written and written.text == str(fault.number) else None


def recount(fault: Fault) -> list[Edit]:
    """Returns what is pushed, where every path through the return pushes the same."""
    span, pushed = literal_count(fault), fault.stack.own
    return [Edit(span, str(pushed))] if span and fault.is_sole and isinstance(pushed, int) else []


def both_ends(fault: Fault, subject: Subject) -> tuple[str, list[Step]]:
    """All three counts of a call whose Go callback is in sight."""
    assert fault.callee and fault.exit
    callee, most = fault.name or fault.callee.name or "the callback", fault.counts[-1]
    message = (
        f"{subject.name} asks for {amount(fault.number, 'result')}, but {callee} pushes "
        f"{spelt(size(fault.slots))} and returns {'at most ' * (len(fault.counts) > 1)}{most}"
    )
    pushes = path(Trail(None), Stack(0, 0, fault.slots))
    return message, [*pushes, Step(head(fault.exit), f"returns {most}")]
