"""Text as a terminal or a CI log shows it."""


def printable(text: str) -> str:
    """Spell out whatever a terminal or the GitHub runner would obey rather than show."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return text.replace("##[", "##\\[")
