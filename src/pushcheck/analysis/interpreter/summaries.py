"""Runs a helper once, on unknown arguments and an unknown stack, for all of its callers.

Helpers that call each other are settled together, by induction: each call among them is taken to
have some simple effect, and the guess stands if every one of them then has that effect too.
"""

from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.domain.joins import (
    forget_alike,
    forget_dead_symbols,
    forget_echoes,
    held_symbols,
)
from pushcheck.analysis.domain.stack import Slots, Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Answer, Input, Symbol, clock
from pushcheck.analysis.domain.values import Number, Value, number, subtract, symbols_in
from pushcheck.analysis.errors import (
    LimitError,
    NeedsContextError,
    RecursiveError,
    TooCoarseError,
    UndecidedError,
)
from pushcheck.analysis.interpreter import boxes, closures, events, panics, unfollowed
from pushcheck.analysis.interpreter.access import Access
from pushcheck.analysis.interpreter.events import Event
from pushcheck.analysis.interpreter.instances import Summary, instantiate
from pushcheck.analysis.interpreter.run import PLAIN, SLICED, Exit, Precision, Returns, Run
from pushcheck.go.ir import Call
from pushcheck.go.scope import Function
from pushcheck.model import HelperEffect

type Starter = Callable[[Function, Precision], tuple[Run, list[Exit]]]
type _Key = tuple[Function, Precision]
type _Known = Summary | UndecidedError | TooCoarseError | None  # None: run it in its caller

_MOST_ATTEMPTS = 6
_MOST_GUESSED_OUTCOMES = 16  # helpers that call each other in loops would multiply them
_MOST_MEMBERS = 40
_MOST_CAREFUL_STEPS = 2500
_MOST_ALIKE = 6  # paths with equal stacks


class Guess(Enum):
    """In the order in which they are tried."""

    COUNTS = HelperEffect(returns_count=True)
    NEUTRAL = HelperEffect()
    PUSHES_ONE = HelperEffect(pushes=1)
    PUSHES_TWO = HelperEffect(pushes=2)
    LITTERS = None  # it leaves any number of slots, all of which it has read


class _Try(NamedTuple):
    known: _Known
    rests_on: set[Function]  # whose guesses it has used


class _RecursionFoundError(Exception):
    def __init__(self, key: _Key, group: list[Function]) -> None:
        self.key = key
        self.group = group


