"""More is returned than pushed."""

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.values import spelt
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    amount,
    recount,
    steps_of,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    pushed, count = fault.stack.own, spelt(fault.number)
    message = f"{subject.name} pushes {amount(pushed)} but returns {count}"
    if pushed == 0:
        label = "Lua gets a stray value: an argument, the function itself or a caller's local"
    else:
        label = "Lua gets a stray value first, and then what was pushed"
    if fault.is_sole:
        advice = f"push the missing value, or return {spelt(pushed)}"
    else:
        advice = "push on this path too (LNil if there is no value), or return fewer on it"
    return Explanation(message, label, advice, steps_of(fault), recount(fault))
