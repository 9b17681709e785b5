"""Joins paths, so that forty unrelated branches cost forty steps.

A join only adds paths. So what a run with many joins finds right is right, but a fault that it
finds may lie on a path that cannot happen.
"""

from collections.abc import Callable, Collection, Hashable, Iterable
from typing import NamedTuple

from pushcheck.analysis.domain.facts import ANY, Ranges, intersection, unconstrained, union
from pushcheck.analysis.domain.stack import Slots, Stack, is_new
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    LENGTH,
    TOP,
    Echo,
    Lost,
    Made,
    Part,
    Skipped,
    Symbol,
    blurred,
)
from pushcheck.analysis.domain.values import Number, Terms, Value, length, number, part, symbols_in
from pushcheck.go.ir import NIL
from pushcheck.go.scope import Variable

_UNTOUCHED = Stack(0, 0)[2:]
_FEW = 2  # paths


class Joining(NamedTuple):
    width: int  # how many paths with equal stacks are kept apart
    keeps_pushes: bool = False  # stacks are equal only if the same calls pushed them
    counters: Collection[Variable] = ()  # the last thing to give up
    lua_values: Collection[Variable] = ()  # Go's nil in one of these is never joined away


def shape(state: State, joining: Joining) -> Hashable:
    """What keeps two paths apart in any case."""
    stacks = [
        (key, stack.shape(), joining.keeps_pushes and _pushes(stack))
        for key, stack in state.stacks.items()
        if stack != (stack.top, part(key, TOP), *_UNTOUCHED)
    ]
    unset = [each for each in joining.lua_values if state.variables.get(each) is NIL]
    suspects = joining.width > 1 and state.suspects
    return frozenset(stacks), frozenset(unset), state.deferred, suspects, state.is_panicking


def _pushes(stack: Stack) -> Hashable:
    return tuple([(slots.act, slots.lua_type) for slots in stack.slots])


def joined(states: list[State], joining: Joining, since: int) -> list[State]:
    """Fewer states that cover the same paths. Symbols born after `since` live only in states."""
    if len(states) < 2:
        return states

    def constants(state: State) -> Hashable:
        pairs = state.variables.items()
        return frozenset((v, x) for v, x in pairs if isinstance(x, int) or v in joining.counters)

    result, width = [], joining.width
    for group in _by_shape(states, joining):
        kept = _without_loss(group, since) if len(group) > 1 and width > 1 else group
        if len(kept) > width > 1:
            kept = [_as_one(alike) for alike in _grouped(kept, constants)]
        result += [_as_one(kept)] if len(kept) > width else kept
    return result


def without_doubt(states: list[State], joining: Joining) -> list[State]:
    """Some run gets past a statement. If all that may have one stack, it matters not which."""
    if not all(state.trail.is_doubtful for state in states):
        return states
    if len({frozenset(state.heights()) for state in states}) > 1:
        return states
    merged = [_as_one(alike) for alike in _by_shape(states, joining)]
    for state in merged:
        state.trail = state.trail.trusted()
    return merged


def _by_shape(states: list[State], joining: Joining) -> Iterable[list[State]]:
    """Most branches leave every stack as it was, and that is quick to see."""
    outlines = [(s.stacks, s.deferred, s.suspects, s.is_panicking) for s in states]
    if outlines and not joining.lua_values and outlines.count(outlines[0]) == len(outlines):
        return [states]
    return _grouped(states, lambda state: shape(state, joining))


def _grouped(states: list[State], key: Callable[[State], Hashable]) -> Iterable[list[State]]:
    groups: dict[Hashable, list[State]] = {}
    for state in states:
        groups.setdefault(key(state), []).append(state)
    return groups.values()


def _as_one(states: list[State]) -> State:
    for other in states[1:]:
        absorb(states[0], other, is_exact=False)
    return states[0]


def _without_loss(group: list[State], since: int) -> list[State]:
    shared = set(group[0].variables).intersection(*(state.variables for state in group))
    kept: list[State] = []
    for state in group:
        if len(state.variables) > len(shared):
            state.variables = {v: value for v, value in state.variables.items() if v in shared}
        forget_dead_symbols(state, since)
        while twin := next((other for other in kept if _differ_once(other, state)), None):
            kept.remove(twin)
            absorb(twin, state, is_exact=True)
            state = twin
        kept.append(state)
    return kept


