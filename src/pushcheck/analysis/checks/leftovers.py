"""Finds what a Go caller leaves on a stack."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.stack import Act, Slots, Stack, is_new
from pushcheck.analysis.domain.symbols import LENGTH, Symbol, Turns, has_key
from pushcheck.analysis.domain.values import symbols_in
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.run import Exit

_A_FEW = 1000  # slots, well within the default registry


class Leftover(NamedTuple):
    exit: Exit
    key: Symbol
    slots: Slots
    piles_up: bool  # in a loop, past what the registry holds
    is_handled: bool  # the function takes results itself, so it does not leave these for a caller
    is_ever_removed: bool  # on another path

    @property
    def stack(self) -> Stack:
        return self.exit.state.stack(self.key)

    @property
    def is_of_script(self) -> bool:
        """Whether there are any only if the Lua code chose to return them."""
        slots = self.slots
        exists = self.exit.state.facts.least(slots.size) > 0
        return slots.is_open and not (exists or (slots.reader and not slots.is_vague))

    @property
    def depends_on_input(self) -> bool:
        """Whether a caller's count decides if there are any."""
        size = self.slots.size
        is_given = not any(isinstance(s, Turns) or has_key(s, LENGTH) for s in symbols_in(size))
        return (
            is_given
            and not self.slots.is_open
            and (self.is_ever_removed or not self.slots.reader)
            and self.exit.state.facts.least(size) <= 0
        )

    @property
    def is_doubtful(self) -> bool:
        """A path that only a stack which was not empty can take is that of a sanity check."""
        state, slots = self.exit.state, self.slots
        is_unsure = state.facts.least(slots.size) <= 0 and (
            slots.is_vague or state.is_blurred(slots.size)
        )
        is_check = state.facts.least(self.stack.given) > 0
        return is_unsure or (self.is_ever_removed and (state.trail.is_doubtful or is_check))


def leftovers(result: Trial) -> list[Leftover]:
    return list(_Search(result).all())


class _Search:
    def __init__(self, result: Trial) -> None:
        self._result = result
        taken = result.observed(events.Taken)
        self._passed = {each.slots.act for each in taken if each.how == "passed"}
        self._removed = {each.slots.act for each in taken if each.how != "read"}
        # What a helper does with its own results is not this function's doing.
        self._handled = {
            each.slots.act
            for each in taken
            if not each.slots.act.helper or each.act.via is not each.slots.act.via
        }
        self._takes_results = any(not act.helper for act in self._handled - self._passed)

    def all(self) -> Iterator[Leftover]:
        result = self._result
        turns = [Exit(each.state, each.site) for each in result.observed(events.Turned)]
        for end in (*result.exits, *turns):
            for key, stack in end.state.stacks.items():
                for slots in () if stack.is_faulted else stack.slots:
                    left = self._leftover(end, key, stack, slots)
                    is_turn = not any(end is each for each in result.exits)
                    if left and (not is_turn or (left.piles_up and not self._is_collected(left))):
                        yield left

    def _leftover(self, end: Exit, key: Symbol, stack: Stack, slots: Slots) -> Leftover | None:
        most, act = end.state.facts.most(slots.size), slots.act
        if most <= 0 or not self._is_of_a_call(slots, stack):
            return None
        # A loop that reads nothing is most often one that sets up a few libraries.
        is_at_work = slots.is_unbounded or slots.reader is not None or not is_new(key)
        piles_up = slots.is_looped and most > _A_FEW and is_at_work
        is_handled = act in self._handled or (self._takes_results and not act.helper)
        return Leftover(end, key, slots, piles_up, is_handled, act in self._removed)

    def _is_of_a_call(self, slots: Slots, stack: Stack) -> bool:
        """Whether these are results, or were pushed for a call."""
        if slots.origin != "push" or slots.act in self._passed:
            return slots.origin != "filler" and (slots.call is not None or slots.origin == "push")
        # A marker under the function, unless a loop may have drained it.
        call = stack.last_call
        is_under_call = call is not None and _start(slots.act) <= _start(call.act)
        is_clear = not any(each.is_vague or each.is_open for each in stack.slots)
        return is_under_call and self._takes_results and is_clear

    def _is_collected(self, left: Leftover) -> bool:
        """Whether a loop gathers these for the code after it, which takes them all."""
        result = self._result
        kept = (slots.act for each in result.exits for slots in each.state.stack(left.key).slots)
        is_reset = any(not each.is_close for each in result.observed(events.Reset))
        is_reset |= any(each.how == "reset" for each in result.observed(events.Taken))
        return bool(result.exits) and not is_reset and left.slots.act not in kept


def _start(act: Act) -> int:
    return act.via.site.start
