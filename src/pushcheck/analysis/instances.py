"""Applies the summary of a helper at one call of it."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from pushcheck.analysis.access import Access
from pushcheck.analysis.effects import Returns
from pushcheck.analysis.faults import Read, TooCoarseError
from pushcheck.analysis.stack import Act, LuaCall, Stack
from pushcheck.analysis.state import State, Trail
from pushcheck.analysis.values import (
    TOP,
    Closure,
    Number,
    Sum,
    Symbol,
    Value,
    add,
    length,
    number,
    symbols_in,
)
from pushcheck.go.ir import Call, Nil
from pushcheck.go.scope import Function

if TYPE_CHECKING:
    from pushcheck.analysis.machine import Machine


class Summary(NamedTuple):
    """How a helper that only reads its caller's slots and pushes its own can end."""

    function: Function
    outcomes: list[State]
    reads: list[Read]
    results_read: set[tuple[Act, int]]
    needs_care: bool

    def results(self, outcome: State) -> list[Value]:
        values = (outcome.variables[result] for result in self.function.results)
        return [0 if value is Nil.NIL else value for value in values]


def instantiate(
    machine: "Machine", summary: Summary, call: Call, state: State, inputs: list[Value]
) -> Returns:
    function, outer = summary.function, machine.act(call)

    def here(act: Act) -> Act:
        return Act(act.call, outer.via, outer.helper or function)

    rename = _Renaming(machine, function, inputs, state)
    is_delegate = bool(summary.reads) and machine.lua.has_callback_signature(function)
    for key, index, act in summary.reads:
        Access(machine, state, rename(key), here(act)).read(
            number(rename(index)), by_delegate=is_delegate
        )
    machine.results_read.update((here(act), position) for act, position in summary.results_read)
    machine.needs_care |= summary.needs_care
    returns: Returns = []
    for outcome in summary.outcomes:
        after = state.copy()
        if not all(
            after.facts.assume(number(rename(Sum(f, 0))), r) for f, r in outcome.facts.items()
        ):
            continue
        for key, stack in outcome.stacks.items():
            _graft(stack, machine, after, outer, rename(key), rename, here)
        for cell, value in outcome.heap.items():
            if (place := rename.cell(cell)) is not None:
                after.heap[place] = rename(value)
        after.blurred = after.blurred.union(symbols_in(tuple(map(rename, outcome.blurred))))
        after.assumption = after.assumption or outcome.assumption
        after.suspects += outcome.suspects[-8:]
        results = [rename(value) for value in summary.results(outcome)]
        if outcome.trail.depth and any(map(_pushes, summary.outcomes)):
            _extend_trail(after, outcome.trail)
        returns.append((after, results))
    return returns


def _graft(
    stack: Stack,
    machine: "Machine",
    state: State,
    outer: Act,
    key: Value,
    rename: "_Renaming",
    here: Callable[[Act], Act],
) -> None:
    """Puts what the helper left on top of the caller's stack."""

    @cache  # the results of one call are told by their being of the same object
    def moved(call: LuaCall | None) -> LuaCall | None:
        error = rename(call.error) if call and call.error else None
        return call and LuaCall(
            here(call.act), call.wanted, error if isinstance(error, Symbol) else None
        )

    if stack.given == 0:
        access = Access(machine, state, key, here(outer))
        access.set_height(0)
    for slots in stack.slots:
        size, value = number(rename(slots.size)), slots.value and rename(slots.value)
        act, reader = here(slots.act), slots.reader and here(slots.reader)
        renamed = slots._replace(
            size=size, value=value, act=act, reader=reader, call=moved(slots.call)
        )
        Access(machine, state, key, act).add(renamed._replace(binding=None))
    if stack.unseen or stack.last_call or stack.is_released:
        key = machine.stack_key(key)
        if machine.precision.is_narrow and (key.born or stack.last_call):
            raise TooCoarseError
        ours = state.stack(key)
        is_on_top = len(ours.slots) > len(stack.slots)  # of what the caller has pushed
        ours = ours.with_unseen(*stack.unseen, exposes=stack.is_exposed or is_on_top)
        state.stacks[key] = ours._replace(
            last_call=moved(stack.last_call) or ours.last_call,
            is_released=stack.is_released or ours.is_released,
            is_faulted=stack.is_faulted or ours.is_faulted,
        )


def _pushes(outcome: State) -> bool:
    return any(stack.slots for stack in outcome.stacks.values())


def _extend_trail(state: State, trail: Trail) -> None:
    for step in trail.steps()[-8:]:
        state.trail = Trail(state.trail, step.site, step.label)
    state.trail = state.trail.with_ways(trail.ways)
    if trail.is_doubtful:
        state.doubt()


class _Renaming:
    """Turns the helper's symbols into the caller's. Those that it made are made anew."""

    def __init__(
        self, machine: "Machine", function: Function, inputs: list[Value], state: State
    ) -> None:
        self._machine = machine
        self._state = state
        own = (machine.context.symbol(variable, variable.name) for variable in function.inputs)
        self._known: dict[Symbol, Value] = dict(zip(own, inputs, strict=True))

    def __call__(self, value: Value) -> Value:
        if isinstance(value, Symbol):
            if value not in self._known:
                self._known[value] = self._renamed(value)
            renamed = self._known[value]
            for symbol in symbols_in(renamed) if value.counts_turns else ():
                symbol.counts_turns = True
            if value.is_length and isinstance(renamed, Symbol):
                length(renamed)
            return renamed
        if isinstance(value, Sum):
            total: Number = value.constant
            for symbol, factor in value.terms:
                total = add(total, number(self(symbol)), factor)
            return total
        if isinstance(value, Closure) and value.receiver is not None:
            return Closure(value.function, self(value.receiver))
        return value

    def cell(self, cell: Symbol) -> Symbol | None:
        if not cell.whole:
            return cell
        whole = self(cell.whole)
        return whole.cell(self._key(cell.key)) if isinstance(whole, Symbol) else None

    def _renamed(self, symbol: Symbol) -> Value:
        if symbol.whole and symbol.key == TOP:
            return self._state.stack(self._machine.stack_key(self(symbol.whole))).top
        if symbol.whole:
            value = self._state.load(self(symbol.whole), self._key(symbol.key))
            if isinstance(value, Symbol):
                value.lowest = max(value.lowest, symbol.lowest)
                value.is_echo |= symbol.is_echo
            return value
        if not symbol.born:
            return self._state.heap.get(symbol, symbol)
        made = self._known[symbol] = Symbol(symbol.name, symbol.lowest)
        made.is_blurred, made.counts_turns = symbol.is_blurred, symbol.counts_turns
        made.built_as, made.made_by = symbol.built_as, symbol.made_by
        made.had_state, made.type_name = symbol.had_state, symbol.type_name
        if symbol.fields is not None:
            made.fields = {key: self(value) for key, value in symbol.fields.items()}
        if symbol.echo:
            made.echo = self.cell(symbol.echo)
        return made

    def _key(self, key: Hashable) -> Hashable:
        if type(key) is tuple:
            return tuple([self(item) if isinstance(item, (Symbol, Sum)) else item for item in key])
        return key
