"""Describes each distinct path through a callback."""

from pushcheck.analysis.context import Context
from pushcheck.analysis.counts import Tally
from pushcheck.analysis.stack import Slots
from pushcheck.analysis.state import CAREFUL
from pushcheck.analysis.trial import attempt, trial
from pushcheck.analysis.values import spelt
from pushcheck.go.scope import Function, Site
from pushcheck.model import Route
from pushcheck.rules.numbers import can_spell
from pushcheck.rules.returns import written_count
from pushcheck.rules.steps import path
from pushcheck.rules.wording import brief, head, pushed_value


def routes(context: Context, function: Function) -> tuple[Route, ...]:
    result = attempt(context, function, True, CAREFUL._replace(keeps_pushes=True))
    if not result or result.failure:  # too many: paths that push as much are shown as one
        result = context.once(trial, function, True)
    distinct = {
        (route.span, route.pushed, route.returned): route for route in map(_route, result.tallies)
    }
    return tuple(route for _, route in sorted(distinct.items()))


def _route(tally: Tally) -> Route:
    site, count = tally.exit.site, tally.returned
    pushed = tuple(pushed_value(slots) + _times(slots, site) for slots in tally.stack.slots)
    written = None if can_spell(site, count) else written_count(site)
    steps = path(tally.exit.state.trail, tally.stack, tally.fault.slots if tally.fault else ())
    return Route(tuple(steps), pushed, brief(written) if written else spelt(count), head(site))


def _times(slots: Slots, site: Site) -> str:
    if slots.size == 1 or slots.call:
        return ""
    return f" ({spelt(slots.size) if can_spell(site, slots.size) else 'a varying number of'} times)"
