"""Go's nil is pushed in place of LNil."""

from pushcheck.analysis.faults import Fault
from pushcheck.go.scope import Variable
from pushcheck.model import Edit, Remedy
from pushcheck.rules import edits
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject, brief


def explain(fault: Fault, subject: Subject) -> Explanation:
    assert fault.act
    value = fault.act.call.argument(0)
    message, advice = f"{subject.name} pushes Go's nil", "use LNil in place of nil"
    if value.text != "nil" and not fault.act.helper:
        variable = value.scope.local(value.text, value.node.start_byte)
        message += f" from {'the variable ' if variable else ''}'{brief(value)}'"
        if isinstance(variable, Variable) and not variable.value_node:
            advice = f"initialize '{variable.name}' to LNil"
    label = "Lua gets a value that causes a nil pointer dereference when it is used"
    steps = steps_of(fault._replace(stack=fault.stack._replace(slots=(), last_call=None)))
    nil = edits.lua_nil(subject.function) if value.text == "nil" and not fault.act.helper else None
    remedies = [Remedy(f"Push {nil}", (Edit(value.span, nil),))] if nil else []
    return Explanation(message, label, advice, steps, remedies)
