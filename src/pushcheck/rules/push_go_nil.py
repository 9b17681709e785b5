"""Go's nil is pushed in place of LNil."""

from pushcheck.analysis.faults import Fault
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    brief,
    steps_of,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    assert fault.act
    call = fault.act.call
    value = brief(call.argument(0))
    is_literal = value == "nil" or fault.act.helper is not None
    what = "Go's nil" if is_literal else f"{value}, which is still Go's nil on one path"
    advice = "pass LNil" if is_literal else f"start {value} as LNil"
    label = "Lua gets a value that crashes the host when it is used"
    steps = steps_of(fault._replace(stack=fault.stack._replace(slots=(), last_call=None)))
    return Explanation(f"{subject.name} pushes {what}", label, advice, steps)
