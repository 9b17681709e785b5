"""A slot is read that the call before it did not leave."""

from pushcheck.analysis.faults import Fault
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    amount,
    steps_of,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    call, depth = fault.call, fault.number
    assert call
    name, steps = call.act.call.name, steps_of(fault)
    if isinstance(depth, int) and depth < 0:
        message = f"{subject.name} reads slot {-depth} for a result of {name}"
        label = "this slot holds an argument of the callback; the results are on top"
        return Explanation(
            message, label, "read the results from the top, where -1 is the last", steps
        )
    label = "Go gets nil, or a value that something else left here"
    if call.error:
        message = f"{subject.name} reads a result of {name} even when that fails"
        advice = "test the error first; it holds the message, and the stack does not"
    else:
        left = amount(fault.stack.own, "result")
        message = f"{subject.name} reads a result that {name} did not leave: it leaves {left}"
        is_short = isinstance(depth, int) and depth > 0
        advice = f"ask for {amount(depth, 'result')}" if is_short else "ask for the result"
    return Explanation(message, label, advice, steps)
