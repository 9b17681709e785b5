"""A negative count is returned as if it were an error code."""

from pushcheck.analysis.faults import Miscount
from pushcheck.analysis.spelling import spelt
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Miscount, subject: Subject) -> Explanation:
    message = (
        f"{subject.name} returns {spelt(fault.returned, fault.at.state)} without calling Yield"
    )
    label = 'the VM takes this for a yield: "can not yield from outside of a coroutine"'
    advice = "call RaiseError, or push nil and a message and return 2"
    return Explanation(message, label, advice, steps_of(fault.at))
