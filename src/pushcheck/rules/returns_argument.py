"""Nothing is pushed, so Lua gets its own arguments back."""

from pushcheck.analysis.faults import Miscount
from pushcheck.rules import returns
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Miscount, subject: Subject) -> Explanation:
    label = f"Lua gets back the last argument{'' if fault.returned == 1 else 's'} that it passed"
    keep = " and leave it on the stack" if fault.at.trail.has_removed else ""
    where = "" if fault.is_sole else "on this path, "
    advice = f"{where}push a result{keep}, or return 0; to return an argument on purpose, push it"
    message, steps = returns.miscount(fault, subject), steps_of(fault.at)
    remedies = [*returns.recount(fault, subject), *returns.padding(fault, subject)]
    return Explanation(message, label, advice, steps, remedies)
