"""Runs the statements of a function over abstract states."""

from collections.abc import Sequence
from typing import NamedTuple

from pushcheck.analysis import lexical, loops
from pushcheck.analysis.api import is_lvalue, returns_int
from pushcheck.analysis.calls import Calls
from pushcheck.analysis.context import Context
from pushcheck.analysis.evaluate import Evaluator
from pushcheck.analysis.faults import Fault, LimitError, Read, TooCoarseError, UndecidedError
from pushcheck.analysis.literals import Literals
from pushcheck.analysis.liveness import forget_dead_variables
from pushcheck.analysis.registry import Registry
from pushcheck.analysis.stack import Act, LuaCall
from pushcheck.analysis.state import (
    TAKEN,
    Deferred,
    Fork,
    Precision,
    State,
    Trail,
    Way,
    joined,
    without_doubt,
)
from pushcheck.analysis.values import (
    Closure,
    Number,
    Symbol,
    Value,
    blurred,
    clock,
    number,
    subtract,
)
from pushcheck.go.ir import Assign, Block, Branch, Call, Defer, Jump, Label, Loop, Nil, Return
from pushcheck.go.scope import Function, Site, Variable

MOST_PATHS = 400
_MOST_UNFOLDED = 3


class Exit(NamedTuple):
    state: State
    site: Site

    def results(self, function: Function) -> list[Value]:
        return [self.state.variables.get(result, 0) for result in function.results]


class Frame:
    def __init__(self, function: Function, call: Call | None) -> None:
        self.function = function
        self.call = call
        self.start = clock()
        self.jumps: dict[str | int, list[State]] = {}
        self.exits: list[Exit] = []
        self.panics: list[Exit] = []  # that a deferred function may recover from


