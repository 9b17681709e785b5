"""The number of arguments of a call disagrees with what was pushed for it."""

from pushcheck.analysis.domain.facts import Facts
from pushcheck.analysis.domain.values import subtract
from pushcheck.analysis.faults import Arity
from pushcheck.rules.numbers import amount
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Arity, subject: Subject) -> Explanation:
    assert fault.at.act
    call, passed, own = fault.at.act.call, subtract(fault.taken, 1), fault.at.stack.own
    least, most = Facts().bounds(subtract(own, fault.taken))  # of the surplus
    if most < 0:
        pushed, taken = "too few values", "whatever lies below these pushes"
    elif least > 0:
        pushed, taken = "too many values", "an argument"
    else:
        pushed, taken = "the wrong number of values", "some other value"
    if isinstance(passed, int):
        arguments = amount(passed, "argument") if passed else "no arguments"
        pushed = amount(own) if isinstance(own, int) else pushed
    else:
        arguments = f"{call.argument(0).brief} arguments"
    message = (
        f"{subject.name} pushes {pushed} for {call.name}, which takes a function and {arguments}"
    )
    if least == most == 0:
        message = f"{subject.name} does not push a function first for {call.name}"
        taken = "the first push"
    advice = "push the function and then each argument; the count is of the arguments alone"
    steps = steps_of(fault.at._replace(stack=fault.at.stack._replace(last_call=None)))
    return Explanation(message, f"the VM takes {taken} for the function", advice, steps)
