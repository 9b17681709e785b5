"""The result of Yield is thrown away."""

from pushcheck.analysis.faults import Fault
from pushcheck.model import Edit, Remedy
from pushcheck.rules import edits
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Fault, subject: Subject) -> Explanation:
    returned = fault.number if isinstance(fault.number, int) else "a count of its own"
    message = f"{subject.name} calls Yield but returns {returned}"
    label = "Yield suspends nothing by itself, so the coroutine runs on"
    steps = steps_of(fault._replace(stack=fault.stack._replace(slots=(), last_call=None)))
    statement = edits.statement_of(fault.site) if fault.act and not fault.act.helper else None
    remedies = []
    if statement and statement.scope.function is subject.function:
        edit = Edit(statement.span._replace(end=statement.span.start), "return ")
        remedies.append(Remedy("Return the result of Yield", (edit,)))
    return Explanation(message, label, "return the result of Yield", steps, remedies)
