"""Slots stay on a state that lives on."""

from pushcheck.analysis.faults import Leak
from pushcheck.model import Step
from pushcheck.rules.numbers import amount, size
from pushcheck.rules.results import already_removed
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: Leak, subject: Subject) -> Explanation:
    call, left = fault.slots[0].call, size(fault.slots)
    noun = "result" if call else "pushed value"
    is_partial = bool(call and already_removed(call, fault.at.stack))
    steps = [
        step for step in steps_of(fault.at._replace(act=None)) if step.span != head(fault.at.site)
    ]
    if any(slots.is_looped for slots in fault.slots):
        message = f"{subject.name} lets {noun}s pile up on the stack in a loop"
        label = 'each turn adds more, and a few thousand end in "registry overflow"'
        advice = "pop them before the next turn, on every path through the loop"
        return Explanation(message, label, advice, steps)
    what = amount(left, noun) if isinstance(left, int) else f"{noun}s"
    holder = f"the state in {fault.holder}" if fault.holder else "a long-lived state"
    message = f"{subject.name} leaves {what} on the stack of {holder}"
    label = f'{fault.repeater}, so the stack grows until "registry overflow"'
    span = fault.exit.span if fault.exit.text == "}" else head(fault.exit)
    steps.append(Step(span, f"exits here without removing {'it' if left == 1 else 'them'}"))
    return Explanation(message, label, _advice(fault, is_partial), steps)


def _advice(fault: Leak, is_partial: bool) -> str:
    left = size(fault.slots)
    if not isinstance(left, int):
        return "save GetTop() before the call, and restore it with SetTop on every path"
    if is_partial:
        return f"pop {left} more on this path"
    if any(slots.reader for slots in fault.slots):
        return f"call Pop({left}) after the last read, on every path"
    unwanted = ", or ask for no result if none is needed" if fault.slots[0].call else ""
    return f"call Pop({left}) before this exit{unwanted}"