class Machine:
    """One run of one function, with the helpers that it calls."""

    def __init__(self, context: Context, precision: Precision, *, summarises: bool = False) -> None:
        self.context = context
        self.lua = context.lua
        self.precision = precision
        self.summarises = summarises  # the run is to stand for every caller
        self.callback_state: Symbol | None = None  # set if the function is run as a callback
        self.borrows = False  # outer states are taken for the callback's own
        self.borrowed: set[Act] = set()  # the uses of them
        self.frames: list[Frame] = []
        self.faults: list[Fault] = []
        self.needs_care = False  # a join may have hidden a fault
        self.reads: list[Read] = []
        self.results_read: set[tuple[Act, int]] = set()
        self.results_popped: dict[Act, LuaCall] = {}  # by a Pop, on some path
        self.removed: set[Act] = set()  # whose slots some path pops
        self.resets: set[Act] = set()  # that set a height outright
        self.consumed: set[Act] = set()  # whose slots some path passes to a Lua call
        self.outer_arguments: float = 0  # of the callback in which the function is written
        self.endless: list[tuple[State, Site]] = []  # after a turn of a loop with no condition
        self.idle_loops: dict[int, loops.Summary] = {}
        self.registry = Registry(self)
        self.values = Evaluator(self)
        self.literals = Literals(self)
        self.calls = Calls(self)
        self._steps = 0

    @property
    def frame(self) -> Frame:
        return self.frames[-1]

    def act(self, call: Call) -> Act:
        """A closure of the function under analysis counts as part of it."""
        root = self.frames[0].function
        for frame in self.frames[1:]:
            if frame.call and not root.contains(frame.function.site):
                is_own = root.contains(call.site)
                return Act(call, call) if is_own else Act(call, frame.call, frame.function)
        return Act(call, call)

    def note_join(self, state: State, value: Value) -> None:
        """For a value that matters, and that a careful run may know on each path."""
        self.needs_care |= self.precision.width == 1 and state.is_blurred(value)

    def is_running(self, function: Function) -> bool:
        return any(frame.function is function for frame in self.frames)

    def is_in_delegate(self) -> bool:
        return any(self.lua.has_callback_signature(frame.function) for frame in self.frames[1:])

    def stack_key(self, state_value: Value, act: Act | None = None) -> Symbol:
        """Which stack a state has."""
        key = state_value if isinstance(state_value, Symbol) else blurred()
        own = self.callback_state
        if own and self.borrows and not key.born and key.root is not own.root:
            if act:
                self.borrowed.add(act)
            return own
        return key

    def start(self, function: Function, state: State | None = None) -> list[Exit]:
        inputs = [self.context.symbol(variable, variable.name) for variable in function.inputs]
        return self.run(function, None, state or State(), inputs)

    def run(
        self, function: Function, call: Call | None, state: State, inputs: Sequence[Value]
    ) -> list[Exit]:
        body = self.context.body(function, self.precision.is_narrow)
        outer_deferred, state.deferred = state.deferred, ()
        for variable, value in zip(function.inputs, inputs, strict=False):
            self.declare(state, variable, value)
        if self.precision.is_narrow and returns_int(function) and function.results[0].name:
            raise TooCoarseError
        for variable in function.results:
            zero = Symbol() if self.precision.is_narrow else Nil.NIL
            self.declare(state, variable, zero if variable.name else 0)
        frame = Frame(function, call)
        counted = self._counted_stack(function, state) if call or self.summarises else None
        base = state.stack(counted).top if counted else 0
        self.frames.append(frame)
        try:
            self.block(body, [state])
            if frame.jumps:
                raise UndecidedError("a goto jumps into a loop of gotos")
            exits = [
                Exit(after, site)
                for before, site in frame.exits + frame.panics
                for after in self._unwind(before)
            ]
        finally:
            self.frames.pop()
        for each in exits:
            each.state.deferred = outer_deferred
            if counted:
                _note_miscount(each, function, subtract(each.state.stack(counted).top, base))
        return exits

    def run_aside(self, function: Function, state: State, inputs: Sequence[Value]) -> list[Exit]:
        """For a function that is checked on its own, so that its faults are not recorded here."""
        known = len(self.faults)
        exits = self.run(function, None, state.copy(), inputs)
        del self.faults[known:]
        return exits

    def _counted_stack(self, function: Function, state: State) -> Symbol | None:
        """The stack whose pushes the result of a helper may be meant to count."""
        own = self.lua.own_state(function) if returns_int(function) else None
        return self.stack_key(state.follow(state.variables[own[0]], own[1])) if own else None

    def declare(self, state: State, variable: Variable, value: Value) -> None:
        """Go's nil stays recognisable only where it could be pushed in place of LNil."""
        state.variables[variable] = 0 if value is Nil.NIL and not is_lvalue(variable) else value

    def join(self, states: list[State], since: int) -> list[State]:
        states = joined(states, self.precision, since)
        if (
            len(states) > max(self.precision.width, _MOST_UNFOLDED)
            and not self.precision.keeps_pushes
        ):
            from pushcheck.analysis.folding import folded

            states = folded(states, self.precision)
        if len(states) > MOST_PATHS:
            raise LimitError(f"more than {MOST_PATHS} of its paths differ in their stacks")
        return states

    def block(self, statements: Block, states: list[State]) -> list[State]:
        frame, is_careful = self.frames[-1], self.precision.width > 1
        for statement in statements:
            if isinstance(statement, Label):
                if arrivals := frame.jumps.pop(statement.name, None):
                    states = self.join(states + arrivals, frame.start)
            elif states:
                self._steps += len(states)
                if self._steps > self.precision.steps:
                    raise LimitError(f"following it takes more than {self.precision.steps:,} steps")
                was_sure = is_careful and not all(state.trail.is_doubtful for state in states)
                states = self._statement(statement, states, frame)
                if was_sure and isinstance(statement, Branch):
                    states = without_doubt(states, self.precision)
        return states

    def _statement(
        self,
        statement: Assign | Branch | Loop | Jump | Return | Defer,
        states: list[State],
        frame: Frame,
    ) -> list[State]:
        if isinstance(statement, Assign):
            after = [each for state in states for each in self.values.assign(statement, state)]
            return self.join(after, frame.start) if len(after) > len(states) else after
        if isinstance(statement, Branch):
            return self._branch(statement, states)
        if isinstance(statement, Return):
            for state in states:
                self._return(statement, state, frame)
            return []
        if isinstance(statement, Jump):
            frame.jumps.setdefault(statement.label, []).extend(states)
            return []
        if isinstance(statement, Loop):
            states = joined(
                states, self.precision._replace(width=min(self.precision.width, 4)), frame.start
            )
            after = [each for state in states for each in self._loop(statement, state)]
            return self.join(after, frame.start)
        return [each for state in states for each in self._defer(statement.call, state)]

    def _loop(self, loop: Loop, state: State) -> list[State]:
        was_sure = self.precision.width > 1 and not state.trail.is_doubtful
        left = loops.run(self, loop, state)
        return without_doubt(left, self.precision) if was_sure else left

    def _branch(self, branch: Branch, states: list[State]) -> list[State]:
        is_if = bool(branch.arms) and branch.arms[0].site is branch.site
        entering: list[list[State]] = []
        heights = self._heights(states)
        for position, arm in enumerate(branch.arms):
            tested = [] if position == branch.default else states
            outcomes = [self.values.test(arm.condition, state) for state in tested]
            entering.append([state for holds, _ in outcomes for state in holds])
            if tested:
                states = [state for _, fails in outcomes for state in fails]
        if branch.default is not None:
            entering[branch.default], states = states, []
        elif states and self.precision.width > 1 and not is_if:
            states = self._unmatched(branch, states)
        fork, ways, names = Fork(), [], []
        for position, (arm, entered) in enumerate(zip(branch.arms, entering, strict=True)):
            label = "when this is false" if is_if and position else TAKEN
            names.append(Way(branch.site, arm.site, label))
            for state in entered:
                state.trail = Trail(state.trail, arm.site, label)
            ways.append(self.block(arm.body, self.join(entered, self.frame.start)))
        label = "when this is false" if is_if else "when no case matches"
        names.append(Way(branch.site, branch.site, label))
        for state in states:
            state.trail = Trail(state.trail, branch.site, label, fork)
        fork.rejoins = any(ways)
        ways.append(states)
        states = [state for way in ways for state in way]
        if self._heights(states) != heights:
            for name, way in zip(names, ways, strict=True):
                for state in way:
                    state.trail = state.trail.with_ways([name])
        if len(states) > 1 and self.precision.width > 1:
            forget_dead_variables(self.context, branch, states)
        return self.join(states, self.frame.start)

    def _heights(self, states: list[State]) -> set[object]:
        """Only a run that is trusted with a fault needs them."""
        return {frozenset(s.heights()) for s in states} if self.precision.width > 1 else set()

    def _unmatched(self, switch: Branch, states: list[State]) -> list[State]:
        from pushcheck.analysis.switches import is_exhaustive, may_be_exhaustive

        if is_exhaustive(switch.site):
            return []
        for state in states:
            if may_be_exhaustive(
                switch.site, self.values.evaluate(switch.subject, state)[0][1], state
            ):
                state.doubt()
        return states

    def _return(self, statement: Return, state: State, frame: Frame) -> None:
        results = frame.function.results
        for after, values in self.values.results(statement.values, len(results), state):
            for variable, value in zip(results, values if statement.values else (), strict=False):
                after.variables[variable] = 0 if value is Nil.NIL else value
            frame.exits.append(Exit(after, statement.site))

    def _defer(self, call: Call, state: State) -> list[State]:
        states = []
        for after, (callee, *arguments) in self.calls.operands(call, state):
            if self.calls.matters(call, after, callee, arguments):
                after.deferred += (Deferred(call, callee, tuple(arguments)),)
                self.panic(after.copy(), call.site)  # anything from here on may
            states.append(after)
        return states

    def panic(self, state: State, site: Site) -> None:
        callees = [deferred.callee for deferred in state.deferred]
        if any(isinstance(f, Closure) and lexical.recovers(f.function) for f in callees):
            state.is_panicking = True
            self.frame.panics.append(Exit(state, site))

    def _unwind(self, state: State) -> list[State]:
        """Runs the deferred calls. What still panics after them does not return."""
        states, pending = [state], state.deferred
        state.deferred = ()
        was_panicking = state.is_panicking and any(
            state is each.state for each in self.frame.panics
        )
        for call, callee, arguments in reversed(pending):
            states = [
                after
                for before in states
                for after, _ in self.calls.invoke(call, before, callee, list(arguments))
            ]
        return [state for state in states if not (was_panicking and state.is_panicking)]


def _note_miscount(exit_: Exit, function: Function, pushed: Number) -> None:
    state = exit_.state
    excess = state.facts.simplified(subtract(number(exit_.results(function)[0]), pushed))
    if excess != 0 and (pushed != 0 or isinstance(excess, int)):
        state.suspects = (*state.suspects[-8:], exit_.site)
