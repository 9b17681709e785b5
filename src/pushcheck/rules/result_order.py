"""One result is read twice, and another never."""

from pushcheck.analysis.checks.order import SameResult
from pushcheck.analysis.spelling import spelt
from pushcheck.model import Step
from pushcheck.rules.steps import call_outcome
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: SameResult, subject: Subject) -> Explanation:
    call, position, (first, second) = fault.call, fault.position + 1, fault.variables
    wanted = spelt(call.wanted or 0, fault.at.state)
    message = f"{subject.name} reads result {position} of {wanted} twice and leaves another unread"
    steps = [
        Step(head(call.act.via.site), call_outcome(call, fault.at)),
        Step(head(fault.first.via.site), f"'{first}' gets result {position}"),
    ]
    advice = f"reading does not pop: the first result is at index -{wanted}, the last at -1"
    return Explanation(message, f"'{second}' also gets result {position}", advice, steps)
