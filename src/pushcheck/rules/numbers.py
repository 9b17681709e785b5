"""Counts in words. A formula is shown only if the reader can find each of its names in the code."""

from collections.abc import Iterable

from pushcheck.analysis import spelling
from pushcheck.analysis.domain.stack import Slots
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.values import Number, total
from pushcheck.analysis.faults import Scene


def size(slots: Iterable[Slots]) -> Number:
    return total(each.size for each in slots)


def amount(count: Number, noun: str = "value", at: Scene | None = None) -> str:
    """A count that is not constant needs the scene that names its symbols."""
    spelt = spelling.spelt(count, at.state if at else State())
    return f"no {noun}" if count == 0 else f"{spelt} {noun}{'' if count == 1 else 's'}"


def can_spell(at: Scene, *counts: Number) -> bool:
    return spelling.can_spell(at.site, at.state, *counts)
