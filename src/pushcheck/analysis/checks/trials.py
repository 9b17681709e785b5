"""Runs one function on its own, with as much precision as it turns out to need."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pushcheck.analysis.checks import counts
from pushcheck.analysis.checks.counts import Tally
from pushcheck.analysis.domain.stack import Act
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.domain.values import number, subtract, total
from pushcheck.analysis.errors import BorrowingError, TooCoarseError, UndecidedError
from pushcheck.analysis.faults import Fault, Scene
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.events import Event, Moment
from pushcheck.analysis.interpreter.machine import Machine
from pushcheck.analysis.interpreter.run import CAREFUL, PLAIN, Context, Exit, Precision, Purpose
from pushcheck.analysis.states import own_state
from pushcheck.go.scope import Function

_SECOND_LOOK = CAREFUL._replace(steps=1500)  # nothing is wrong so far, so it is worth little time
_CLOSER_LOOKS = (_SECOND_LOOK, _SECOND_LOOK._replace(keeps_pushes=True))
_NARROWER = Precision(4)


class Trial(NamedTuple):
    function: Function
    precision: Precision
    exits: list[Exit]
    events: list[Event]
    own: Symbol | None = None  # its state, if it was run as a callback
    tallies: tuple[Tally, ...] = ()  # then one for each exit
    borrowings: tuple[Act, ...] = ()  # uses of an outer state that only work if it is its own
    failure: UndecidedError | None = None

    def observed[E](self, kind: type[E]) -> list[E]:
        return [event for event in self.events if type(event) is kind]

    @property
    def is_careful(self) -> bool:
        """Whether its paths are real enough to show a fault."""
        return self.precision.width > 1

    @property
    def is_plainly_right(self) -> bool:
        if self.failure or any(each.fault or each.doubt for each in self.tallies):
            return False
        return not any(isinstance(event, events.SUSPICIOUS) for event in self.events)


type Check = Callable[[Context, Trial], Iterable[Fault]]


def scene_of(moment: Moment) -> Scene:
    return Scene(moment.act.via.site, moment.state, moment.stack, moment.act)


def trial(context: Context, function: Function, as_callback: bool) -> Trial:
    """The cheapest run that either proves it right or is careful."""
    result = context.once(attempt, function, as_callback, PLAIN)
    if not (result.is_plainly_right or result.failure):
        result = context.once(careful_trial, function, as_callback)
    for look in _CLOSER_LOOKS[result.is_careful :]:
        if not result.observed(events.Blurred):
            break
        if (closer := context.once(attempt, function, as_callback, look)).failure:
            break
        result = closer
    return result


def careful_trial(context: Context, function: Function, as_callback: bool) -> Trial:
    """Past the limits, a run with more joins still shows what is wrong on every path."""
    runs = (context.once(attempt, function, as_callback, p) for p in (CAREFUL, _NARROWER))
    found = next((each for each in runs if not each.failure), None)
    return found or context.once(attempt, function, as_callback, PLAIN)


def deep_trial(context: Context, function: Function, is_careful: bool) -> Trial:
    """Of a caller, down to the Lua calls of all its helpers."""
    precision = (CAREFUL if is_careful else PLAIN)._replace(follows_all=True)
    return context.once(attempt, function, False, precision)


def attempt(
    context: Context,
    function: Function,
    as_callback: bool,
    precision: Precision,
) -> Trial:
    """Raises TooCoarseError if a slice is not enough."""
    purpose = Purpose(is_callback=as_callback, borrows=as_callback)
    try:
        result = _run(Machine(context, precision, purpose), function)
        if result.borrowings or not result.observed(events.Borrowed):
            return result
    except BorrowingError:
        pass
    # The outer state has turned out to be another VM, or another thread.
    return _run(Machine(context, precision, purpose._replace(borrows=False)), function)


def _run(machine: Machine, function: Function) -> Trial:
    try:
        exits = machine.start(function)
    except UndecidedError as failure:
        if machine.precision.is_sliced:
            raise TooCoarseError from None
        return Trial(function, machine.precision, [], [], failure=failure)
    result = Trial(function, machine.precision, exits, machine.events, machine.own)
    if not machine.own:
        return result
    result = result._replace(tallies=tuple(_tallies(function, exits, machine.own)))
    return result._replace(borrowings=_borrowings(result))


def _tallies(function: Function, exits: list[Exit], own: Symbol) -> Iterator[Tally]:
    for each in exits:
        count, *errors = each.results(function)
        # A wrapper raises the error that its body returns, and ignores the count beside it.
        if all(each.state.facts.assume_that(number(error), "==", 0) for error in errors):
            yield counts.tally(each, number(count), own)


def _borrowings(result: Trial) -> tuple[Act, ...]:
    """Arguments that are read from an outer state, and results that are pushed there."""
    borrowed = {event.act for event in result.observed(events.Borrowed)}
    if not borrowed:
        return ()
    own = own_state(result.function)
    is_named = own is not None and own[0].name not in ("", "_")
    acts = [read.act for read in result.observed(events.ArgumentRead) if read.act in borrowed]
    for each in result.tallies:
        theirs = [slots for slots in each.stack.slots if slots.act in borrowed]
        ours = subtract(each.stack.own, total(slots.size for slots in theirs))
        if each.exit.state.facts.most(subtract(each.returned, ours)) > 0:
            acts += [slots.act for slots in theirs]
        elif not is_named:
            acts += [slots.act for slots in theirs if slots.origin == "push" and not slots.reader]
        acts += [act for act in borrowed if act.call is each.delegate]
    return tuple(sorted(set(acts), key=lambda act: (act.via.site.start, act.call.site.span)))
