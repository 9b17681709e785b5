"""A pushed value that nothing read is not returned."""

import re
from itertools import pairwise

from pushcheck.analysis import lexical
from pushcheck.analysis.faults import Fault
from pushcheck.analysis.stack import Stack
from pushcheck.analysis.values import spelt
from pushcheck.rules import returns
from pushcheck.rules.numbers import can_spell
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject, pushed_value

_CONSTANT = r'(?:LNil|LTrue|LFalse|["\d]\))$'


def explain(fault: Fault, subject: Subject) -> Explanation:
    stack, remedies = fault.stack, returns.recount(fault)
    # A forgotten return leaves paths that differ, and a slot that was read may be scratch space.
    is_plain = all(slots.origin == "push" and not slots.reader for slots in stack.slots)
    declared = lexical.declared_counts(subject.function)
    safe = (
        bool(remedies)
        and is_plain
        and not _repeats_a_push(stack)
        and not (subject.function.results[0].name and b"defer" in subject.function.source)
        and not stack.unseen
        and (not declared or stack.own in declared)
    )
    message, steps = returns.miscount(fault, subject), steps_of(fault, lost=fault.slots)
    remedies = [remedy._replace(is_safe=safe) for remedy in remedies]
    return Explanation(message, _received(fault), _advice(fault, safe), steps, remedies)


def _repeats_a_push(stack: Stack) -> bool:
    """Unless the value is a constant, the second push may be the mistake."""
    pushed = {slots.act: pushed_value(slots) for slots in stack.slots}.values()
    return any(a == b and not re.search(_CONSTANT, a) for a, b in pairwise(pushed))


def _received(fault: Fault) -> str:
    count, slots = fault.number, fault.stack.slots
    if count == 0:
        return "Lua gets nothing, which reads as nil"
    if not isinstance(count, int):
        return "Lua gets only the last values that were pushed"
    if all(each.size == 1 for each in slots):
        got, lost = (" ".join(pushed_value(s).split()) for s in (slots[-count], fault.slots[0]))
        if got != lost and max(len(got), len(lost)) <= 40:
            return f"Lua's first result is {got}, not {lost}"
    return f"Lua gets only the last {'value' if count == 1 else f'{count} values'}"


def _advice(fault: Fault, safe: bool) -> str:
    pushed = fault.stack.own
    if returns.is_after_panic(fault):
        return returns.AFTER_PANIC
    if fault.is_sole and can_spell(fault.site, pushed):
        return f"return {spelt(pushed)}" + ("" if safe else ", or do not push what is dropped")
    if returns.literal_count(fault):
        return "if a return is missing after a dropped push, add it; otherwise count every push"
    return "make the count include every push"
