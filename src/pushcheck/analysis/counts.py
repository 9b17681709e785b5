"""Sets the count that one path of a callback returns against what that path pushed."""

from typing import NamedTuple

from pushcheck.analysis.facts import HOLDS, Facts
from pushcheck.analysis.faults import Fault
from pushcheck.analysis.machine import Exit
from pushcheck.analysis.stack import LuaCall, Slots, Stack, is_new
from pushcheck.analysis.state import State
from pushcheck.analysis.values import (
    TOP,
    Number,
    Sum,
    Symbol,
    add,
    is_measured,
    replaced,
    spelt,
    subtract,
    symbols_in,
    total,
)
from pushcheck.go import syntax, types
from pushcheck.go.ir import Call


class Tally(NamedTuple):
    """With none of `fault`, `doubt` and `assumption`, the path is balanced."""

    exit: Exit
    returned: Number
    stack: Stack
    fault: Fault | None = None
    doubt: str = ""  # why it is undecided
    assumption: str = ""
    shortfall: Fault | None = None  # what it would be, if code out of sight pushes nothing


def tally(exit_: Exit, count: Number, key: Symbol) -> Tally:
    state = exit_.state
    path = _Path(Tally(exit_, state.facts.simplified(count), state.stack(key)), count, key)
    return path.judged()


def name_of(call: Call) -> str:
    if not call.name:
        is_started = call.argument_nodes[:1] == [call.site.node.named_children[0]]
        return "a goroutine" if is_started else "a function value"
    callee = types.callee_of(*call.site)
    text = "".join(map(call.site.scope.file.text, syntax.leaves(callee)))
    return call.name if "(" in text else text


def _is_of(slots: Slots, call: LuaCall | None, *, each_turn: bool) -> bool:
    if not (slots.call and call) or call.wanted == 1:
        return False
    is_repeated = each_turn and slots.is_looped
    return slots.call is call or (is_repeated and slots.call.act == call.act)


