"""The words in a name, so that `to_string`, `tostring` and `luaToString` can be compared."""

import re

_WORD = r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+"


def squashed(name: str) -> str:
    return name.replace("_", "").lower()


def runs_of_words(name: str) -> list[str]:
    """Each word, and each row of neighbours, squashed."""
    words = re.findall(_WORD, name)
    rows = (words[start:end] for end in range(1, len(words) + 1) for start in range(end))
    return list(dict.fromkeys(squashed("".join(row)) for row in rows))
