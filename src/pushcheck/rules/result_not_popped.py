"""Slots stay on a state that lives on."""

from pushcheck.analysis.faults import Fault
from pushcheck.model import Step
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    amount,
    head,
    size,
    steps_of,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    first, left = fault.slots[0], size(fault.slots)
    noun = "result" if first.origin == "result" else "pushed value"
    what = amount(left, noun) if isinstance(left, int) else f"its {noun}s"
    is_looped = any(slots.is_looped for slots in fault.slots)
    when = "on each turn of a loop" if is_looped else "of a state that lives on"
    message = f"{subject.name} leaves {what} on the stack {when}"
    label = 'the stack grows with each call, until "registry overflow"'
    own = head(fault.site)
    steps = [step for step in steps_of(fault._replace(act=None)) if step.span != own]
    if fault.exit and not is_looped:
        steps.append(
            Step(head(fault.exit) if fault.exit.text != "}" else fault.exit.span, "leaves here")
        )
    removal = (
        f"Pop({left})" if isinstance(left, int) else "SetTop with the top from before the call"
    )
    return Explanation(message, label, f"call {removal} on every path after the last read", steps)
