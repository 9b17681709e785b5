"""Finds what a Go caller leaves on a stack."""

from typing import NamedTuple

from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.stack import Act, Slots, Stack, is_new
from pushcheck.analysis.domain.symbols import LENGTH, Symbol, Turns, has_key
from pushcheck.analysis.domain.values import symbols_in
from pushcheck.analysis.interpreter import events, tables
from pushcheck.analysis.interpreter.run import Exit
from pushcheck.go.ir import Call

_A_FEW = 1000  # slots, well within the default registry


class Leftover(NamedTuple):
    exit: Exit  # of the function, or of one turn of a loop
    key: Symbol
    slots: Slots
    is_repeated: bool  # by a loop, and nothing keeps their number small
    piles_up: bool  # that loop does the program's work, so it may well fill the registry
    is_handled: bool  # the function takes results itself, so it does not leave these for a caller
    is_ever_removed: bool  # on another path

    @property
    def stack(self) -> Stack:
        return self.exit.state.stack(self.key)

    @property
    def is_certain(self) -> bool:
        """Whether there is at least one."""
        return self.exit.state.facts.least(self.slots.size) > 0

    @property
    def is_borrowed_in_loop(self) -> bool:
        """Whether each turn gets a state from a pool, which may well give the same one again."""
        return bool(self.key.root.born) and self.slots.act.via.site.scope.is_in_loop

    @property
    def is_of_script(self) -> bool:
        """Whether there are any only if the Lua code chose to return them."""
        is_expected = self.slots.reader is not None and not self.slots.is_vague
        return self.slots.is_open and not (self.is_certain or is_expected)

    @property
    def depends_on_input(self) -> bool:
        """Whether a count that a caller passes decides if there are any."""
        slots = self.slots
        if self.is_certain or slots.is_open or (slots.reader and not self.is_ever_removed):
            return False
        return not any(isinstance(s, Turns) or has_key(s, LENGTH) for s in symbols_in(slots.size))

    @property
    def is_doubtful(self) -> bool:
        """Whether the path that leaves them may be impossible."""
        state, slots = self.exit.state, self.slots
        if not self.is_certain and (slots.is_vague or state.is_blurred(slots.size)):
            return True
        if has_panicked(self.exit):
            return True
        is_sanity_check = state.facts.least(self.stack.given) > 0  # the stack was not empty
        return self.is_ever_removed and (state.trail.is_doubtful or is_sanity_check)


def leftovers(result: Trial, pushed_by: Call | None = None) -> list[Leftover]:
    """At its exits, and where a loop piles them up. `pushed_by` is a push that a helper leaves."""
    search = _Search(result, pushed_by)
    at_exits = [left for end in result.exits for left in search.at(end)]
    turns = (Exit(each.state, each.site) for each in result.observed(events.Turned))
    piled = (left for end in turns for left in search.at(end) if left.is_repeated)
    return at_exits + [left for left in piled if not search.is_collected(left)]


def strays(result: Trial) -> list[Leftover]:
    """Values that it pushes under a call of its own and never looks at, on a state that lives on.

    They are no leftovers of that call, but unless a caller takes them they pile up just the same.
    Only a spare copy of the called function `is_handled`. Any other may be meant for later code.
    """
    found = [
        (end, key, slots)
        for end in result.exits
        for key, stack in end.state.stacks.items()
        if stack.last_call and lives_on(result, key, stack) and not stack.is_faulted
        for slots in stack.slots
        if slots.origin == "push" and not (slots.reader or slots.act.helper or slots.is_vague)
        if _start(slots.act) < _start(stack.last_call.act) and end.state.facts.least(slots.size) > 0
    ]
    return _Search(result).others(found) if found else []


def lives_on(result: Trial, key: Symbol, stack: Stack) -> bool:
    """Whether the slots on a stack outlive the run."""
    return not (stack.is_closed or is_new(key) or result.function.file.is_test or result.own)