class _Path:
    def __init__(self, plain: Tally, count: Number, key: Symbol) -> None:
        self._plain = plain
        self._count = count
        self._key = key
        self._state: State = plain.exit.state
        self._stack = plain.stack
        self._facts = self._state.facts

    def judged(self) -> Tally:
        count, stack, facts = self._count, self._stack, self._facts
        if stack.yielded:
            if facts.least(count) >= 0:
                fault = self._faulty("yield-not-returned")
                assert fault.fault
                shown = fault.fault._replace(site=stack.yielded.via.site, act=stack.yielded)
                return fault._replace(fault=shown)
            return self._plain if facts.most(count) < 0 else self._doubtful(self._unknown_count())
        if facts.most(count) < 0:
            if facts.most(stack.own) > 0 or stack.unseen:
                return self._agreed()
            if isinstance(count, int):
                return self._faulty("negative-return")
            return self._plain._replace(assumption=f"assumes that {spelt(count)} is not negative")
        if delegated := self._delegated():
            return delegated
        facts.assume_that(count, ">=", 0)
        excess = subtract(count, stack.own)
        low, high = facts.bounds(excess)
        if low == high == 0:
            return self._agreed()
        # Where the frame was measured or fixed, what is in it is returned on purpose.
        is_framed = is_measured(count) or isinstance(stack.given, int)
        if is_framed and low >= 0 and facts.most(subtract(count, stack.top)) <= 0:
            return self._agreed()
        if high <= 0 and not self._lost():
            return self._doubtful(self._unknown_count()) if self._may_lose() else self._agreed()
        if high <= 0 and self._gives_up_list():
            return self._agreed()
        is_certain = low == high or (not low <= 0 <= high and self._is_stated(count))
        if assumption := self._would_agree(excess):
            return self._plain._replace(assumption=assumption)
        if not (is_certain or self._is_in_sight(excess)):
            return self._doubtful(self._unknown_count())
        return self._too_low() if high <= 0 or (low < 0 and self._lost()) else self._too_high()

    def _agreed(self) -> Tally:
        stack = self._stack
        may_matter = stack.is_exposed or self._count != stack.own
        assumption = (
            f"assumes that {name_of(stack.unseen[0])} leaves the stack alone"
            if stack.unseen and may_matter
            else self._state.assumption
        )
        return self._plain._replace(assumption=assumption)

    def _doubtful(self, reason: str) -> Tally:
        return self._plain._replace(doubt=reason)

    def _faulty(self, rule: str, slots: tuple[Slots, ...] = ()) -> Tally:
        if self._stack.is_faulted:
            return self._plain
        site, count = self._plain.exit.site, self._plain.returned
        fault = Fault(rule, site, self._state.trail, self._stack, count, slots)
        return self._plain._replace(
            fault=fault._replace(call=self._stack.last_call, suspects=self._state.suspects)
        )

    def _delegated(self) -> Tally | None:
        """For a count that code out of sight returned, when it had the state."""
        for symbol in symbols_in(self._count):
            if symbol.made_by and symbol.had_state:
                name, rest = name_of(symbol.made_by), replaced(self._count, symbol, 0)
                if self._facts.most(subtract(rest, self._stack.own)) > 0 or self._lost(rest):
                    return self._doubtful(
                        f"{name} is out of sight, and may take or count what was pushed"
                    )
                return self._plain._replace(
                    assumption=f"assumes that {name} returns what it pushes"
                )
        return None

    def _unknown_count(self) -> str:
        if any(slots.is_open for slots in self._stack.slots):
            return "it depends on how many values a Lua function returns"
        pushed, returned = spelt(self._facts.simplified(self._stack.own)), spelt(self._count)
        return f"it pushes {pushed} and returns {returned}, and nothing in sight ties the two"

    def _is_in_sight(self, excess: Number) -> bool:
        """Whether the mismatch grows with the turns of loops, as the code really allows."""
        factors = [s for s in symbols_in(excess) if self._facts.simplified(s) is s]
        if not all(s.counts_turns for s in factors) or self._state.is_blurred(excess):
            return False
        if any(slots.is_vague or slots.is_open for slots in self._stack.slots):
            return False
        low, high = self._facts.bounds(excess)
        if low >= 0 or high <= 0:
            return True
        # Whoever returns 3 for the elements of a list may know that it has three.
        in_loops = add(
            excess, total(s.size for s in self._stack.slots if not isinstance(s.size, int))
        )
        return isinstance(self._count, int) and not (
            isinstance(in_loops, int) and in_loops > 1 and any(s.made_by for s in factors)
        )

    def _lost(self, count: Number | None = None) -> tuple[Slots, ...]:
        """The slots below the returned ones that nothing read. Whole results may be ignored."""
        count = self._facts.simplified(self._count if count is None else count)
        below, returned = self._stack.popped(count, Facts(self._facts))
        split_call = returned[0].call if returned and not returned[0].is_open else None
        return tuple(
            slots
            for slots in below.slots
            if not slots.reader and self._facts.most(slots.size) > 0
            if not (slots.is_glanced and count == 0)
            if slots.origin == "push"
            or _is_of(slots, split_call, each_turn=not isinstance(count, int))
        )

    def _may_lose(self) -> bool:
        """Where a count cuts through a run of unknown length, `_lost` cannot tell the slots."""
        unread = (s for s in self._stack.slots if s.origin == "push" and not s.reader)
        pushed = total(slots.size for slots in unread if not slots.is_glanced)
        return self._facts.most(subtract(pushed, self._count)) > 0

    def _would_agree(self, excess: Number) -> str:
        """Something that the author plainly knows, and under which the counts agree."""
        last = self._stack.slots[-1] if self._stack.slots else None
        if last and last.is_open:
            wanted = add(excess, last.size)
            if isinstance(wanted, int) and wanted > 0:
                return f"assumes that the Lua code that it calls returns {wanted}"
        for symbol in symbols_in(excess):
            match symbol.key:
                case ("/", Symbol() | Sum() as whole, int(divisor)):
                    exact = Facts(self._facts)
                    exact.assume(add(whole, symbol, -divisor), HOLDS["=="])
                    exact.assume_that(symbol, ">", 0)
                    low, high = exact.bounds(add(0, excess, divisor))
                    if -divisor < low <= high < divisor:
                        return f"assumes that {spelt(whole)} is a positive multiple of {divisor}"
        return ""

    def _gives_up_list(self) -> bool:
        """Whether an error within a loop returns `nil, message` in place of the results so far."""
        lost, returned = self._lost(), self._stack.slots[len(self._lost()) :]
        if self._count != 2 or len(returned) != 2 or not all(s.is_looped for s in lost):
            return False
        loop = lost[0].act.via.site.scope
        first = returned[0].act.call
        says_nil = first.name == "Push" and first.argument(0).text.endswith("LNil")
        return says_nil and loop.is_in_loop and loop.encloses(self._plain.exit.site.scope)

    def _is_stated(self, count: Number) -> bool:
        """Whether it owes nothing to data out of sight."""
        return all(symbol.key == TOP or symbol.counts_turns for symbol in symbols_in(count))

    def _too_low(self) -> Tally:
        lost = self._lost()
        is_sure = any(not slots.is_vague for slots in lost) or not self._is_scrambled()
        if not is_sure:
            return self._doubtful(self._unknown_count())
        return self._faulty("return-too-low", lost)

    def _is_scrambled(self) -> bool:
        return any(slots.is_vague or slots.is_open for slots in self._stack.slots)

    def _too_high(self) -> Tally:
        stack, facts = self._stack, self._facts
        others = (
            other
            for key, other in self._state.stacks.items()
            if key is not self._key and not is_new(key)
        )
        if any(
            other.unseen or any(not s.reader and s.origin == "push" for s in other.slots)
            for other in others
        ):
            return self._doubtful("it pushes on another state, which may be its own")
        in_frame = facts.most(subtract(self._count, stack.top)) <= 0
        if stack.is_rearranged and facts.least(subtract(self._count, stack.top)) <= 0:
            return self._plain._replace(
                assumption="assumes that it means to return the slots it moved"
            )
        faulty = self._faulty(
            "returns-argument" if in_frame and stack.own == 0 else "return-too-high"
        )
        if stack.unseen and faulty.fault:
            call = min(stack.unseen, key=lambda call: call.is_argument)
            doubtful = self._doubtful(f"{name_of(call)} is out of sight, and may push")
            return doubtful._replace(shortfall=faulty.fault)
        return faulty
