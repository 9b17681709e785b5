"""What a measure yields."""

import sys
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    result: str
    target: str = ""
    met: bool = True


def share(what, part, whole, goal):
    result = f"{part:,} of {whole:,} ({part / whole:.1%})"
    return Figure(what, result, f"at least {goal:.0%}" if goal < 1 else "all", part >= goal * whole)


def none_of(what, count, whole):
    return Figure(what, f"{count:,} of {whole:,}", "none", count == 0)


def counts(tally):
    return ", ".join(f"{count:,} {name}" for name, count in tally.most_common())


def duration(seconds):
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def note(text):
    """A detail behind a figure, such as one missed fault."""
    print(text, file=sys.stderr)
