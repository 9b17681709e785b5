"""Reads and moves the slots of one stack, and notices when that may go wrong."""

from typing import Literal

from pushcheck.analysis import states
from pushcheck.analysis.domain.stack import Act, LuaCall, Slots, Stack, is_new
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import ARGUMENT, TOP, Skipped, Symbol, not_nil
from pushcheck.analysis.domain.trail import REMOVES, Trail
from pushcheck.analysis.domain.values import (
    Number,
    Value,
    add,
    is_measured,
    part,
    subtract,
    symbols_in,
)
from pushcheck.analysis.errors import NeedsContextError, TooCoarseError, UndecidedError
from pushcheck.analysis.interpreter.events import (
    ArgumentForResult,
    ArgumentRead,
    Event,
    MissingResult,
    Moment,
    Reset,
    Supplied,
    Taken,
    Underflow,
)
from pushcheck.analysis.interpreter.run import Run
from pushcheck.analysis.models.gopherlua import FIRST_PSEUDO_INDEX
from pushcheck.analysis.models.model import Model

MOST_SINGLE_SLOTS = 32  # more are kept as one run


class Access:
    def __init__(self, run: Run, state: State, receiver: Value, act: Act) -> None:
        self.run = run
        self.state = state
        self.facts = state.facts
        self.act = act
        self.key = run.stack_key(receiver, act)
        self.in_callback = self.key is run.own

    @property
    def stack(self) -> Stack:
        return self.state.stack(self.key)

    @stack.setter
    def stack(self, stack: Stack) -> None:
        self.state.stacks[self.key] = stack
        self.run.has_moved_stack = True

    @property
    def moment(self) -> Moment:
        return Moment(self.act, self.key, self.state.copy())

    @property
    def _short_moment(self) -> Moment:
        """A slot that seems to be missing may have been pushed by code out of sight."""
        moment = self.moment
        if self.stack.is_exposed:
            moment.state.doubt()
        return moment

    def needs_context(self) -> None:
        """For a use of slots that a helper's caller left."""
        if not (is_new(self.key) or self.in_callback):
            if self.run.purpose.is_summary:
                raise NeedsContextError
            self.run.events.append(Supplied(self.act, self.key))

    def needs_constants(self) -> None:
        """For a count that a helper's caller may know."""
        if self.run.purpose.is_summary:
            raise NeedsContextError

    def report(self, event: Event) -> None:
        """Whatever goes wrong on this stack afterwards is only a consequence."""
        if not self.stack.is_faulted:
            self.run.events.append(event)
            self.stack = self.stack._replace(is_faulted=True)

    def add(self, slots: Slots) -> None:
        size = slots.size if type(slots.size) is int else self.facts.simplified(slots.size)
        if size == 1:
            self.stack = self.stack.pushed(slots if size is slots.size else slots._replace(size=1))
        elif isinstance(size, int) and 1 < size <= MOST_SINGLE_SLOTS:
            single = slots._replace(size=1, is_looped=False)
            self.stack = self.stack.pushed(*[single._replace(position=at) for at in range(size)])
        elif size != 0:
            self.stack = self.stack.pushed(slots._replace(size=size))

    def cut(self, count: Number, how: Literal["popped", "passed", "reset"]) -> list[Slots]:
        self.stack, removed = self.stack.popped(count, self.facts)
        self.run.events += [Taken(self.act, how, slots) for slots in removed]
        return removed

    def note_removal(self) -> None:
        """A slot that is gone leaves no trace on the stack, so the path keeps one."""
        if self.stack.slots:
            self.state.trail = Trail(self.state.trail, self.act.call.site, REMOVES)

    def set_height(self, height: Number) -> None:
        """Whatever is then on the stack counts as given."""
        stack = self.stack
        self.run.events += [Taken(self.act, "reset", slots) for slots in stack.slots]
        self.stack = stack._replace(given=height, top=height, slots=(), script=None)
        if height == 0:
            self.run.events.append(Reset(self.act, self.key))
            self.stack = self.stack._replace(unseen=(), is_exposed=False)

    def drop(self, count: Number) -> bool:
        """Pops. False if the VM is certain to raise."""
        stack, facts = self.stack, self.facts
        least, most = facts.bounds(subtract(count, self._within_reach(count)))
        if not isinstance(count, int) and subtract(count, stack.top) == 0:
            self.note_removal()
            self.set_height(0)
            return True
        self._note_blur()
        is_whole = not isinstance(count, int) and facts.most(subtract(count, stack.top)) <= 0
        if least > 0 and not (is_whole or is_measured(count)):
            self._underflow(count)
        if most > 0 and not self._ends_in_open_run():
            self.needs_context()
        if count != 0:
            self.note_removal()
        self.cut(count, "popped")
        if stack.unseen and is_new(self.key) and facts.most(self.stack.top) < 0:
            self.set_height(Symbol(lowest=0, is_blurred=True))  # that code has pushed them
        return facts.assume_that(self.stack.top, ">=", 0)

    def _within_reach(self, depth: Number) -> Number:
        """How many slots may be taken. What an earlier script may have returned excuses nothing."""
        stack = self.stack
        call = stack.last_call
        if call and not call.runs_chunk and type(depth) is int and stack.slots:
            first = stack.slots[0]
            if first.is_of_script and not first.reader and self.facts.least(first.size) <= 0:
                return subtract(stack.own, first.size)
        return stack.own

    def _underflow(self, count: Number) -> None:
        stack = self.stack
        # They are a callback's arguments, or else GetTop has shown that they are there.
        are_there = self.facts.least(subtract(stack.top, count)) >= 0
        if call := stack.last_call:
            if not are_there or (self.in_callback and self._is_meant_for_results(call)):
                self.report(Underflow(self._short_moment, count))
        elif self._has_replaced_another():
            raise UndecidedError("it pops a new state, in place of the one that has the results")
        elif not (are_there or self.in_callback or stack.slots or stack.unseen):
            # It is wrong only if another path has a call for this Pop.
            self.run.events.append(Underflow(self.moment, count))

    def _has_replaced_another(self) -> bool:
        state = self.state
        is_unused = is_new(self.key) and self.key not in state.stacks
        has_results = any(slots.call for each in state.stacks.values() for slots in each.slots)
        return is_unused and has_results and self.key in state.heap.values()

    def _is_meant_for_results(self, call: LuaCall) -> bool:
        """A callback may mean to pop its arguments, but not in a literal that it lends out."""
        root, *inner = (frame.function for frame in self.run.frames)
        is_lent = len(inner) > 1 and inner[-1].outer is root and not inner[0].is_literal
        is_own_call = call.act.call.site.scope.function is self.act.call.site.scope.function
        return bool(call.error and call.wanted) or (is_lent and is_own_call)

    def _note_blur(self) -> None:
        if self.stack.last_call and not self.run.purpose.is_summary:
            self.run.note_join(self.state, self.stack.own)

    def _ends_in_open_run(self) -> bool:
        return any(slots.is_open for slots in self.stack.slots[-1:])

    def is_slot(self, index: Number) -> bool:
        return index != 0 and self.facts.most(index) > FIRST_PSEUDO_INDEX

    def depth_of(self, index: Number) -> Number:
        """1 for the top slot."""
        if self.facts.most(index) < 0:
            return subtract(0, index)
        return add(subtract(self.stack.top, index), 1)

    def splice(self, depth: Number, removing: int, *added: Slots) -> bool:
        """Changes its own slots from a depth upwards. False if the depth may be below them."""
        stack = self.stack
        if self.facts.least(subtract(stack.own, depth)) < 0:
            return False
        if self.facts.most(depth) <= 0:  # above the top
            if added and not removing:
                self.stack = stack.pushed(Slots(subtract(0, depth), "filler", self.act), *added)
            return True
        _, above = stack.popped(subtract(depth, removing), self.facts)
        below, gone = stack.popped(depth, self.facts)
        self.run.events += [Taken(self.act, "popped", slots) for slots in gone[:removing]]
        self.stack = below.pushed(*added, *above)
        if self.facts.simplified(subtract(self.stack.top, stack.top)) != len(added) - removing:
            size = add(stack.own, len(added) - removing)
            self.stack = stack.with_slots([stack.slots[0]._replace(size=size, is_vague=True)])
        return True

    def read(self, index: Number, model: Model, *, by_delegate: bool = False) -> Value:
        """The Lua value in a slot."""
        stack, facts = self.stack, self.facts
        if (
            type(index) is int
            and index > 0
            and not (stack.slots or stack.last_call or is_new(self.key))
        ):
            return self._argument(index, model)
        if not self.is_slot(index):
            return not_nil()
        depth, from_top = self.depth_of(index), facts.most(index) < 0
        least, most = facts.bounds(subtract(depth, self._within_reach(depth)))
        if most > 0 and not from_top:
            return self._read_from_bottom(index, depth, model, least > 0, by_delegate)
        if most > 0 and not self._ends_in_open_run():
            self.needs_context()
        if least > 0 and not stack.last_call and (position := self._position_of(depth)):
            return self._argument(position, model)
        self._note_blur()
        may_ask = self.in_callback or self.act.call.site.is_in_test  # whether it is there
        if least > 0 or (not from_top and facts.most(depth) <= 0 and not may_ask):
            is_checked = (
                from_top and not self.in_callback and facts.most(subtract(depth, stack.top)) <= 0
            )
            if stack.last_call and model.effect != "optional" and not is_checked:
                self._miss(depth, model)
            return not_nil()
        if most > 0 and stack.last_call and not stack.is_scrambled:
            self.run.events.append(MissingResult(self.moment, depth, is_certain=False))
        runs = stack.at_depth(depth, facts) if facts.most(depth) > 0 else range(0)
        if runs and stack.slots[runs[-1]].is_open:
            runs = runs[-1:]  # the caller knows what its script returns
        self._mark(list(runs), model)
        value = stack.slots[runs[0]].value if len(runs) == 1 else None
        return not_nil() if value is None else value

    def _position_of(self, depth: Number) -> int:
        """From the bottom, of a callback's slot. 0 unless that is known."""
        position = self.facts.simplified(add(subtract(self.stack.top, depth), 1))
        return max(position, 0) if self.in_callback and isinstance(position, int) else 0

    def _miss(self, depth: Number, model: Model) -> None:
        """A read that cannot fail does no harm if its value is dropped when the call has failed."""
        call = self.stack.last_call
        may_be_dropped = call and call.error and model.effect in ("get", "convert")
        if not (may_be_dropped and self.act.via.is_dropped_on_error):
            self.report(MissingResult(self._short_moment, depth))

    def _argument(self, index: Number, model: Model) -> Value:
        if any(isinstance(each.root, Skipped) for each in symbols_in(index)):
            raise TooCoarseError  # it may be a position that is read elsewhere too
        stack = self.stack
        is_pristine = stack.given is part(self.key, TOP) and not stack.is_rearranged
        value: Symbol = self.key.cell((ARGUMENT, index), 1) if is_pristine else not_nil()
        self.run.events.append(
            ArgumentRead(self.act, self.key, index, value, model, self.state.trail)
        )
        return value

    def _read_from_bottom(
        self, index: Number, depth: Number, model: Model, is_given: bool, by_delegate: bool
    ) -> Value:
        stack, run = self.stack, self.run
        if stack.slots and isinstance(index, int) and self._may_mean_result(index, model, is_given):
            run.events.append(ArgumentForResult(self.moment, index))
        elif stack.slots and not is_given:
            # A callback that Go calls takes what was pushed before for its arguments.
            in_delegate = any(states.has_callback_signature(f.function) for f in run.frames[1:])
            takes_pushes = by_delegate or in_delegate or not self.in_callback
            runs = stack.at_depth(depth, self.facts)
            read = [at for at in runs if takes_pushes or stack.slots[at].origin == "result"]
            self._mark(read, model)
            if read and self._takes_stack_for_empty(index):
                if stack.last_call and not (stack.last_call.runs_chunk or self.key.root.born):
                    self.needs_constants()  # a callback that calls it has its arguments there
                run.events.append(Supplied(self.act, self.key))
            if all(step.label == REMOVES for step in self.state.trail.steps()):
                slots = [
                    each._replace(glancer=self.act) if at in runs else each
                    for at, each in enumerate(self.stack.slots)
                ]
                self.stack = self.stack._replace(slots=tuple(slots))
        return self._argument(index, model) if is_given or not stack.last_call else not_nil()

    def _takes_stack_for_empty(self, index: Number) -> bool:
        """A fixed index from the bottom finds a result only if nothing lies under the results."""
        is_unknown = not isinstance(self.facts.simplified(self.stack.given), int)
        return type(index) is int and is_unknown and not (self.in_callback or is_new(self.key))

    def _may_mean_result(self, index: int, model: Model, is_given: bool) -> bool:
        call, last = self.stack.last_call, self.stack.slots[-1]
        if not (call and last.call is call) or call.runs_chunk:
            return False
        in_range = index <= (call.wanted if isinstance(call.wanted, int) else 2)
        may_have_arguments = (
            is_given if self.in_callback else self.run.frames[0].function.is_literal
        )
        return in_range and model.effect in ("get", "convert") and may_have_arguments

    def _mark(self, runs: list[int], model: Model) -> None:
        if runs:
            stack = self.stack
            self.run.events += [
                Taken(self.act, "read", stack.slots[at], model.takes) for at in runs
            ]
            self.stack = stack.marked_read(runs, self.act)
