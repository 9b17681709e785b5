"""What the rules about a callback's count share."""

from pushcheck.analysis.domain.trail import Way
from pushcheck.analysis.domain.values import subtract
from pushcheck.analysis.faults import Miscount
from pushcheck.analysis.spelling import spelt
from pushcheck.go import syntax
from pushcheck.go.scope import Site
from pushcheck.model import Edit, Remedy, Span
from pushcheck.rules import edits, intent
from pushcheck.rules.numbers import amount, can_spell
from pushcheck.rules.wording import Subject

AFTER_PANIC = "after a recovered panic, the count is the named result or else 0: set it there"


def miscount(fault: Miscount, subject: Subject) -> str:
    """What is pushed, set against what is returned."""
    counts = _counts(fault, subject)
    return f"{counts} {_way(fault.arm)}" if fault.arm and fault.has_twin else counts


def _way(arm: Way) -> str:
    """It tells apart the findings at one return."""
    node, file = arm.site.node, arm.site.scope.file
    line = file.source.count(b"\n", 0, node.start_byte) + 1
    if node.type.endswith("_case"):
        return f"after the case on line {line}"
    if node.type.endswith("_statement"):
        return f"when no case of the switch on line {line} matches"
    return f"when the condition on line {line} is {'true' if arm.is_taken else 'false'}"


def _counts(fault: Miscount, subject: Subject) -> str:
    name, pushed, count = subject.name, fault.at.stack.own, fault.returned
    if can_spell(fault.at, pushed, count):
        returned = spelt(count, fault.at.state)
        if fault.at.trail.has_removed or fault.at.stack.last_call:
            left = amount(pushed, "pushed value", fault.at)
            return f"{name} returns {returned} with {left} on the stack"
        return f"{name} pushes {amount(pushed, at=fault.at)} but returns {returned}"
    more = "more" if fault.rule == "return-too-low" else "fewer"
    if isinstance(gap := subtract(pushed, count), int):
        return f"{name} pushes {amount(abs(gap))} {more} than it returns"
    if isinstance(count, int):
        return f"{name} returns {count} but can push {more} values than that"
    return f"{name} can push {more} values than it returns"


def is_after_panic(fault: Miscount) -> bool:
    return fault.at.site.node.type != "return_statement"


def written_count(site: Site) -> Site | None:
    values = syntax.children(site.node) if site.node.type == "return_statement" else []
    return Site(values[0], site.scope) if values else None


def literal_count(fault: Miscount) -> Span | None:
    """The number in `return 2`, unless a deferred function changes it."""
    written = written_count(fault.at.site)
    return written.span if written and written.text == str(fault.returned) else None


def recount(fault: Miscount, subject: Subject) -> list[Remedy]:
    """Returns what is pushed, where every path through the return pushes the same."""
    span, stack, count = literal_count(fault), fault.at.stack, fault.returned
    if not (span and fault.is_sole and isinstance(stack.own, int) and isinstance(count, int)):
        return []
    is_safe = not stack.unseen and intent.means_every_push(
        subject.function, fault.at.site, stack.slots, count, subject.declared
    )
    return [Remedy(f"Return {stack.own}", (Edit(span, str(stack.own)),), is_safe)]


def padding(fault: Miscount, subject: Subject) -> list[Remedy]:
    """Pushes nil for each missing value: before the return, or in the one case that lacks it."""
    missing, nil = subtract(fault.returned, fault.at.stack.own), edits.lua_nil(subject.function)
    if not (literal_count(fault) and nil and isinstance(missing, int) and 0 < missing <= 8):
        return []
    own = subject.function.parameters[0]
    lines = [f"{own.name}.Push({nil})"] * missing
    place = fault.at.site if fault.is_sole else fault.arm and _last_statement(fault.arm.site)
    if not place or own.name == "_" or place.scope.local(own.name, place.node.end_byte) is not own:
        return []
    edit = edits.before(place, *lines) if fault.is_sole else edits.after(place, *lines)
    return [Remedy("Push nil", (edit,))]


def _last_statement(case: Site) -> Site | None:
    """Unless it may jump, so that what follows would not run."""
    last = syntax.statements(case.node)[-1:]
    is_plain = last and last[0].type in ("expression_statement", "assignment_statement")
    return Site(last[0], case.scope) if is_plain else None