class Summaries:
    def __init__(self, start: Starter) -> None:
        self._start = start
        self._known: dict[_Key, _Known] = {}
        self._running: list[_Key] = []
        self._guesses: dict[Function, Guess] = {}
        self._consulted: list[Function] = []  # whose guesses have been used
        self._provisional: list[_Key] = []  # summaries that have used one

    def apply(
        self, run: Run, function: Function, call: Call, state: State, inputs: list[Value]
    ) -> Returns | None:
        if guess := self._guesses.get(function):
            self._consulted.append(function)
            run.has_moved_stack = True  # it may push and pop, whatever the guess says of the end
            panics.look_inside(run, function, call, state, inputs)
            return _as_guessed(run, guess, function, call, state, inputs)
        is_aside = run.precision.asides > 0 and not reach.touches_state(function)
        precision = _for_helper(run.precision, is_aside)
        known = self._of(function, precision)
        if isinstance(known, LimitError) and run.learns:
            known = self._coarse(function) or known
        if known and panics.is_caught(state) and not _is_atomic(known):
            panics.look_inside(run, function, call, state, inputs)
        if isinstance(known, Exception):
            raise known.with_traceback(None)
        return instantiate(run, known, call, state, inputs) if known else None

    def shows(self, function: Function, is_absent: Callable[[Summary], bool]) -> bool:
        """Whether it has a summary that lacks something. A slice has all that the whole has."""
        runs = (SLICED, PLAIN) if function.file.program.sifts else (PLAIN,)
        found = (self._of(function, precision) for precision in runs)
        return any(isinstance(each, Summary) and is_absent(each) for each in found)

    def _coarse(self, function: Function) -> Summary | None:
        """With a single outcome, it leads a careful run down no path that cannot happen."""
        known = self._of(function, PLAIN)
        return known if isinstance(known, Summary) and len(known.outcomes) == 1 else None

    def _of(self, function: Function, precision: Precision) -> _Known:
        key = function, precision
        if key in self._known:
            return self._known[key]
        if running := next((each for each in self._running if each[0] is function), None):
            cycle = [each for each, _ in self._running[self._running.index(running) :]]
            raise _RecursionFoundError(running, cycle)
        self._running.append(key)
        group, start = [function], len(self._consulted)
        try:
            self._known[key] = self._summarise(function, precision)
        except _RecursionFoundError as found:
            if found.key != key:
                raise
            self._settle(group := _group_of(found.group), precision)
        finally:
            self._running.pop()
        if not self._guesses.keys().isdisjoint(self._consulted[start:]):
            self._provisional += [(each, precision) for each in group]
        return self._known[key]

    def _settle(self, group: list[Function], precision: Precision) -> None:
        guesses = {
            each: Guess.COUNTS if states.returns_int(each) else Guess.NEUTRAL for each in group
        }
        settled: dict[Function, _Known] = dict.fromkeys(group, _unsettled(precision))
        tried: dict[Function, _Try] = {}
        for _ in range(_MOST_ATTEMPTS if len(group) <= _MOST_MEMBERS else 0):
            tried = {each: tried.get(each) or self._try(each, precision, guesses) for each in group}
            better = {each: _next_guess(tried[each].known, guesses[each]) for each in group}
            wrong = {each for each in group if better[each] != guesses[each]}
            if not wrong:
                settled = {each: tried[each].known for each in group}
            if not wrong or None in better.values():
                break
            tried = {each: last for each, last in tried.items() if wrong.isdisjoint(last.rests_on)}
            guesses = {each: guess for each, guess in better.items() if guess}
        self._known.update({(each, precision): known for each, known in settled.items()})

    def _try(
        self, function: Function, precision: Precision, guesses: dict[Function, Guess]
    ) -> _Try:
        """What it learns of other helpers may rest on a guess too, and then is not kept."""
        outer, start, kept = self._guesses, len(self._consulted), len(self._provisional)
        self._guesses = outer | guesses
        try:
            return _Try(self._summarise(function, precision), set(self._consulted[start:]))
        finally:
            self._guesses = outer
            for key in self._provisional[kept:]:
                self._known.pop(key, None)
            del self._provisional[kept:]

    def _summarise(self, function: Function, precision: Precision) -> _Known:
        start = clock()
        try:
            run, exits = self._start(function, precision)
            for each in exits:
                each.state.variables = dict(
                    zip(function.results, each.results(function), strict=True)
                )
                if any(map(closures.literals_in, each.state.variables.values())):
                    return None  # it needs the helper's variables
                _forget_the_inside(each.state)
            outcomes = [each.state for each in exits]
            if run.learns:
                forget_alike(outcomes, run.joining)
            outcomes = run.join(outcomes, start)
            if self._guesses and len(outcomes) > _MOST_GUESSED_OUTCOMES:
                return _unsettled(precision)
        except NeedsContextError:
            return None
        except (UndecidedError, TooCoarseError) as error:
            return error
        return Summary(function, outcomes, _of_interest(run.events, outcomes), run.has_moved_stack)


def _is_atomic(known: _Known) -> bool:
    """Whether a panic in the helper leaves nothing half done that a caller could know of."""
    if not isinstance(known, Summary) or known.moves_stack:
        return False
    return all(type(value) is Symbol for each in known.outcomes for value in each.heap.values())


def _unsettled(precision: Precision) -> _Known:
    return TooCoarseError() if precision.is_sliced else RecursiveError("it calls itself")


@lru_cache(maxsize=16)
def _for_helper(caller: Precision, is_aside: bool) -> Precision:
    """Each outcome of a helper multiplies the paths of its callers, so few are kept apart."""
    return caller._replace(
        width=min(caller.width, _MOST_ALIKE),
        asides=caller.asides - is_aside,
        traces=False,
        enters=(),
        steps=_MOST_CAREFUL_STEPS if caller.width > 1 else caller.steps,
    )


def _group_of(cycle: list[Function]) -> list[Function]:
    """With the helpers that these call and that call them, whichever was met first."""
    reached, pending = dict.fromkeys(cycle), list(cycle)
    callers: dict[Function, list[Function]] = {}
    while pending:
        current = pending.pop()
        for each in filter(
            reach.touches_state, [*reach.callees(current), *reach.methods_behind(current)]
        ):
            callers.setdefault(each, []).append(current)
            pending += [each] * (each not in reached)
            reached[each] = None
    group, pending = set(cycle), list(cycle)
    while pending:
        fresh = set(callers.get(pending.pop(), ())) - group
        group |= fresh
        pending += fresh
    named = (each for each in group if not each.is_literal)
    return sorted(named, key=lambda function: (function.name, function.file.path))


def _as_guessed(
    run: Run, guess: Guess, function: Function, call: Call, state: State, inputs: list[Value]
) -> Returns:
    own = states.own_state(function)
    receiver = state.follow(inputs[function.inputs.index(own[0])], own[1]) if own else Symbol()
    if guess.value is not None:
        return unfollowed.declared(run, guess.value, call, state, receiver)
    access = Access(run, state, receiver, run.act(call))
    litter = Symbol(lowest=0, is_blurred=True)
    access.add(Slots(litter, "result", access.act, reader=access.act, is_vague=True))
    return [(state, [])]


