"""Gives one function its verdict and its faults."""

from typing import NamedTuple

from pushcheck.analysis import callers, lexical, roles, targets
from pushcheck.analysis.api import METHODS
from pushcheck.analysis.context import Context
from pushcheck.analysis.faults import Fault, UndecidedError
from pushcheck.analysis.stack import Act
from pushcheck.analysis.state import QUICK
from pushcheck.analysis.triage import may_have_fault
from pushcheck.analysis.trial import Trial, attempt, certain_miscounts, trial
from pushcheck.analysis.values import Number, Symbol, spelt, symbols_in
from pushcheck.go import syntax
from pushcheck.go.scope import Function, Type
from pushcheck.model import Verdict


class Ruling(NamedTuple):
    faults: list[Fault]
    verdict: Verdict | None = None  # None for what nobody would take for a callback
    reason: str | None = None
    returns: tuple[int | str, ...] = ()
    failure: UndecidedError | None = None


def rule_on(context: Context, function: Function) -> Ruling:
    lua = context.lua
    if (
        function.receiver
        and function.short_name in METHODS
        and lua.is_state_variable(function.receiver)
    ):
        return Ruling([])  # a copy of the VM
    if roles.may_be_callback(context, function) and (ruling := _as_callback(context, function)):
        return ruling
    ruling = _as_caller(context, function)
    if lua.has_callback_signature(function):
        return ruling._replace(verdict="not-a-callback", reason="Go only calls it for its value")
    return ruling


def _as_caller(context: Context, function: Function) -> Ruling:
    if not may_have_fault(context, function):
        return Ruling([])
    if function.outer and context.once(roles.is_run_in_place, function):
        return Ruling([])
    from pushcheck.analysis import leaks

    result = context.once(trial, function, False)
    faults = list(callers.faults(context, function, result))
    is_plain = not result.machine.precision.asides  # failing to confirm a suspicion is no news
    return Ruling(
        faults + leaks.leaks(context, function), failure=result.failure if is_plain else None
    )


def _as_callback(context: Context, function: Function) -> Ruling | None:
    """None if it is none. Its uses are only searched for where the answer makes a difference."""
    quick = context.once(attempt, function, True, QUICK)
    entries = [function]
    if not (quick and quick.is_plainly_right):
        if _only_gives_value(context, function):
            return None
        if not (entries := context.once(roles.entries, function)):
            return None
    result = context.once(trial, function, True)
    if any(each.shortfall for each in result.tallies):
        from pushcheck.analysis.witnesses import with_evidence

        result = with_evidence(context, result)
    if result.failure:
        return Ruling([], "undecided", str(result.failure), failure=result.failure)
    counts = {each.returned for each in result.tallies}
    returns: tuple[int | str, ...] = (
        *sorted(count for count in counts if isinstance(count, int)),
        *sorted({_listed(count) for count in counts if not isinstance(count, int)}),
    )
    miscounts = certain_miscounts(result)
    if miscounts and all(_is_meant(context, function, fault) for fault in miscounts):
        miscounts, result = (
            [],
            result._replace(tallies=[t._replace(fault=None) for t in result.tallies]),
        )
    if function not in entries:  # what it returns may only make sense with what its callers push
        judged = [context.once(trial, entry, True) for entry in entries]
        blamed = {
            site for each in judged for fault in certain_miscounts(each) for site in fault.suspects
        }
        miscounts = [f for f in miscounts if blamed.intersection([f.site, *f.suspects]) or f.act]
        if not miscounts and not result.is_plainly_right:
            is_open = any(each.failure or any(t.doubt for t in each.tallies) for each in judged)
            result = result if is_open else result._replace(tallies=[])
    faults = [
        *_causes(context, function, result, miscounts),
        *callers.faults(context, function, result),
        *(
            _captures(context, result)
            if result.borrowings and _runs_on_its_own(context, function)
            else ()
        ),
        *_broken_declaration(function, result),
    ]
    return Ruling(faults, *_verdict(result, miscounts), returns)


def _listed(count: Number) -> str:
    """Unknowns that have no name in the code are all spelt `n`, so several make no formula."""
    unnamed = [symbol for symbol in symbols_in(count) if spelt(symbol) in ("n", "len(n)")]
    return spelt(count) if len(unnamed) < 2 else "n"


