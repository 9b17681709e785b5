"""Text as a terminal or a CI log shows it."""

from unicodedata import category, east_asian_width

_STYLES = {
    "error": "1;31",
    "warning": "1;33",
    "note": "1;36",
    "good": "32",
    "aside": "1;34",
    "strong": "1",
}


def paint(text: str, style: str, color: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if color else text


def printable(text: str) -> str:
    """Spell out whatever a terminal or the GitHub runner would obey rather than show.

    The runner also obeys `::` at the start of a line, so no line may start with such text.
    """
    if not text.isprintable():
        text = "".join(
            char if char.isprintable() or category(char) == "Zs" else ascii(char)[1:-1]
            for char in text
        )
    return text.replace("##[", "##\\[")


def width(text: str) -> int:
    """The number of terminal cells that printable text takes."""
    if text.isascii():
        return len(text)
    spacing = (char for char in text if category(char) not in ("Mn", "Me"))
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in spacing)
