"""More is returned than pushed."""

from pushcheck.analysis.domain.values import subtract
from pushcheck.analysis.faults import Miscount
from pushcheck.analysis.spelling import spelt
from pushcheck.rules import returns
from pushcheck.rules.numbers import can_spell
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Miscount, subject: Subject) -> Explanation:
    pushed = fault.at.stack.own
    is_one = subtract(fault.returned, pushed) == 1
    if pushed != 0:
        label = f"Lua gets {'a stray value' if is_one else 'stray values'} before what was pushed"
    elif is_one:
        label = "Lua gets a stray value: an argument, the function itself or a caller's local"
    else:
        label = "Lua gets stray values: arguments, the function itself or a caller's locals"
    missing = "the missing value" if is_one else "the missing values"
    if returns.is_after_panic(fault):
        advice = returns.AFTER_PANIC
    elif fault.is_sole and can_spell(fault.at, pushed):
        them = "it" if is_one else "them"
        keep = f" and leave {them} on the stack" if fault.at.trail.has_removed else ""
        advice = f"push {missing}{keep}, or return {spelt(pushed, fault.at.state)}"
    elif returns.literal_count(fault):
        advice = f"push {missing} on this path (LNil will do), or return fewer on it"
    else:
        advice = "make the count include only what is pushed"
    message, steps = returns.miscount(fault, subject), steps_of(fault.at)
    remedies = [*returns.recount(fault, subject), *returns.padding(fault, subject)]
    return Explanation(message, label, advice, steps, remedies)
