"""Sets the count that one path of a callback returns against what that path pushed."""

from typing import NamedTuple

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.facts import Facts
from pushcheck.analysis.domain.stack import Slots, Stack, is_new
from pushcheck.analysis.domain.symbols import TOP, Answer, Symbol, Turns, has_key
from pushcheck.analysis.domain.values import (
    Number,
    Sum,
    is_measured,
    replaced,
    subtract,
    symbols_in,
)
from pushcheck.analysis.faults import Miscount, Scene
from pushcheck.analysis.interpreter.run import Exit
from pushcheck.analysis.spelling import is_ambiguous, spelt
from pushcheck.go.ir import Call
lazy from pushcheck.analysis.checks import losses, mismatches

_MAY_FAULT = "a read, a Pop or a call may be wrong, on a path that may be impossible"
_OTHER_STATE = "it pushes on another state, which may be its own"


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
    if stack.is_faulted and state.trail.is_doubtful:  # no finding stands for this path
        return Tally(exit_, state.facts.simplified(count), stack, doubt=_MAY_FAULT)
    is_alone = len(state.stacks) == bool(stack.slots)  # nothing has touched any other stack
    is_plain = type(count) is int and count >= 0 and not (stack.unseen or stack.yielded)
    if is_plain and is_alone and count == stack.own:
        return Tally(exit_, count, stack)
    return _Path(Tally(exit_, state.facts.simplified(count), stack), count, key).judged()


