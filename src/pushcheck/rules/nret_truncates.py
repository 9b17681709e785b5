"""Fewer results are requested than the Go callback returns."""

from pushcheck.analysis.checks.requests import Request
from pushcheck.rules.numbers import amount
from pushcheck.rules.results import both_ends, results_are
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Request, subject: Subject) -> Explanation:
    message, steps = both_ends(fault, subject)
    most, asked = fault.counts[-1], fault.asked
    label = f"{results_are(asked + 1, most)} discarded"
    return Explanation(message, label, f"ask for {amount(most, 'result')} to lose none", steps)
