"""The result of Yield is thrown away."""

from pushcheck.analysis.faults import Fault
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Fault, subject: Subject) -> Explanation:
    returned = fault.number if isinstance(fault.number, int) else "a count of its own"
    message = f"{subject.name} calls Yield but returns {returned}"
    label = "Yield suspends nothing by itself, so the coroutine runs on"
    steps = steps_of(fault._replace(stack=fault.stack._replace(slots=(), last_call=None)))
    return Explanation(message, label, "return the result of Yield", steps)
