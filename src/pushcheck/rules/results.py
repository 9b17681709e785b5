"""What the rules about the results of a Lua call share."""

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.stack import LuaCall, Stack
from pushcheck.analysis.state import Trail
from pushcheck.analysis.values import subtract
from pushcheck.model import Step
from pushcheck.rules.numbers import amount, can_spell, size
from pushcheck.rules.steps import path
from pushcheck.rules.wording import Subject, head


def already_removed(call: LuaCall, stack: Stack) -> str:
    """A clause about the results that are no longer on the stack, if there are any."""
    name, wanted = call.act.call.name, call.wanted
    kept = size(slots for slots in stack.slots if slots.act == call.act)
    if call.error or wanted == 0:
        return ""
    if kept == 0:
        noun, verb = ("result", "is") if wanted == 1 else ("results", "are")
        return f"the {noun} of {name} {verb} already removed"
    if isinstance(wanted, int) and isinstance(gone := subtract(wanted, kept), int) and gone > 0:
        verb = "is" if gone == 1 else "are"
        return f"{gone} of the {wanted} results of {name} {verb} already removed"
    return ""


def what_is_left(call: LuaCall, fault: Fault) -> str:
    """A clause that says why a read or a Pop finds too few."""
    name, wanted = call.act.call.name, call.wanted
    is_clear = wanted is not None and can_spell(fault.site, wanted)
    left = amount(wanted or 0, "result") if is_clear else "too few results"
    return already_removed(call, fault.stack) or f"{name} leaves {left}"


def both_ends(fault: Fault, subject: Subject) -> tuple[str, list[Step]]:
    """All three counts of a call whose Go callback is in sight."""
    assert fault.callee and fault.exit
    most, pushed = fault.counts[-1], size(fault.slots)
    name = (known := fault.name or fault.callee.name) and f"'{known}'"
    gives = f"returns up to {most}" if len(fault.counts) > 1 else f"returns {most}"
    if len(fault.counts) == 1 and isinstance(pushed, int):
        gives = f"pushes {amount(pushed)} and {gives}"
    asks = f"{subject.name} asks for {amount(fault.number, 'result')}"
    message = " ".join(filter(None, [f"{asks}, but the callback", name, gives]))
    pushes = path(Trail(None), Stack(0, 0, fault.slots))
    return message, [*pushes, Step(head(fault.exit), f"returns {most}")]


def results_are(first: int, last: int) -> str:
    if first == last:
        return f"result {first} is"
    return f"results {first} {'and' if last == first + 1 else 'to'} {last} are"
