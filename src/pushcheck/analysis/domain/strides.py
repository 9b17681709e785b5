"""Describes every turn of a loop at once.

Each way through the body has a stride: what it adds to each counter and each stack. Before any
turn, the state is the first one plus each stride taken some number of times.
"""

from collections.abc import Collection
from typing import NamedTuple

from pushcheck.analysis.domain.facts import Facts, Ranges
from pushcheck.analysis.domain.joins import first_value
from pushcheck.analysis.domain.stack import Slots, Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    ELEMENT,
    LENGTH,
    TOP,
    Echo,
    Made,
    Part,
    Symbol,
    Turns,
    blurred,
    clock,
    has_key,
    lineage,
)
from pushcheck.analysis.domain.values import (
    Number,
    Sum,
    Terms,
    Value,
    add,
    length,
    replaced,
    split,
    subtract,
    symbols_in,
)
from pushcheck.go.scope import Variable

type Place = Variable | Symbol  # a symbol is a cell of the heap


class Mover(NamedTuple):
    """Something that a turn adds to."""

    place: Place
    what: str  # the "number" or the "length" that it holds, or the "stack" that it is the key of


class Stride(NamedTuple):
    steps: tuple[tuple[Mover, int], ...]
    is_for_lua: bool  # it leaves pushes that nothing reads, which a callback must return


