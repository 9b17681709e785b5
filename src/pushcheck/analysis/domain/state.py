"""Everything that is known at one point of one path."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.facts import Facts
from pushcheck.analysis.domain.stack import Stack
from pushcheck.analysis.domain.symbols import TOP, Part, Symbol, Turns
from pushcheck.analysis.domain.trail import Guess, Trail
from pushcheck.analysis.domain.values import Number, Value, number, part, symbols_in
from pushcheck.go.ir import Call
from pushcheck.go.scope import Site, Variable

_NONE: frozenset[Any] = frozenset()


class Deferred(NamedTuple):
    call: Call
    callee: Value
    arguments: tuple[Value, ...]


class State:
    __slots__ = (
        *("blurred", "deferred", "escaped", "facts", "filled", "has_loose_literal", "heap"),
        *("is_caught", "is_panicking", "limits", "stacks", "suspects", "trail", "variables"),
    )

    def __init__(self) -> None:
        self.variables: dict[Variable, Value] = {}
        self.heap: dict[Symbol, Value] = {}  # new values of fields, elements and outer variables
        self.stacks: dict[Symbol, Stack] = {}
        self.facts = Facts()
        self.trail = Trail(None)
        self.deferred: tuple[Deferred, ...] = ()
        self.blurred: frozenset[Symbol] = _NONE  # a join lost how these relate to the rest
        self.limits: frozenset[Symbol] = _NONE  # a loop in sight has counted up to these
        self.filled: frozenset[Symbol] = _NONE  # buffers to which every path has added something
        # Code that is not followed may assign to these.
        self.escaped: frozenset[Variable | Part] = _NONE
        self.suspects: tuple[Site, ...] = ()  # returns of helpers that miscounted what they pushed
        self.is_panicking = False
        self.is_caught = False  # a function further up the calls recovers from a panic
        self.has_loose_literal = False  # one that moves the stack was stored, and may be called

    def copy(self) -> State:
        other = State.__new__(State)
        other.variables, other.heap = self.variables.copy(), self.heap.copy()
        other.stacks, other.facts, other.trail = self.stacks.copy(), Facts(self.facts), self.trail
        other.deferred, other.suspects, other.escaped = self.deferred, self.suspects, self.escaped
        other.blurred, other.limits, other.filled = self.blurred, self.limits, self.filled
        other.is_panicking, other.has_loose_literal = self.is_panicking, self.has_loose_literal
        other.is_caught = self.is_caught
        return other

    def stack(self, key: Symbol) -> Stack:
        if stack := self.stacks.get(key):
            return stack
        top = number(part(key, TOP))
        return Stack(top, top)

    def load(self, whole: Value, key: Hashable) -> Value:
        if self.heap and isinstance(whole, Symbol):
            stored = self.heap.get(whole.cell(key))
            if stored is not None:
                return stored
        return part(whole, key)

    def follow(self, value: Value, path: Iterable[str]) -> Value:
        for name in path:
            value = self.load(value, name)
        return value

    def doubt(self, *, way: Guess | None = None, unless: Assumed | None = None) -> None:
        self.trail = self.trail.doubted(way=way, unless=unless)

    def is_blurred(self, value: Value) -> bool:
        if isinstance(value, Symbol):
            return value.is_blurred or value in self.blurred
        return any(map(self.is_blurred, symbols_in(value)))

    def counts_turns(self, symbol: Symbol) -> bool:
        return isinstance(symbol, Turns) or symbol in self.limits

    def heights(self) -> list[tuple[Symbol, Number]]:
        """The tops of the stacks that have moved."""
        return [(key, s.top) for key, s in self.stacks.items() if s.top != part(key, TOP)]
