"""When a finding is the same as an earlier one, for baselines and --new-since alike.

The identity holds no position, so it survives moved lines, and no path, so it survives moved files.
The path only settles which of several equal findings an earlier one belongs to.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pushcheck.model import Finding


class Identity(NamedTuple):
    rule: str
    function: str
    context: str


class Entry(NamedTuple):
    """An earlier finding. It accounts for one present finding at most."""

    path: str
    identity: Identity

    @classmethod
    def of(cls, finding: Finding) -> "Entry":
        return cls(finding.span.path, Identity(finding.rule, finding.function, finding.context))


class Match(NamedTuple):
    new: list[Finding]
    spare: list[Entry]  # that account for none of the given findings


def match(
    findings: Iterable[Finding],
    entries: Iterable[Entry],
    unlisted_in: Callable[[str], Iterable[Finding]],
) -> Match:
    """Pair findings with entries: first in their own file, then in files that code has left.

    `unlisted_in` gives the present findings of a file that `findings` does not cover. Without it,
    a fault that was copied from such a file would pass for one that was moved.
    """
    spare = Counter(entries)
    strays = [f for f in sorted(findings, key=lambda f: f.span) if not _take(spare, Entry.of(f))]

    wanted = {Entry.of(finding).identity for finding in strays}
    origins: dict[Identity, list[Entry]] = {identity: [] for identity in wanted}
    for entry in sorted(+spare):
        if entry.identity in wanted:
            origins[entry.identity].append(entry)
    left = sorted({entry.path for listed in origins.values() for entry in listed})
    stayed = spare & Counter(Entry.of(finding) for path in left for finding in unlisted_in(path))
    spare -= stayed

    new = [f for f in strays if not any(_take(spare, e) for e in origins[Entry.of(f).identity])]
    return Match(new, list((spare + stayed).elements()))


def _take(spare: Counter[Entry], entry: Entry) -> bool:
    if not spare[entry]:
        return False
    spare[entry] -= 1
    return True
