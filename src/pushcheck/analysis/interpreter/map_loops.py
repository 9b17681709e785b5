"""Loops that change the map which they go over.

An entry that is deleted before its turn is skipped, and one that is added may get a turn. So the
size of the map then does not tell how many turns there are.
"""

from math import inf

from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import OF_MAP, SIZE, Made, MapKey, Part, Symbol, Turns
from pushcheck.analysis.domain.values import number, subtract, symbols_in
from pushcheck.analysis.interpreter.memory import PRESENT
from pushcheck.analysis.interpreter.run import Run
from pushcheck.go.ir import Comparison, Loop
from pushcheck.go.scope import Variable


def untied(run: Run, loop: Loop, entry: State, head: State, ends: list[State]) -> list[State]:
    """The entry with a number of turns that is not the size. Empty if the size will do."""
    test, map_ = loop.condition, _map_of(loop, entry)
    if not (map_ and isinstance(test, Comparison) and isinstance(test.right, Variable)):
        return []
    size = number(entry.load(map_, SIZE))
    before, *after = (number(state.load(map_, SIZE)) for state in (head, *ends))
    is_followed = all(isinstance(each, Turns) for each in symbols_in(subtract(before, size)))
    gone = [int(_has_deleted_its_key(loop, end)) for end in ends]
    is_steady = [subtract(before, each) for each in after] == gone
    if (is_followed and is_steady) or entry.variables.get(test.right) != size:
        return []
    least, most = entry.facts.bounds(size)
    is_emptied = any(isinstance(each, int) for each in after)
    may_be_known = least > 1 or most < inf or is_emptied or entry.is_blurred(size)
    filled, empty = run.test(test, entry)
    for state in filled:
        state.variables[test.right] = Symbol(lowest=1, is_blurred=may_be_known)
        state.blurred = state.blurred.union(symbols_in(size))
    for state in empty:
        state.variables[test.right] = 0
    return filled + empty


def _has_deleted_its_key(loop: Loop, end: State) -> bool:
    return any(
        isinstance(key := cell.subject, MapKey) and key.loop is loop.collection
        for cell, value in end.heap.items()
        if value == 0 and isinstance(cell, Part) and cell.is_a(PRESENT)
    )


def _map_of(loop: Loop, entry: State) -> Symbol | None:
    """None if nothing has stored its size, or asked for it."""
    value = entry.variables.get(loop.collection) if loop.collection else None
    value = value.fields.get(OF_MAP, value) if isinstance(value, Made) else value
    return value if isinstance(value, Symbol) and SIZE in value.keys else None
