"""One result is read twice, and another never."""

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.values import spelt
from pushcheck.model import Step
from pushcheck.rules.steps import call_outcome
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: Fault, subject: Subject) -> Explanation:
    (slots,), call = fault.slots, fault.call
    assert call and fault.first and slots.binding
    position, first = slots.position + 1, slots.binding[0].name
    wanted = spelt(call.wanted or 0)
    message = f"{subject.name} reads result {position} of {wanted} twice and leaves another unread"
    steps = [
        Step(head(call.act.via.site), call_outcome(call)),
        Step(head(fault.first.via.site), f"'{first}' gets result {position}"),
    ]
    advice = f"reading does not pop: the first result is at index -{wanted}, the last at -1"
    return Explanation(message, f"'{fault.name}' also gets result {position}", advice, steps)