class _Search:
    def __init__(self, result: Trial, pushed_by: Call | None = None) -> None:
        self._result = result
        self._pushed_by = pushed_by
        self._taken = taken = result.observed(events.Taken)
        self._passed = {each.slots.act for each in taken if each.how == "passed"}
        self._removed = {each.slots.act for each in taken if each.how != "read"}
        self._handled = {each.slots.act for each in taken if _is_own_doing(each)}
        self._takes_results = any(not act.helper for act in self._handled - self._passed)

    def at(self, end: Exit) -> list[Leftover]:
        return [
            self._leftover(end, key, slots)
            for key, stack in end.state.stacks.items()
            if not stack.is_faulted
            for slots in stack.slots
            if end.state.facts.most(slots.size) > 0 and self._is_of_a_call(slots, stack)
        ]

    def others(self, found: list[tuple[Exit, Symbol, Slots]]) -> list[Leftover]:
        """Those of them that `at` does not give."""
        every = (self._leftover(*each) for each in found)
        return [
            left._replace(is_handled=self._is_callee(left.slots))
            for left in every
            if not self._is_of_a_call(left.slots, left.stack)
        ]

    def _is_callee(self, pushed: Slots) -> bool:
        """Then it was meant for CallByParam, which pushes its own copy, and not for a caller."""
        callees = (each.function for each in self._result.observed(events.Called))
        return isinstance(pushed.value, Symbol) and pushed.value in callees

    def _leftover(self, end: Exit, key: Symbol, slots: Slots) -> Leftover:
        act = slots.act
        is_repeated = slots.is_looped and end.state.facts.most(slots.size) > _A_FEW
        is_handled = act in self._handled or (self._takes_results and not act.helper)
        return Leftover(
            end,
            key,
            slots,
            is_repeated,
            piles_up=is_repeated and not (is_new(key) and self._may_be_setup(slots)),
            is_handled=is_handled or has_panicked(end),  # no caller expects what a panic leaves
            is_ever_removed=act in self._removed,
        )

    def _may_be_setup(self, slots: Slots) -> bool:
        """Such as a loop that opens a few libraries: it reads nothing, and calls no script."""
        calls = self._result.observed(events.Called)
        callees = (each.function for each in calls if each.call.act == slots.act)
        calls_script = any(
            tables.is_looked_up(each) and tables.global_name(each) != b"require" for each in callees
        )
        return not (slots.is_unbounded or slots.reader or calls_script)

    def _is_of_a_call(self, slots: Slots, stack: Stack) -> bool:
        """Whether these are results, or were pushed for a call."""
        if slots.origin != "push":
            return slots.call is not None
        if slots.act.call is self._pushed_by:
            return True
        return slots.act in self._passed or self._is_marker(slots, stack)

    def _is_marker(self, pushed: Slots, stack: Stack) -> bool:
        """Whether it was put under the function, and no loop may have drained it since."""
        calls = [stack.last_call.act] if stack.last_call else []
        if pushed.is_looped:  # perhaps only earlier turns have got to their call
            block = pushed.act.via.site.scope
            made = (each.call.act for each in self._result.observed(events.Called))
            calls += [act for act in made if block.encloses(act.via.site.scope)]
        is_under_call = any(_start(pushed.act) <= _start(act) for act in calls)
        upper = stack.with_slots(stack.slots[stack.slots.index(pushed) :])
        return is_under_call and self._takes_results and not upper.is_scrambled

    def is_collected(self, left: Leftover) -> bool:
        """Whether a loop gathers these for the code after it, which takes them all."""
        result, act = self._result, left.slots.act
        kept = (slots.act for each in result.exits for slots in each.state.stack(left.key).slots)
        if not result.exits or act in kept:
            return False
        taken = [each for each in self._taken if each.slots.act == act]
        # A turn may read its other results. Only later code finds those of many turns.
        is_read_later = not left.slots.reader and any(
            each.slots.is_looped and each.how in ("read", "passed") for each in taken
        )
        return is_read_later or all(each.how != "reset" for each in taken)


def has_panicked(end: Exit) -> bool:
    """Whether its path rests on a panic that may never happen."""
    unless = end.state.trail.unless
    return end.is_supposed or (unless is not None and unless.name == "does-not-panic")


def _is_own_doing(taken: events.Taken) -> bool:
    """Not what a helper does with its own results, nor a reset that sweeps them away unseen."""
    source = taken.slots.act
    return not source.helper or (taken.act.via is not source.via and taken.how != "reset")


def _start(act: Act) -> int:
    return act.via.site.start
