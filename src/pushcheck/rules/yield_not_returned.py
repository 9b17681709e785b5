"""The result of Yield is thrown away."""

from pushcheck.analysis.faults import Miscount
from pushcheck.model import Edit, Remedy
from pushcheck.rules import edits
from pushcheck.rules.steps import branches_to
from pushcheck.rules.wording import Explanation, Subject


def explain(fault: Miscount, subject: Subject) -> Explanation:
    returned = fault.returned if isinstance(fault.returned, int) else "a count of its own"
    message = f"{subject.name} calls Yield but returns {returned}"
    label = "Yield suspends nothing by itself, so the coroutine runs on"
    steps = branches_to(fault.at)
    statement = (
        edits.statement_of(fault.at.site) if fault.at.act and not fault.at.act.helper else None
    )
    remedies = []
    if statement and statement.scope.function is subject.function:
        edit = Edit(statement.span._replace(end=statement.span.start), "return ")
        remedies.append(Remedy("Return the result of Yield", (edit,)))
    return Explanation(message, label, "return the result of Yield", steps, remedies)
