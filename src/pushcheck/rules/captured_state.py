"""A callback uses the stack of an outer state."""

import re

from pushcheck.analysis.faults import Fault
from pushcheck.analysis.stack import Act
from pushcheck.go import syntax, types
from pushcheck.go.scope import Function, Site, Variable
from pushcheck.go.syntax import whole_word
from pushcheck.model import Edit, Remedy, Span, Step
from pushcheck.rules.wording import Explanation, Subject, brief, head


def explain(fault: Fault, subject: Subject) -> Explanation:
    outer = _outer_state(fault.uses[0], subject.function)
    message = f"{subject.name} uses the stack of {brief(outer)}, an outer LState, not its own"
    label = "in a coroutine, this is another thread's stack"
    steps = [
        Step(head(act.via.site), "and here")
        for act in fault.uses[1:4]
        if act.via.site != fault.site
    ]
    edits = _edits(outer, subject.function)
    is_named = any(each.name not in ("", "_") for each in subject.function.parameters)
    own = "the callback's own LState parameter"
    advice = f"use {own}" if is_named else f"name {own}, and use that"
    remedies = [Remedy(f"Use {own}", tuple(edits), is_safe=True)] if edits else []
    return Explanation(message, label, advice, steps, remedies)


def _outer_state(act: Act, callback: Function) -> Site:
    call = act.via
    operands = [node for node in (call.operand, *call.argument_nodes) if node]
    for node in operands:
        of = types.type_of(node, call.site.scope)
        is_own = any(found in callback.inputs for found in types.entities(node, call.site.scope))
        if of and of.name == "LState" and not is_own:
            return Site(node, call.site.scope)
    return Site(operands[0], call.site.scope)


def _edits(outer: Site, callback: Function) -> list[Edit]:
    """No edits if the outer state may be kept for later, or would be left unused."""
    variable = next(iter(types.entities(*outer)), None)
    own = callback.parameters[0] if len(callback.parameters) == 1 else None
    if not (
        isinstance(variable, Variable) and own and own.type_node and outer.node.type == "identifier"
    ):
        return []
    file, word = callback.file, whole_word(variable.name)
    mentions = []
    for found in re.compile(word).finditer(file.source, callback.start, callback.end):
        node = file.root.descendant_for_byte_range(*found.span())
        if (
            node
            and node.type == "identifier"
            and variable in types.meanings(node, file.scope_at(node))
        ):
            mentions.append(Site(node, file.scope_at(node)))
    if not all(_is_passing_use(site, callback) for site in mentions):
        return []
    if (around := variable.scope.function) and variable.kind != "parameter":
        elsewhere = (
            file.source[variable.start : callback.start] + file.source[callback.end : around.end]
        )
        if not re.search(word + rb"(?:\.(?:Register|SetGlobal|Close|NewFunction)\(|,)", elsewhere):
            return []
    if own.name in ("", "_"):  # shadowing rules the mistake out for good
        declaration = syntax.children(syntax.field(callback.node, "parameters"))[0]
        is_redeclared = callback.body and variable.name in callback.scope.at(callback.body).names
        span = Span(file.path, declaration.start_byte, own.type_node.start_byte)
        return [] if is_redeclared else [Edit(span, f"{variable.name} ")]
    is_visible = all(site.scope.local(own.name, site.node.start_byte) is own for site in mentions)
    return [Edit(site.span, own.name) for site in mentions] if is_visible else []


def _is_passing_use(mention: Site, callback: Function) -> bool:
    """Whether the state is only called or passed, while the callback runs."""
    parent, function = mention.node.parent, mention.scope.function
    while function and function is not callback and _is_visitor(function):
        function = function.outer
    if not (parent and parent.parent and function is callback):
        return False
    call = parent.parent
    is_started = call.parent is not None and call.parent.type == "go_statement"
    return call.type == "call_expression" and not is_started


def _is_visitor(literal: Function) -> bool:
    return literal.file.source[: literal.start].endswith(b".ForEach(")
