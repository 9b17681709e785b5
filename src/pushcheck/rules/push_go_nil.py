"""Go's nil is pushed in place of LNil."""

from pushcheck.analysis.faults import Fault
from pushcheck.go.scope import Variable
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject, brief


def explain(fault: Fault, subject: Subject) -> Explanation:
    assert fault.act
    value = fault.act.call.argument(0)
    message, advice = f"{subject.name} pushes Go's nil", "use LNil in place of nil"
    if value.text != "nil" and not fault.act.helper:
        variable = value.scope.local(value.text, value.node.start_byte)
        message += f" from the variable {brief(value)}" if variable else f" from {brief(value)}"
        if isinstance(variable, Variable) and not variable.value_node:
            advice = f"initialize {variable.name} to LNil"
    label = "Lua gets a value that causes a nil pointer dereference when it is used"
    steps = steps_of(fault._replace(stack=fault.stack._replace(slots=(), last_call=None)))
    return Explanation(message, label, advice, steps)
