"""The text of an error stands where a script expects the result."""

from pushcheck.analysis.checks.failures import ErrorAsResult
from pushcheck.model import Edit, Remedy, Step
from pushcheck.rules import edits
from pushcheck.rules.returns import written_count
from pushcheck.rules.steps import branches_to
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: ErrorAsResult, subject: Subject) -> Explanation:
    kind, error = fault.success.lua_type, fault.at.stack.slots[0].act
    steps = [*branches_to(fault.at)[-1:], Step(head(error.via.site), "pushes the error's text")]
    if fault.is_alike:
        label = "a script cannot tell the error from the string that success gives"
    else:
        label = "a string is true in Lua, so `if not result` misses this failure"
    if fault.precedent and not fault.is_alike:
        steps.insert(0, Step(head(fault.precedent), "this other failure gives nil or false first"))
    return Explanation(
        f"{subject.name} returns an error's text where success gives a {kind}",
        label,
        "push LNil first and the message second, and return 2",
        steps,
        _nil_first(fault, subject),
    )


def _nil_first(fault: ErrorAsResult, subject: Subject) -> list[Remedy]:
    """Never safe: scripts may have learnt to live with the results as they are."""
    error, *others = fault.at.stack.slots
    push, count = error.act.call, written_count(fault.at.site)
    statement, nil = edits.statement_of(push.site), edits.lua_nil(subject.function)
    is_plain = push.name == "Push" and push.site.scope is fault.at.site.scope and not others
    if not (is_plain and statement and nil and count and fault.at.site.returns_number):
        return []
    added = edits.before(statement, f"{push.callee_name}({nil})")
    return [Remedy("Return nil and the message", (added, Edit(count.span, "2")))]
