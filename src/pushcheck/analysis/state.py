"""Everything that is known at one point of one path, and how paths are joined."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from pushcheck.analysis.facts import Facts, unconstrained, union
from pushcheck.analysis.stack import Stack, is_new
from pushcheck.analysis.values import (
    TOP,
    Number,
    Symbol,
    Terms,
    Value,
    blurred,
    number,
    part,
    symbols_in,
)
from pushcheck.go.ir import Call, Nil
from pushcheck.go.scope import Site, Variable


class Precision(NamedTuple):
    is_narrow: bool  # only the statements that name the state are run
    width: int  # how many paths with equal stacks are kept apart
    names: frozenset[bytes] = frozenset()  # helpers that may register these run in their callers
    asides: int = 0  # how deep to follow helpers that have no state
    keeps_pushes: bool = False  # stacks are equal only if the same calls pushed them
    steps: int = 60_000  # at most


# Each proves what it can at its price. Only the last is trusted with a fault.
QUICK, PLAIN, CAREFUL = Precision(True, 1), Precision(False, 1), Precision(False, 16, asides=2)


_GUESSED = "guessed"
TAKEN = "on this branch"
REMOVES = "takes values off the stack"  # the one step of a trail that is no choice


class Fork:
    """One run of a branch."""

    rejoins = False  # more than one way through it leads on


class Way(NamedTuple):
    """One way through a branch that moves a stack."""

    branch: Site
    site: Site  # of the arm, or of the branch if no arm is taken
    label: str

    @property
    def is_taken(self) -> bool:
        return self.label == TAKEN


class Trail:
    """The choices that a path has made, latest first."""

    __slots__ = ("before", "depth", "fork", "is_doubtful", "label", "site", "ways")

    def __init__(
        self,
        before: "Trail | None",
        site: Site | None = None,
        label: str = "",
        fork: Fork | None = None,
    ) -> None:
        self.before = before
        self.site = site
        self.label = label
        self.fork = fork  # if given, the step is worth showing only where the fork rejoins
        self.depth: int = before.depth + 1 if before else 0
        self.is_doubtful: bool = before.is_doubtful if before else False
        # Unlike steps, which a join keeps only if all paths share them, these add up.
        self.ways: frozenset[Way] = before.ways if before else frozenset()

    def with_ways(self, ways: Iterable[Way]) -> "Trail":
        if self.ways.issuperset(ways):
            return self
        trail = Trail(self)
        trail.ways = self.ways.union(ways)
        return trail

    def steps(self) -> list["Trail"]:
        """The choices that are worth showing, earliest first."""
        steps = []
        step: Trail | None = self
        while step:
            if step.site and (not step.fork or step.fork.rejoins):
                steps.append(step)
            step = step.before
        return steps[::-1]

    @property
    def has_removed(self) -> bool:
        return any(step.label == REMOVES for step in self.steps())

    def shared_with(self, other: "Trail") -> "Trail":
        """The choices that both have made, before they parted and since."""
        shared, ours, theirs, ways = self, [], set(), self.ways | other.ways
        while shared is not other:
            if shared.depth >= other.depth:
                ours.append(shared)
                shared = shared.before or other
            else:
                theirs.add((other.site, other.label))
                other = other.before or shared
        for step in reversed(ours):
            if step.site and (step.site, step.label) in theirs:
                shared = Trail(shared, step.site, step.label, step.fork)
            elif step.label == _GUESSED and (None, _GUESSED) in theirs:
                shared = Trail(shared, label=_GUESSED)
                shared.is_doubtful = True
        return shared.with_ways(ways)


class Deferred(NamedTuple):
    call: Call
    callee: Value
    arguments: tuple[Value, ...]


class State:
    # What is rarely so has its default here.
    deferred: tuple[Deferred, ...] = ()
    blurred: frozenset[Symbol] = frozenset()  # a join lost how these relate to the rest
    suspects: tuple[Site, ...] = ()  # returns of helpers whose count was not what they pushed
    is_panicking = False
    assumption = ""  # on which other paths were left out

    def __init__(self) -> None:
        self.variables: dict[Variable, Value] = {}
        self.heap: dict[Symbol, Value] = {}  # new values of fields, globals and captured variables
        self.stacks: dict[Symbol, Stack] = {}
        self.facts = Facts()
        self.trail = Trail(None)

    def copy(self) -> "State":
        other = State.__new__(State)
        other.__dict__.update(self.__dict__)
        other.variables, other.heap = self.variables.copy(), self.heap.copy()
        other.stacks, other.facts = self.stacks.copy(), Facts(self.facts)
        return other

    def stack(self, key: Symbol) -> Stack:
        if stack := self.stacks.get(key):
            return stack
        top = number(key.part(TOP))
        return Stack(top, top)

    def load(self, whole: Value, key: Hashable) -> Value:
        value = part(whole, key)
        if self.heap and isinstance(whole, Symbol):
            return self.heap.get(whole.cell(key), value)
        return value

    def follow(self, value: Value, path: Iterable[str]) -> Value:
        for name in path:
            value = self.load(value, name)
        return value

    def doubt(self, *, is_one_way: bool = False) -> None:
        """From here on, the path may be one that cannot happen.

        Of the two ways from a test, one can, so that doubt ends where they join.
        """
        self.trail = Trail(self.trail, label="" if is_one_way else _GUESSED)
        self.trail.is_doubtful = True

    def is_blurred(self, value: Value) -> bool:
        return any(symbol.is_blurred or symbol in self.blurred for symbol in symbols_in(value))

    def heights(self) -> list[tuple[Symbol, Number]]:
        """The tops of the stacks that have moved."""
        return [(key, s.top) for key, s in self.stacks.items() if s.top != key.part(TOP)]

    def shape(self, precision: Precision) -> Hashable:
        stacks = [
            (key, stack.shape(), precision.keeps_pushes and tuple([s.act for s in stack.slots]))
            for key, stack in self.stacks.items()
            if stack != (stack.top, key.part(TOP), *_UNTOUCHED)
        ]
        unset = [variable for variable, value in self.variables.items() if value is Nil.NIL]
        suspects = precision.width > 1 and self.suspects
        return frozenset(stacks), frozenset(unset), self.deferred, suspects, self.is_panicking


_UNTOUCHED = Stack(0, 0)[2:]


def joined(states: list[State], precision: Precision, since: int) -> list[State]:
    """Fewer states that cover the same paths. Symbols born after `since` live only in states."""
    if len(states) < 2:
        return states
    result = []
    for group in _grouped(states, lambda state: state.shape(precision)):
        kept = _without_loss(group, since) if len(group) > 1 and precision.width > 1 else group
        if len(kept) > precision.width > 1:  # counters and flags are the last thing to give up
            kept = [_as_one(alike) for alike in _grouped(kept, _constants)]
        result += [_as_one(kept)] if len(kept) > precision.width else kept
    return result


def _grouped(states: list[State], key: Callable[[State], Hashable]) -> Iterable[list[State]]:
    groups: dict[Hashable, list[State]] = {}
    for state in states:
        groups.setdefault(key(state), []).append(state)
    return groups.values()


def _constants(state: State) -> Hashable:
    return frozenset((v, x) for v, x in state.variables.items() if v.counts or isinstance(x, int))


def without_doubt(states: list[State], precision: Precision) -> list[State]:
    """Some run gets past a statement. If all that may have one stack, it matters not which."""
    if not all(state.trail.is_doubtful for state in states):
        return states
    if len({frozenset(state.heights()) for state in states}) > 1:
        return states
    merged = [_as_one(alike) for alike in _grouped(states, lambda state: state.shape(precision))]
    for state in merged:
        state.trail = Trail(state.trail)
        state.trail.is_doubtful = False
    return merged


def _as_one(states: list[State]) -> State:
    for other in states[1:]:
        absorb(states[0], other, is_exact=False)
    return states[0]


def _without_loss(group: list[State], since: int) -> list[State]:
    shared = set(group[0].variables).intersection(*(state.variables for state in group))
    kept: list[State] = []
    for state in group:
        state.variables = {v: value for v, value in state.variables.items() if v in shared}
        forget_dead_symbols(state, since)
        while twin := next((other for other in kept if _differ_once(other, state)), None):
            kept.remove(twin)
            absorb(twin, state, is_exact=True)
            state = twin
        kept.append(state)
    return kept


def forget_dead_symbols(state: State, since: int) -> None:
    young = [form for form in state.facts if any(symbol.born > since for symbol, _ in form)]
    if young:
        sizes = [slots.size for stack in state.stacks.values() for slots in stack.slots]
        held = symbols_in((*state.variables.values(), *state.heap.values(), *sizes))
        live = {symbol.root for symbol in held}
        for form in young:
            if any(symbol.born > since and symbol.root not in live for symbol, _ in form):
                del state.facts[form]


def _differ_once(first: State, second: State) -> bool:
    """Whether one state can stand for exactly these two."""
    return (
        first.variables == second.variables
        and first.heap == second.heap
        and len([form for form in _disputed(first, second) if not form[0][0].is_echo]) < 2
    )


def _disputed(first: State, second: State) -> list[Terms]:
    ours, theirs = first.facts, second.facts
    return [form for form in ours | theirs if ours.get(form) != theirs.get(form)]


def absorb(state: State, other: State, *, is_exact: bool) -> None:
    disputed = _disputed(state, other)
    if not is_exact:
        state.variables = {
            variable: _either(state, value, other, other.variables[variable], variable.name)
            for variable, value in state.variables.items()
            if variable in other.variables
        }
        for cell in state.heap | other.heap:
            values = state.heap.get(cell, cell), other.heap.get(cell, cell)
            state.heap[cell] = _either(state, values[0], other, values[1], cell.name)
        state.blurred = state.blurred.union(symbol for form in disputed for symbol, _ in form)
    for form in disputed:
        state.facts[form] = union(state.facts.allowed(form), other.facts.allowed(form))
        if state.facts[form] == unconstrained(form):
            del state.facts[form]
    for key, stack in state.stacks.items():
        if stack is not (theirs := other.stacks.get(key, stack)):
            pairs = zip(stack.slots, theirs.slots, strict=True)
            slots = [a if a.value == b.value else a._replace(value=None) for a, b in pairs]
            both = stack.with_unseen(*theirs.unseen, exposes=theirs.is_exposed)
            state.stacks[key] = both._replace(slots=tuple(slots))
    state.blurred |= other.blurred
    state.assumption = state.assumption or other.assumption
    state.trail = state.trail.shared_with(other.trail)


def _either(state: State, value: Value, other: State, other_value: Value, name: str) -> Value:
    if value is other_value or value == other_value:
        return value
    if isinstance(value, Symbol) and isinstance(other_value, Symbol):
        # Of a pool's new state and its used one, the second has every fault that the first has.
        used = [each for each in (value, other_value) if not is_new(each)]
        if len(used) == 1 and used[0].whole and not state.stacks:
            return used[0]
    either = blurred(name)
    ours, theirs = state.facts.bounds(number(value), 0), other.facts.bounds(number(other_value), 0)
    state.facts.assume(either, union((ours,), (theirs,)))
    return either
