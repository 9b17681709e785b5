"""One result is read twice, and another never."""

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.values import spelt
from pushcheck.model import Step
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    call_outcome,
    head,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    (slots,), call = fault.slots, fault.call
    assert call and fault.first and slots.binding
    position, first = slots.position + 1, slots.binding[0].name
    wanted = spelt(call.wanted or 0)
    message = f"{subject.name} reads result {position} of {wanted} twice, and another result never"
    steps = [
        Step(head(call.act.via.site), call_outcome(call)),
        Step(head(fault.first.via.site), f"{first} gets result {position}"),
    ]
    advice = f"reading removes nothing: the first result is at -{wanted}, the last at -1"
    return Explanation(message, f"{fault.name} gets the same value as {first}", advice, steps)
