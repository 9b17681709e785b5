"""Turns the faults of one function into findings, each in the words of its rule's module."""

from collections.abc import Callable
from importlib import import_module
from itertools import pairwise

from pushcheck.analysis import roles
from pushcheck.analysis.context import Context
from pushcheck.analysis.faults import Fault
from pushcheck.analysis.verdicts import Ruling
from pushcheck.go import syntax
from pushcheck.go.scope import Function
from pushcheck.go.syntax import Node
from pushcheck.model import Finding
from pushcheck.rules.returns import written_count
from pushcheck.rules.wording import Explanation, Subject, head

_HEADED = ("if_statement", "expression_case", "type_case", "default_case", "communication_case")
_MOST_CONTEXT = 300  # characters


def findings(context: Context, function: Function, ruling: Ruling) -> list[Finding]:
    lua_name = context.once(roles.lua_name, function) if ruling.verdict else None
    subject = Subject(function, lua_name or function.name or _anonymous(function, ruling))
    owner = function.qualified_name
    if lua_name and function.is_literal:
        owner += f" {lua_name}"
    found = [_finding(fault, subject, owner) for fault in ruling.faults]
    if ruling.verdict == "undecided":
        found.append(_undecided(ruling, subject, owner))
    return found


def _undecided(ruling: Ruling, subject: Subject, owner: str) -> Finding:
    function = subject.function
    return Finding(
        rule="undecided",
        span=function.keyword,
        message=f"{subject.name} is undecided: its count could not be checked",
        label=ruling.reason or "",
        steps=(),
        help="derive the count from the pushes, or declare a helper's effect in .pushcheck.toml",
        function=owner,
        context="",
    )


def _anonymous(literal: Function, ruling: Ruling) -> str:
    kind, outer = "callback" if ruling.verdict else "function literal", literal.outer
    while outer and not outer.name:
        outer = outer.outer
    return f"a {kind} in {outer.name}" if outer else f"this {kind}"


def _finding(fault: Fault, subject: Subject, owner: str) -> Finding:
    explain: Callable[[Fault, Subject], Explanation]
    explain = import_module(f"pushcheck.rules.{fault.rule.replace('-', '_')}").explain
    explanation = explain(fault, subject)
    return Finding(
        rule=fault.rule,
        span=head(written_count(fault.site) or fault.site),
        message=explanation.message,
        label=explanation.label,
        steps=tuple(explanation.steps),
        help=explanation.help,
        remedies=tuple(explanation.remedies),
        function=owner,
        context=_context(fault, subject.function),
    )


def _context(fault: Fault, function: Function) -> str:
    """The faulty code and the conditions around it, token by token. Baselines depend on it."""
    if fault.rule == "captured-state":  # one finding stands for all uses, so none identifies it
        return ""
    if fault.rule == "duplicate-name":
        return fault.name
    line = syntax.lineage(function.node, fault.site.node)
    headers = [
        _tokens(node, function, header_only=True)
        + " else" * (node.child_by_field_name("alternative") == inner)
        for node, inner in pairwise(line)
        if node.type in _HEADED
    ]
    return " > ".join([*headers, _tokens(fault.site.node, function)])[-_MOST_CONTEXT:]


def _tokens(node: Node, function: Function, *, header_only: bool = False) -> str:
    body = ("statement_list", "else", "if_statement")
    parts = [child for child in node.children if child.type not in body] if header_only else [node]
    tokens = (
        function.file.text(leaf)
        for part in parts
        if not part.is_extra
        for leaf in syntax.leaves(part)
    )
    return " ".join(token.replace("\r", "") for token in tokens if token.strip(",; \r\n\t"))
