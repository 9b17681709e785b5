"""Describes each distinct path through a callback or a caller."""

from pushcheck.analysis.checks.counts import Tally
from pushcheck.analysis.checks.trials import attempt, trial
from pushcheck.analysis.domain.stack import Slots
from pushcheck.analysis.domain.trail import REMOVES, Trail
from pushcheck.analysis.faults import Scene
from pushcheck.analysis.interpreter.run import CAREFUL, Context, Exit
from pushcheck.analysis.spelling import spelt
from pushcheck.go.scope import Function
from pushcheck.model import Move, Route, Step
from pushcheck.rules.numbers import can_spell
from pushcheck.rules.returns import written_count
from pushcheck.rules.steps import path
from pushcheck.rules.wording import head, pushed_value

_APART = CAREFUL._replace(keeps_pushes=True)


def routes(context: Context, callback: Function) -> tuple[Route, ...]:
    result = attempt(context, callback, True, _APART)
    if result.failure:  # too many: paths that push as much are shown as one
        result = context.once(trial, callback, True)
    distinct = {(r.span, r.pushed, r.returned): r for r in map(_route, result.tallies)}
    return tuple(route for _, route in sorted(distinct.items()))


def _route(tally: Tally) -> Route:
    at, count = tally.scene, tally.returned
    written = None if can_spell(at, count) else written_count(at.site)
    steps = path(at, tally.fault.lost if tally.fault else ())
    returned = written.brief if written else spelt(count, at.state)
    return Route(tuple(steps), _values(at), returned, head(at.site))


def _values(at: Scene) -> tuple[str, ...]:
    return tuple(pushed_value(slots) + _times(slots, at) for slots in at.stack.slots)


def _times(slots: Slots, at: Scene) -> str:
    if slots.size == 1 or slots.call:
        return ""
    times = spelt(slots.size, at.state) if can_spell(at, slots.size) else "a varying number of"
    return f" ({times} times)"


def moves(context: Context, caller: Function, as_callback: bool) -> tuple[tuple[Move, ...], ...]:
    """Each path, with what the caller has on the stack after each step."""
    result = attempt(context, caller, as_callback, _APART._replace(traces=True))
    return tuple(sorted({_moves_to(each) for each in result.exits}))


def _moves_to(end: Exit) -> tuple[Move, ...]:
    found: list[Move] = []
    for step in end.state.trail.steps():
        if step.site and (step.stack or step.label != REMOVES):
            at = step.stack and Scene(step.site, end.state, step.stack)
            stack = _values(at) if at else found[-1].stack if found else ()
            found.append(Move(Step(head(step.site), step.label or _outcome(step)), stack))
    last = Step(end.site.span if end.site.text == "}" else head(end.site), "returns")
    return *found, Move(last, found[-1].stack if found else ())


def _outcome(step: Trail) -> str:
    call = step.stack.last_call if step.stack else None
    return "fails" if call and call.error and call.act.via.site == step.site else ""
