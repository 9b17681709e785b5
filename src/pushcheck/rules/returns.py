"""What the rules about a callback's count share."""

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.values import spelt, subtract
from pushcheck.go import syntax
from pushcheck.go.scope import Site
from pushcheck.model import Edit, Remedy, Span
from pushcheck.rules.numbers import amount, can_spell
from pushcheck.rules.wording import Subject

AFTER_PANIC = "after a recovered panic, the count is the named result or else 0: set it there"


def miscount(fault: Fault, subject: Subject) -> str:
    """What is pushed, set against what is returned."""
    name, pushed, count = subject.name, fault.stack.own, fault.number
    if can_spell(fault.site, pushed, count):
        if fault.trail.has_removed or fault.stack.last_call:
            left = amount(pushed, "pushed value")
            return f"{name} returns {spelt(count)} with {left} on the stack"
        return f"{name} pushes {amount(pushed)} but returns {spelt(count)}"
    more = "more" if fault.rule == "return-too-low" else "fewer"
    if isinstance(gap := subtract(pushed, count), int):
        return f"{name} pushes {amount(abs(gap))} {more} than it returns"
    if isinstance(count, int):
        return f"{name} returns {count} but can push {more} values than that"
    return f"{name} can push {more} values than it returns"


def is_after_panic(fault: Fault) -> bool:
    return fault.site.node.type != "return_statement"


def written_count(site: Site) -> Site | None:
    values = syntax.children(site.node) if site.node.type == "return_statement" else []
    return Site(values[0], site.scope) if values else None


def literal_count(fault: Fault) -> Span | None:
    """The number in `return 2`, unless a deferred function changes it."""
    written = written_count(fault.site)
    return written.span if written and written.text == str(fault.number) else None


def recount(fault: Fault) -> list[Remedy]:
    """Returns what is pushed, where every path through the return pushes the same."""
    span, pushed = literal_count(fault), fault.stack.own
    if not (span and fault.is_sole and isinstance(pushed, int)):
        return []
    return [Remedy(f"Return {pushed}", (Edit(span, str(pushed)),))]
