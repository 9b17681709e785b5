"""Describes each distinct path through a callback."""

from pushcheck.analysis.context import Context
from pushcheck.analysis.counts import Tally
from pushcheck.analysis.state import CAREFUL
from pushcheck.analysis.trial import attempt, trial
from pushcheck.analysis.values import spelt
from pushcheck.go.scope import Function
from pushcheck.model import Route
from pushcheck.rules.wording import head, path, pushed_value


def routes(context: Context, function: Function) -> tuple[Route, ...]:
    result = attempt(context, function, True, CAREFUL._replace(keeps_pushes=True))
    if not result or result.failure:  # too many: paths that push as much are shown as one
        result = context.once(trial, function, True)
    distinct = {
        (route.span, route.pushed, route.returned): route for route in map(_route, result.tallies)
    }
    return tuple(route for _, route in sorted(distinct.items()))


def _route(tally: Tally) -> Route:
    pushed = tuple(
        pushed_value(slots)
        + ("" if slots.size == 1 or slots.call else f" ({spelt(slots.size)} times)")
        for slots in tally.stack.slots
    )
    steps = path(tally.exit.state.trail, tally.stack, tally.fault.slots if tally.fault else ())
    return Route(tuple(steps), pushed, spelt(tally.returned), head(tally.exit.site))