class _Path:
    def __init__(self, balanced: Tally, count: Number, key: Symbol) -> None:
        self._balanced = balanced
        self._count = count
        self._key = key
        self._state = balanced.exit.state
        self._stack = balanced.stack
        self._facts = self._state.facts

    def judged(self) -> Tally:
        count, facts = self._count, self._facts
        if self._stack.yielded:
            return self._after_yield()
        if facts.most(count) < 0:
            return self._negative()
        if delegated := self._delegated():
            return delegated
        is_never_positive = facts.least(count) < 0 and facts.most(count) == 0
        if is_never_positive and self._stack.own == 0 and self._is_chosen():
            return self._faulty("negative-return")
        may_be_negative = facts.least(count) < 0 and (
            _is_of_loops(count) or any(s.is_open for s in self._stack.slots)
        )
        facts.assume_that(count, ">=", 0)
        tally = self._compared()
        if may_be_negative and not (tally.fault or tally.doubt or tally.assumption):
            return self._assuming(Assumed("not-negative", spelt(count, self._state)))
        return tally

    def _compared(self) -> Tally:
        count, stack = self._count, self._stack
        excess = subtract(count, stack.own)
        low, high = self._facts.bounds(excess)
        if low == high == 0:
            return self._agreed()
        if low >= 0 and self._is_within_frame() and (framed := self._framed()):
            return framed
        if high <= 0 and (harmless := self._harmless_surplus()):
            return harmless
        if excuse := mismatches.excuse(self._state, stack, excess):
            return self._assuming(excuse)
        if not mismatches.is_real(self._state, stack, count):
            return self._unknown()
        return self._too_low() if high <= 0 or (low < 0 and self._lost()) else self._too_high()

    def _after_yield(self) -> Tally:
        act = self._stack.yielded
        if act and self._facts.least(self._count) >= 0:
            at = self._balanced.scene._replace(site=act.via.site, act=act)
            return self._balanced._replace(fault=Miscount(at, "yield-not-returned", self._count))
        return self._balanced if self._facts.most(self._count) < 0 else self._unknown()

    def _negative(self) -> Tally:
        own = self._stack.own
        least, most = self._facts.bounds(own)
        may_be_empty = most <= 0 or (least <= 0 and _is_of_loops(own))
        if self._stack.unseen or (not may_be_empty and self._may_yield_pushes()):
            return self._agreed()
        if most > 0 and self._state.is_blurred(own):
            return self._unknown()
        if isinstance(self._count, int) or self._is_chosen():
            return self._faulty("negative-return")
        return self._assuming(Assumed("not-negative", spelt(self._count, self._state)))

    def _may_yield_pushes(self) -> bool:
        """As `Yield` does, by returning -1. Nil and a message are meant as an error."""
        is_error = [each.lua_type for each in self._stack.slots] == ["nil", "string"]
        is_emptied = self._stack.given == 0  # which `Yield` does first
        is_signal = self._count == -1 or not isinstance(self._count, int)
        return is_signal and (is_emptied or not is_error)

    def _delegated(self) -> Tally | None:
        """For a count that code out of sight returned, when it had the state."""
        for symbol in symbols_in(self._count):
            if isinstance(symbol, Answer) and symbol.had_state:
                name, rest = symbol.call.callee_name, replaced(self._count, symbol, 0)
                is_short = self._facts.most(subtract(rest, self._stack.own)) > 0
                if is_short or losses.lost(self._stack, rest, self._facts):
                    reason = f"{name} is out of sight, and may take or count what was pushed"
                    return self._doubtful(reason)
                premise = Assumed("returns-its-count", name)
                return self._balanced._replace(assumption=premise, delegate=symbol.call)
        return None

    def _framed(self) -> Tally | None:
        """Where the frame was measured or fixed, what is in it may be returned on purpose."""
        stack = self._stack
        is_looped = any(each.is_looped for each in stack.slots)
        is_padded = is_looped and isinstance(self._facts.simplified(stack.top), int)
        if isinstance(stack.given, int) or is_padded:
            return self._agreed()
        if not is_measured(self._count):
            return None
        is_untouched = has_key(stack.given, TOP) and not stack.is_rearranged
        is_of_arguments = isinstance(subtract(self._count, stack.given), int)
        if is_untouched and is_of_arguments and is_looped:
            return None  # its loop is meant to push one for each
        if not (is_untouched and stack.slots) or subtract(self._count, stack.top) != 0:
            return self._agreed()
        if self._facts.least(stack.given) > 0:
            return self._doubtful("it returns its arguments as well as what it pushed")
        return self._agreed(Assumed("no-arguments"))

    def _harmless_surplus(self) -> Tally | None:
        """For a path that may push more than it returns."""
        stack, site, lost = self._stack, self._balanced.exit.site, self._lost()
        if not lost:
            may_lose = losses.may_lose(stack, self._count, self._facts)
            return self._unknown() if may_lose else self._agreed()
        if helper := losses.taker_of_arguments(lost, site):
            return self._agreed(Assumed("known-arguments", helper.callee_name))
        if self._count == 2 and losses.gives_way_to_error(stack, lost, site):
            return self._agreed()
        return None

    def _too_low(self) -> Tally:
        lost = self._lost()
        if self._stack.is_scrambled and all(slots.is_vague for slots in lost):
            return self._unknown()
        if lost and not any(mismatches.can_be_positive(self._state, each.size) for each in lost):
            return self._unknown()
        if any(slots.is_vague for slots in lost) and not self._lost_without_unknown_runs():
            return self._unknown()
        return self._faulty("return-too-low", lost)

    def _lost_without_unknown_runs(self) -> tuple[Slots, ...]:
        """Those that nothing shows to have any slots may have none."""
        facts = Facts(self._facts)
        for slots in self._stack.slots:
            if not mismatches.can_be_positive(self._state, slots.size):
                facts.assume_that(slots.size, "==", 0)
        return losses.lost(self._stack, self._count, facts)

    def _too_high(self) -> Tally:
        stack = self._stack
        if any(_has_unread_push(other) or other.unseen for other in self._other_stacks().values()):
            return self._doubtful(_OTHER_STATE)
        is_moved = stack.is_rearranged or self._is_cut_to_size()
        if is_moved and self._facts.least(subtract(self._count, stack.top)) <= 0:
            return self._assuming(Assumed("moved-on-purpose"))
        if stack.unseen and not stack.is_faulted:
            call = max(stack.unseen, key=lambda call: call.is_statement)
            reason = f"{call.callee_name} is out of sight, and may push"
            return self._doubtful(reason)._replace(is_short=True)
        is_overdrawn = self._facts.least(stack.own) < 0  # a Pop may have taken arguments instead
        if is_overdrawn and not mismatches.can_be_positive(self._state, self._count):
            return self._unknown()
        is_argument = stack.own == 0 and self._is_within_frame()
        return self._faulty("returns-argument" if is_argument else "return-too-high")

    def _agreed(self, assumption: Assumed | None = None) -> Tally:
        for key, other in self._other_stacks().items():
            if key.root is not self._key.root and _has_unread_push(other):
                return self._doubtful(_OTHER_STATE)
        premise = mismatches.premise(self._state, self._stack, self._count)
        return self._balanced._replace(assumption=premise or assumption)

    def _assuming(self, assumption: Assumed) -> Tally:
        return self._balanced._replace(assumption=assumption)

    def _doubtful(self, reason: str) -> Tally:
        return self._balanced._replace(doubt=reason)

    def _unknown(self) -> Tally:
        if any(slots.is_open for slots in self._stack.slots):
            return self._doubtful("it depends on how many values a Lua function returns")
        own = self._facts.simplified(self._stack.own)
        if is_ambiguous(self._state, own, self._count):
            return self._doubtful("nothing in sight ties its count to what it pushes")
        pushed, returned = spelt(own, self._state), spelt(self._count, self._state)
        reason = f"it pushes {pushed} and returns {returned}, and nothing in sight ties the two"
        return self._doubtful(reason)

    def _faulty(self, rule: str, lost: tuple[Slots, ...] = ()) -> Tally:
        path = self._balanced
        if self._stack.is_faulted:  # this is only a consequence
            return path
        return path._replace(fault=Miscount(path.scene, rule, path.returned, lost))

    def _lost(self) -> tuple[Slots, ...]:
        return losses.lost(self._stack, self._count, self._facts)

    def _is_cut_to_size(self) -> bool:
        """Whether it knows how many arguments it has, and has popped some, as `SetTop` would."""
        given = self._stack.given
        return isinstance(given, Sum) and isinstance(self._facts.simplified(given), int)

    def _is_chosen(self) -> bool:
        return mismatches.is_chosen_by_script(self._state, self._count)

    def _is_within_frame(self) -> bool:
        return self._facts.most(subtract(self._count, self._stack.top)) <= 0

    def _other_stacks(self) -> dict[Symbol, Stack]:
        """Of the states that it did not make, and that may be its own under another name."""
        stacks = self._state.stacks.items()
        return {key: each for key, each in stacks if key is not self._key and not is_new(key)}


def _is_of_loops(count: Number) -> bool:
    return all(isinstance(each, Turns) for each in symbols_in(count))


def _has_unread_push(stack: Stack) -> bool:
    return any(slots.origin == "push" and not slots.reader for slots in stack.slots)
