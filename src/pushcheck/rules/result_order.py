"""Results are read from the wrong slots."""

from pushcheck.analysis.checks.order import Disorder, Reversal, SameResult, SameSlot
from pushcheck.analysis.spelling import spelt
from pushcheck.model import Remedy, Step
from pushcheck.rules.indexes import with_index
from pushcheck.rules.steps import call_outcome
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: Disorder, subject: Subject) -> Explanation:
    called = Step(head(fault.call.act.via.site), call_outcome(fault.call, fault.at))
    if isinstance(fault, SameSlot):
        return _same_slot(fault, subject, called)
    if isinstance(fault, Reversal):
        return _reversal(fault, subject, called)
    return _same_result(fault, subject, called)


def _same_result(fault: SameResult, subject: Subject, called: Step) -> Explanation:
    position, (first, second) = fault.position + 1, fault.variables
    wanted = spelt(fault.call.wanted or 0, fault.at.state)
    return Explanation(
        f"{subject.name} reads result {position} of {wanted} twice and leaves another unread",
        f"'{second}' also gets result {position}",
        f"reading does not pop: the first result is at index -{wanted}, the last at -1",
        [called, Step(head(fault.first.via.site), f"'{first}' gets result {position}")],
    )


def _same_slot(fault: SameSlot, subject: Subject, called: Step) -> Explanation:
    return Explanation(
        f"{subject.name} reads one slot for every result, so Go gets copies of one value",
        "every turn gets the same result",
        "reading does not pop: of n results, number i (from 0) is at index i-n",
        [called, Step(head(fault.loop), "this loop does not move the stack")],
    )


def _reversal(fault: Reversal, subject: Subject, called: Step) -> Explanation:
    count, callee = len(fault.pushed), fault.callee
    read = next(each for each in fault.reads if each.act == fault.at.act)
    mirrored = {each.act: with_index(each.act, -1 - each.slots.position) for each in fault.reads}
    edits = tuple(filter(None, mirrored.values()))
    name = f"'{callee.name}'" if callee.name else "the callee"
    return Explanation(
        f"{subject.name} reads the results of {name} in reverse order",
        f"gets a {fault.pushed[read.slots.position]}, and reads it as a {read.takes}",
        f"the last result is on top: the first is at index -{count}, the last at -1",
        [Step(head(callee.site), f"returns {', '.join(fault.pushed)}"), called],
        [Remedy("Read them the other way round", edits)] if len(edits) == len(mirrored) else [],
    )
