"""What each kind of call in the table of `api` does to an abstract stack."""

from typing import TYPE_CHECKING

from pushcheck.analysis import registry
from pushcheck.analysis.access import MOST_SINGLE_SLOTS, Access
from pushcheck.analysis.api import METHODS, MULT_RET
from pushcheck.analysis.faults import TooCoarseError
from pushcheck.analysis.registry import GLOBALS, PRELOADED
from pushcheck.analysis.stack import LuaCall, Slots, Stack, new_state
from pushcheck.analysis.state import State, Trail
from pushcheck.analysis.values import (
    TEXT,
    TOP,
    TYPE,
    Number,
    Symbol,
    Value,
    add,
    not_nil,
    number,
    of_type,
    part,
    subtract,
    symbols_in,
)
from pushcheck.go.ir import Call

if TYPE_CHECKING:
    from pushcheck.analysis.machine import Machine

Returns = list[tuple[State, list[Value]]]

_NEVER_NIL = frozenset({"Get", "CheckAny", "CheckTable", "CheckFunction", "CheckUserData"})


class Use(Access):
    """One call of a method of a state, on one path."""

    def __init__(
        self, machine: "Machine", state: State, receiver: Value, call: Call, arguments: list[Value]
    ) -> None:
        super().__init__(machine, state, receiver, machine.act(call))
        self.name = call.name
        self.arguments = arguments

    def run(self) -> Returns:
        returns: Returns = getattr(self, METHODS[self.name])()
        return returns

    def argument(self, index: int) -> Value:
        return self.arguments[index] if index < len(self.arguments) else Symbol()

    def count(self, index: int) -> Number:
        return number(self.argument(index))

    def height(self, index: int) -> Number:
        """A count or an index that changes a stack, which a narrow run must not guess."""
        value = self.count(index)
        if self.machine.precision.is_narrow and any(s.key != TOP for s in symbols_in(value)):
            raise TooCoarseError
        return value

    def gives(self, *results: Value) -> Returns:
        return [(self.state, list(results))]

    def nothing(self) -> Returns:
        return self.gives()

    def create(self) -> Returns:
        made = next(kind for kind in ("Table", "UserData", "Function") if kind in self.name)
        return self.gives(of_type(f"L{made}".encode()))

    def fail(self) -> Returns:
        self.machine.panic(self.state, self.act.call.site)
        return []

    def new_thread(self) -> Returns:
        return self.gives(new_state())

    def close(self) -> Returns:
        self.stack = self.stack._replace(is_released=True)
        return self.gives()

    def get_top(self) -> Returns:
        if self.stack.unseen:
            self.stack = self.stack._replace(is_exposed=True)
        stack = self.stack
        if stack.slots and (last := stack.slots[-1]).is_open:
            self.stack = stack._replace(slots=(*stack.slots[:-1], last._replace(is_measured=True)))
        return self.gives(stack.top)

    def push(self) -> Returns:
        self.add(Slots(1, "push", self.act, self.argument(0)))
        return self.gives()

    def pop(self) -> Returns:
        count = self.height(0)
        if not self.facts.assume_that(count, ">=", 0):  # a negative count removes nothing
            self.state.trail = Trail(self.state.trail, self.act.call.site, "removes nothing")
            return self.gives()
        return self.gives() if self.drop(count) else []

    def set_top(self) -> Returns:
        index, stack = self.height(0), self.stack
        if self.facts.most(index) < 0:
            index = add(add(stack.top, index), 1)
            index = 0 if self.facts.most(index) < 0 else index
        self.facts.assume_that(index, ">=", 0)
        low, high = self.facts.bounds(surplus := subtract(stack.top, index))
        if index != 0 and self.facts.least(subtract(index, stack.given)) < 0:
            self.needs_context()
        if high > 0:
            self.note_removal()
        if low >= 0 and index != 0:
            self.cut(surplus)
        elif high <= 0 and index != 0 and stack.slots:
            self.add(Slots(subtract(0, surplus), "filler", self.act))
        else:
            self.set_height(index)
        return self.gives()

    def insert(self) -> Returns:
        slot = Slots(1, "push", self.act, self.argument(0))
        index = self.height(1)
        # A negative index names the slot that moves up. Wrappers use one below their arguments.
        if not self.splice(self.depth_of(index), 0, slot):
            self._rearrange(1)
        return self.gives()

    def remove(self) -> Returns:
        depth = self.depth_of(self.height(0))
        is_outside = self.count(0) == 0 or self.facts.most(subtract(self.stack.top, depth)) < 0
        if not is_outside and self.facts.most(subtract(depth, self.stack.own)) <= 0:
            self.note_removal()
        if not (is_outside or self.splice(depth, 1)):
            self._rearrange(-1)
        return self.gives()

    def replace(self) -> Returns:
        index, slot = self.height(0), Slots(1, "push", self.act, self.argument(1))
        if self.is_slot(index) and not self.splice(self.depth_of(index), 1, slot):
            self._rearrange(0)
        return self.gives()

    def _rearrange(self, change: int) -> None:
        """Adds, removes or replaces a slot that is given, or may be."""
        self.needs_context()
        stack = self.stack
        if change < 0 and self.facts.most(stack.top) <= 0:
            return
        slots = [slots._replace(reader=self.act) for slots in stack.slots]
        if self.facts.least(stack.given) > 0 or not slots:
            slots = list(stack.slots)
        is_rearranged = stack.is_rearranged or change >= 0
        changed = stack._replace(given=add(stack.given, change), is_rearranged=is_rearranged)
        self.stack = changed.with_slots(slots)
        self.facts.assume_that(self.stack.top, ">=", 0)

    def move(self) -> Returns:
        self.needs_context()
        count, other = self.count(1), Access(self.machine, self.state, self.argument(0), self.act)
        if self.facts.most(subtract(self.stack.top, count)) < 0:
            count = self.stack.top
        if other.key is self.key:  # so an outer state was not the callback's own after all
            self.machine.borrowed.discard(self.act)
            self.machine.borrows = False
        elif self.facts.assume_that(count, ">=", 0):
            self.cut(count)
            other.add(Slots(count, "push", self.act))
        return self.gives()

    def suspend(self) -> Returns:
        self.needs_context()
        spreads = self.act.call.spreads
        values = Slots(self.count(0) if spreads else len(self.arguments), "push", self.act)
        self.stack = Stack(0, 0, yielded=self.act).pushed(values)
        return self.gives(-1)

    def peek(self) -> Returns:
        value = self.read(self.count(0))
        if self.name != "Get":
            value = self._optional() if self.name.startswith("Opt") else part(value, self.name)
        if isinstance(value, Symbol) and self.name in _NEVER_NIL:
            value.lowest = max(value.lowest, 1)
        return self.gives(value)

    def _optional(self) -> Symbol:
        is_object = self.name in ("OptTable", "OptFunction", "OptUserData")
        return not_nil() if is_object and self.facts.least(self.count(1)) > 0 else Symbol()

    def check(self) -> Returns:
        if not self.facts.assume_that(self.stack.top, ">=", self.count(0)):
            return []
        [(_, [value])] = self.peek()
        if self.name == "CheckOption":
            value = Symbol(lowest=0)
            self.facts.assume_that(value, "<", self.count(1))
        return self.gives(self.read(self.count(0)) if self.name == "CheckAny" else value)

    def check_type(self) -> Returns:
        index, allowed = self.count(0), self.arguments[1:]
        names = [name for name in allowed if isinstance(name, bytes)]
        is_known = len(names) == len(allowed)
        is_required = is_known and b"LNilType" not in names
        if is_required and not self.facts.assume_that(self.stack.top, ">=", index):
            return []
        kind = number(part(part(self.read(index), TYPE), TEXT))
        ranges = tuple(sorted((int.from_bytes(name),) * 2 for name in names))
        return self.gives() if not is_known or self.facts.assume(kind, ranges) else []

    def for_each(self) -> Returns:
        return self.machine.calls.repeat(self.act.call, self.state, self.argument(1))

    def wrap_function(self) -> Returns:
        self.machine.literals.let_escape(self.arguments[:1], self.state)
        return self.gives(registry.wrapped(self.argument(0)))

    def type_metatable(self) -> Returns:
        return self.gives(self.machine.registry.get(self.state, self.key, self.argument(0)))

    def get_name(self) -> Returns:
        table, name = self._table_and_name()
        return self.gives(self.machine.registry.get(self.state, table, name))

    def set_name(self) -> Returns:
        table, name = self._table_and_name()
        value = self.arguments[-1] if self.arguments else Symbol()
        if self.name in ("Register", "PreloadModule"):
            self.machine.literals.let_escape([value], self.state)
            value = registry.wrapped(value)
        self.machine.registry.set(self.state, table, name, value, self.act)
        return self.gives()

    def _table_and_name(self) -> tuple[Value, Value]:
        if self.name in ("GetGlobal", "SetGlobal", "Register", "PreloadModule"):
            table = PRELOADED if self.name == "PreloadModule" else GLOBALS
            return self.key.cell(table), self.argument(0)
        return self.argument(0), self.argument(1)

    def set_names(self) -> Returns:
        table, functions, names = self.argument(0), self.argument(1), self.machine.registry
        if self.name == "RegisterModule":
            table = names.module(self.state, self.key, table, functions, self.act)
        listed = functions.fields if isinstance(functions, Symbol) else None
        for name, function in (listed or {}).items():
            self.machine.literals.let_escape([function], self.state)
            if isinstance(name, bytes):
                names.set(self.state, table, name, registry.wrapped(function), self.act)
        return self.gives(table)

    def run_chunk(self) -> Returns:
        return self._call(None, MULT_RET, is_protected=1)

    def call_by_param(self) -> Returns:
        parameters = self.argument(0)

        def setting(name: str) -> Value:
            value = self.state.load(parameters, name)
            is_built = isinstance(parameters, Symbol) and parameters.built_as
            return (
                0 if is_built and isinstance(value, Symbol) and value.whole is parameters else value
            )

        function, wanted = setting("Fn"), number(setting("NRet"))
        return self._call(function, wanted, number(setting("Protect")), self.argument(1))

    def call_on_stack(self) -> Returns:
        taken = add(self.count(0), 1)
        self.facts.assume_that(taken, ">=", 1)
        argument = self.stack.slots[-1].value if self.stack.slots else None
        function = self.take_call(taken)
        return self._call(function, self.count(1), int(self.name == "PCall"), argument)

    def _call(
        self,
        function: Value | None,
        wanted: Number,
        is_protected: Number,
        argument: Value | None = None,
    ) -> Returns:
        """A protected call that fails leaves nothing, not even an error value."""
        if self.machine.precision.is_narrow:  # it does not see the reads
            raise TooCoarseError
        if not (isinstance(wanted, int) and isinstance(is_protected, int)):
            self.needs_context()
        is_open = self.facts.most(wanted) < 0
        call = LuaCall(self.act, None if is_open else self.facts.simplified(wanted))
        self.note_callee(function, call)
        outcomes = self.gives(0)
        if is_protected != 0:
            failed, error = self.state.copy(), of_type(b"ApiError")
            failed.trail = Trail(failed.trail)
            if not isinstance(is_protected, int):
                failed.facts.assume_that(is_protected, "!=", 0)
            failed.stacks[self.key] = self.stack._replace(last_call=call._replace(error=error))
            outcomes.append((failed, [error]))
        stack = self.stack._replace(last_call=call)
        last = stack.slots[-1] if stack.slots else None
        if wanted == 1 and registry.global_name(function) == b"require":
            module = self.machine.registry.required(self.state, self.key, argument)
            self.stack = stack.pushed(Slots(1, "result", self.act, module or not_nil(), call))
        elif is_open and last and last.is_open and not (last.is_measured or last.is_vague):
            # Two unknown numbers of results are one, so that a row of scripts makes few paths.
            merged = last if last.reader else last._replace(act=self.act, call=call)
            self.stack = stack._replace(slots=(*stack.slots[:-1], merged))
        else:
            self.stack = stack.pushed(*self._results(call))
        return outcomes

    def _results(self, call: LuaCall) -> list[Slots]:
        wanted = call.wanted
        if isinstance(wanted, int) and wanted <= MOST_SINGLE_SLOTS:
            return [Slots(1, "result", self.act, not_nil(), call, at) for at in range(wanted)]
        size = Symbol("results", lowest=0) if wanted is None else wanted
        self.facts.assume_that(size, ">=", 0)
        return [Slots(size, "result", self.act, None, call)]
