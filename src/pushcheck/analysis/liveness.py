"""Forgets variables that are never mentioned again, so that paths which differ in them can join."""

import re

from pushcheck.analysis.context import Context
from pushcheck.analysis.state import State
from pushcheck.go.ir import Branch
from pushcheck.go.scope import Function, Variable
from pushcheck.go.syntax import NAME


def forget_dead_variables(context: Context, branch: Branch, states: list[State]) -> None:
    function = branch.site.scope.function
    last_mention = context.once(_last_mentions, function)

    def is_dead(variable: Variable) -> bool:
        if (
            variable.scope.function is not function
            or variable.kind == "parameter"
            or not variable.name
        ):
            return False
        last = last_mention.get(variable.name.encode(), branch.end)
        in_a_loop = branch.loops and (
            variable.start <= branch.loops[-1] and last >= branch.loops[0]
        )
        return last < branch.end and not in_a_loop

    dead = [variable for variable in states[0].variables if is_dead(variable)]
    for state in states:
        for variable in dead:
            state.variables.pop(variable, None)


def _last_mentions(_: Context, function: Function) -> dict[bytes, int]:
    """A literal may run at any time, so what it mentions is mentioned at the very end."""
    word, source = re.compile(NAME + b"+"), function.file.source
    last = {
        found[0]: found.start() for found in word.finditer(source, function.start, function.end)
    }
    for keyword in re.compile(rb"func\b").finditer(source, function.start + 1, function.end):
        token = function.node.descendant_for_byte_range(*keyword.span())
        if token and token.parent and token.parent.type == "func_literal":
            last |= dict.fromkeys(word.findall(source, *token.parent.byte_range), function.end)
    return last
