"""Gives a callback its verdict, and the faults in what it returns."""

from typing import NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.checks import causes, roles
from pushcheck.analysis.checks.causes import certain_miscounts
from pushcheck.analysis.checks.counts import Tally
from pushcheck.analysis.checks.trials import Trial, trial
from pushcheck.analysis.domain.stack import Act
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.faults import BrokenDeclaration, Capture, Fault, Miscount
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.spelling import listed, spelt
from pushcheck.go import directives, names
from pushcheck.go.scope import Function
from pushcheck.model import Verdict


class Judgement(NamedTuple):
    verdict: Verdict
    reason: str | None = None
    faults: tuple[Fault, ...] = ()
    returns: tuple[int | str, ...] = ()


def is_one(context: Context, result: Trial) -> bool:
    """For a function with a fitting signature. Its uses are searched for only where they matter."""
    function = result.function
    has_signature = states.has_callback_signature(function)
    pushes = any(each.stack.slots or each.delegate for each in result.tallies)
    if result.is_plainly_right and (has_signature or (pushes and len(function.results) == 1)):
        return True
    # Such as a helper that checks an argument: it never pushes, and computes its result.
    only_computes = not pushes and all(each.doubt or each.fault for each in result.tallies)
    is_computed = any(not isinstance(each.returned, int) for each in result.tallies)
    if only_computes and is_computed and not (has_signature or function.is_literal):
        return False
    return bool(context.once(roles.entries, function))


def judge(context: Context, result: Trial) -> Judgement:
    function = result.function
    if result.failure:
        return Judgement("undecided", str(result.failure))
    tallies, (miscounts, padded) = result.tallies, causes.review(result)
    if padded:
        tallies = tuple(t._replace(fault=None) if t.exit.site in padded else t for t in tallies)
    if miscounts and all(_is_meant(function, fault) for fault in miscounts):
        miscounts, tallies = [], tuple(each._replace(fault=None) for each in tallies)
    if not result.is_plainly_right and function not in context.once(roles.entries, function):
        miscounts, tallies = _as_helper(context, function, miscounts, tallies)
    own = [fault for fault in miscounts if not _is_helpers(context, function, fault)]
    captures = _captures(context, result)
    faults: tuple[Fault, ...] = (
        *causes.one_for_each_cause(context, result, own),
        *captures,
        *_broken_declarations(result),
    )
    verdict, reason = _verdict(tallies, miscounts)
    borrows = verdict == "balanced" and result.borrowings and not captures
    if borrows and _runs_on_its_own(context, function):
        user = result.borrowings[0].via.callee_name
        verdict, reason = "assumed", str(Assumed("own-state", user))
    return Judgement(verdict, reason, faults, _returns(result))


def _returns(result: Trial) -> tuple[int | str, ...]:
    fixed = {each.returned for each in result.tallies if isinstance(each.returned, int)}
    others = {listed(t.returned, t.exit.state) for t in result.tallies if t.returned not in fixed}
    return *sorted(fixed), *sorted(others)


def _as_helper(
    context: Context, function: Function, miscounts: list[Miscount], tallies: tuple[Tally, ...]
) -> tuple[list[Miscount], tuple[Tally, ...]]:
    """What it returns may only make sense with what its callers push."""
    judged = [context.once(trial, each, True) for each in context.once(roles.entries, function)]
    blamed = {s for each in judged for f in certain_miscounts(each) for s in f.at.state.suspects}
    kept = [f for f in miscounts if f.at.act or blamed & {f.at.site, *f.at.state.suspects}]
    kept = kept or _wrong_steps(function, miscounts, tallies)
    is_open = any(each.failure or any(t.doubt for t in each.tallies) for each in judged)
    return kept, tallies if kept or is_open else ()


