"""Phrases that several formats share."""

from collections.abc import Iterable

from pushcheck.model import Callback


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def counts(callback: Callback) -> str:
    """What a callback can return, spelt as in a `//pushcheck:returns` comment."""
    return "|".join(map(str, callback.returns))


def joined(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
