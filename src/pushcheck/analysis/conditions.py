"""Splits a state by a comparison."""

from pushcheck.analysis.api import TYPE_NAMES
from pushcheck.analysis.facts import HOLDS, OPPOSITE, Facts, intersection
from pushcheck.analysis.state import State
from pushcheck.analysis.values import (
    TEXT,
    TYPE,
    Number,
    Symbol,
    Value,
    length,
    number,
    part,
    replaced,
    subtract,
    symbols_in,
)
from pushcheck.go.ir import Nil

Ways = tuple[list[State], list[State]]  # where a condition holds, and where it fails

LUA_NIL = Symbol("LNil", lowest=1, lasting=True)
LUA_NIL.type_name = TYPE_NAMES["LTNil"]
_TYPE_NUMBERS = tuple(sorted((int.from_bytes(name),) * 2 for name in TYPE_NAMES.values()))


def compare(left: Value, sign: str, right: Value, state: State, learns: bool) -> Ways:
    """Unless it `learns`, it keeps only what bears on a count. A join would lose the rest."""
    if left is LUA_NIL or (isinstance(left, bytes) and right is not LUA_NIL):
        left, right = (right, left) if sign in ("==", "!=") else (Symbol(), 0)
    if right is LUA_NIL:
        kind = TYPE_NAMES["LTString"] if isinstance(left, bytes) else part(left, TYPE)
        left, right = kind, TYPE_NAMES["LTNil"]
    if isinstance(right, bytes) and isinstance(left, Symbol) and left.key == TYPE:
        return _compare_type(left, sign, right, state) if learns else ([state], [state.copy()])
    if isinstance(right, bytes):
        return _compare_text(left, sign, right, state, learns)
    difference = subtract(number(left), number(right))
    if isinstance(difference, int):
        return ([state], []) if state.facts.assume(difference, HOLDS[sign]) else ([], [state])
    if not (learns or any(symbol.lowest == 0 for symbol in symbols_in(difference))):
        possible = (state.facts.bounds(difference, 0),)
        if not intersection(possible, HOLDS[sign]):
            return [], [state]
        return [state], [state.copy()] if intersection(possible, HOLDS[OPPOSITE[sign]]) else []
    other = state.copy()
    holds = [state] if _assume(state, difference, sign) else []
    fails = [other] if _assume(other, difference, OPPOSITE[sign]) else []
    if holds and fails and state.is_blurred(difference):
        state.doubt(is_one_way=True)
        other.doubt(is_one_way=True)
    elif holds and fails and right is Nil.NIL and isinstance(left, Symbol) and left.beside:
        _doubt_both_or_neither(left, [state, other])
    return holds, fails


def _doubt_both_or_neither(error: Symbol, states: list[State]) -> None:
    """A call gives a value or an error, as code that tests the value first relies on."""
    for state in states:
        signs = [
            [sign for sign in ("==", "!=") if Facts(state.facts).assume_that(value, sign, 0)]
            for value in (error, number(error.beside or 0))
        ]
        if signs[0] == signs[1]:
            state.doubt()


def _compare_text(left: Value, sign: str, text: bytes, state: State, learns: bool) -> Ways:
    """As a number, a string is its length. So the empty one is 0, and no other constant is."""
    if not text:
        return compare(length(left), sign, 0, state, learns)
    if sign not in ("==", "!="):  # only a test and its opposite are known to go together
        is_strict = sign in ("<", ">")
        answer = part(left, (sign if is_strict else OPPOSITE[sign], text))
        return compare(answer, "!=" if is_strict else "==", 0, state, learns)
    same, other = compare(part(left, TEXT), "==", part(text, TEXT), state, learns)
    if not isinstance(left, bytes) and (learns or left == 0):
        same = [each for each in same if each.facts.assume_that(number(left), "!=", 0)]
    return (same, other) if sign == "==" else (other, same)


def _compare_type(kind: Symbol, sign: str, name: bytes, state: State) -> Ways:
    """What has a type is not nil, and a Lua value has one of nine."""
    assert kind.whole
    if name == TYPE_NAMES["LTNil"]:
        state.facts.assume(kind.cell(TEXT), _TYPE_NUMBERS)
    same, other = compare(kind.cell(TEXT), "==", part(name, TEXT), state, learns=True)
    same = [each for each in same if each.facts.assume_that(kind.whole, "!=", 0)]
    return (same, other) if sign == "==" else (other, same)


def _assume(state: State, difference: Number, sign: str) -> bool:
    """A call need not give the same answer twice, but a path that relies on that is doubtful."""
    if not state.facts.assume(difference, HOLDS[sign]):
        return False
    echoed = difference
    for symbol in symbols_in(difference):
        if echo := _echo(symbol):
            echoed = replaced(echoed, symbol, echo)
    is_repeatable = echoed is not difference and not isinstance(echoed, int)
    if is_repeatable and not state.facts.assume(echoed, HOLDS[sign]):
        state.doubt()
    return True


def _echo(symbol: Symbol) -> Symbol | None:
    if symbol.whole and (echo := _echo(symbol.whole)):
        return echo.cell(symbol.key)
    return symbol.echo