class Strides:
    def __init__(
        self,
        entry: State,
        counters: Collection[Variable],
        deciders: Collection[Variable] = (),
        *,
        is_bounded: bool,
    ) -> None:
        """`deciders` start as constants, and alone decide how many turns there are."""
        self.start = clock()
        self.invariant: tuple[Terms, Ranges] | None = None  # a test that every turn makes alike
        self.chooses = False  # not all turns have the same stride
        self._entry = entry
        self._counters = counters
        self._deciders = deciders
        self._is_bounded = is_bounded
        self._strides: dict[Stride, dict[Place, Slots]] = {}  # with a sample of what each pushes
        self._varying: dict[Place, None] = {}
        self._marks: dict[Symbol, Stack] = {}  # with what else a turn leaves on each stack
        self._is_irregular = False  # the way through the body depends on the turn
        self._turns: list[Symbol] = []

    def inherit(self, earlier: Strides) -> None:
        """From an idle run of the same loop. Otherwise each level of nesting doubles the rounds."""
        known = self._entry.variables
        self._strides = {
            s: {} for s in earlier._strides if all(m.place in known for m, _ in s.steps)
        }
        self._varying = {p: None for p in earlier._varying if p in known or isinstance(p, Symbol)}
        self._is_irregular = earlier._is_irregular

    @property
    def is_idle(self) -> bool:
        """Whether it moves no stack, and counts nothing but its turns."""
        movers = [mover for stride in self._strides for mover, _ in stride.steps]
        return len(movers) < 2 and all(mover.what != "stack" for mover in movers)

    @property
    def moves(self) -> bool:
        return bool(self._strides or self._varying)

    @property
    def turns(self) -> list[Symbol]:
        """How often each stride was taken before the latest `head`."""
        return self._turns

    def head(self) -> State:
        """The state before any turn, as far as it is known."""
        head = self._entry.copy()
        for place in self._varying:
            _set(head, place, blurred(place.name))
        for key, stack in self._marks.items():
            marked = head.stack(key).with_unseen(*stack.unseen)
            head.stacks[key] = marked._replace(is_exposed=stack.is_exposed)
        self._turns = [Turns(is_blurred=self._is_irregular) for _ in self._strides]
        for turns, (stride, samples) in zip(self._turns, self._strides.items(), strict=True):
            for (place, what), step in stride.steps:
                change, value = add(0, turns, step), _get(head, place)
                if what == "stack" and isinstance(place, Symbol):
                    sample = samples.get(place)
                    sample = sample and sample._replace(is_unbounded=not self._is_bounded)
                    head.stacks[place] = _grown(head.stack(place), change, step, sample)
                elif what == "length":
                    _set(head, place, _list_of(add(length(value), change), head))
                elif isinstance(value, Number):
                    _set(head, place, add(value, change))
        return head

    def learn(self, head: State, ends: list[State], expected: list[Facts]) -> bool:
        """Whether these turns did something that `head` does not allow for."""
        before = len(self._strides), len(self._varying), len(self._marks), self._is_irregular
        changes = [self._changes(head, end) for end in ends]
        if len(self._varying) > before[1]:
            self._strides.clear()
            self._is_irregular |= any(each in self._varying for each in self._deciders)
        for end, change in zip(ends, changes, strict=True):
            if not self.is_reset(head, end):
                steady = {
                    m: n
                    for m, n in change.items()
                    if m.what == "stack" or m.place not in self._varying
                }
                self._note(head, end, steady)
        has_empty_turn = any(all(n == 0 for n in change.values()) for change in changes)
        self.chooses = len(self._strides) + has_empty_turn > 1  # ForEach counts no turns
        if self.chooses:
            self._is_irregular |= any(self._tests_the_past(end, expected) for end in ends)
        return before != (
            len(self._strides),
            len(self._varying),
            len(self._marks),
            self._is_irregular,
        )

    def _changes(self, head: State, end: State) -> dict[Mover, Number]:
        changes: dict[Mover, Number] = {}
        places: list[Place] = [*head.variables, *(c for c in end.heap if c.born < self.start)]
        for place in places:
            old, new = _get(head, place), _get(end, place)
            if old is new or old == new or place in self._varying:
                continue
            change: Number | None = None
            if isinstance(place, Symbol) or place in self._counters:
                if isinstance(new, Made) and LENGTH in new.fields:
                    change = changes[Mover(place, "length")] = subtract(length(new), length(old))
                elif isinstance(old, Number) and isinstance(new, Number):
                    change = changes[Mover(place, "number")] = subtract(new, old)
            if change is None or not self._is_steady(change):
                self._varying[place] = None
        for key, stack in self._shared_stacks(end):
            gain = end.facts.simplified(subtract(stack.top, head.stack(key).top))
            changes[Mover(key, "stack")] = gain
            if stack.unseen:
                self._marks[key] = stack
        return changes

    def _shared_stacks(self, end: State) -> list[tuple[Symbol, Stack]]:
        """Those that every turn has. The first cannot tell `states[i]` from `states[0]`."""
        return [
            (key, stack)
            for key, stack in end.stacks.items()
            if key.born < self.start
            if self._turns or not any(map(_is_first_element, lineage(key)))
        ]

    def _is_steady(self, change: Number) -> bool:
        """Whether it is made of amounts that do not depend on the turns before."""
        return all(
            symbol.lowest == 0 and symbol not in self._turns and not has_key(symbol, TOP)
            for symbol in symbols_in(change)
        )

    def is_reset(self, head: State, end: State) -> bool:
        """Whether a turn set a stack's height outright, so that the loop starts anew after it."""
        return any(
            not self._is_steady(end.facts.simplified(subtract(stack.top, head.stack(key).top)))
            for key, stack in self._shared_stacks(end)
        )

    def _note(self, head: State, end: State, changes: dict[Mover, Number]) -> None:
        """An amount such as the turns of an inner loop gives a stride of its own."""
        amounts: dict[Symbol | None, list[tuple[Mover, int]]] = {}
        for mover, change in changes.items():
            terms, constant = split(change)
            for symbol, factor in (*terms, (None, constant)):
                if factor:
                    amounts.setdefault(symbol, []).append((mover, factor))
                    is_outer = symbol and (symbol.born < self.start or end.is_blurred(symbol))
                    self._is_irregular |= bool(is_outer)
        samples: dict[Place, Slots] = {}
        for key, stack in end.stacks.items():
            if added := stack.slots[len(head.stack(key).slots) :] or stack.slots[-1:]:
                samples[key] = next((slots for slots in added if not slots.reader), added[0])
        for steps in amounts.values():
            grown = (samples.get(m.place) for m, step in steps if m.what == "stack" and step > 0)
            is_for_lua = any(each and each.origin == "push" and not each.reader for each in grown)
            alike = (stride for stride in self._strides if stride.is_for_lua == is_for_lua)
            if not any(set(steps) == set(stride.steps) for stride in alike):
                self._strides[Stride(tuple(steps), is_for_lua)] = samples

    def _tests_the_past(self, end: State, expected: list[Facts]) -> bool:
        """Whether a turn chose its way by the turns before, or by what all turns share."""
        found = end.trail.is_doubtful and not self._entry.trail.is_doubtful
        for form, ranges in end.facts.items():
            symbols = [symbol for symbol, _ in form]
            if any(facts.get(form) == ranges for facts in expected):
                continue
            if any(has_key(each, TOP) or isinstance(each.root, Echo) for each in symbols):
                continue
            if all(each.born < self.start for each in symbols) and self._turns:
                self.invariant = self.invariant or (form, ranges)
            found |= any(
                each.born < self.start or each in self._turns for each in symbols
            ) and bool(self._turns)
        return found

    def settled(self, state: State) -> State:
        """The state with a number of turns replaced by what the loop's end shows it to be."""
        for form, ranges in list(state.facts.items()):
            solvable = [(s, factor) for s, factor in form if s in self._turns and abs(factor) == 1]
            if solvable and ranges[0][0] == ranges[-1][1]:
                turns, factor = solvable[0]
                rest = add(Sum(form, -int(ranges[0][0])), turns, -factor)
                _replace(state, turns, add(0, rest, -factor))
                break
        return state


