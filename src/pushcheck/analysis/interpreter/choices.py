"""Loops whose turns are not free in which way they go, so that their author may know a count."""

from collections.abc import Iterator
from math import isfinite

from pushcheck.analysis.domain.facts import Ranges
from pushcheck.analysis.domain.stack import is_new
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    HELD,
    LISTED,
    Answer,
    Echo,
    Input,
    Made,
    MapKey,
    Part,
    Symbol,
    Turns,
    comes_from_script,
    has_key,
)
from pushcheck.analysis.domain.values import symbols_in, total
from pushcheck.analysis.interpreter.events import Dereferenced
from pushcheck.analysis.interpreter.run import Run
from pushcheck.analysis.models.gopherlua import AS_TEXT
from pushcheck.analysis.models.standard import COMPUTING_PACKAGES
from pushcheck.analysis.reach import PLAIN_KINDS
from pushcheck.analysis.targets import target_of
from pushcheck.go import inference, types, uses
from pushcheck.go.ir import Loop
from pushcheck.go.scope import Site, Variable


def has_fixed_turns(loop: Loop, head: State, ends: list[State], turns: list[Symbol]) -> bool:
    """A map that is declared with entries may well keep just those."""
    collection = head.variables.get(loop.collection) if loop.collection else None
    is_listed = isinstance(collection, Made) and LISTED in collection.fields
    return is_listed or all(isfinite(end.facts.most(total(turns))) for end in ends)


def are_foreseen(head: State, ends: list[State]) -> bool:
    """Whether these turns test nothing but constants, as a filter of a constant list does."""
    return all(_is_foreseen(symbol) for end in ends for symbol, _ in _tested(head, end))


def stops_at_element(head: State, stops: list[State]) -> bool:
    """Whether these turns, which leave the loop, have found some constant."""
    tested = (symbol for stop in stops for symbol, _ in _tested(head, stop))
    return any(not isinstance(each, Turns) for each in tested) and are_foreseen(head, stops)


def _tested(head: State, end: State) -> Iterator[tuple[Symbol, Ranges | None]]:
    """What one turn has learnt about. With its ranges, unless it was compared with another."""
    for form, ranges in end.facts.items() - head.facts.items():
        yield from ((symbol, ranges if len(form) == 1 else None) for symbol, _ in form)


def _is_foreseen(symbol: Symbol) -> bool:
    """What is made in sight or kept in a package variable may hold only constants."""
    match symbol:
        case Answer(echo=echo):
            return echo is not None and _is_foreseen(echo)
        case Part(whole=Echo(), key=(str(name), *_)):
            package, operands = name.rpartition(".")[0], symbols_in(symbol.key)
            may_compute = not package or package in COMPUTING_PACKAGES
            return may_compute and bool(operands) and all(map(_is_foreseen, operands))
        case Part():  # a map gives its elements at an index that is a bare symbol
            indexes = (each for each in symbols_in(symbol.key) if type(each) is not Symbol)
            return all(map(_is_foreseen, (symbol.whole, *indexes)))
        case Input(source=Variable() as source):
            is_plain = types.kind_of(inference.of_variable(source)) in PLAIN_KINDS
            return source.is_global and not (is_plain and uses.is_reassigned(source))
        case Input():
            return True
    return isinstance(symbol, Turns | MapKey | Made) and not is_new(symbol)


def sought_key(head: State, ends: list[State]) -> MapKey | None:
    """The loop's key, if only the turns that find it to be some constant move a stack."""
    moving = [end for end in ends if end.heights() != head.heights()]
    keys = {_matched_key(head, end) for end in moving}
    return keys.pop() if len(keys) == 1 else None


def _matched_key(head: State, end: State) -> MapKey | None:
    for symbol, ranges in _tested(head, end):
        is_listed = ranges and isfinite(ranges[0][0]) and isfinite(ranges[-1][1])
        if is_listed and isinstance(key := _unwrapped(symbol), MapKey):
            return key
    return None


def _unwrapped(symbol: Symbol) -> Symbol:
    """The Lua value, if this is the Go value in it or its text."""
    if isinstance(symbol, Answer) and isinstance(symbol.echo, Part):
        operands = symbols_in(symbol.echo.key) if target_of(symbol.call).name in AS_TEXT else []
        return _unwrapped(operands[0]) if operands else symbol
    return symbol.whole if isinstance(symbol, Part) and has_key(symbol, HELD) else symbol


def may_be_missing(run: Run, key: MapKey, loop: Site) -> bool:
    """Whether a script has passed the table, and only this loop has looked into it."""
    table = key.map
    uses = (each for each in run.events if type(each) is Dereferenced and each.value is table)
    is_passed = isinstance(table, Symbol) and comes_from_script(table)
    return is_passed and all(each.site == loop for each in uses)
