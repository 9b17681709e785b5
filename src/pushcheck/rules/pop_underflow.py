"""More is popped than the call left."""

from pushcheck.analysis.domain.stack import LuaCall
from pushcheck.analysis.faults import Overpop
from pushcheck.analysis.spelling import spelt
from pushcheck.rules.numbers import amount, can_spell
from pushcheck.rules.results import already_removed, what_is_left
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Overpop, subject: Subject) -> Explanation:
    call = fault.call
    name, is_clear = call.act.call.name, can_spell(fault.at, fault.popped)
    pops = f"{subject.name} pops {amount(fault.popped, at=fault.at) if is_clear else 'values'}"
    if fault.is_on_other_state:
        message = f"{pops} from a new state, but {name} leaves its results on another"
    elif not fault.at.stack.last_call:
        message = f"{pops} even when it does not call {name}"
    elif call.error:
        message = f"{pops} even when {name} fails and leaves none"
    elif is_clear or already_removed(call, fault.at.stack):
        message = f"{pops}, but {what_is_left(call, fault.at)}"
    else:
        message = f"{subject.name} pops more values than {name} leaves"
    label = 'this panics with "register underflow", or removes a value from before the call'
    return Explanation(message, label, _advice(call, fault), steps_of(fault.at))


def _advice(call: LuaCall, fault: Overpop) -> str:
    left = fault.at.stack.own
    if fault.is_on_other_state:
        return "make the call and the Pop on the same state"
    if not fault.at.stack.last_call:
        return "pop only on the path that makes the call, or restore the top with SetTop"
    if call.error and call.wanted == 0:
        return "remove this Pop: a failed call pushes no error value"
    if call.error:
        return "pop only after the call has succeeded, or restore the top with SetTop"
    if already_removed(call, fault.at.stack):
        return "remove each result only once on this path"
    if left == 0:
        return "remove this Pop, or ask for a result"
    if can_spell(fault.at, left):
        return f"pop {spelt(left, fault.at.state)}, or ask for more results"
    return "save GetTop() before the call, and restore it with SetTop"