def _is_first_element(symbol: Symbol) -> bool:
    return isinstance(symbol, Part) and symbol.is_a(ELEMENT) and symbol.subject == 0


def _list_of(size: Number, state: State) -> Made:
    """Whether it is nil is not kept."""
    made = Made(None, {LENGTH: size}, lowest=0)
    state.blurred |= {made}
    return made


def _replace(state: State, turns: Symbol, solution: Number) -> None:
    state.limits = state.limits.union(symbols_in(solution))
    places: list[Place] = [*state.variables, *state.heap]
    for place in places:
        value = _get(state, place)
        if isinstance(value, Made) and turns in symbols_in(size := value.fields.get(LENGTH, 0)):
            _set(state, place, Made(None, {LENGTH: replaced(size, turns, solution)}, value.lowest))
        elif isinstance(value, (Symbol, Sum)):
            _set(state, place, replaced(value, turns, solution))
    for key, stack in state.stacks.items():
        sized = [each._replace(size=replaced(each.size, turns, solution)) for each in stack.slots]
        resized = stack._replace(given=replaced(stack.given, turns, solution))
        state.stacks[key] = resized.with_slots([each for each in sized if each.size != 0])
    related = {form: ranges for form, ranges in state.facts.items() if turns in dict(form)}
    for form in related:
        del state.facts[form]
    state.facts.assume_that(solution, ">=", 0)
    for form, ranges in related.items():
        state.facts.assume(replaced(Sum(form, 0), turns, solution), ranges)


def _grown(stack: Stack, change: Number, step: int, sample: Slots | None) -> Stack:
    if step > 0 and sample:
        return stack.pushed(sample._replace(size=change, value=None, is_looped=True))
    if not stack.slots:
        return stack._replace(given=add(stack.given, change), top=add(stack.top, change))
    is_vague = any(
        each.is_vague or each.is_open or each.act != stack.slots[0].act for each in stack.slots
    )
    drained = stack.slots[0]._replace(size=add(stack.own, change), value=None, is_vague=is_vague)
    return stack.with_slots([drained])


def _get(state: State, place: Place) -> Value:
    if isinstance(place, Variable):
        return state.variables.get(place, 0)
    return state.heap.get(place, first_value(place))


def _set(state: State, place: Place, value: Value) -> None:
    if isinstance(place, Variable):
        state.variables[place] = value
    else:
        state.heap[place] = value
