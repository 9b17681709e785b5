"""The exit statuses, the one error that users are meant to see, and what its messages share."""

import os
from collections.abc import Collection
lazy import traceback
lazy from difflib import get_close_matches

CLEAN, FINDINGS, TROUBLE, INTERRUPTED = 0, 1, 2, 130


class UserError(Exception):
    """pushcheck cannot do its job. The message is one line that names the cause."""


def cannot(action: str, path: str, error: OSError) -> UserError:
    return UserError(f"cannot {action} {shown(path)}: {error.strerror}")


def unknown(kind: str, name: str, valid: Collection[str]) -> str:
    return f"unknown {kind} '{name}'; did you mean '{nearest(name, valid)}'?"


def nearest(name: str, valid: Collection[str]) -> str:
    spellings = {spelling.lower(): spelling for spelling in valid}
    return spellings[get_close_matches(name.lower(), spellings, n=1, cutoff=0)[0]]


def shown(path: str) -> str:
    """A path as a message gives it: from the working directory, if it lies below that."""
    return path.removeprefix(os.path.join(os.getcwd(), ""))


def describe_crash(error: Exception) -> str:
    """One line that is enough for a bug report."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"internal error at {os.path.basename(frame.filename)}:{frame.lineno}: {error!r}"
