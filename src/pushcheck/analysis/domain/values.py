"""Abstract values. Any of them can stand as a number, so one solver serves them all.

As a number, false and nil are 0, a string is a code for its text, and an object is not 0.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from pushcheck.analysis.domain.symbols import (
    ELEMENT,
    LENGTH,
    QUESTION,
    SIZE,
    TOP,
    Made,
    Part,
    Symbol,
    has_key,
    not_nil,
)
from pushcheck.go.ir import NIL, Special
from pushcheck.go.scope import Function

_ORDERED = 48  # bytes; longer texts with the same start are in any order

type Terms = tuple[tuple[Symbol, int], ...]


class Sum(NamedTuple):
    terms: Terms  # in order of serial
    constant: int


class Closure(NamedTuple):
    """A function value. A literal finds its free variables in the state that runs it."""

    function: Function
    receiver: Value | None = None


Number = int | Symbol | Sum
type Value = Number | float | bytes | Special | Closure


def code_of(text: bytes) -> int:
    """A number that no other text has, in the order of the texts. That of the empty one is 0."""
    rest = int.from_bytes(text[_ORDERED:]) % 2**61 + len(text)
    return int.from_bytes(text[:_ORDERED].ljust(_ORDERED, b"\0")) << 64 | rest


def number(value: Value) -> Number:
    if isinstance(value, (int, Symbol, Sum)):
        return value
    if isinstance(value, bytes):
        return code_of(value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else Symbol()
    return 0 if value is NIL else not_nil()


def part(value: Value, key: Hashable) -> Value:
    """As it was made, whatever has been stored there since."""
    if isinstance(value, Made):
        if key in value.fields:
            made_with: Value = value.fields[key]
            return made_with
        return part(value.copied, key) if value.copied else value.cell(key)
    if isinstance(value, Symbol):
        return value.cell(key)
    if key in (LENGTH, SIZE):
        return len(value) if isinstance(value, bytes) else 0 if value is NIL else Symbol(lowest=0)
    known = (QUESTION, ELEMENT) if isinstance(value, bytes) else (QUESTION,)
    return Symbol(is_blurred=type(key) is tuple and key[0] in known)  # a constant has one answer


def length(value: Value) -> Number:
    return number(part(value, LENGTH))


def outcome_of(operation: str, *operands: Value, lowest: float = float("-inf")) -> Part:
    """The same symbol whenever this is done to these operands, and it lives as long as they do."""
    return symbols_in((*operands, Symbol()))[0].cell((operation, *operands), lowest)


def is_outcome(symbol: Part) -> bool:
    """Whether `outcome_of` gave it."""
    return type(symbol.key) is tuple and symbol.whole in symbols_in(symbol.key)


def split(value: Number) -> tuple[Terms, int]:
    return ((), value) if isinstance(value, int) else (value.terms, value.constant)


def add(left: Number, right: Number, times: int = 1) -> Number:
    """left + times * right"""
    if isinstance(right, int):
        if isinstance(left, int):
            return left + times * right
        return _simplest(left.terms, left.constant + times * right)
    terms, constant = split(left)
    constant += times * right.constant
    if times == -1 and terms == right.terms:
        return constant
    factors = dict(terms)
    for symbol, factor in right.terms:
        factors[symbol] = factors.get(symbol, 0) + times * factor
    kept = [term for term in factors.items() if term[1]]
    if len(kept) > 1:
        kept.sort(key=lambda term: term[0].serial)
    return _simplest(tuple(kept), constant)


def subtract(left: Number, right: Number) -> Number:
    return 0 if left is right else add(left, right, -1)


def total(numbers: Iterable[Number]) -> Number:
    result: Number = 0
    for each in numbers:
        result = add(result, each)
    return result


def _simplest(terms: Terms, constant: int) -> Number:
    if not terms:
        return constant
    if not constant and len(terms) == 1 and terms[0][1] == 1:
        return terms[0][0]
    return Sum(terms, constant)


def replaced(value: Number, symbol: Symbol, replacement: Number) -> Number:
    factor = dict(split(value)[0]).get(symbol)
    return add(add(value, symbol, -factor), replacement, factor) if factor else value


def symbols_in(value: object) -> list[Symbol]:
    """Of a value, or of a plain tuple of values."""
    if isinstance(value, Symbol):
        return [value]
    if isinstance(value, Sum):
        return [symbol for symbol, _ in value.terms]
    found = []
    for item in value if type(value) is tuple else ():
        if isinstance(item, Symbol):
            found.append(item)
        elif isinstance(item, tuple):
            found += symbols_in(item)
    return found


def is_measured(count: Number) -> bool:
    """Whether it derives from GetTop, and so is meant to cover what was there."""
    return any(has_key(symbol, TOP) for symbol in symbols_in(count))
