"""Says which function answers when a starter takes more than its goroutine has left.

A literal that calls Lua answers itself. Any other function may be right for its other callers, or
leave the call to a helper, so there the starter does.
"""

from pushcheck.analysis import reach
from pushcheck.analysis.checks import roles
from pushcheck.analysis.checks.trials import Trial, deep_trial
from pushcheck.analysis.interpreter.events import Started
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.models.catalog import CALLS_LUA, READS
from pushcheck.go.scope import Function
from pushcheck.go.usage import Called, Role
lazy from pushcheck.analysis.checks import awaited


def shortages(context: Context, result: Trial) -> list[awaited.Shortage]:
    """Those that this function answers for."""
    function = result.function
    found = []
    for use in context.once(roles.users, function) if _answers_itself(function) else ():
        if _starts(use.role):
            found += awaited.shortages(context, result, use.user, use.role)
    for started, role in dict.fromkeys(result.observed(Started)):
        starter = role.call.site.scope.function
        if _answers_itself(started) or not (starter and reach.has_effect(starter, "pop", *READS)):
            continue
        if reach.touches_state(started) and roles.runner(context, starter) is function:
            theirs = deep_trial(context, started, is_careful=False)
            found += awaited.shortages(context, theirs, starter, role)
    return found


def _answers_itself(function: Function) -> bool:
    return function.is_literal and reach.has_effect(function, *CALLS_LUA)


def _starts(role: Role) -> bool:
    return role.is_started if isinstance(role, Called) else roles.runs_it_once(role)