def _only_gives_value(context: Context, function: Function) -> bool:
    """Such as a helper that checks an argument: it never pushes, and computes its result."""
    if context.lua.has_callback_signature(function) or function.is_literal:
        return False
    quick = context.once(attempt, function, True, QUICK)
    return quick is not None and all(each.doubt and not each.stack.slots for each in quick.tallies)


def _verdict(result: Trial, miscounts: list[Fault]) -> tuple[Verdict, str | None]:
    if miscounts:
        first = miscounts[0]
        pushed = spelt(first.stack.own)
        return "miscounted", f"on one path it pushes {pushed} and returns {spelt(first.number)}"
    for each in result.tallies:
        if each.doubt or each.fault:
            return "undecided", each.doubt or "its counts differ on a path that may be impossible"
    assumption = next((each.assumption for each in result.tallies if each.assumption), None)
    return ("assumed", assumption) if assumption else ("balanced", None)


def _causes(
    context: Context, function: Function, result: Trial, miscounts: list[Fault]
) -> list[Fault]:
    if not miscounts:
        return []
    from pushcheck.analysis.causes import one_for_each_cause

    own = [fault for fault in miscounts if not _is_helpers(context, function, fault)]
    return one_for_each_cause(context, function, result, own)


def _is_helpers(context: Context, function: Function, fault: Fault) -> bool:
    """Whether it only passes on the count of a helper that is wrong by itself."""
    if fault.act and fault.act.helper:  # the Yield of a helper that does not return its result
        helper = fault.act.helper
        return (
            roles.may_be_callback(context, helper)
            and bool(context.once(roles.entries, helper))
            and any(other.act for other in certain_miscounts(context.once(trial, helper, True)))
        )
    if [leaf.type for leaf in syntax.leaves(fault.site.node)] == ["return", "int_literal"]:
        return False
    return any(
        other.site == site
        for site in fault.suspects
        if (owner := site.scope.function) and owner is not function
        if context.once(roles.entries, owner) and not _only_gives_value(context, owner)
        for other in certain_miscounts(context.once(trial, owner, True))
    )


def _captures(context: Context, result: Trial) -> list[Fault]:
    """Only where the callback names the outer state. A field may have been set to its own."""
    uses = tuple(act for act in result.borrowings if _names_state(context, act))
    if not (uses and result.tallies):
        return []
    first = result.tallies[0]
    fault = Fault("captured-state", uses[0].via.site, first.exit.state.trail, first.stack)
    return [fault._replace(uses=uses)]


def _names_state(context: Context, act: Act) -> bool:
    call = act.via
    positions = range(-1 if call.operand else 0, len(call.arguments))
    return any(context.once(targets.carried_state, call, at) == () for at in positions)


def _broken_declaration(function: Function, result: Trial) -> list[Fault]:
    declared = lexical.declared_counts(function)
    if declared is None:
        return []
    faults = {}
    for each in result.tallies:
        state, site = each.exit
        low, high = state.facts.bounds(each.returned)
        is_listed = any(low <= count <= high for count in declared)
        if not (is_listed or high < 0 or state.trail.is_doubtful or each.fault):
            faults[site] = Fault("declared-count", site, state.trail, each.stack, each.returned)
    return [fault._replace(counts=declared) for fault in faults.values()]


def _runs_on_its_own(context: Context, function: Function) -> bool:
    """A body that a callback hands to a helper runs at once, on that callback's state."""
    is_inner = function.outer is not None and roles.may_be_callback(context, function.outer)
    is_entry = function in context.once(roles.entries, function)
    return is_entry and (context.lua.has_callback_signature(function) or not is_inner)


def _is_meant(context: Context, function: Function, fault: Fault) -> bool:
    """The VM's own library yields by returning -1, and an error handler passes its argument on."""
    if fault.rule == "negative-return":
        return any(
            isinstance(found, Type) and context.lua.is_state(found)
            for found in function.file.find("LState")
        )
    hands_back = (
        fault.number == 1 and fault.stack.own == 0 and isinstance(fault.stack.given, Symbol)
    )
    return hands_back and roles.is_error_handler(function)
