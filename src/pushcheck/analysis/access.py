"""Reads and moves the slots of one stack, and notices when that goes wrong."""

from typing import TYPE_CHECKING

from pushcheck.analysis import lexical, registry
from pushcheck.analysis.api import FIRST_PSEUDO_INDEX, TYPE_NAMES
from pushcheck.analysis.faults import Fault, NeedsContextError, Read, TooCoarseError
from pushcheck.analysis.stack import Act, LuaCall, Slots, Stack, is_new
from pushcheck.analysis.state import REMOVES, State, Trail
from pushcheck.analysis.values import (
    TOP,
    Closure,
    Number,
    Symbol,
    Value,
    add,
    is_measured,
    not_nil,
    subtract,
)
from pushcheck.go import types
from pushcheck.go.ir import Nil

if TYPE_CHECKING:
    from pushcheck.analysis.machine import Machine

MOST_SINGLE_SLOTS = 32  # more are kept as one run
_NEVER_CALLABLE = ("LString", "LNumber", "LBool")


class Access:
    def __init__(self, machine: "Machine", state: State, receiver: Value, act: Act) -> None:
        self.machine = machine
        self.state = state
        self.facts = state.facts
        self.act = act
        self.key = machine.stack_key(receiver, act)
        self.key.lowest = 1  # a state that is used is not nil
        if machine.precision.is_narrow and self.key.born:
            raise TooCoarseError
        self.in_callback = self.key is machine.callback_state

    @property
    def stack(self) -> Stack:
        return self.state.stack(self.key)

    @stack.setter
    def stack(self, stack: Stack) -> None:
        self.state.stacks[self.key] = stack

    def needs_context(self) -> None:
        """For a use of slots that a helper's caller left."""
        if self.machine.summarises and not is_new(self.key):
            raise NeedsContextError

    def fault(self, rule: str, count: Number = 0, slots: tuple[Slots, ...] = ()) -> Fault:
        stack, act = self.stack, self.act
        return Fault(
            rule, act.via.site, self.state.trail, stack, count, slots, act, stack.last_call
        )

    def _report(self, rule: str, count: Number, *, is_shortfall: bool = True) -> None:
        """A slot that seems to be missing may have been pushed by code out of sight."""
        stack = self.stack
        may_be_there = is_shortfall and any(not call.is_argument for call in stack.unseen)
        if not (stack.is_faulted or may_be_there):
            self.machine.faults.append(self.fault(rule, count, stack.slots))
        self.stack = stack._replace(is_faulted=True)

    def add(self, slots: Slots) -> None:
        if slots.value is Nil.NIL:
            self.machine.faults.append(self.fault("push-go-nil", slots=(slots,)))
            slots = slots._replace(value=None)
        size = self.facts.simplified(slots.size)
        if isinstance(size, int) and 1 < size <= MOST_SINGLE_SLOTS:
            self.stack = self.stack.pushed(*[slots._replace(size=1, is_looped=False)] * size)
        elif size != 0:
            self.stack = self.stack.pushed(slots._replace(size=size))

    def cut(self, count: Number) -> list[Slots]:
        self.stack, removed = self.stack.popped(count, self.facts)
        self.machine.removed.update(slots.act for slots in removed)
        return removed

    def note_removal(self) -> None:
        """A slot that is gone leaves no trace on the stack, so the path keeps one."""
        if self.stack.slots:
            self.state.trail = Trail(self.state.trail, self.act.call.site, REMOVES)

    def set_height(self, height: Number) -> None:
        """Whatever is then on the stack counts as given."""
        self.machine.removed.update(slots.act for slots in self.stack.slots)
        self.machine.resets.add(self.act)
        self.stack = self.stack._replace(given=height, top=height, slots=())
        if height == 0:
            self.stack = self.stack._replace(unseen=(), is_exposed=False)

    def drop(self, count: Number) -> bool:
        """Pops. False if the VM is certain to raise."""
        stack = self.stack
        beyond_own = self.facts.least(subtract(count, stack.own))
        is_whole = not isinstance(count, int) and self.facts.most(subtract(count, stack.top)) <= 0
        self._note_blur()
        if beyond_own > 0 and not (is_whole or is_measured(count)):
            self._underflow(count)
        elif stack.slots and (call := stack.slots[-1].call) and not call.runs_chunk:
            self.machine.results_popped[self.act] = call
        if self.facts.most(subtract(count, stack.own)) > 0 and not self._ends_in_open_run():
            self.needs_context()
        if count != 0:
            self.note_removal()
        self.cut(count)
        return self.facts.assume_that(self.stack.top, ">=", 0)

    def _underflow(self, count: Number) -> None:
        stack = self.stack
        # They are a callback's arguments, or else GetTop has shown that they are there.
        are_there = self.facts.least(subtract(stack.top, count)) >= 0
        if call := stack.last_call:
            if not are_there or (self.in_callback and call.error and call.wanted):
                self._report("pop-underflow", count)
        elif not (are_there or self.in_callback or stack.slots or stack.unseen):
            # Only a suspicion, until it is known that another path has a call for this Pop.
            self.machine.faults.append(self.fault("pop-underflow", count))

    def _note_blur(self) -> None:
        stack = self.stack
        if stack.last_call and not self.machine.summarises:
            self.machine.note_join(self.state, stack.own)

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
        below, _ = stack.popped(depth, self.facts)
        self.stack = below.pushed(*added, *above)
        if self.facts.simplified(subtract(self.stack.top, stack.top)) != len(added) - removing:
            size = add(stack.own, len(added) - removing)
            self.stack = stack.with_slots([stack.slots[0]._replace(size=size, is_vague=True)])
        return True

    def read(self, index: Number, *, by_delegate: bool = False) -> Value:
        stack, facts = self.stack, self.facts
        if not self.is_slot(index):
            return not_nil()
        depth, from_top = self.depth_of(index), facts.most(index) < 0
        least, most = facts.bounds(subtract(depth, stack.own))
        if most > 0 and not from_top:
            return self._read_from_bottom(index, depth, least > 0, by_delegate)
        if most > 0 and not self._ends_in_open_run():
            self.needs_context()
        may_ask = self.in_callback or self.act.call.site.scope.file.is_test  # whether it is there
        is_above_top = not from_top and facts.most(depth) <= 0 and not may_ask
        self._note_blur()
        if least > 0 or is_above_top:
            is_checked = (
                from_top and not self.in_callback and facts.most(subtract(depth, stack.top)) <= 0
            )
            if (
                stack.last_call
                and self.act.call.name[:3] != "Opt"
                and not (is_checked or self._is_unused())
            ):
                self._report("read-missing-result", depth)
            return not_nil()
        runs = stack.at_depth(depth, facts) if facts.most(depth) > 0 else range(0)
        if runs and stack.slots[runs[-1]].is_open:
            runs = runs[-1:]  # the caller knows what its script returns
        self._mark(list(runs))
        value = stack.slots[runs[0]].value if len(runs) == 1 else None
        return not_nil() if value is None else value

    def _is_unused(self) -> bool:
        """A read that cannot fail does no harm if the call's error is tested before its value."""
        call = self.stack.last_call
        is_gentle = self.act.call.name.startswith(("Get", "To"))
        return bool(call and call.error and is_gentle) and lexical.is_dropped_on_error(
            self.act.via.site
        )

    def _read_from_bottom(
        self, index: Number, depth: Number, is_given: bool, by_delegate: bool
    ) -> Value:
        stack, machine = self.stack, self.machine
        if not stack.last_call:
            machine.reads.append(Read(self.key, index, self.act))
        if stack.slots and self._takes_argument_for_result(index, is_given):
            machine.faults.append(
                self.fault("read-missing-result", subtract(0, index), stack.slots)
            )
        elif stack.slots and not is_given:
            # A callback that Go calls takes what was pushed before for its arguments.
            takes_pushes = by_delegate or not self.in_callback or machine.is_in_delegate()
            runs = stack.at_depth(depth, self.facts)
            self._mark([at for at in runs if takes_pushes or stack.slots[at].origin == "result"])
            if all(step.label == REMOVES for step in self.state.trail.steps()):
                slots = [
                    s._replace(is_glanced=s.is_glanced or at in runs)
                    for at, s in enumerate(self.stack.slots)
                ]
                self.stack = self.stack._replace(slots=tuple(slots))
        is_pristine = stack.given is self.key.part(TOP) and not stack.is_rearranged
        is_sure = isinstance(index, int) or not machine.summarises
        if is_pristine and is_sure and (is_given or not stack.last_call):
            argument = self.key.cell(("argument", index))
            argument.lowest = 1
            return argument
        return not_nil()

    def _takes_argument_for_result(self, index: Number, is_given: bool) -> bool:
        """Only a suspicion, until it is known that no path reads or returns the results."""
        call, last = self.stack.last_call, self.stack.slots[-1]
        if not (call and last.call is call and isinstance(index, int) and not call.runs_chunk):
            return False
        in_range = index <= (call.wanted if isinstance(call.wanted, int) else 2)
        is_plain = self.act.call.name.startswith(("Get", "To"))
        has_arguments = (self.in_callback and is_given) or index <= self.machine.outer_arguments
        return in_range and is_plain and has_arguments

    def _mark(self, runs: list[int]) -> None:
        if runs:
            slots = [self.stack.slots[index] for index in runs]
            self.machine.results_read.update((each.act, each.position) for each in slots)
            self.stack = self.stack.marked_read(runs, self.act)

    def take_call(self, taken: Number) -> Value | None:
        """Removes a function and its arguments, and gives the function if it is known."""
        stack, facts = self.stack, self.facts
        missing, may_miss = facts.bounds(subtract(taken, stack.own))
        if may_miss > 0:
            self.needs_context()
        runs = stack.at_depth(taken, facts)
        callee = stack.slots[runs[0]] if len(runs) == 1 and missing <= 0 else None
        if missing > 0 and stack.slots and not is_measured(taken):
            # A callback may call its last argument, once it has made sure that there is one.
            may_be_argument = self.in_callback and facts.least(subtract(stack.top, taken)) >= 0
            if _is_function(stack.slots[0]) or not (
                may_be_argument or (self.in_callback and _is_data(stack.slots[0]))
            ):
                self._report("call-arity", taken)
        elif callee and not _is_function(callee) and not callee.is_vague:
            below = stack.slots[: runs[0]]
            skips_function = any(_may_be_function(s) and not s.reader for s in below[-1:])
            if _type_name(callee) in _NEVER_CALLABLE or (skips_function and _is_data(callee)):
                self._report("call-arity", taken, is_shortfall=False)
        removed = self.cut(taken)
        self.machine.consumed.update(slots.act for slots in removed)
        self.machine.results_read.update((each.act, each.position) for each in removed)
        facts.assume_that(self.stack.top, ">=", 0)
        return callee.value if callee else None

    def note_callee(self, function: Value | None, call: LuaCall) -> None:
        """Keeps a call of a Go callback, so that NRet can be set against what that returns."""
        name = registry.global_name(function)
        earlier = self.stack.last_call
        if earlier and earlier.runs_chunk:
            return  # the script may have replaced a default
        if isinstance(call.wanted, int) and (name or isinstance(function, Closure)):
            callee = function.function if isinstance(function, Closure) else None
            request = self.fault("nret-too-high", call.wanted)._replace(call=call, callee=callee)
            self.machine.faults.append(
                request._replace(name=(name or b"").decode(errors="replace"))
            )


def _type_name(slots: Slots) -> str:
    """The Go type of what was pushed, where the call shows it."""
    call = slots.act.call
    if slots.origin != "push" or call.name != "Push" or not call.argument_nodes:
        return ""
    pushed = call.argument(0)
    is_flag = isinstance(slots.value, Symbol) and slots.value.type_name in (b"LBool", b"LNilType")
    if is_flag or pushed.text.rpartition(".")[2] in ("LTrue", "LFalse", "LNil"):
        return "LBool"
    of = types.type_of(*pushed)
    return of.name if of else ""


def _is_function(slots: Slots) -> bool:
    return registry.go_function(slots.value) is not None or _type_name(slots) == "LFunction"


def _may_be_function(slots: Slots) -> bool:
    is_looked_up = isinstance(slots.value, Symbol) and isinstance(slots.value.key, bytes)
    return is_looked_up or _is_function(slots)


def _is_data(slots: Slots) -> bool:
    return _type_name(slots).encode() in TYPE_NAMES.values()