def _next_guess(known: _Known, guess: Guess) -> Guess | None:
    """The same one if it is borne out, and else the first later one that may be."""
    later = list(Guess)[list(Guess).index(guess) + 1 :]
    if not isinstance(known, Summary):  # it may have taken what the guess did not leave
        return next(iter(later), None) if known is None else None
    if _bears_out(known, guess):
        return guess
    pushes = any(
        s.origin == "push" and not s.reader
        for o in known.outcomes
        for k in o.stacks.values()
        for s in k.slots
    )
    return next(
        (each for each in later if each is Guess.NEUTRAL or (each is Guess.LITTERS) != pushes), None
    )


def _bears_out(summary: Summary, guess: Guess) -> bool:
    if guess.value is None:
        stacks = [stack for each in summary.outcomes for stack in each.stacks.values()]
        slots = [each for stack in stacks for each in stack.slots]
        return all(each.reader or each.origin == "result" for each in slots)
    excesses = [_excess(summary, each, guess.value) for each in summary.outcomes]
    if guess is Guess.COUNTS and reach.moves_stack(summary.function):
        # A count that is right until the first recursive call, and then off, is a fault to report.
        results = [summary.results(each)[0] for each in summary.outcomes]
        ends = [
            excess
            for excess, result in zip(excesses, results, strict=True)
            if isinstance(result, int)
        ]
        if ends and all(each == 0 for each in ends) and all(isinstance(e, int) for e in excesses):
            return True
    return all(each == 0 for each in excesses)


def _excess(summary: Summary, state: State, effect: HelperEffect) -> Number | None:
    """How much more one outcome pushes than the effect says. None if it does something else."""
    moved = [stack.own for key, stack in state.stacks.items() if stack.slots and not key.born]
    if len(moved) > 1 or any(s.given == 0 and not key.born for key, s in state.stacks.items()):
        return None
    expected = number(summary.results(state)[0]) if effect.returns_count else effect.pushes
    if isinstance(expected, Answer) and expected.had_state:
        expected = 0  # code out of sight is taken to return what it pushes
    return state.facts.simplified(subtract(moved[0] if moved else 0, expected))


def _forget_the_inside(state: State) -> None:
    """Drops what no caller can see or needs, so that outcomes join and are cheap to apply."""
    visible = held_symbols(state.variables.values())
    state.heap = {c: v for c, v in state.heap.items() if not c.born or c.root in visible}
    visible |= held_symbols(state.heap.values())
    state.stacks = {k: s for k, s in state.stacks.items() if not k.root.born or k.root in visible}
    state.escaped = frozenset()
    forget_dead_symbols(state, since=0)
    forget_echoes(state)
    if state.blurred or state.limits:
        visible |= held_symbols(
            value for each in state.stacks.values() for value in _values_on(each)
        )
        visible.update(symbol.root for form in state.facts for symbol, _ in form)
        state.blurred, state.limits = (
            frozenset([each for each in symbols if not each.born or each.root in visible])
            for symbols in (state.blurred, state.limits)
        )


def _values_on(stack: Stack) -> list[Value]:
    return [stack.top, *(value for each in stack.slots for value in (each.size, each.value or 0))]


def _of_interest(observed: list[Event], outcomes: list[State]) -> list[Event]:
    """What a caller must know. The helper's own faults are found when it is checked."""
    left = {s.act for state in outcomes for stack in state.stacks.values() for s in stack.slots}
    kept: dict[object, Event] = {}
    for event in observed:
        match event:
            case events.ArgumentRead(act, key, slot) if not key.born:
                kept.setdefault((act, slot), event)
            case events.Taken(act, how, slots) if slots.act in left:
                kept.setdefault((act, how, slots.act, slots.position), event)
            case events.Called(at) if not at.key.born or at.act in left:
                kept.setdefault(("called", at.act), event)
            case events.Named(act, _, name) if _is_from_outside(name) or isinstance(name, bytes):
                kept.setdefault((act, name), event)
            case events.Examined(value) | events.Dereferenced(value=value) if _is_from_outside(
                value
            ):
                kept.setdefault((type(event), value), event)
            case (
                events.Reset(key=value) | events.Fetched(table=value) | events.Filled(table=value)
            ) if _is_from_outside(value):
                kept.setdefault((type(event), event), event)
            case events.Changed() | events.Blurred() | events.Required():
                kept.setdefault((type(event), event), event)
    return list(kept.values())


def _is_from_outside(value: Value) -> bool:
    return any(isinstance(symbol.root, Input) for symbol in symbols_in(boxes.unboxed(value)))
