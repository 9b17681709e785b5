"""Asks every question about one function, and gathers the answers."""

from typing import NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import (
    arguments,
    callbacks,
    callers,
    crossings,
    duplicates,
    failures,
    involvement,
    lists,
    nils,
    order,
    requests,
    results,
    roles,
    shortcuts,
    unchecked,
)
from pushcheck.analysis.checks.trials import Check, Trial, careful_trial, trial
from pushcheck.analysis.errors import UndecidedError
from pushcheck.analysis.faults import Fault, NilValue
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.models.catalog import CALLS_LUA
from pushcheck.analysis.sift import slices, triggers
from pushcheck.analysis.targets import of_state_method
from pushcheck.go import names
from pushcheck.go.scope import Function

# Each reads what a run observed. If it finds anything in a run that is not careful, it is asked
# again about a careful one, and only that answer counts.
CHECKS: tuple[Check, ...] = (
    arguments.faults,
    crossings.faults,
    duplicates.faults,
    failures.faults,
    lists.faults,
    nils.faults,
    order.faults,
    requests.faults,
    unchecked.faults,
)
# Only these are asked about a function that has no part in what happens on a stack.
ON_TABLES: tuple[Check, ...] = (crossings.faults, duplicates.faults, lists.faults, nils.faults)


class Ruling(NamedTuple):
    faults: tuple[Fault, ...] = ()
    callback: callbacks.Judgement | None = None  # None for what nobody would take for one
    caller: callers.Judgement | None = None
    failure: UndecidedError | None = None


def rule_on(context: Context, function: Function, *, is_listed: bool) -> Ruling:
    """A listing shows what only a run over the whole function knows."""
    if _is_part_of_vm(function):
        return Ruling()
    has_shortcuts = context.program.sifts and not is_listed
    if _is_candidate(function):
        if has_shortcuts and (ruling := _from_slice(context, function, as_callback=True)):
            return ruling
        result = context.once(trial, function, True)
        if callbacks.is_one(context, result):
            return _ruling(context, result)
        if states.has_callback_signature(function):
            unused = callbacks.Judgement("not-a-callback", "Go only calls it for its value")
            return _on_other(context, function, has_shortcuts)._replace(callback=unused)
    return _on_other(context, function, has_shortcuts)


def _is_candidate(function: Function) -> bool:
    """Whether it is worth running as a callback."""
    if not (
        (function.is_literal or slices.may_use_state(function)) and roles.may_be_callback(function)
    ):
        return False
    if function.is_literal or states.takes_state(function):
        return True
    return states.has_callback_signature(function) or reach.uses_state(function)


def _on_other(context: Context, function: Function, has_shortcuts: bool) -> Ruling:
    """For a function that is no callback."""
    if involvement.is_involved(context, function):
        ruling = _from_slice(context, function, as_callback=False) if has_shortcuts else None
        return ruling or _ruling(context, context.once(trial, function, False))
    if context.program.sifts and shortcuts.spares_tables(context, function, ON_TABLES):
        return Ruling()
    if not (reach.uses_state(function) or reach.has_effect(function, *triggers.ON_TABLES)):
        return Ruling()
    result = context.once(trial, function, False)
    faults = [] if result.failure else _checked(context, result, ON_TABLES)
    return Ruling() if faults and _is_checked_in_outer(context, function) else Ruling(tuple(faults))


def _is_checked_in_outer(context: Context, function: Function) -> bool:
    return function.outer is not None and context.once(roles.is_run_in_place, function)


def _is_part_of_vm(function: Function) -> bool:
    """A method of a fork that has a model, or anything that gets at the registers."""
    if not names.is_in_fork(function):
        return False
    is_method = function.receiver is not None and states.is_state_variable(function.receiver)
    if is_method and of_state_method(function.short_name):
        return True
    return not roles.may_be_callback(function) and reach.has_effect(function, "internal")


def _from_slice(context: Context, function: Function, *, as_callback: bool) -> Ruling | None:
    if not (result := shortcuts.proof(context, function, CHECKS, as_callback=as_callback)):
        return None
    ruling = _ruling(context, result, checks=())
    # Any other verdict may come from a path that the whole function does not have.
    is_firm = not ruling.caller or ruling.caller.verdict == "balanced" or len(result.exits) == 1
    return ruling if is_firm and not ruling.faults else None


def _ruling(context: Context, result: Trial, checks: tuple[Check, ...] = CHECKS) -> Ruling:
    function, as_callback = result.function, result.own is not None
    if result.failure:
        return _undecided(context, result)
    faults = _checked(context, result, checks)
    is_caller = callers.is_one(context, result)
    if (faults or is_caller) and not as_callback and _is_checked_in_outer(context, function):
        return Ruling()
    taking = tuple(results.faults(context, result))
    callback = callbacks.judge(context, result) if as_callback else None
    has_fault = any(not isinstance(each, NilValue) for each in taking)
    caller = callers.judge(context, result, has_fault) if is_caller else None
    own = (*(callback.faults if callback else ()), *taking, *(caller.faults if caller else ()))
    return Ruling((*own, *faults), callback, caller)


def _checked(context: Context, result: Trial, checks: tuple[Check, ...]) -> list[Fault]:
    faults = [fault for check in checks for fault in check(context, result)]
    if not faults or result.is_careful:
        return faults
    closer = context.once(careful_trial, result.function, result.own is not None)
    return (
        [fault for check in checks for fault in check(context, closer)] if closer.is_careful else []
    )


def _undecided(context: Context, result: Trial) -> Ruling:
    function, reason = result.function, str(result.failure)
    is_callback = roles.is_callback(context, function)
    callback = callbacks.Judgement("undecided", reason) if is_callback else None
    caller = (
        callers.Judgement("undecided", reason) if reach.has_effect(function, *CALLS_LUA) else None
    )
    return Ruling((), callback, caller, result.failure if callback or caller else None)
