"""Fewer results are requested than the Go callback returns."""

from pushcheck.analysis.faults import Fault
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    both_ends,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    message, steps = both_ends(fault, subject)
    most = fault.counts[-1]
    return Explanation(
        message, f"result {most} is discarded", f"ask for {most} to get them all", steps
    )
