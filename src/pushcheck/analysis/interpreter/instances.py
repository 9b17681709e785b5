"""Applies the summary of a helper at one call of it."""

from collections.abc import Hashable
from math import inf
from typing import NamedTuple

from pushcheck.analysis import states
from pushcheck.analysis.domain.facts import HOLDS
from pushcheck.analysis.domain.stack import Act, LuaCall, Slots, Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    TOP,
    Answer,
    Echo,
    Input,
    LuaResult,
    Made,
    Part,
    ResultCount,
    Skipped,
    Symbol,
    Turns,
    comes_from_script,
    pointed_to,
)
from pushcheck.analysis.domain.trail import Trail
from pushcheck.analysis.domain.values import Closure, Number, Sum, Value, add, number, symbols_in
from pushcheck.analysis.interpreter import boxes, conditions, events, helpers, memory, tables
from pushcheck.analysis.interpreter.access import Access
from pushcheck.analysis.interpreter.events import Event
from pushcheck.analysis.interpreter.run import Returns, Run
from pushcheck.go.ir import NIL, Call
from pushcheck.go.scope import Function, Variable

_MOST_STEPS_SHOWN = 8


class Summary(NamedTuple):
    """How a helper that only reads its caller's slots and pushes its own can end."""

    function: Function
    outcomes: list[State]
    events: list[Event]
    moves_stack: bool  # if only for a while

    def results(self, outcome: State) -> list[Value]:
        return [outcome.variables.get(result, 0) for result in self.function.results]


def instantiate(
    run: Run, summary: Summary, call: Call, state: State, inputs: list[Value]
) -> Returns:
    instance = _Instance(run, summary.function, call, state, inputs)
    run.has_moved_stack |= summary.moves_stack
    for event in summary.events:
        instance.replay(event)
    shows_steps = any(stack.slots for each in summary.outcomes for stack in each.stacks.values())
    returns: Returns = []
    for outcome in summary.outcomes:
        after = state.copy() if len(summary.outcomes) > 1 else state
        known = len(after.facts)
        if not instance.apply(outcome, after, shows_steps):
            continue
        results = [instance(value) for value in summary.results(outcome)]
        if NIL in map(boxes.unboxed, results) and not _is_sure(
            instance, outcome, len(after.facts) > known
        ):
            results = helpers.without_nil(summary.function, results)
        returns.append((after, results))
    return returns


def _is_sure(rename: _Instance, outcome: State, has_learnt: bool) -> bool:
    """Whether the caller's arguments lead to this outcome, or a script's table or key does."""
    parts = [symbol for form in outcome.facts for symbol, _ in form if isinstance(symbol, Part)]
    keys = tuple([boxes.unboxed(rename(p.subject)) for p in parts if p.is_a(memory.PRESENT)])
    is_miss = any(map(comes_from_script, symbols_in(keys))) or any(
        tables.is_looked_up(p.whole) for p in parts
    )
    return (
        len(outcome.variables) == 1
        and not outcome.trail.is_doubtful
        and (is_miss or not has_learnt)
    )


