"""Describes each distinct path through a callback or a caller."""

from pushcheck.analysis.checks.counts import Tally
from pushcheck.analysis.checks.trials import attempt, trial
from pushcheck.analysis.domain.stack import Slots, Stack
from pushcheck.analysis.domain.trail import REMOVES
from pushcheck.analysis.faults import Scene
from pushcheck.analysis.interpreter.run import CAREFUL, Context, Exit
from pushcheck.analysis.spelling import spelt
from pushcheck.analysis.targets import target_of
from pushcheck.go.expressions import lowered
from pushcheck.go.ir import Call
from pushcheck.go.scope import Function, Site
from pushcheck.model import Move, Route, Step
from pushcheck.rules.numbers import can_spell
from pushcheck.rules.returns import written_count
from pushcheck.rules.steps import path
from pushcheck.rules.wording import head, pushed_value

_APART = CAREFUL._replace(keeps_pushes=True)
_DEEDS = {
    "push": "pushes",
    "pop": "pops",
    "get_top": "counts the slots",
    "set_top": "sets the top",
    "insert": "inserts",
    "remove": "removes",
    "replace": "replaces",
    **dict.fromkeys(["get", "check", "convert", "optional"], "reads"),
}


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
    stack, values = Stack(0, 0), tuple[str, ...]()
    for step in end.state.trail.steps():
        if step.site and step.stack:
            label = _deed(step.site, stack, step.stack)
            stack, values = step.stack, _values(Scene(step.site, end.state, step.stack))
            found.append(Move(Step(head(step.site), label), values))
        elif step.site and step.label != REMOVES:
            found.append(Move(Step(head(step.site), step.label), values))
    last = Step(end.site.span if end.site.text == "}" else head(end.site), "returns")
    return *found, Move(last, values)


def _deed(site: Site, before: Stack, after: Stack) -> str:
    """What one step did. In a helper, only the stack tells."""
    call = lowered(site)
    if isinstance(call, Call) and (deed := _DEEDS.get(target_of(call).model.effect)):
        return deed
    if after.last_call and after.last_call is not before.last_call:
        return "the call fails" if after.last_call.error else "the call succeeds"
    if after.is_closed and not before.is_closed:
        return "closes the state"
    if len(after.slots) > len(before.slots):
        return "pushes"
    return "reads" if after.own == before.own else "pops"
