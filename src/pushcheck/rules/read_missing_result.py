"""A slot is read that the call before it did not leave."""

from pushcheck.analysis.domain.stack import LuaCall
from pushcheck.analysis.domain.values import subtract
from pushcheck.analysis.faults import ArgumentTaken, MissingRead
from pushcheck.rules.numbers import amount, size
from pushcheck.rules.results import already_removed, what_is_left
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: MissingRead | ArgumentTaken, subject: Subject) -> Explanation:
    call = fault.call
    name, steps = call.act.call.name, steps_of(fault.at)
    if isinstance(fault, ArgumentTaken):
        message = f"{subject.name} reads argument {fault.slot} in place of a result of {name}"
        label = "this index holds an argument of the callback; the results are above it"
        advice = "read the results from the top, where -1 is the last"
        return Explanation(message, label, advice, steps)
    depth = fault.depth
    if not (call.error or call.wanted is None or isinstance(call.wanted, int)):
        message = (
            f"{subject.name} takes a fixed number of results, but asks {name} for a varying one"
        )
        label = "this reads another result, or nil, as the count changes"
        return Explanation(message, label, "ask for as many results as are read and popped", steps)
    label = "this reads nil, or a value from before the call"
    if call.error:
        message = f"{subject.name} reads a result even when {name} fails and leaves none"
    elif isinstance(depth, int) and depth > 0:
        message = f"{subject.name} reads index -{depth}, but {what_is_left(call, fault.at)}"
    else:
        message = f"{subject.name} reads a missing result: {what_is_left(call, fault.at)}"
    return Explanation(message, label, _advice(call, fault), steps)


def _advice(call: LuaCall, fault: MissingRead) -> str:
    if call.error:
        on_success = "" if call.wanted == 0 else "read only after the call has succeeded; "
        return f"{on_success}a failure's message is in the returned error, not on the stack"
    if already_removed(call, fault.at.stack):
        return "read every result before removing any"
    start = call.act.via.site.node.start_byte
    later = size(s for s in fault.at.stack.slots if s.act.via.site.node.start_byte > start)
    needed = subtract(fault.depth, later)
    if call.wanted is not None and isinstance(needed, int) and needed > 0:
        return f"ask for {amount(needed, 'result')}"
    return "read only the results that the call leaves"
