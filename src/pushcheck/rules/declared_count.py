"""A callback returns a count that its comment does not list."""

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.values import spelt
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    amount,
    steps_of,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    declared, count = " or ".join(map(str, fault.counts)), spelt(fault.number)
    message = f"{subject.name} returns {count} but is declared to return {declared}"
    label = f"Lua gets {amount(fault.number)}"
    advice = f"return {declared} here, or add {count} to the //pushcheck:returns comment"
    return Explanation(message, label, advice, steps_of(fault))
