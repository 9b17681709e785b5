"""A pushed value that nothing read is not returned."""

from pushcheck.analysis import lexical
from pushcheck.analysis.faults import Fault
from pushcheck.analysis.values import spelt
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    amount,
    pushed_value,
    recount,
    steps_of,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    stack, edits = fault.stack, recount(fault)
    message = f"{subject.name} pushes {amount(stack.own)} but returns {spelt(fault.number)}"
    # A forgotten return leaves paths that differ, and a slot that was read may be scratch space.
    is_plain = all(slots.origin == "push" and not slots.reader for slots in stack.slots)
    declared = lexical.declared_counts(subject.function)
    safe = (
        bool(edits)
        and is_plain
        and not (subject.function.results[0].name and b"defer" in subject.function.source)
        and not stack.unseen
        and (not declared or stack.own in declared)
    )
    if fault.is_sole:
        advice = f"return {spelt(stack.own)}"
    else:
        advice = "other paths push less: return right after these pushes, or count them"
    steps = steps_of(fault, lost=fault.slots)
    return Explanation(message, _received(fault), advice, steps, edits, safe)


def _received(fault: Fault) -> str:
    if fault.number == 0:
        return "Lua gets nothing, which reads as nil"
    slots = fault.stack.slots
    if isinstance(fault.number, int) and all(each.size == 1 for each in slots):
        got, meant = (
            " ".join(pushed_value(s).split()) for s in (slots[-fault.number], fault.slots[0])
        )
        if got != meant and max(len(got), len(meant)) <= 40:
            return f"Lua gets {got} where it expects {meant}"
    return "Lua gets only the last pushes, so the first ones are lost"