def forget_alike(states: list[State], joining: Joining) -> None:
    """Where paths agree in all that they know of the heap, they are made to forget the same too.

    A helper's branches over things of its own would otherwise stay apart in every caller.
    """
    for group in _by_shape(states, joining):
        for alike in _grouped(group, _known_values) if len(group) > _FEW else ():
            if len(alike) > 1:
                _level(alike)


def _known_values(state: State) -> Hashable:
    used = set(symbols_in((*state.variables.values(), *state.stacks, *_on_stacks(state))))
    known = [(cell, x) for cell, x in state.heap.items() if type(x) is not Symbol or x in used]
    return frozenset(state.variables.items()), frozenset(known)


def _on_stacks(state: State) -> list[Value]:
    slots = [each for stack in state.stacks.values() for each in stack.slots]
    return [value for each in slots for value in (each.size, each.value or 0)]


def _level(states: list[State]) -> None:
    for cell in dict.fromkeys([cell for state in states for cell in state.heap]):
        values = [_stored(state, cell) for state in states]
        if values.count(values[0]) < len(values):
            lowest = min(s.facts.least(number(x)) for s, x in zip(states, values, strict=True))
            unknown = Symbol(cell.name, lowest, is_blurred=True)
            for state in states:
                state.heap[cell] = unknown


def held_symbols(values: Iterable[Value]) -> set[Symbol]:
    """The roots of the symbols in these, and in what they were made with."""
    roots = {symbol.root for symbol in symbols_in(tuple(values))}
    return roots.union(*[_held_by(root) for root in roots if isinstance(root, Made)])


def _held_by(made: Made) -> set[Symbol]:
    if made.held is None:
        made.held, pending = set(), symbols_in(tuple(made.fields.values()))
        while pending:
            if (root := pending.pop().root) not in made.held:
                made.held.add(root)
                pending += symbols_in(tuple(root.fields.values())) if isinstance(root, Made) else []
    return made.held


def forget_dead_symbols(state: State, since: int) -> None:
    """Echoes stay, since a later call may be the same again."""
    roots = {symbol.root for form in state.facts for symbol, _ in form}
    roots.update([cell.root for cell in state.heap])
    roots.difference_update(state.variables.values(), state.stacks)
    dead = {root for root in roots if root.born > since and not isinstance(root, Echo)}
    if not dead:
        return
    dead -= held_symbols([*state.variables.values(), *state.heap.values(), *_on_stacks(state)])
    dead.difference_update([key.root for key in state.stacks])
    if dead:
        state.heap = {cell: value for cell, value in state.heap.items() if cell.root not in dead}
        for form in {each for each in state.facts for symbol, _ in each if symbol.root in dead}:
            del state.facts[form]


def forget_echoes(state: State) -> None:
    for form in [form for form in state.facts if _is_of_echo(form)]:
        del state.facts[form]


def _is_of_echo(form: Terms) -> bool:
    return any(isinstance(symbol.root, Echo) for symbol, _ in form)


def _differ_once(first: State, second: State) -> bool:
    """Whether one state can stand for exactly these two."""
    if first.variables != second.variables or first.heap != second.heap:
        return False
    # What holds only on a doubtful path must not pass for a fact of a sure one.
    most = first.trail.is_doubtful == second.trail.is_doubtful
    return len([form for form in _disputed(first, second) if not _is_of_echo(form)]) <= most


def _disputed(first: State, second: State) -> list[Terms]:
    ours, theirs = first.facts, second.facts
    if ours == theirs:
        return []
    return [form for form in ours | theirs if ours.get(form) != theirs.get(form)]


