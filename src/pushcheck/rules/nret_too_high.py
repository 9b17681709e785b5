"""More results are requested than the Go callback ever returns."""

from pushcheck.analysis.checks.requests import Request
from pushcheck.rules.numbers import amount
from pushcheck.rules.results import both_ends, results_are
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Request, subject: Subject) -> Explanation:
    message, steps = both_ends(fault, subject)
    most, asked = fault.counts[-1], fault.asked
    label = f"{results_are(most + 1, asked)} always nil"
    advice = f"ask for {amount(most, 'result')}, or have the callback return more"
    return Explanation(message, label, advice, steps)
