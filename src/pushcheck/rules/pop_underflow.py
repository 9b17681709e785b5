"""More is popped than the call left."""

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.values import spelt
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    amount,
    steps_of,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    call, left = fault.call, fault.stack.own
    assert call
    name, popped = call.act.call.name, amount(fault.number)
    if call.error:
        message = f"{subject.name} pops {popped} even when {name} fails and leaves none"
        advice = "pop only after the call has succeeded, or restore the top with SetTop"
    else:
        message = f"{subject.name} pops {popped} but {name} leaves {spelt(left)}"
        advice = f"pop {spelt(left)}, or ask for more results"
    label = 'this panics with "register underflow", or removes somebody else\'s value'
    return Explanation(message, label, advice, steps_of(fault))
