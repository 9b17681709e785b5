"""A callback returns a count that its comment does not list."""

from pushcheck.analysis.faults import BrokenDeclaration
from pushcheck.rules.numbers import amount
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: BrokenDeclaration, subject: Subject) -> Explanation:
    declared, count = " or ".join(map(str, fault.declared)), fault.returned
    advice = f"push and return {declared} on this path"
    if isinstance(count, int):
        returned, label = str(count), f"Lua gets {amount(count)}"
        advice += f", or add {count} to the //pushcheck:returns comment"
    else:
        returned, label = "a varying count", f"on this path it is never {declared}"
        advice += ", or remove the //pushcheck:returns comment"
    message = f"{subject.name} returns {returned} but is declared to return {declared}"
    return Explanation(message, label, advice, steps_of(fault.at))
