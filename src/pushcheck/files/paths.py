"""Arithmetic on absolute, normalised paths."""

import os
from collections.abc import Iterator


def upwards(folder: str) -> Iterator[str]:
    """The folder, then each one above it."""
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield parent
        folder = parent


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(os.path.join(folder, ""))


def parts_below(path: str, folder: str) -> list[str]:
    """The names that lead from a folder down to a path within it."""
    return [part for part in path[len(folder) :].split(os.sep) if part]


def resolve(folder: str, written: str) -> str:
    """The path that a file in `folder` means by `written`, which may have forward slashes."""
    return os.path.normpath(os.path.join(folder, written))
