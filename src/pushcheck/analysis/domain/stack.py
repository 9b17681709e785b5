"""The abstract Lua stack: slots that were there at the start, and on them slots of known origin."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from pushcheck.analysis.domain.facts import Facts
from pushcheck.analysis.domain.symbols import TOP, Made, Symbol
from pushcheck.analysis.domain.values import Number, Value, add, subtract, total
from pushcheck.go.ir import Call
from pushcheck.go.scope import Function

type Origin = Literal["push", "result", "filler"]  # SetTop fills with nil


class Act(NamedTuple):
    """A call, and the call in the function under analysis through which it was reached."""

    call: Call
    via: Call
    helper: Function | None = None  # what `via` calls, if that is not `call` itself


class LuaCall(NamedTuple):
    act: Act
    wanted: Number | None  # None for as many as the callee returns
    error: Symbol | None = None  # set on the path where it failed
    runs_chunk: bool = False  # such as DoString


class Slots(NamedTuple):
    """One slot, or a run of slots that are alike."""

    size: Number
    origin: Origin
    act: Act
    value: Value | None = None
    call: LuaCall | None = None  # that returned it
    position: int = 0  # among the results of that call
    reader: Act | None = None
    lua_type: str = ""  # of each of them, where `value` is not known
    is_looped: bool = False
    is_unbounded: bool = False  # by a loop that goes over no collection and counts to no limit
    glancer: Act | None = (
        None  # this read of an argument that may be missing may have got it instead
    )
    is_measured: bool = False  # GetTop has counted them
    is_vague: bool = False  # other slots were folded into it, so only the size is reliable

    @property
    def is_open(self) -> bool:
        """Whether these are as many results as the callee chose to return."""
        return self.call is not None and self.call.wanted is None

    @property
    def is_of_script(self) -> bool:
        return self.call is not None and self.call.runs_chunk


class Stack(NamedTuple):
    given: Number  # how many of the slots from the start are left
    top: Number
    slots: tuple[Slots, ...] = ()
    last_call: LuaCall | None = None
    unseen: tuple[Call, ...] = ()  # code out of sight had the state, and is taken to push nothing
    yielded: Act | None = None
    is_rearranged: bool = False  # a value was put among the given slots
    is_faulted: bool = False  # whatever else goes wrong is only a consequence
    is_exposed: bool = False  # code out of sight had it since the last call, or with slots on it
    is_closed: bool = False
    script: Act | None = None  # what it may have returned is among the given slots

    @property
    def own(self) -> Number:
        return subtract(self.top, self.given)

    @property
    def is_scrambled(self) -> bool:
        """Whether it is unknown which slot is where."""
        return any(slots.is_vague or slots.is_open for slots in self.slots)

    def shape(self) -> Hashable:
        """What keeps two paths apart."""
        call = self.last_call
        return (
            self.given,
            tuple(
                [
                    (s.size, s.origin, not s.reader, s.size == 1 and s.call and s.act)
                    for s in self.slots
                ]
            ),
            call and (call.error is None, call.wanted == 0),
            not self.unseen,
            self[5:-1],
            not self.script,
        )

    def pushed(self, *slots: Slots) -> Stack:
        top = self.top
        for each in slots:
            top = add(top, each.size)
        return Stack(self.given, top, self.slots + slots, *self[3:])

    def with_unseen(self, *calls: Call) -> Stack:
        return self._replace(unseen=tuple(dict.fromkeys(self.unseen + calls))) if calls else self

    def without_stale_results(self) -> Stack:
        """What a script may have returned, and nothing looked at, is no result of a later call."""
        first = self.slots[0] if self.slots else None
        if not (first and first.is_of_script) or first.reader or first.is_measured:
            return self
        return self._replace(
            given=add(self.given, first.size), slots=self.slots[1:], script=first.act
        )

    def with_slots(self, slots: Sequence[Slots]) -> Stack:
        top = add(self.given, total(each.size for each in slots))
        return Stack(self.given, top, tuple(slots), *self[3:])

    def popped(self, count: Number, facts: Facts) -> tuple[Stack, list[Slots]]:
        """The stack without its top `count` slots, and those of them that were its own."""
        slots, removed, top = list(self.slots), [], subtract(self.top, count)
        while slots and count != 0:
            last = slots.pop()
            left = subtract(last.size, count)
            low, high = facts.bounds(left)
            if high <= 0:
                removed.append(last)
                count = subtract(0, left) if low < 0 else 0
            elif low >= 0:
                removed.append(last._replace(size=count))
                slots.append(last._replace(size=left))
                count = 0
            else:
                return self._folded([*slots, last], count, facts), [last, *reversed(removed)]
        given = subtract(self.given, count)
        return Stack(given, top, tuple(slots), *self[3:]), removed[::-1]

    def _folded(self, slots: list[Slots], count: Number, facts: Facts) -> Stack:
        """Takes `count` off the top where it is unknown which run that ends in."""
        if slots[-1].is_open and isinstance(count, int):  # the caller knows what its script returns
            facts.assume_that(slots[-1].size, ">=", count)
            rest = slots[-1]._replace(size=subtract(slots[-1].size, count), is_vague=True)
            return self.with_slots([*slots[:-1], rest])
        left, last = subtract(0, count), slots[-1]
        while True:
            lowest = slots.pop()
            left = add(left, lowest.size)
            if not slots or facts.least(left) >= 0:
                is_vague = lowest.is_vague or lowest.act != last.act
                return self.with_slots([*slots, lowest._replace(size=left, is_vague=is_vague)])

    def at_depth(self, depth: Number, facts: Facts) -> range:
        """Which runs may hold the slot `depth` from the top, where the top slot is at depth 1."""
        last = None
        for index in range(len(self.slots) - 1, -1, -1):
            depth = subtract(depth, self.slots[index].size)
            low, high = facts.bounds(depth)
            if last is None and low <= 0:
                last = index
            if last is not None and high <= 0:
                return range(index, last + 1)
        return range(0 if last is None else last + 1)

    def marked_read(self, runs: Sequence[int], reader: Act) -> Stack:
        slots = list(self.slots)
        for index in runs:
            slots[index] = slots[index]._replace(reader=reader)
        return self._replace(slots=tuple(slots))


def new_state() -> Symbol:
    return Made(None, {TOP: 0})


def is_new(key: Symbol) -> bool:
    return isinstance(key, Made) and TOP in key.fields
