"""What the rules about the results of a Lua call share."""

from pushcheck.analysis.checks.requests import Request
from pushcheck.analysis.domain.stack import LuaCall, Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.values import subtract
from pushcheck.analysis.faults import Scene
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


def what_is_left(call: LuaCall, at: Scene) -> str:
    """A clause that says why a read or a Pop finds too few."""
    name, wanted = call.act.call.name, call.wanted
    is_clear = wanted is not None and can_spell(at, wanted)
    left = amount(wanted or 0, "result", at) if is_clear else "too few results"
    return already_removed(call, at.stack) or f"{name} leaves {left}"


def both_ends(fault: Request, subject: Subject) -> tuple[str, list[Step]]:
    """All three counts of a call whose Go callback is in sight."""
    most, pushed = fault.counts[-1], fault.fullest.stack.own
    name = (known := fault.name or fault.callee.name) and f"'{known}'"
    gives = f"returns up to {most}" if len(fault.counts) > 1 else f"returns {most}"
    if len(fault.counts) == 1 and isinstance(pushed, int):
        gives = f"pushes {amount(pushed)} and {gives}"
    asks = f"{subject.name} asks for {amount(fault.asked, 'result')}"
    message = " ".join(filter(None, [f"{asks}, but the callback", name, gives]))
    pushes = path(
        fault.fullest._replace(state=State(), stack=Stack(0, 0, fault.fullest.stack.slots))
    )
    return message, [*pushes, Step(head(fault.fullest.site), f"returns {most}")]


def results_are(first: int, last: int) -> str:
    if first == last:
        return f"result {first} is"
    return f"results {first} {'and' if last == first + 1 else 'to'} {last} are"
