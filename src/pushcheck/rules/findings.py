"""Turns the faults of one function into findings, each in the words of its rule's module."""

from collections.abc import Callable
from importlib import import_module

from pushcheck.analysis import lexical, roles
from pushcheck.analysis.context import Context
from pushcheck.analysis.faults import Fault
from pushcheck.analysis.verdicts import Ruling
from pushcheck.go.scope import Function
from pushcheck.model import Finding, Identity
from pushcheck.rules import first_format, identity
from pushcheck.rules.returns import written_count
from pushcheck.rules.wording import Explanation, Subject, head


def findings(context: Context, function: Function, ruling: Ruling) -> list[Finding]:
    lua_name = context.once(roles.lua_name, function) if ruling.verdict else None
    name = lua_name or function.name
    called = f"'{name}'" if name else _anonymous(function, ruling)
    subject = Subject(function, called, lexical.declared_counts(function) or ())
    owner = first_format.owner(function, lua_name)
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
        identity=identity.by_name("undecided", function),
    )


def _anonymous(literal: Function, ruling: Ruling) -> str:
    kind, outer = "callback" if ruling.verdict else "function literal", literal.outer
    while outer and not outer.name:
        outer = outer.outer
    return f"a {kind} in '{outer.name}'" if outer else f"this {kind}"


def _finding(fault: Fault, subject: Subject, owner: str) -> Finding:
    explain: Callable[[Fault, Subject], Explanation]
    explain = import_module(f"pushcheck.rules.{fault.rule.replace('-', '_')}").explain
    explanation = explain(fault, subject)
    context, known_by = _identities(fault, subject.function)
    return Finding(
        rule=fault.rule,
        span=head(written_count(fault.site) or fault.site),
        message=explanation.message,
        label=explanation.label,
        steps=tuple(explanation.steps),
        help=explanation.help,
        remedies=tuple(explanation.remedies),
        function=owner,
        context=context,
        identity=known_by,
    )


def _identities(fault: Fault, function: Function) -> tuple[str, Identity]:
    """For baselines of format 1, and for those of today."""
    if fault.rule == "captured-state":  # one finding stands for all uses, so none identifies it
        return "", identity.of_function(fault.rule, function)
    if fault.rule == "duplicate-name":
        return fault.name, identity.of_fault(fault.rule, function, fault.site, about=fault.name)
    branch = identity.Branch(fault.arm.site, fault.arm.is_taken) if fault.arm else None
    return (
        first_format.context(function, fault.site),
        identity.of_fault(fault.rule, function, fault.site, branch),
    )
