"""The result of Yield is thrown away."""

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.values import spelt
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    steps_of,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    message = f"{subject.name} calls Yield but returns {spelt(fault.number)}"
    label = "Yield suspends nothing by itself, so the coroutine runs on"
    steps = steps_of(fault._replace(stack=fault.stack._replace(slots=())))
    return Explanation(message, label, "return the result of Yield", steps)
