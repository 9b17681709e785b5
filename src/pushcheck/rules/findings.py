"""Turns the faults of one function into findings, each in the words of its rule's module."""

from collections.abc import Callable
from importlib import import_module

from pushcheck.analysis.checks import coroutines, registrations
from pushcheck.analysis.checks.crossings import Crossing
from pushcheck.analysis.checks.duplicates import Duplicate
from pushcheck.analysis.checks.fates import named
from pushcheck.analysis.checks.rulings import Ruling
from pushcheck.analysis.faults import Capture, Fault, Miscount
from pushcheck.analysis.interpreter.run import Context
from pushcheck.go import directives, labels
from pushcheck.go.scope import Function
from pushcheck.model import Finding, Identity
from pushcheck.rules import captured_state, crossed_names, first_format, identity
from pushcheck.rules.returns import written_count
from pushcheck.rules.wording import Explanation, Subject, head

_OF_CALLBACK = "its count", "derive the count from the pushes"
_OF_CALLER = "its results", "save GetTop() before the call and restore it with SetTop"


def findings(context: Context, function: Function, ruling: Ruling) -> list[Finding]:
    lua_name = registrations.lua_name(context, function) if ruling.callback else None
    name = lua_name or function.name
    called = f"'{name}'" if name else _anonymous(function, ruling)
    subject = Subject(function, called, directives.declared_counts(function))
    owner = first_format.owner(function, lua_name)
    found = [_finding(context, fault, subject, owner) for fault in ruling.faults]
    if ruling.callback and ruling.callback.verdict == "undecided":
        found.append(_undecided(_OF_CALLBACK, ruling.callback.reason, subject, owner))
    elif ruling.caller and ruling.caller.verdict == "undecided":
        found.append(_undecided(_OF_CALLER, ruling.caller.reason, subject, owner))
    return found


def of_map(fault: Crossing) -> Finding:
    site, function = fault.first.site, fault.first.site.scope.function
    holder = labels.name_of(site.node, site.scope.file.source)
    known_by = Identity(fault.rule, holder, _crossed(fault))
    owner = function.qualified_name if function else holder
    return _worded(fault, crossed_names.explain(fault), owner, "", known_by)


def _crossed(fault: Crossing) -> str:
    return " ".join(sorted((fault.first.name, fault.second.name)))


def _undecided(words: tuple[str, str], reason: str | None, subject: Subject, owner: str) -> Finding:
    function, (what, advice) = subject.function, words
    return Finding(
        rule="undecided",
        span=function.keyword,
        message=f"{subject.name} is undecided: {what} could not be checked",
        label=reason or "",
        steps=(),
        help=f"{advice}, or declare a helper's effect in .pushcheck.toml",
        function=owner,
        context="",
        identity=identity.by_name("undecided", function),
    )


def _anonymous(literal: Function, ruling: Ruling) -> str:
    kind, outer = "callback" if ruling.callback else "function literal", literal.outer
    while outer and not outer.name:
        outer = outer.outer
    return f"a {kind} in '{outer.name}'" if outer else f"this {kind}"


def _finding(context: Context, fault: Fault, subject: Subject, owner: str) -> Finding:
    explain: Callable[[Fault, Subject], Explanation]
    explain = import_module(f"pushcheck.rules.{fault.rule.replace('-', '_')}").explain
    function = subject.function
    if function.outer and function.outer is fault.at.site.scope.function:  # its starter
        subject = subject._replace(name=named(function.outer))
    finding = _worded(fault, explain(fault, subject), owner, *_identities(fault, function))
    if isinstance(fault, Capture) and context.once(coroutines.are_ruled_out, function.file.package):
        return captured_state.as_note(finding)
    return finding


def _worded(
    fault: Fault, explanation: Explanation, owner: str, context: str, known_by: Identity
) -> Finding:
    return Finding(
        rule=fault.rule,
        span=head(written_count(fault.at.site) or fault.at.site),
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
    if isinstance(fault, Capture):  # one finding stands for all uses, so none identifies it
        return "", identity.of_function(fault.rule, function)
    if isinstance(fault, Duplicate):
        return fault.name, identity.of_fault(fault.rule, function, fault.at.site, about=fault.name)
    if isinstance(fault, Crossing):
        return "", identity.of_fault(fault.rule, function, fault.at.site, about=_crossed(fault))
    arm = fault.arm if isinstance(fault, Miscount) else None
    branch = identity.Branch(arm.site, arm.is_taken) if arm else None
    return (
        first_format.context(function, fault.at.site),
        identity.of_fault(fault.rule, function, fault.at.site, branch),
    )
