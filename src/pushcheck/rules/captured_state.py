"""A callback uses the stack of an outer state."""

from pushcheck.analysis.domain.stack import Act
from pushcheck.analysis.faults import Capture
from pushcheck.go import inference, names
from pushcheck.go.scope import Function, Site
from pushcheck.model import Finding, Step
from pushcheck.rules import outer_state
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: Capture, subject: Subject) -> Explanation:
    outer = _outer_state(fault.uses[0], subject.function)
    message = f"{subject.name} uses the stack of '{outer.brief}', an outer LState, not its own"
    label = "in a coroutine, this is another thread's stack"
    steps = [
        Step(head(act.via.site), "and here")
        for act in fault.uses[1:4]
        if act.via.site != fault.at.site
    ]
    remedy = outer_state.remedy(subject.function, outer, [act.via.site for act in fault.uses])
    is_named = any(each.name not in ("", "_") for each in subject.function.parameters)
    own = "the callback's own LState parameter"
    advice = f"use {own}" if is_named else f"name {own}, and use that"
    return Explanation(message, label, advice, steps, [remedy] if remedy else [])


def as_note(finding: Finding) -> Finding:
    message = f"{finding.message}; only a note, as this program has no coroutine in sight"
    return finding._replace(message=message, is_note=True)


def _outer_state(act: Act, callback: Function) -> Site:
    call = act.via
    operands = [node for node in (call.operand, *call.argument_nodes) if node]
    for node in operands:
        of = inference.type_of(node, call.site.scope)
        is_own = any(found in callback.inputs for found in names.entities(node, call.site.scope))
        if of and of.name == "LState" and not is_own:
            return Site(node, call.site.scope)
    return Site(operands[0], call.site.scope)
