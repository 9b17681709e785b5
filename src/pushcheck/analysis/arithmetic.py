"""Go's operators on abstract values. Sums stay exact, and the rest keep their bounds."""

import operator
from collections.abc import Callable

from pushcheck.analysis.state import State
from pushcheck.analysis.values import Symbol, Value, add, length, not_nil, number, outcome_of
from pushcheck.go.ir import FLOAT_SCALE

_FOLDED: dict[str, Callable[[int, int], int]] = {
    "/": lambda a, b: int(a / b),
    "%": lambda a, b: a - b * int(a / b),
    "<<": lambda a, b: a << min(abs(b), 64),
    "|": operator.or_,
    "&": operator.and_,
}


def _unsigned(value: Value) -> Value:
    if not isinstance(value, Symbol) or value.lowest >= 0:
        return value
    converted = value.cell("unsigned")
    converted.lowest = 0
    return converted


def _scaled(value: Value) -> Value:
    """A float in small units, so that there is room between 0 and 1."""
    if isinstance(value, int):
        return value * FLOAT_SCALE
    return outcome_of("scaled", value)


UNARY: dict[str, Callable[[Value], Value]] = {
    "len": length,
    "scaled": _scaled,
    "unsigned": _unsigned,
}


def arithmetic(sign: str, left: Value, right: Value, state: State) -> Value:
    if isinstance(left, bytes) or isinstance(right, bytes):
        if isinstance(left, bytes) and isinstance(right, bytes):
            return left + right
        return Symbol() if b"" in (left, right) else not_nil()
    left, right = number(left), number(right)
    if sign in ("+", "-"):
        return add(left, right, 1 if sign == "+" else -1)
    if sign == "*" and isinstance(left, int):
        return add(0, right, left)
    if sign == "*" and isinstance(right, int):
        return add(0, left, right)
    if isinstance(left, int) and isinstance(right, int) and right and sign in _FOLDED:
        return _FOLDED[sign](left, right)
    result = outcome_of(sign, left, right)
    if sign == "/" and isinstance(right, int) and right > 0 and state.facts.least(left) >= 0:
        state.facts.assume_that(result, ">=", 0)
        state.facts.assume(add(left, result, -right), ((0, right - 1),))
    if sign in ("%", "&") and isinstance(right, int) and right > 0:
        state.facts.assume(result, ((0, right - (sign == "%")),))
    return result
