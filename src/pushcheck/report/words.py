"""Phrases that several formats share."""

from collections.abc import Iterable

from pushcheck.model import Callback, Finding


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def counts(callback: Callback) -> str:
    """What a callback can return, spelt as in a `//pushcheck:returns` comment."""
    return "|".join(map(str, callback.returns))


def lua_name(callback: Callback) -> str:
    """With its module, as far as the two are known."""
    return ".".join(filter(None, (callback.module, callback.lua_name))) if callback.lua_name else ""


def sentences(finding: Finding) -> str:
    """All that a finding says, for a format that has one field for it."""
    parts = (finding.message, finding.label, finding.help and f"Help: {finding.help}")
    return ". ".join(filter(None, parts)) + "."


def joined(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
