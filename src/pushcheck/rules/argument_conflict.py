"""One argument position is read for two parameters."""

from pushcheck.analysis.checks.arguments import Conflict, TwoTypes, TwoVariables
from pushcheck.model import Remedy, Step
from pushcheck.rules.indexes import with_index
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: Conflict, subject: Subject) -> Explanation:
    first, second, slot = fault.first, fault.second, fault.second.slot
    advice = "give each parameter a position of its own"
    remedies = []
    if isinstance(fault, TwoTypes):
        ours, theirs = first.model.takes, second.model.takes
        message = f"checks argument {slot} as a {ours} and then as a {theirs}"
        before = f"wants a {ours}"
        label = f'a script that passes a {ours} gets "bad argument #{slot}"'
    elif isinstance(fault, TwoVariables):
        ours, theirs = fault.variables
        message = f"reads argument {slot} into both '{ours}' and '{theirs}'"
        before = f"'{ours}' gets argument {slot}"
        label = f"'{theirs}' gets what the script passed for '{ours}'"
    else:
        message = f"tests argument {first.slot} and then reads argument {slot} in its place"
        before = f"finds a {fault.lua_type} at position {first.slot}"
        label = f"the {fault.lua_type} that the script passed is never used"
        advice = f"read argument {first.slot}"
        if isinstance(first.slot, int) and (edit := with_index(second.act, first.slot)):
            remedies = [Remedy(f"Read argument {first.slot}", (edit,))]
    steps = [Step(head(first.act.via.site), before)]
    return Explanation(f"{subject.name} {message}", label, advice, steps, remedies)
