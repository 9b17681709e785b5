"""The number of arguments of a call disagrees with what was pushed for it."""

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.values import subtract
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    amount,
    steps_of,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    assert fault.act
    passed, pushed = subtract(fault.number, 1), fault.stack.own
    message = (
        f"{subject.name} pushes {amount(pushed)} for {fault.act.call.name}, "
        f"which takes a function and {amount(passed, 'argument')}"
    )
    surplus = subtract(pushed, fault.number)
    is_short = isinstance(surplus, int) and surplus < 0
    called = "the slot below them" if is_short else "an argument"
    label = f"the VM calls {called} in place of the function"
    advice = "push the function and then each argument, and pass the number of arguments alone"
    steps = steps_of(fault._replace(stack=fault.stack._replace(last_call=None)))
    return Explanation(message, label, advice, steps)