class _Instance:
    """Turns the helper's symbols into the caller's. Those that it made are made anew."""

    def __init__(
        self, run: Run, function: Function, call: Call, state: State, inputs: list[Value]
    ) -> None:
        self._run = run
        self._function = function
        self._site = call
        self._outer = run.act(call)
        self._state = state
        self._before = state.copy()
        self._inputs: dict[object, Value] = dict(zip(function.inputs, inputs, strict=True))
        self._known: dict[Symbol, Value] = {}
        # What it returns may be one of these, and so must not be older than they are.
        objects = [each for each in inputs if type(each) is Made]
        self._made: dict[Symbol, Symbol] = run.shared((call, function, *objects), {})
        self._learnt = memory.Known()
        self._calls: dict[int, LuaCall] = {}  # the turns of a loop make equal ones

    def __call__(self, value: Value) -> Value:
        if isinstance(value, Symbol):
            if (renamed := self._known.get(value)) is None:
                renamed = self._known[value] = self._renamed(value)
            return renamed
        if isinstance(value, Sum):
            total: Number = value.constant
            for symbol, factor in value.terms:
                total = add(total, number(self(symbol)), factor)
            return total
        if isinstance(value, Closure) and value.receiver is not None:
            return Closure(value.function, self(value.receiver))
        return value

    def _renamed(self, symbol: Symbol) -> Value:
        if isinstance(symbol, Part):
            whole, key = self(symbol.whole), self._key(symbol.key)
            if key == TOP:
                return self._before.stack(self._run.stack_key(whole)).top
            if isinstance(whole, Symbol):
                cell = whole.cell(key, symbol.lowest, symbol.place)
                if type(key) is tuple and (place := pointed_to(cell)):
                    self._run.addressed[place] = None
            return self._before.load(whole, key)
        if isinstance(symbol, Input):
            source = symbol.source
            if source in self._inputs:
                return self._inputs[source]
            if isinstance(source, Variable):
                return memory.read(self._run, source, self._before)
            return self._run.input(source)
        if isinstance(symbol, Made) and symbol.copied and not symbol.born:
            return self(symbol.copied)  # the first value of an outer variable
        if isinstance(symbol, Made):
            fields: dict[Hashable, Value] = {}
            copied = self(symbol.copied) if symbol.copied else None
            made = Made(
                symbol.type, fields, symbol.lowest, copied if isinstance(copied, Symbol) else None
            )
            made.shares = memory.first_list(self(symbol.shares)) if symbol.shares else None
            self._known[symbol] = made  # it may refer to itself
            fields.update({self._key(key): self(value) for key, value in symbol.fields.items()})
            return self._shared(symbol, made)
        if isinstance(symbol, Echo):
            return self._run.echo
        if isinstance(symbol, ResultCount):
            return self._run.result_count((self._site, symbol))
        return self._shared(symbol, self._anew(symbol))

    def _shared(self, symbol: Symbol, new: Symbol) -> Symbol:
        """The one that an earlier path has got from this call, if it is just as good."""
        earlier = self._made.setdefault(symbol, new)
        return earlier if new.is_like(earlier) else new

    def _anew(self, symbol: Symbol) -> Symbol:
        if isinstance(symbol, Answer):
            echo, beside = (each and self(each) for each in (symbol.echo, symbol.beside))
            return Answer(
                symbol.call,
                had_state=symbol.had_state,
                is_blurred=symbol.is_blurred,
                echo=echo if isinstance(echo, Symbol) else None,
                beside=beside if isinstance(beside, Symbol) else None,
            )
        if isinstance(symbol, Turns):
            return Turns(is_blurred=symbol.is_blurred)
        if isinstance(symbol, Skipped):
            return Skipped()
        kind = LuaResult if isinstance(symbol, LuaResult) else Symbol
        return kind(symbol.name, symbol.lowest, is_blurred=symbol.is_blurred)

    def _key(self, key: Hashable) -> Hashable:
        if type(key) is tuple:
            return tuple([self(item) if isinstance(item, (Symbol, Sum)) else item for item in key])
        return key

    def _act(self, act: Act) -> Act:
        return Act(act.call, self._outer.via, self._outer.helper or self._function)

    def _call(self, call: LuaCall | None) -> LuaCall | None:
        """The results of one call are told by their being of the same object."""
        if call and id(call) not in self._calls:
            error = self(call.error) if call.error else None
            error = error if isinstance(error, Symbol) else None
            self._calls[id(call)] = call._replace(act=self._act(call.act), error=error)
        return call and self._calls[id(call)]

    def _slots(self, slots: Slots) -> Slots:
        return slots._replace(
            size=number(self(slots.size)),
            value=None if slots.value is None else self(slots.value),
            act=self._act(slots.act),
            reader=slots.reader and self._act(slots.reader),
            call=self._call(slots.call),
        )

    def replay(self, event: Event) -> None:
        """What the helper does on some path is taken to happen here, before it returns."""
        run, state = self._run, self._state
        match event:
            case events.ArgumentRead(act, key, slot, value, model):
                access = Access(run, state, self(key), self._act(act))
                is_delegate = states.has_callback_signature(self._function)
                run.require(*[self(slot)] * bool(access.stack.slots or access.stack.last_call))
                found = access.read(number(self(slot)), model, by_delegate=is_delegate)
                if isinstance(value, Symbol):
                    self._known.setdefault(value, found)
            case events.Named(act, table, name, value):
                entry = (
                    boxes.unboxed(self(table)),
                    boxes.unboxed(self(name)),
                    boxes.unboxed(self(value)),
                )
                tables.name_entry(run, state, events.Named(self._act(act), *entry, state.trail))
            case events.Filled(table, name):
                if isinstance(filled := boxes.unboxed(self(table)), Symbol):
                    tables.fill(run, state, filled, boxes.unboxed(self(name)))
            case events.Changed(value, changes):
                changed = None if value is None else self(value)
                memory.forget(run, changed, changes, state, self._learnt)
            case events.Taken(act, _, slots):
                run.events.append(event._replace(act=self._act(act), slots=self._slots(slots)))
            case events.Called(at, call, function):
                moment = events.Moment(self._act(at.act), run.stack_key(self(at.key)), self._before)
                called = None if function is None else self(function)
                run.events.append(events.Called(moment, self._call(call) or call, called))
                tables.forget_absent(state)
            case events.Reset(act, key):
                run.events.append(event._replace(act=self._act(act), key=run.stack_key(self(key))))
            case events.Fetched(table, name):
                name = None if name is None else boxes.unboxed(self(name))
                run.events.append(events.Fetched(boxes.unboxed(self(table)), name))
            case events.Examined(value):
                run.events.append(events.Examined(boxes.unboxed(self(value))))
            case events.Dereferenced(act, site, value):
                inner = act.call if act else self._outer.via
                renamed = self._act(Act(inner, inner))
                run.events.append(events.Dereferenced(renamed, site, self(value), state.trail))
            case events.Required(value):
                run.require(boxes.unboxed(self(value)))
            case events.Blurred():
                run.events.append(event)

    def apply(self, outcome: State, after: State, shows_steps: bool) -> bool:
        """False if the caller cannot get this outcome."""
        for form, ranges in outcome.facts.items():
            tested = number(self(form[0][0] if len(form) == 1 else Sum(form, 0)))
            if ranges == HOLDS["=="] and self._run.is_in_use(tested, self._before):
                return False
            is_open = not isinstance(tested, int) and not after.facts.implies(tested, ranges)
            if not after.facts.assume(tested, ranges):
                return False
            is_guess = is_open and conditions.is_guess(tested, self._before)
            if is_guess and not conditions.is_guess(Sum(form, 0), outcome):  # its trail has those
                after.doubt(way=((self, form), ranges[0][0] > -inf))
        for key, stack in outcome.stacks.items():
            self._graft(stack, after, self(key))
        for cell, value in outcome.heap.items():
            if (place := self._cell(cell)) is not None:
                after.heap[place] = self(value)
        if outcome.blurred:
            after.blurred = after.blurred.union(symbols_in(tuple(map(self, outcome.blurred))))
        if outcome.limits:
            after.limits = after.limits.union(symbols_in(tuple(map(self, outcome.limits))))
        after.suspects += outcome.suspects[-_MOST_STEPS_SHOWN:]
        if outcome.trail.depth and (shows_steps or self._run.precision.traces):
            for step in outcome.trail.steps()[-_MOST_STEPS_SHOWN:]:
                after.trail = (
                    Trail(after.trail, step.site, step.label) if step.label else after.trail
                )
            after.trail = after.trail.with_ways(outcome.trail.ways)
            if outcome.trail.is_doubtful:
                after.doubt(unless=outcome.trail.unless)
        return True

    def _cell(self, cell: Symbol) -> Symbol | None:
        if isinstance(cell, Input):
            return self._run.input(cell.source)
        whole = self(cell.whole) if isinstance(cell, Part) else None
        if isinstance(whole, Symbol) and isinstance(cell, Part):
            return whole.cell(self._key(cell.key), cell.lowest, cell.place)
        return None

    def _graft(self, stack: Stack, state: State, receiver: Value) -> None:
        """Puts what the helper left on top of the caller's stack."""
        run, outer = self._run, self._act(self._outer)
        if stack.given == 0:
            Access(run, state, receiver, outer).set_height(0)
        has_rest = stack.unseen or stack.last_call or stack.is_closed
        access = (
            Access(run, state, receiver, self._act(stack.slots[0].act) if stack.slots else outer)
            if stack.slots or has_rest
            else None
        )
        if access is None:
            return
        ours = access.stack
        if stack.last_call and not stack.last_call.runs_chunk:
            ours = ours.without_stale_results()
        is_exposed = stack.is_exposed or (bool(stack.unseen) and bool(ours.slots))
        access.stack = ours.with_unseen(*stack.unseen)._replace(
            last_call=self._call(stack.last_call) or ours.last_call,
            is_exposed=is_exposed
            or (ours.is_exposed and (bool(ours.slots) or not stack.last_call)),
            is_closed=stack.is_closed or ours.is_closed,
            is_faulted=stack.is_faulted or ours.is_faulted,
            script=self._act(stack.script) if stack.script else ours.script,
        )
        for slots in map(self._slots, stack.slots):
            Access(run, state, receiver, slots.act).add(slots)
        if run.precision.traces:
            state.trail = Trail(state.trail, outer.via.site, stack=access.stack)
