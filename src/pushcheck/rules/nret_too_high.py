"""More results are requested than the Go callback ever returns."""

from pushcheck.analysis.faults import Fault
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    both_ends,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    message, steps = both_ends(fault, subject)
    most = fault.counts[-1]
    label = f"result {most + 1} is always nil"
    return Explanation(message, label, f"ask for {most}, or have the callback return more", steps)
