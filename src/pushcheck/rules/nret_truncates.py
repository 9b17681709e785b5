"""Fewer results are requested than the Go callback returns."""

from pushcheck.analysis.faults import Fault
from pushcheck.rules.numbers import amount
from pushcheck.rules.results import both_ends, results_are
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Fault, subject: Subject) -> Explanation:
    message, steps = both_ends(fault, subject)
    most, asked = fault.counts[-1], fault.number
    assert isinstance(asked, int)
    label = f"{results_are(asked + 1, most)} discarded"
    return Explanation(message, label, f"ask for {amount(most, 'result')} to lose none", steps)
