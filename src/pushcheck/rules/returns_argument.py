"""Nothing is pushed, so Lua gets its own arguments back."""

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.values import spelt
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    recount,
    steps_of,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    count = spelt(fault.number)
    message = f"{subject.name} pushes no value but returns {count}"
    label = f"Lua gets its last {'argument' if fault.number == 1 else f'{count} arguments'} back"
    advice = f"push the result, return 0, or call SetTop({count}) first to return it on purpose"
    return Explanation(message, label, advice, steps_of(fault), recount(fault))