def _wrong_steps(
    function: Function, miscounts: list[Miscount], tallies: tuple[Tally, ...]
) -> list[Miscount]:
    """If a recursion ends with a right count, no caller can make up for each step being off."""
    steps = [fault for fault in miscounts if not fault.at.site.returns_number]
    ends_right = any(not (each.fault or each.doubt) for each in tallies)
    return steps if steps and ends_right and reach.calls_itself(function) else []


def _verdict(tallies: tuple[Tally, ...], miscounts: list[Miscount]) -> tuple[Verdict, str | None]:
    if miscounts:
        at, returned = miscounts[0].at, miscounts[0].returned
        pushed, count = spelt(at.stack.own, at.state), spelt(returned, at.state)
        return "miscounted", f"on one path it pushes {pushed} and returns {count}"
    assumption = next((each.assumption for each in tallies if each.assumption), None)
    for each in tallies:
        if each.doubt or each.fault:
            if not (unless := each.exit.state.trail.unless):
                return (
                    "undecided",
                    each.doubt or "its counts differ on a path that may be impossible",
                )
            assumption = assumption or unless
    return ("assumed", str(assumption)) if assumption else ("balanced", None)


def _is_helpers(context: Context, function: Function, fault: Miscount) -> bool:
    """Whether it only passes on the count of a helper that is wrong by itself."""
    at = fault.at
    if at.act and (helper := at.act.helper):  # its Yield, whose result it does not return
        theirs = certain_miscounts(context.once(trial, helper, True))
        return roles.is_callback(context, helper) and any(each.at.act for each in theirs)
    if at.site.returns_number:
        return False
    return any(
        other.at.site == site
        for site in at.state.suspects
        if (owner := site.scope.function) and owner is not function
        if roles.may_be_callback(owner) and is_one(context, context.once(trial, owner, True))
        for other in certain_miscounts(context.once(trial, owner, True))
    )


def _is_meant(function: Function, fault: Miscount) -> bool:
    """The VM's own library yields by returning -1, and an error handler passes its argument on."""
    if fault.rule == "negative-return":
        return names.is_in_fork(function)
    stack = fault.at.stack
    hands_back = fault.returned == 1 and stack.own == 0 and isinstance(stack.given, Symbol)
    return hands_back and roles.is_error_handler(function)


def _captures(context: Context, result: Trial) -> list[Capture]:
    """Only where the callback names the outer state. A field may have been set to its own."""
    acts = tuple(act for act in result.borrowings if _names_state(act) or _ignores_own(result, act))
    if not (acts and result.tallies and _runs_on_its_own(context, result.function)):
        return []
    return [Capture(result.tallies[0].scene._replace(site=acts[0].via.site), acts)]


def _names_state(act: Act) -> bool:
    call = act.via
    operands = [call.receiver_type, *map(call.argument_type, range(len(call.arguments)))]
    return any(states.path_to_state(of) == () for of in operands)


def _ignores_own(result: Trial, act: Act) -> bool:
    """Whether it leaves all the work to code that gets an outer state, and never uses its own."""
    function = result.function
    is_delegate = any(act.call is each.delegate for each in result.tallies)
    return is_delegate and function.parameters[0] not in reach.last_mentions(function)


def _runs_on_its_own(context: Context, function: Function) -> bool:
    """A body that a callback hands to a helper runs at once, on that callback's state."""
    is_inner = function.outer is not None and roles.may_be_callback(function.outer)
    is_entry = function in context.once(roles.entries, function)
    return is_entry and (states.has_callback_signature(function) or not is_inner)


def _broken_declarations(result: Trial) -> list[BrokenDeclaration]:
    declared = directives.declared_counts(result.function)
    faults = {}
    for each in result.tallies if declared else ():
        low, high = each.exit.state.facts.bounds(each.returned)
        is_listed = any(low <= count <= high for count in declared)
        if not (is_listed or high < 0 or each.exit.state.trail.is_doubtful or each.fault):
            faults[each.exit.site] = BrokenDeclaration(each.scene, each.returned, declared)
    return list(faults.values())
