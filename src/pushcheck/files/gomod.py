"""Reads go.mod and go.work files."""

from collections.abc import Iterator


def directives(content: bytes) -> Iterator[list[str]]:
    """The words of each line. A line in a `verb ( ... )` block starts with that verb."""
    block: list[str] = []
    for line in content.decode("utf-8-sig", "replace").splitlines():
        words = _words(line.partition("//")[0].replace("\\", "/"))
        if words[-1:] == ["("]:
            block = words[:-1]
        elif words == [")"]:
            block = []
        elif words:
            yield block + words


def ignores(pattern: str, names: list[str]) -> bool:
    """Whether an `ignore` line means the folder to which these names lead from the module."""
    wanted = [name for name in pattern.split("/") if name not in ("", ".")]
    return wanted == (names if pattern.startswith("./") else names[-len(wanted) :])


def _words(line: str) -> list[str]:
    words: list[str] = []
    for index, piece in enumerate(line.split('"')):
        words += [piece] if index % 2 else piece.replace("(", " ( ").split()
    return words
