"""Go's arithmetic and conversions. Sums stay exact, and the rest keep their bounds."""

import operator
import sys
from collections.abc import Callable

from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import LENGTH, Made, Part, Symbol
from pushcheck.analysis.domain.values import Number, Value, add, length, number, outcome_of
from pushcheck.analysis.interpreter import boxes
from pushcheck.go import types
from pushcheck.go.ir import Operation
from pushcheck.go.scope import Type

FAILURE = ".failure"  # of a string: it holds the text of an error

_LARGEST_SHIFT = 512
_RUNE = types.predeclared("rune")


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


_FOLDED: dict[str, Callable[[int, int], int]] = {
    "/": _quotient,
    "%": lambda a, b: a - b * _quotient(a, b),
    "<<": lambda a, b: a << min(abs(b), _LARGEST_SHIFT),
    ">>": lambda a, b: a >> abs(b),
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
    "&^": lambda a, b: a & ~b,
}
_ON_FLOATS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
OPERATORS = frozenset(_FOLDED) | frozenset(_ON_FLOATS)


def arithmetic(operation: Operation, left: Value, right: Value, state: State) -> Value:
    sign, kind = operation.operator, operation.kind
    if kind == "string" or bytes in (type(left), type(right)):
        unknown = (each for each in (left, right) if isinstance(each, Symbol))
        is_filled = any(state.facts.least(length(each)) > 0 for each in unknown)
        return text_of(left, right, at_least=int(is_filled))
    if kind in ("float", "complex") or float in (type(left), type(right)):
        return _on_floats(sign, left, right)
    return _wrapped(_on_integers(sign, number(left), number(right), state), operation.type, state)


def text_of(*pieces: Value, at_least: int = 0) -> Value:
    """A string that has these in it, and perhaps more."""
    if not at_least and all(isinstance(piece, bytes) for piece in pieces):
        return b"".join(piece for piece in pieces if isinstance(piece, bytes))
    known = max(at_least, 0) + sum(len(piece) for piece in pieces if isinstance(piece, bytes))
    fields: dict[object, Value] = {LENGTH: Symbol(lowest=min(known, 1))}
    if any(map(is_failure, pieces)):
        fields[FAILURE] = 1
    return Made(None, fields, lowest=min(known, 1))


def is_failure(value: Value | None) -> bool:
    text = boxes.unboxed(value) if value is not None else None
    return isinstance(text, Made) and FAILURE in text.fields


def _on_floats(sign: str, left: Value, right: Value) -> Value:
    if isinstance(left, int | float) and isinstance(right, int | float):
        is_finite = right != 0 and abs(left) + abs(right) < 1e100
        if is_finite and sign in _ON_FLOATS:
            return _ON_FLOATS[sign](left, right)
    return outcome_of(f"float {sign}", left, right)


def _on_integers(sign: str, left: Number, right: Number, state: State) -> Number:
    if sign in ("+", "-"):
        return add(left, right, 1 if sign == "+" else -1)
    if sign == "*" and isinstance(left, int):
        return add(0, right, left)
    if sign == "*" and isinstance(right, int):
        return add(0, left, right)
    if isinstance(left, int) and isinstance(right, int) and (right or sign not in "/%"):
        return _FOLDED[sign](left, right)
    result, facts = outcome_of(sign, left, right), state.facts
    if isinstance(right, int) and right > 0:
        is_natural = facts.least(left) >= 0
        if sign == "/" and is_natural:
            facts.assume_that(result, ">=", 0)
            facts.assume(add(left, result, -right), ((0, right - 1),))
        elif sign == "%":
            facts.assume(result, ((0 if is_natural else 1 - right, right - 1),))
        elif sign == "&":
            facts.assume(result, ((0, right),))
    return result


def _wrapped(value: Number, of: Type | None, state: State) -> Number:
    """What is left of a number in an unsigned or a narrow type."""
    limits = types.integer_range(of)
    if limits is None:
        return value
    low, high = limits
    if isinstance(value, int):
        return (value - low) % (high - low + 1) + low
    least, most = state.facts.bounds(value)
    if least >= low and (most <= high or high >= 2**31):  # no count gets that large
        return value
    result = outcome_of("wrapped", value, low, high, lowest=low)
    state.facts.assume(result, ((low, high),))
    state.blurred |= {result}
    return result


def converted(operation: Operation, value: Value, state: State) -> Value:
    target, source = types.kind_of(operation.target), operation.operand_kind
    if target == "interface":
        return boxes.box(value, operation.operand_type)
    if target == "int":
        if isinstance(value, float):
            value = int(value) if abs(value) < 1e100 else Symbol()
        elif source == "float" and not isinstance(value, int):
            value = _whole_part(value)
        return _wrapped(number(value), operation.target, state)
    if target == "float" and source != "float" and not isinstance(value, (int, float)):
        return outcome_of("float", value)
    if target == "slice" and (source == "string" or isinstance(value, bytes)):
        is_runes = types.underlying(types.element(operation.target)) == _RUNE
        return Made(None, {LENGTH: runes_in(value, state) if is_runes else length(value)})
    if target == "slice" and not source:
        is_runes = types.underlying(types.element(operation.target)) == _RUNE
        return Made(None, {LENGTH: runes_in(value, state)}) if is_runes else value
    if target == "string" and source == "int" and isinstance(value, int):
        is_rune = 0 <= value <= sys.maxunicode and not 0xD800 <= value <= 0xDFFF
        return (chr(value) if is_rune else "\N{REPLACEMENT CHARACTER}").encode()
    if target == "string" and source in ("int", "slice"):
        is_bytes = (
            source == "slice" and types.underlying(types.element(operation.operand_type)) != _RUNE
        )
        text = outcome_of("text", value)
        return Made(None, {LENGTH: length(value)}, lowest=0, copied=text) if is_bytes else text
    return value


def _whole_part(value: Value) -> Value:
    if isinstance(value, Part) and value.is_a("float"):
        whole: Value = value.subject
        return whole
    return outcome_of("whole", value)


def runes_in(text: Value, state: State) -> Number:
    if isinstance(text, bytes):
        return len(text.decode(errors="surrogateescape"))
    runes = outcome_of("runes", text, lowest=0)
    state.facts.assume_that(runes, "<=", length(text))
    if state.facts.least(length(text)) > 0:
        state.facts.assume_that(runes, ">", 0)
    state.blurred |= {runes}
    return runes
