"""Finds the calls that took values off the stack on the way to a fault.

A stack only remembers the slots that are still on it, so these are looked up in the source.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from pushcheck.analysis.faults import Fault
from pushcheck.go import syntax
from pushcheck.go.scope import Function, Site
from pushcheck.go.syntax import Node
from pushcheck.rules.steps import Removal

_CALL = rb"(?<![\w.\x80-\xff])([\w.\x80-\xff]+)\.(%s)\("
_ALWAYS_RUN = ("block", "statement_list", "expression_statement", "labeled_statement")
_DEFERRED = ("defer_statement", "call_expression", "func_literal")


def removals(fault: Fault, function: Function, since: Site | None = None) -> list[Removal]:
    """Those in the function itself that surely ran, before the fault and after `since`."""
    start = since.node.end_byte if since and function.contains(since) else function.start
    return list(_calls_run(b"Pop|Remove|SetTop", fault, function, start))


def may_have_removed(fault: Fault, function: Function) -> bool:
    """Whether the path may have pushed more than is left, by the pushes or the removals on it."""
    pushes, left = list(_calls_run(b"Push", fault, function, function.start)), fault.stack.own
    is_short = isinstance(left, int) and len(pushes) > left  # so a helper has popped
    return is_short or bool(fault.stack.last_call or removals(fault, function))


def _calls_run(methods: bytes, fault: Fault, function: Function, start: int) -> Iterator[Removal]:
    file, states = function.file, {variable.name for variable in function.parameters}
    if fault.act:
        states = {file.text(fault.act.via.operand)} if fault.act.via.operand else set()
    shown = {step.site.node for step in fault.trail.steps() if step.site}  # as removing nothing
    for match in re.compile(_CALL % methods).finditer(file.code, start, function.end):
        arguments = function.node.descendant_for_byte_range(match.end() - 1, match.end())
        call = arguments.parent.parent if arguments and arguments.parent else None
        is_on_state = match[1].decode(errors="replace") in states
        if call and is_on_state and call not in shown and _has_run(call, fault, function):
            yield Site(call, file.scope_at(call)), match[2].decode()


def _has_run(call: Node, fault: Fault, function: Function) -> bool:
    goal = fault.exit or fault.site
    if call.type != "call_expression":  # the text was in a string
        return False
    if not function.contains(goal) or call.end_byte > goal.node.start_byte:
        return False
    line = syntax.lineage(function.node, call)
    around_goal = syntax.lineage(function.node, goal.node)
    is_at_exit = fault.exit or not fault.act
    is_deferred = is_at_exit and any(node.type == "defer_statement" for node in line)
    return all(
        inner in around_goal
        or node.type in _ALWAYS_RUN
        or (is_deferred and node.type in _DEFERRED)
        or _is_entered(node, inner, fault, function)
        for node, inner in pairwise(line)
    )


def _is_entered(branch: Node, arm: Node, fault: Fault, function: Function) -> bool:
    """Whether the path goes into that part of an `if` or a `switch`."""
    if branch.type.endswith(("switch_statement", "select_statement")):
        return True  # the case itself is asked next
    is_if = branch.type == "if_statement"
    if not (is_if or branch.type.endswith("_case")):
        return False
    body = syntax.field(branch, "consequence") if is_if else arm
    labels = [
        step.label
        for step in fault.trail.steps()
        if step.site and function.contains(step.site)
        if branch.start_byte <= step.site.node.start_byte < body.start_byte
    ]
    return bool(labels) and (labels[-1] == "on this branch") == (arm == body)
