"""Counts in words. A formula is shown only if the reader can find each of its names in the code."""

from collections.abc import Iterable

from pushcheck.analysis import lexical
from pushcheck.analysis.stack import Slots
from pushcheck.analysis.values import Number, Symbol, spelt, symbols_in, total
from pushcheck.go.scope import Site, Variable


def size(slots: Iterable[Slots]) -> Number:
    return total(each.size for each in slots)


def amount(count: Number, noun: str = "value") -> str:
    return f"no {noun}" if count == 0 else f"{spelt(count)} {noun}{'' if count == 1 else 's'}"


def can_spell(site: Site, *counts: Number) -> bool:
    """Whether they would mean the same if they were written as Go in that place."""
    return all(_is_variable(symbol, site) for symbol in symbols_in(counts))


def _is_variable(symbol: Symbol, site: Site) -> bool:
    variable = site.scope.local(symbol.name, site.node.start_byte)
    # The analysis makes up names for what it counts itself, and the code may have the same ones.
    is_made_up = symbol.lowest == 0 and not symbol.is_length
    return isinstance(variable, Variable) and not (is_made_up or lexical.is_reassigned(variable))