def absorb(state: State, other: State, *, is_exact: bool) -> None:
    """Makes a state stand for another one too, which has stacks of the same shape."""
    disputed = _disputed(state, other)
    if not is_exact:
        if state.variables != other.variables:
            state.variables = {
                variable: value if value is its else _either(state, value, other, its)
                for variable, value in state.variables.items()
                if (its := other.variables.get(variable)) is not None
            }
        for cell in state.heap | other.heap if state.heap != other.heap else ():
            state.heap[cell] = _either(state, _stored(state, cell), other, _stored(other, cell))
    if len(disputed) > is_exact:  # even an exact join may lose how echoes go together
        lost = (form for form in disputed if not is_exact or _is_of_echo(form))
        state.blurred = state.blurred.union([symbol for form in lost for symbol, _ in form])
    for form in disputed:
        state.facts[form] = union(state.facts.allowed(form), other.facts.allowed(form))
        if state.facts[form] == unconstrained(form):
            del state.facts[form]
    for key, stack in state.stacks.items():
        if stack is not (theirs := other.stacks.get(key, stack)) and stack != theirs:
            slots = [_either_slots(*pair) for pair in zip(stack.slots, theirs.slots, strict=True)]
            state.stacks[key] = stack.with_unseen(*theirs.unseen)._replace(slots=tuple(slots))
    if other.blurred:
        state.blurred |= other.blurred
    _join_marks(state, other)
    state.trail = state.trail.shared_with(other.trail)


def widen(state: State, other: State) -> None:
    """Makes a doubtful state stand for another one too, which has the very same stacks.

    Unlike `absorb`, it keeps only what the two have in common, and so soon has nothing to do.
    """
    for variable, value in state.variables.items() - other.variables.items():
        if variable not in other.variables:
            del state.variables[variable]
        elif not (type(value) is Lost and value.place is variable):
            state.variables[variable] = Lost(variable)
    for cell, _ in state.heap.items() ^ other.heap.items():
        if not (type(stored := state.heap.get(cell)) is Lost and stored.place is cell):
            state.heap[cell] = Lost(cell)
    for form, _ in state.facts.items() - other.facts.items():
        del state.facts[form]
    _join_marks(state, other)


def _join_marks(state: State, other: State) -> None:
    state.limits |= other.limits
    state.filled &= other.filled
    state.escaped |= other.escaped
    state.has_loose_literal |= other.has_loose_literal


def _either_slots(ours: Slots, theirs: Slots) -> Slots:
    if ours.value == theirs.value and ours.lua_type == theirs.lua_type:
        return ours
    return ours._replace(
        value=None, lua_type=ours.lua_type if ours.lua_type == theirs.lua_type else ""
    )


def _stored(state: State, cell: Symbol) -> Value:
    stored = state.heap.get(cell)
    return first_value(cell) if stored is None else stored


def first_value(cell: Symbol) -> Value:
    """What a place holds until something is stored there."""
    return part(cell.whole, cell.key) if isinstance(cell, Part) else cell


def _either(state: State, value: Value, other: State, other_value: Value) -> Value:
    if value is other_value or value == other_value:
        return value
    if type(value) is Skipped or type(other_value) is Skipped:
        return Skipped()
    if isinstance(value, Symbol) and isinstance(other_value, Symbol):
        # Of a pool's new state and its used one, the second has every fault that the first has.
        used = [each for each in (value, other_value) if not is_new(each)]
        if len(used) == 1 and not state.stacks:
            return used[0]
        if not used and value not in state.stacks and other_value not in other.stacks:
            return value  # two new states are as good as one
    either = _covering(state, number(value), other, number(other_value))
    if any(isinstance(each, Made) and LENGTH in each.fields for each in (value, other_value)):
        size = _covering(state, length(value), other, length(other_value))
        either = Made(None, {LENGTH: size}, lowest=state.facts.least(either))
        state.blurred |= {either}
    return either


def _covering(state: State, value: Number, other: State, other_value: Number) -> Number:
    if value == other_value:
        return value
    either = blurred()
    if (ours := _possible(state, value)) != ANY:
        ranges = intersection(ANY, union(ours, _possible(other, other_value)))
        if ranges not in (ANY, ()):
            state.facts[either.terms] = ranges  # no other fact can bear on a new symbol
    return either


def _possible(state: State, value: Number) -> Ranges:
    """An error that is not nil is any number but 0, which its bounds do not show."""
    if isinstance(value, Symbol):
        return state.facts.allowed(value.terms)
    return (state.facts.bounds(value, 0),)
