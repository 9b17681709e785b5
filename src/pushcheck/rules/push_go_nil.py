"""Go's nil is pushed in place of LNil."""

from pushcheck.analysis.faults import NilValue
from pushcheck.go.scope import Variable
from pushcheck.model import Edit, Remedy
from pushcheck.rules import edits
from pushcheck.rules.steps import branches_to
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: NilValue, subject: Subject) -> Explanation:
    assert fault.at.act
    value = fault.at.act.call.argument(0)
    message, advice = f"{subject.name} pushes Go's nil", "use LNil in place of nil"
    if value.text != "nil" and not fault.at.act.helper:
        variable = value.scope.local(value.text, value.node.start_byte)
        message += f" from {'the variable ' if variable else ''}'{value.brief}'"
        if isinstance(variable, Variable) and not variable.value_node:
            advice = f"initialize '{variable.name}' to LNil"
    label = "Lua gets a value that causes a nil pointer dereference when it is used"
    steps = branches_to(fault.at)
    nil = (
        edits.lua_nil(subject.function) if value.text == "nil" and not fault.at.act.helper else None
    )
    remedies = [Remedy(f"Push {nil}", (Edit(value.span, nil),))] if nil else []
    return Explanation(message, label, advice, steps, remedies)
