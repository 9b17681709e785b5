"""What every part of the interpreter shares. `machine` supplies the parts that call back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from pushcheck.analysis.domain.folding import folded, forget_depths
from pushcheck.analysis.domain.joins import Joining, joined
from pushcheck.analysis.domain.stack import Act
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    Echo,
    Input,
    Part,
    ResultCount,
    Skipped,
    Symbol,
    blurred,
    clock,
)
from pushcheck.analysis.domain.values import Closure, Value, symbols_in
from pushcheck.analysis.errors import LimitError, TooCoarseError
from pushcheck.analysis.interpreter.boxes import lua_nil
from pushcheck.analysis.interpreter.events import Blurred, Borrowed, Event, Required
from pushcheck.analysis.models.catalog import LIBRARIES
from pushcheck.analysis.models.standard import NEVER_NIL
from pushcheck.analysis.reach import body_of, recovers
from pushcheck.analysis.sift import slices
from pushcheck.analysis.targets import target_of
from pushcheck.files.workspace import Workspace
from pushcheck.go.ir import Block, Body, Call, Expression, Loop
from pushcheck.go.program import Program
from pushcheck.go.scope import Foreign, Function, Site, Variable
from pushcheck.model import HelperEffect

type Returns = list[tuple[State, list[Value]]]  # each way that a call can end, with its results
type Ways = tuple[list[State], list[State]]  # where a condition holds, and where it fails

MOST_PATHS = 400
_MOST_UNFOLDED = 3
_MOST_SLICED_PATHS = 16


class Context:
    """What all runs over one repository share."""

    def __init__(self, workspace: Workspace, effects: Mapping[str, HelperEffect]) -> None:
        self.program = Program(workspace, LIBRARIES)
        self.effects = effects

    def once[T](self, question: Callable[..., T], *arguments: Hashable) -> T:
        """`question(self, *arguments)`, which is worked out only the first time."""
        return self.program.once(question, self, *arguments)


class Precision(NamedTuple):
    width: int  # how many paths with equal stacks are kept apart
    asides: int = 0  # how deep to follow small helpers that have nothing to do with a state
    keeps_pushes: bool = False  # stacks are equal only if the same calls pushed them
    traces: bool = False  # each use of a stack is a step of the trail
    follows_all: bool = False  # even large helpers that are given no state
    enters: tuple[Function, ...] = ()  # helpers that are run in place of their summaries
    is_sliced: bool = False  # only what can bear on a stack is run
    steps: int = 10_000  # at most


# Most functions are proved right by the first. Only the second is trusted with a fault.
PLAIN, CAREFUL = Precision(1), Precision(16, asides=2)
SLICED = PLAIN._replace(is_sliced=True, steps=2000)


class Exit(NamedTuple):
    state: State
    site: Site
    is_return: bool = True  # or else a deferred function has recovered from a panic here
    is_supposed: bool = False  # and that panic is one that the code does not ask for

    def results(self, function: Function) -> list[Value]:
        return [self.state.variables.get(result, 0) for result in function.results]


class Frame:
    def __init__(self, function: Function, body: Body, call: Call | None) -> None:
        self.function = function
        self.body = body
        self.call = call
        self.start = clock()
        self.jumps: dict[str | int, list[State]] = {}
        self.exits: list[Exit] = []
        self.shared: dict[Hashable, Any] | None = None  # while several paths run one statement


class Purpose(NamedTuple):
    is_summary: bool = False  # the run is to stand for every caller
    is_callback: bool = False
    borrows: bool = False  # outer states are taken for the callback's own


class Run(ABC):
    """One run of one function, with the helpers that it calls."""

    def __init__(self, context: Context, precision: Precision, purpose: Purpose) -> None:
        self.context = context
        self.precision = precision
        self.purpose = purpose
        self.learns = precision.width > 1  # otherwise a join would lose most facts at once
        self.own: Symbol | None = None  # the state of a callback
        self.has_moved_stack = False  # on any path
        self.steps = 0
        self.most_steps = precision.steps
        self.too_costly: set[Function] = set()  # to run in their callers
        self.looks_for_panics: set[Hashable] = set()
        self.frames: list[Frame] = []
        self.events: list[Event] = []
        self.counters: set[Variable] = set()
        self.lua_values: set[Variable] = set()
        self.joining = Joining(
            precision.width, precision.keeps_pushes, self.counters, self.lua_values
        )
        self.inputs: dict[Variable | Foreign, Symbol] = {}
        self.fixed: dict[Symbol, Value] = {}  # the values of inputs that nothing assigns to
        self.addressed: dict[Variable | Part, None] = {}  # on any path, in order
        self.addressed_structs: set[Symbol] = set()
        self._may_repeat = False
        self._result_counts: dict[Hashable, Symbol] = {}
        self.echo = Echo()
        self.lua_nil = lua_nil()

    @abstractmethod
    def enter(
        self, function: Function, call: Call | None, state: State, inputs: Sequence[Value]
    ) -> list[Exit]: ...

    @abstractmethod
    def block(self, statements: Block, states: list[State]) -> list[State]: ...

    @abstractmethod
    def test(self, condition: Expression, state: State) -> Ways: ...

    @abstractmethod
    def evaluate(self, expression: Expression, state: State) -> list[tuple[State, Value]]: ...

    @abstractmethod
    def loop(self, loop: Loop, state: State) -> list[State]: ...

    @abstractmethod
    def apply_summary(
        self, function: Function, call: Call, state: State, inputs: list[Value]
    ) -> Returns | None:
        """None if the function must be run in its caller."""

    @property
    def frame(self) -> Frame:
        return self.frames[-1]

    def body_of(self, function: Function) -> Body:
        if not self.precision.is_sliced:
            return body_of(function)
        if not (body := self.context.program.once(slices.slice_of, function)):
            raise TooCoarseError
        return body

    def input(self, source: Variable | Foreign) -> Symbol:
        if source not in self.inputs:
            is_set = isinstance(source, Foreign) and source.qualified in NEVER_NIL
            self.inputs[source] = Input(source, lowest=1) if is_set else Input(source)
        return self.inputs[source]

    def shared[T](self, key: Hashable, new: T) -> T:
        """What an earlier path through the current statement has made for this key, or else `new`.

        No path runs it twice, so they can share a symbol. With one each, they would differ for
        good, and only a join that loses something could bring them together.
        """
        shared = self.frames[-1].shared if self.frames else None
        return new if shared is None else shared.setdefault(key, new)

    def result_count(self, source: Hashable) -> Symbol:
        """The same on all paths, even within a helper, or else their stacks could never join."""
        if self._may_repeat:
            return ResultCount()
        way = source, *[(frame.call, frame.function) for frame in self.frames]
        return self._result_counts.setdefault(way, ResultCount())

    def act(self, call: Call) -> Act:
        """A closure of the function under analysis counts as part of it."""
        if len(self.frames) == 1:
            return Act(call, call)
        root = self.frames[0].function
        for frame in self.frames[1:]:
            if frame.call and not root.contains(frame.function.site):
                is_own = root.contains(call.site)
                return Act(call, call) if is_own else Act(call, frame.call, frame.function)
        return Act(call, call)

    def is_in_use(self, value: Value, state: State) -> bool:
        """Whether it is a Lua state that cannot be nil."""
        stack = state.stacks.get(value) if isinstance(value, Symbol) else None
        return value is self.own or bool(stack and (stack.slots or stack.last_call))

    def is_running(self, function: Function) -> bool:
        return any(frame.function is function for frame in self.frames)

    def require(self, *values: Value) -> None:
        """For values that a run over a slice must not guess."""
        for symbol in symbols_in(values) if self.precision.is_sliced else ():
            if isinstance(root := symbol.root, Skipped):
                raise TooCoarseError
            if self.purpose.is_summary and root is symbol and not symbol.born:
                self.events.append(Required(symbol))

    def note_join(self, state: State, value: Value) -> None:
        if not self.learns and state.is_blurred(value):
            self.events.append(Blurred())

    def stack_key(self, value: Value, act: Act | None = None) -> Symbol:
        """Which stack a state has."""
        own = self.own
        if value is own and own:
            return own
        self.require(value)
        key = value if isinstance(value, Symbol) else blurred()
        if own and self.purpose.borrows and not key.born and key.root is not own.root:
            self.events += [Borrowed(act)] if act else []
            return own
        return key

    def join(self, states: list[State], since: int) -> list[State]:
        if len(states) < 2:
            return states
        if len(states) > _MOST_UNFOLDED and not (
            self.learns or self.own or self.purpose.is_summary
        ):
            forget_depths(states)
        states = joined(states, self.joining, since)
        if len(states) > max(self.joining.width, _MOST_UNFOLDED) and not self.joining.keeps_pushes:
            states = folded(states, self.joining)
        if self.precision.is_sliced and len(states) > _MOST_SLICED_PATHS:
            raise TooCoarseError  # the tests that it lacks would rule most of them out
        if len(states) > MOST_PATHS:
            raise LimitError(f"more than {MOST_PATHS} of its paths differ in their stacks")
        return states

    def panic(self, state: State, site: Site) -> None:
        if is_recovered(state):
            state.is_panicking = True
            self.frame.exits.append(Exit(state, site, is_return=False))

    @contextmanager
    def repeating(self) -> Iterator[None]:
        """For code that one path may run more than once."""
        self.frame.shared = None
        outer, self._may_repeat = self._may_repeat, True
        try:
            yield
        finally:
            self._may_repeat = outer

    def aside(self, function: Function, state: State, inputs: Sequence[Value]) -> list[Exit]:
        """Runs a function that is checked on its own, so that nothing is observed of it here."""
        known = len(self.events)
        try:
            return self.enter(function, None, state.copy(), inputs)
        finally:
            del self.events[known:]


def is_recovered(state: State) -> bool:
    """Whether a call that is deferred so far may stop a panic."""
    literals = [f.function for _, f, _ in state.deferred if isinstance(f, Closure)]
    methods = [f for each in state.deferred for f in target_of(each.call).functions]
    return any(map(recovers, literals + methods))
