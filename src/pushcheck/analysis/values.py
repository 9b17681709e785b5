"""Abstract values. Nearly all are linear expressions over symbols, so one solver serves them all.

A boolean is 0 or 1, nil is 0, and a slice is its length.
"""

from collections.abc import Hashable, Iterable
from itertools import count
from math import inf
from typing import NamedTuple

from pushcheck.go.ir import Call, Nil
from pushcheck.go.scope import Function, Site, Variable

clock = count(1).__next__

# Parts that no Go field can be named after.
TOP = ".top"  # of a state: its top when the analysis met it
TEXT = ".text"  # of a string: its contents, as a number
TYPE = ".type"  # of an interface value: the name of its dynamic type


class Symbol:
    """A value that is not known, but is the same wherever the symbol appears."""

    # What is rarely so has its default here.
    whole: "Symbol | None" = None
    key: Hashable = None  # which part of `whole` it is
    fields: "dict[Hashable, Value] | None" = None  # parts that it was made with
    built_as: Site | None = None  # the type of the literal that made it
    made_by: Call | None = None  # the call out of sight that returned it
    had_state = False  # that call was given a state
    echo: "Symbol | None" = None  # stands for every result of the same call
    beside: "Value | None" = None  # the value that a call out of sight returned with this error
    points_to: "tuple[Variable, Value] | None" = None  # a local, and what it held at the time
    is_echo = False
    is_blurred = False  # it depends on the path in a way that was not kept
    is_length = False
    type_name = b""  # of its dynamic type, where that is known
    counts_turns = False  # of a loop that is in sight

    def __init__(self, name: str = "", lowest: float = -inf, *, lasting: bool = False) -> None:
        self.name = name
        self.lowest = lowest
        self.serial = clock()
        self.born = 0 if lasting else self.serial  # when it got its value
        self.terms: Terms = ((self, 1),)
        self._parts: dict[Hashable, Symbol] = {}

    def part(self, key: Hashable) -> "Value":
        if self.fields and key in self.fields:
            return self.fields[key]
        return self.type_name if key == TYPE and self.type_name else self.cell(key)

    def cell(self, key: Hashable) -> "Symbol":
        """Stands for a part, whatever it was made with, and so for the place that holds it."""
        if key not in self._parts:
            name = self.name + key if key == TOP else f"{self.name}.{key}"
            made = self._parts[key] = Symbol(name, 0 if key == TOP else -inf)
            made.whole, made.key = self, key
            made.is_blurred, made.is_echo = self.is_blurred, self.is_echo
            inner = symbols_in(key) if type(key) is tuple else ()
            made.born = max([self.born, *(symbol.born for symbol in inner)])
        return self._parts[key]

    @property
    def cells(self) -> "list[Symbol]":
        return list(self._parts.values())

    @property
    def is_named(self) -> bool:
        """Whether its name reads as Go."""
        return all(word.isidentifier() for word in self.name.split("."))

    @property
    def root(self) -> "Symbol":
        symbol = self
        while symbol.whole:
            symbol = symbol.whole
        return symbol


Terms = tuple[tuple[Symbol, int], ...]


class Sum(NamedTuple):
    terms: Terms  # in order of serial
    constant: int


class Closure(NamedTuple):
    """A function value. A literal finds its free variables in the state that runs it."""

    function: Function
    receiver: "Value | None" = None


Number = int | Symbol | Sum
Value = Number | bytes | Nil | Closure


def not_nil(name: str = "") -> Symbol:
    return Symbol(name, lowest=1)


def outcome_of(operation: str, *operands: Value) -> Symbol:
    """The same symbol whenever this is done to these operands, and it lives as long as they do."""
    return symbols_in((*operands, Symbol()))[0].cell((operation, *operands))


def of_type(name: bytes) -> Symbol:
    symbol = not_nil()
    symbol.type_name = name
    return symbol


def blurred(name: str = "") -> Symbol:
    symbol = Symbol(name)
    symbol.is_blurred = True
    return symbol


def number(value: Value) -> Number:
    if isinstance(value, Number):
        return value
    return 0 if value is Nil.NIL else not_nil()


def length(value: Value) -> Number:
    if isinstance(value, bytes):
        return len(value)
    if isinstance(value, Symbol):
        value.lowest, value.is_length = max(value.lowest, 0), True
    return Symbol(lowest=0) if isinstance(value, Closure) else number(value)


def part(value: Value, key: Hashable) -> Value:
    if isinstance(value, Symbol):
        return value.part(key)
    return int.from_bytes(value) if isinstance(value, bytes) and key == TEXT else Symbol()


def split(value: Number) -> tuple[Terms, int]:
    if isinstance(value, int):
        return (), value
    return (value.terms, 0) if isinstance(value, Symbol) else value


def add(left: Number, right: Number, times: int = 1) -> Number:
    """left + times * right"""
    if isinstance(right, int):
        if isinstance(left, int):
            return left + times * right
        terms, constant = split(left)
        return _simplest(terms, constant + times * right)
    (terms, constant), (others, other_constant) = split(left), split(right)
    factors = dict(terms)
    for symbol, factor in others:
        factors[symbol] = factors.get(symbol, 0) + times * factor
    kept = sorted((term for term in factors.items() if term[1]), key=lambda term: term[0].serial)
    return _simplest(tuple(kept), constant + times * other_constant)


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
    if isinstance(value, (Symbol, Sum)):
        return [symbol for symbol, _ in value.terms]
    if type(value) is tuple:
        return [symbol for item in value for symbol in symbols_in(item)]
    return []


def is_measured(count: Number) -> bool:
    """Whether it derives from GetTop, and so is meant to cover what was there."""
    return any(symbol.key == TOP for symbol in symbols_in(count))


def spelt(value: Number) -> str:
    """As someone would write it, such as `2*len(words)+1`."""
    terms, constant = split(value)
    named = sorted((factor < 0, _name(symbol), abs(factor)) for symbol, factor in terms)
    text = "".join(
        f"{'-' if is_negative else '+'}{f'{factor}*' if factor > 1 else ''}{name}"
        for is_negative, name, factor in named
    )
    return (text + (f"{constant:+}" if constant or not text else "")).removeprefix("+")


def _name(symbol: Symbol) -> str:
    if symbol.key == TOP:
        return "GetTop()"
    name = symbol.name if symbol.is_named else "n"
    return f"len({name})" if symbol.is_length else name
