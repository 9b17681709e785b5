"""Sets the number of results that a call asks for against what its Go callback returns."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis import states
from pushcheck.analysis.checks.trials import Trial, scene_of, trial
from pushcheck.analysis.domain.stack import Act, is_new
from pushcheck.analysis.faults import Fault, Scene
from pushcheck.analysis.interpreter import boxes, tables
from pushcheck.analysis.interpreter.events import Called, Named
from pushcheck.analysis.interpreter.run import Context
from pushcheck.go.scope import Function
lazy from pushcheck.analysis.checks import registrations


class Request(NamedTuple):
    """NRet differs from what the Go callback at the other end returns."""

    at: Scene
    rule: str
    asked: int
    callee: Function
    name: str  # by which it is looked up, if it is
    counts: tuple[int, ...]  # that it returns, the greatest last
    fullest: Scene  # where it returns the greatest


def faults(context: Context, result: Trial) -> Iterator[Fault]:
    for called, *others in _calls(result):
        callee, asked = _callee(context, result, called), called.call.wanted
        if not (callee and isinstance(asked, int) and states.has_callback_signature(callee)):
            continue
        # A count may well be meant for only one of several callees.
        if any((_callee(context, result, e), e.call.wanted) != (callee, asked) for e in others):
            continue
        is_possible = any(not each.at.state.trail.is_doubtful for each in (called, *others))
        if (is_possible or not result.is_careful) and (
            request := _compared(context, called, asked, callee)
        ):
            yield request


def _calls(result: Trial) -> Iterator[list[Called]]:
    """Its own, each on all of its paths. A script that has run may have replaced any name."""
    by_act: dict[Act, list[Called]] = {}
    has_run_script = False
    for called in result.observed(Called):
        has_run_script |= called.call.runs_chunk
        if not (has_run_script or called.at.act.helper):
            by_act.setdefault(called.at.act, []).append(called)
    return iter(by_act.values())


def _callee(context: Context, result: Trial, called: Called) -> Function | None:
    if closure := boxes.closure_in(called.function):
        return None if _has_rival(result, called) else closure.function
    name = tables.global_name(called.function)
    if name is None or is_new(called.at.key) or called.at.stack.unseen:
        return None
    file = result.function.file
    return context.once(registrations.global_function, file.package, name, file.is_test)


def _has_rival(result: Trial, called: Called) -> bool:
    """Whether a helper registers another function under its name, perhaps on another branch."""
    named, callee = result.observed(Named), boxes.closure_in(called.function)
    names = {each.name for each in named if boxes.closure_in(each.value) == callee}
    return any(
        each.act.helper and each.name in names and boxes.closure_in(each.value) != callee
        for each in named
    )


def _compared(context: Context, called: Called, asked: int, callee: Function) -> Request | None:
    tallies = context.once(trial, callee, True).tallies
    counts = sorted({each.returned for each in tallies if isinstance(each.returned, int)})
    is_known = all(isinstance(each.returned, int) for each in tallies)
    if not (counts and is_known) or counts[0] < 0 or counts[-1] == asked:
        return None
    fullest = next(each for each in tallies if each.returned == counts[-1])
    rule = "nret-too-high" if asked > counts[-1] else "nret-truncates"
    name = (tables.global_name(called.function) or b"").decode(errors="replace")
    return Request(scene_of(called.at), rule, asked, callee, name, tuple(counts), fullest.scene)
