"""Nothing is pushed, so Lua gets its own arguments back."""

from pushcheck.analysis.faults import Fault
from pushcheck.rules import returns
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Fault, subject: Subject) -> Explanation:
    label = f"Lua gets back the last argument{'s' * (fault.number != 1)} that it passed"
    supply = "push a result" + " and leave it on the stack" * fault.trail.has_removed
    where = "" if fault.is_sole else "on this path, "
    advice = f"{where}{supply}, or return 0; to return an argument on purpose, push it"
    message, steps = returns.miscount(fault, subject), steps_of(fault)
    return Explanation(message, label, advice, steps, returns.recount(fault))
