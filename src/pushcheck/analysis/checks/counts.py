"""Sets the count that one path of a callback returns against what that path pushed."""

from typing import NamedTuple

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.facts import HOLDS, Facts
from pushcheck.analysis.domain.stack import LuaCall, Slots, Stack, is_new
from pushcheck.analysis.domain.symbols import (
    TOP,
    Answer,
    Part,
    Skipped,
    Symbol,
    comes_from_script,
    has_key,
)
from pushcheck.analysis.domain.values import (
    Number,
    Sum,
    Value,
    add,
    is_measured,
    replaced,
    subtract,
    symbols_in,
    total,
)
from pushcheck.analysis.faults import Miscount, Scene
from pushcheck.analysis.interpreter.boxes import unboxed
from pushcheck.analysis.interpreter.run import Exit
from pushcheck.analysis.spelling import spelt
from pushcheck.go.ir import Call


class Tally(NamedTuple):
    """With none of `fault`, `doubt` and `assumption`, the path is balanced."""

    exit: Exit
    returned: Number
    stack: Stack
    fault: Miscount | None = None
    doubt: str = ""  # why it is undecided
    assumption: Assumed | None = None
    is_short: bool = False  # it is wrong, unless code out of sight pushes
    delegate: Call | None = None  # code out of sight whose result is the count

    @property
    def scene(self) -> Scene:
        return Scene(self.exit.site, self.exit.state, self.stack)


def tally(exit_: Exit, count: Number, key: Symbol) -> Tally:
    state = exit_.state
    stack = state.stack(key)
    if count == stack.own and not (stack.unseen or stack.yielded) and len(state.stacks) < 2:
        if isinstance(count, int) and count >= 0 and (stack.slots or not state.stacks):
            return Tally(exit_, count, stack)
    return _Path(Tally(exit_, state.facts.simplified(count), stack), count, key).judged()


