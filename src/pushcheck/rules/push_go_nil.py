"""Something that is no Lua value is pushed: Go's nil, or a pointer that the VM does not expect."""

from pushcheck.analysis.faults import NilValue
from pushcheck.go.scope import Site, Variable
from pushcheck.model import Edit, Remedy
from pushcheck.rules import edits
from pushcheck.rules.steps import branches_to
from pushcheck.rules.wording import Explanation, Subject

_CRASHES = "Lua gets a value that causes a nil pointer dereference when it is used"
# For each cause: what is pushed, what Lua gets, and what to do.
_WORDS = {
    "nil": ("Go's nil", _CRASHES, "use LNil in place of nil"),
    "map miss": (
        "Go's nil for a key that the map lacks",
        _CRASHES,
        "look it up with `value, found :=`, and push LNil if it is not found",
    ),
    "nil pointer": (
        "a nil pointer",
        "Lua gets a value that is not nil, and causes a nil pointer dereference when it is used",
        "test the pointer, and push LNil if it is nil",
    ),
    "pointer": (
        "a pointer to a Lua value",
        "Lua gets a value that has the right type name, but that no operator or check accepts",
        "push the value itself, not its address",
    ),
}


def explain(fault: NilValue, subject: Subject) -> Explanation:
    act = fault.at.act
    assert act
    what, label, advice = _WORDS[fault.cause]
    message, steps = f"{subject.name} pushes {what}", branches_to(fault.at)
    written = [act.via.argument(at) for at in range(len(act.via.argument_nodes))]
    nils = [each for each in written if each.text == "nil"] if fault.cause == "nil" else []
    if not (act.helper or nils or fault.cause == "map miss"):
        value = written[-1 if act.call.name == "Replace" else 0]
        variable = _variable(value)
        message += f" from {'the variable ' if variable else ''}'{value.brief}'"
        if variable and not variable.value_node and fault.cause == "nil":
            advice = f"initialize '{variable.name}' to LNil"
    nil = edits.lua_nil(subject.function) if len(nils) == 1 else None
    remedies = [Remedy(f"Push {nil}", (Edit(nils[0].span, nil),))] if nil else []
    return Explanation(message, label, advice, steps, remedies)


def _variable(value: Site) -> Variable | None:
    found = value.scope.local(value.text, value.start)
    return found if isinstance(found, Variable) else None
