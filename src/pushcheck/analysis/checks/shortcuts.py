"""Decides when a run over a slice may stand for one over the whole function.

It has every path that the whole has, and more. So it can only show that all is well.
"""

from collections.abc import Iterable

from pushcheck.analysis import states
from pushcheck.analysis.checks import callbacks, callers
from pushcheck.analysis.checks.leftovers import leftovers
from pushcheck.analysis.checks.trials import Check, Trial, attempt
from pushcheck.analysis.domain.symbols import Skipped
from pushcheck.analysis.domain.values import symbols_in
from pushcheck.analysis.errors import TooCoarseError
from pushcheck.analysis.interpreter.events import Blurred, Called, Named
from pushcheck.analysis.interpreter.run import SLICED, Context
from pushcheck.analysis.sift import naming, slices, triggers
from pushcheck.analysis.sift.excerpts import excerpt_of
from pushcheck.analysis.targets import target_of
from pushcheck.go import uses
from pushcheck.go.errors import DamagedError, TooDeepError
from pushcheck.go.scope import Function


def proof(
    context: Context, function: Function, checks: Iterable[Check], *, as_callback: bool
) -> Trial | None:
    """None unless the slice proves that there is nothing to report."""
    if triggers.may_have_value_fault(function) or (as_callback and _is_likely_to_fail(function)):
        return None
    result = _clean_run(context, function, checks, as_callback)
    if not (result and result.is_plainly_right) or result.borrowings or result.observed(Blurred):
        return None
    if not (_has_fixed_counts(result) and callers.is_settled(result)):
        return None
    if not as_callback:  # the whole function may show that there are no leftovers
        return None if leftovers(result) else result
    is_shaped = states.has_callback_signature(function) or any(
        t.stack.slots for t in result.tallies
    )
    return result if is_shaped and callbacks.is_one(context, result) else None


def spares_tables(context: Context, function: Function, checks: Iterable[Check]) -> bool:
    """Whether these checks about tables and names are sure to find nothing."""
    if triggers.may_misuse_table(excerpt_of(function)) and _uses_tables(function):
        return False
    if not (slices.may_use_state(function) and naming.may_name_twice(context, function)):
        return True
    return _clean_run(context, function, checks, as_callback=False) is not None


def _uses_tables(function: Function) -> bool:
    try:
        calls = [call for body in uses.bodies_in(function) for call in body.calls]
    except DamagedError, TooDeepError:
        return True
    return any(target_of(call).model.effect in triggers.ON_TABLES for call in calls)


def _clean_run(
    context: Context, function: Function, checks: Iterable[Check], as_callback: bool
) -> Trial | None:
    try:
        result = attempt(context, function, as_callback, SLICED)
    except TooCoarseError:
        return None
    if _may_repeat_unknown_name(result):
        return None
    return None if any(True for check in checks for _ in check(context, result)) else result


def _may_repeat_unknown_name(result: Trial) -> bool:
    """A name that was left out matters only beside another of its table, or to a call."""
    named = result.observed(Named)
    unknown = [
        each for each in named if any(type(s.root) is Skipped for s in symbols_in(each.name))
    ]
    rivals = (other for each in unknown for other in named if other.table is each.table)
    return bool(unknown) and (len(list(rivals)) > len(unknown) or bool(result.observed(Called)))


def _is_likely_to_fail(callback: Function) -> bool:
    """It would be time lost on one that uses an outer state, or counts its results."""
    is_unnamed = callback.is_literal and all(each.name in ("", "_") for each in callback.parameters)
    return is_unnamed or triggers.may_return_variable(callback)


def _has_fixed_counts(result: Trial) -> bool:
    """Whether each `return` gives one constant, which rests on no assumption."""
    if any(type(each.returned) is not int or each.assumption for each in result.tallies):
        return False
    counts = {(each.exit.site, each.returned) for each in result.tallies}
    return len({site for site, _ in counts}) == len(counts)