class _Path:
    def __init__(self, plain: Tally, count: Number, key: Symbol) -> None:
        self._plain = plain
        self._count = count
        self._key = key
        self._state = plain.exit.state
        self._stack = plain.stack
        self._facts = self._state.facts

    def judged(self) -> Tally:
        count, stack, facts = self._count, self._stack, self._facts
        if stack.yielded:
            return self._after_yield()
        if facts.most(count) < 0:
            return self._negative()
        if delegated := self._delegated():
            return delegated
        if (
            facts.least(count) < 0 >= facts.most(count)
            and stack.own == 0
            and self._is_chosen(count)
        ):
            return self._faulty("negative-return")
        facts.assume_that(count, ">=", 0)
        excess = subtract(count, stack.own)
        low, high = facts.bounds(excess)
        if low == high == 0:
            return self._agreed()
        if low >= 0 and facts.most(subtract(count, stack.top)) <= 0 and (framed := self._framed()):
            return framed
        if high <= 0 and not self._lost():
            return self._doubtful(self._unknown_count()) if self._may_lose() else self._agreed()
        if high <= 0 and (harmless := self._harmless_loss()):
            return harmless
        if assumption := self._would_agree(excess):
            return self._plain._replace(assumption=assumption)
        is_certain = low == high or (not low <= 0 <= high and self._is_stated(count))
        if not (is_certain or self._is_in_sight(excess)):
            return self._doubtful(self._unknown_count())
        return self._too_low() if high <= 0 or (low < 0 and self._lost()) else self._too_high()

    def _after_yield(self) -> Tally:
        act = self._stack.yielded
        if act and self._facts.least(self._count) >= 0:
            at = self._plain.scene._replace(site=act.via.site, act=act)
            return self._plain._replace(fault=Miscount(at, "yield-not-returned", self._count))
        is_yield = self._facts.most(self._count) < 0
        return self._plain if is_yield else self._doubtful(self._unknown_count())

    def _negative(self) -> Tally:
        if self._facts.most(self._stack.own) > 0 or self._stack.unseen:  # it yields what it pushed
            return self._agreed()
        if isinstance(self._count, int) or self._is_chosen(self._count):
            return self._faulty("negative-return")
        assumed = Assumed("not-negative", spelt(self._count, self._state))
        return self._plain._replace(assumption=assumed)

    def _agreed(self, assumption: Assumed | None = None) -> Tally:
        if self._pushes_elsewhere(kept=True):
            return self._doubtful("it pushes on another state, which may be its own")
        if unseen := self._stack.unseen:
            assumption = Assumed("leaves-stack-alone", unseen[0].callee_name)
        return self._plain._replace(assumption=assumption)

    def _doubtful(self, reason: str) -> Tally:
        return self._plain._replace(doubt=reason)

    def _faulty(self, rule: str, lost: tuple[Slots, ...] = ()) -> Tally:
        if self._stack.is_faulted:
            return self._plain
        plain = self._plain
        return plain._replace(fault=Miscount(plain.scene, rule, plain.returned, lost))

    def _framed(self) -> Tally | None:
        """Where the frame was measured or fixed, what is in it may be returned on purpose."""
        stack = self._stack
        if isinstance(stack.given, int):
            return self._agreed()
        if not is_measured(self._count):
            return None
        is_untouched = has_key(stack.given, TOP) and not stack.is_rearranged
        if not (is_untouched and stack.slots) or subtract(self._count, stack.top) != 0:
            return self._agreed()
        if self._facts.least(stack.given) > 0:
            return self._doubtful("it returns its arguments as well as what it pushed")
        return self._agreed(Assumed("no-arguments"))

    def _delegated(self) -> Tally | None:
        """For a count that code out of sight returned, when it had the state."""
        for symbol in symbols_in(self._count):
            if isinstance(symbol, Answer) and symbol.had_state:
                name, rest = symbol.call.callee_name, replaced(self._count, symbol, 0)
                if self._facts.most(subtract(rest, self._stack.own)) > 0 or self._lost(rest):
                    reason = f"{name} is out of sight, and may take or count what was pushed"
                    return self._doubtful(reason)
                assumed = Assumed("returns-its-count", name)
                return self._plain._replace(assumption=assumed, delegate=symbol.call)
        return None

    def _unknown_count(self) -> str:
        if any(slots.is_open for slots in self._stack.slots):
            return "it depends on how many values a Lua function returns"
        pushed = spelt(self._facts.simplified(self._stack.own), self._state)
        returned = spelt(self._count, self._state)
        return f"it pushes {pushed} and returns {returned}, and nothing in sight ties the two"

    def _is_chosen(self, value: Number) -> bool:
        """Whether the script decides it, by the numbers that it passes."""
        symbols = symbols_in(value)
        is_chosen = bool(symbols) and all(map(self._is_free_argument, symbols))
        return is_chosen and not self._state.is_blurred(value)

    def _is_free_argument(self, symbol: Symbol) -> bool:
        """One that is compared with the top is an index, and the count may well follow from it."""
        related = (each for form in self._facts if symbol in dict(form) for each, _ in form)
        return _is_argument(symbol) and not any(has_key(each, TOP) for each in related)

    def _is_in_sight(self, excess: Number) -> bool:
        """Whether the mismatch grows with loops or with arguments, as the code really allows."""
        state, slots = self._state, self._stack.slots
        factors = [each for each in symbols_in(excess) if self._facts.simplified(each) is each]
        if not all(state.counts_turns(each) or self._is_free_argument(each) for each in factors):
            return False
        if state.is_blurred(excess) or self._is_scrambled():
            return False
        low, high = self._facts.bounds(excess)
        if low >= 0 or high <= 0 or not isinstance(self._count, int):
            return (
                low >= 0
                or high <= 0
                or (isinstance(self._stack.own, int) and self._is_chosen(self._count))
            )
        # Whoever returns 3 for the elements of a list may know that it has three.
        in_loops = add(excess, total(s.size for s in slots if not isinstance(s.size, int)))
        is_from_outside = any(isinstance(each.root, Answer) for each in factors)
        return not (isinstance(in_loops, int) and in_loops > 1 and is_from_outside)

    def _lost(self, count: Number | None = None) -> tuple[Slots, ...]:
        """The slots below the returned ones that nothing read. Whole results may be ignored."""
        count = self._facts.simplified(self._count if count is None else count)
        below, returned = self._stack.popped(count, Facts(self._facts))
        split_call = returned[0].call if returned and not returned[0].is_open else None
        given = [unboxed(slots.value) for slots in returned if slots.value is not None]
        return tuple(
            slots
            for slots in below.slots
            if not slots.reader and self._facts.most(slots.size) > 0
            if not (slots.glancer and count == 0) and not _is_among(slots, given)
            if slots.origin == "push"
            or _is_of(slots, split_call, each_turn=not isinstance(count, int))
        )

    def _may_lose(self) -> bool:
        """Where a count cuts through a run of unknown length, `_lost` cannot tell the slots."""
        unread = [
            s for s in self._stack.slots if s.origin == "push" and not (s.reader or s.glancer)
        ]
        pushed = total(slots.size for slots in unread)
        is_exact = isinstance(pushed, int) and isinstance(self._plain.returned, int)
        return not is_exact and self._facts.most(subtract(pushed, self._count)) > 0

    def _harmless_loss(self) -> Tally | None:
        lost = self._lost()
        if all(slots.glancer and slots.glancer.helper for slots in lost):
            helper = lost[0].glancer.via.callee_name if lost[0].glancer else ""
            return self._agreed(Assumed("known-arguments", helper))
        # An error within a loop may return `nil, message` in place of the results so far.
        returned = self._stack.slots[len(lost) :]
        if self._count != 2 or len(returned) != 2 or not all(slots.is_looped for slots in lost):
            return None
        loop = lost[0].act.via.site.scope
        is_within = loop.is_in_loop and loop.encloses(self._plain.exit.site.scope)
        return self._agreed() if returned[0].lua_type == "nil" and is_within else None

    def _would_agree(self, excess: Number) -> Assumed | None:
        """Something that the author plainly knows, and under which the counts agree."""
        last = self._stack.slots[-1] if self._stack.slots else None
        if last and last.is_open:
            wanted = add(excess, last.size)
            if isinstance(wanted, int) and wanted > 0:
                return Assumed("script-returns", str(wanted))
        for symbol in symbols_in(excess):
            match symbol.key if isinstance(symbol, Part) else None:
                case ("/", Symbol() | Sum() as whole, int(divisor)):
                    exact = Facts(self._facts)
                    exact.assume(add(whole, symbol, -divisor), HOLDS["=="])
                    exact.assume_that(symbol, ">", 0)
                    low, high = exact.bounds(add(0, excess, divisor))
                    if -divisor < low <= high < divisor:
                        name = spelt(whole, self._state)
                        return Assumed(
                            "whole-multiple", f"{name} is a positive multiple of {divisor}"
                        )
        return None

    def _is_stated(self, count: Number) -> bool:
        """Whether it owes nothing to data out of sight."""
        return all(has_key(s, TOP) or self._state.counts_turns(s) for s in symbols_in(count))

    def _too_low(self) -> Tally:
        lost = self._lost()
        if all(slots.is_vague for slots in lost) and self._is_scrambled():
            return self._doubtful(self._unknown_count())
        return self._faulty("return-too-low", lost)

    def _is_scrambled(self) -> bool:
        return any(slots.is_vague or slots.is_open for slots in self._stack.slots)

    def _pushes_elsewhere(self, *, kept: bool) -> bool:
        """`kept` asks only for a state that was there before it was called."""
        return any(
            (other.unseen and not kept)
            or any(not each.reader and each.origin == "push" for each in other.slots)
            for key, other in self._state.stacks.items()
            if key is not self._key and not is_new(key)
            if not (kept and (key.root.born or key.root is self._key.root))
        )

    def _too_high(self) -> Tally:
        stack, facts = self._stack, self._facts
        if self._pushes_elsewhere(kept=False):
            return self._doubtful("it pushes on another state, which may be its own")
        if stack.is_rearranged and facts.least(subtract(self._count, stack.top)) <= 0:
            return self._plain._replace(assumption=Assumed("moved-on-purpose"))
        if stack.unseen and not stack.is_faulted:
            call = max(stack.unseen, key=lambda call: call.is_statement)
            reason = f"{call.callee_name} is out of sight, and may push"
            return self._doubtful(reason)._replace(is_short=True)
        in_frame = facts.most(subtract(self._count, stack.top)) <= 0
        return self._faulty(
            "returns-argument" if in_frame and stack.own == 0 else "return-too-high"
        )


def _is_argument(symbol: Symbol) -> bool:
    """Whether it is a number that the script passed."""
    is_number = isinstance(symbol, Part) and str(symbol.key).startswith((".as ", "('whole'"))
    return is_number and comes_from_script(symbol)


def _is_among(slots: Slots, returned: list[Value]) -> bool:
    """Whether Lua gets this very object in any case."""
    value = unboxed(slots.value) if slots.value is not None and slots.lua_type != "nil" else None
    is_known = isinstance(value, Symbol) and not isinstance(value.root, Skipped)
    return is_known and any(value is each for each in returned)


def _is_of(slots: Slots, call: LuaCall | None, *, each_turn: bool) -> bool:
    if not (slots.call and call) or call.wanted == 1:
        return False
    is_repeated = each_turn and slots.is_looped
    return slots.call is call or (is_repeated and slots.call.act == call.act)
