"""A pushed value that nothing read is not returned."""

from pushcheck.analysis.faults import Miscount
from pushcheck.analysis.spelling import spelt
from pushcheck.go import inference, syntax
from pushcheck.go.scope import Site
from pushcheck.model import Edit, Remedy
from pushcheck.rules import edits, returns
from pushcheck.rules.numbers import can_spell, size
from pushcheck.rules.steps import steps_of
from pushcheck.rules.wording import Explanation, Subject, pushed_value

_LITERALS = ("string_literal", "int_literal", "float_literal")


def explain(fault: Miscount, subject: Subject) -> Explanation:
    remedies = [*returns.recount(fault, subject), *_early_return(fault), *_no_push(fault)]
    advice = _advice(fault, safe=any(remedy.is_safe for remedy in remedies))
    message, steps = returns.miscount(fault, subject), steps_of(fault.at, lost=fault.lost)
    return Explanation(message, _received(fault), advice, steps, remedies)


def _early_return(fault: Miscount) -> list[Remedy]:
    """Ends the branch that pushed what is dropped, if that branch runs on into the others."""
    branch = fault.lost[0].act.via.site.scope if fault.lost else None
    if not (branch and branch.node) or branch.encloses(fault.at.site.scope) or fault.is_sole:
        return []
    last = syntax.statements(branch.node)[-1:]
    if not last or last[0].type != "expression_statement" or fault.at.trail.has_removed:
        return []
    end = branch.node.end_byte
    count = size(s for s in fault.at.stack.slots if s.act.via.site.node.start_byte < end)
    if not isinstance(count, int) or branch.function is not fault.at.site.scope.function:
        return []
    edit = edits.after(Site(last[0], branch), f"return {count}")
    return [Remedy(f"Return {count} at the end of the branch", (edit,))]


def _no_push(fault: Miscount) -> list[Remedy]:
    changes = []
    for slots in fault.lost:
        call = slots.act.call
        statement = edits.statement_of(call.site)
        if call.name != "Push" or slots.act.helper or slots.size != 1 or not statement:
            return []
        value = call.argument(0)
        if _is_constant(value):
            changes.append(edits.removal(statement))
        else:  # it may have an effect, or be the last use of a variable or an import
            changes.append(Edit(statement.span, f"_ = {value.text}"))
    return [Remedy("Do not push what is dropped", tuple(dict.fromkeys(changes)))] if changes else []


def _is_constant(value: Site) -> bool:
    """Such as `lua.LNil` or `lua.LString("text")`."""
    node = value.node
    if node.type == "call_expression" and len(arguments := inference.arguments_of(node)) == 1:
        callee = syntax.field(node, "function")
        name = value.scope.file.text(callee.child_by_field_name("field") or callee)
        return name in ("LString", "LNumber") and arguments[0].type.endswith(_LITERALS)
    name = value.scope.file.text(node.child_by_field_name("field") or node)
    return name in ("nil", "LNil", "LTrue", "LFalse")


def _received(fault: Miscount) -> str:
    count, slots = fault.returned, fault.at.stack.slots
    if count == 0:
        return "Lua gets nothing, which reads as nil"
    if not isinstance(count, int):
        return "Lua gets only the last values that were pushed"
    if all(each.size == 1 for each in slots):
        got, lost = (" ".join(pushed_value(s).split()) for s in (slots[-count], fault.lost[0]))
        if got != lost and max(len(got), len(lost)) <= 40:
            return f"Lua's first result is {got}, not {lost}"
    return f"Lua gets only the last {'value' if count == 1 else f'{count} values'}"


def _advice(fault: Miscount, *, safe: bool) -> str:
    pushed = fault.at.stack.own
    if returns.is_after_panic(fault):
        return returns.AFTER_PANIC
    if fault.is_sole and can_spell(fault.at, pushed):
        return f"return {spelt(pushed, fault.at.state)}" + (
            "" if safe else ", or do not push what is dropped"
        )
    if returns.literal_count(fault):
        return "if a return is missing after a dropped push, add it; otherwise count every push"
    return "make the count include every push"
