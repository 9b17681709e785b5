"""When a finding is the same as an earlier one, for baselines and --new-since alike.

An earlier finding accounts for a present one with the same cause in the same function. Only when
that function is gone from its file does the search go on, for where it went and what it is called.
"""

import os
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pushcheck.model import Finding, Identity
lazy from pushcheck.go import labels

_COUNT_RULES = ("return-too-high", "return-too-low", "returns-argument", "negative-return")


class FirstIdentity(NamedTuple):
    """As a baseline of format 1 has it."""

    rule: str
    function: str  # a literal adds its Lua name after a space, if that was known
    context: str


class Entry(NamedTuple):
    """An earlier finding."""

    path: str
    identity: Identity | FirstIdentity

    @classmethod
    def of(cls, finding: Finding) -> Entry:
        return cls(finding.span.path, finding.identity)


class Match(NamedTuple):
    new: list[Finding]
    old: list[Finding]
    spare: list[Entry]  # that account for none of the given findings


def match(
    findings: Iterable[Finding],
    entries: Iterable[Entry],
    unlisted_in: Callable[[str], Iterable[Finding]],
    read: Callable[[str], bytes],
) -> Match:
    """`read` gives the present content of a file, which is empty if it is gone.

    `unlisted_in` gives the present findings of a file that `findings` does not cover. Without it,
    a fault that was copied from such a file could pass for one that was moved.
    """
    given = sorted(findings, key=lambda finding: finding.span)
    pairing = _Pairing(given, entries)
    pairing.pair(_IN_PLACE)

    origins = sorted({entry.path for entry in pairing.candidates(_MOVED)})
    elsewhere = _Pairing([f for path in origins for f in unlisted_in(path)], pairing.spare)
    elsewhere.pair(_IN_PLACE)
    names_in = cache(lambda path: _names_in(read(path)))

    def may_have_left(entry: Entry) -> bool:
        is_first = isinstance(entry.identity, FirstIdentity)
        return is_first or entry.identity.function not in names_in(entry.path)

    stayed = Counter(pairing.spare) - Counter(elsewhere.spare)
    pairing.spare = elsewhere.spare
    pairing.pair(_MOVED, may_have_left)
    old = Counter(given) - Counter(pairing.new)
    return Match(pairing.new, list(old.elements()), [*pairing.spare, *stayed.elements()])


def _names_in(source: bytes) -> set[str]:
    return labels.names_in(source)


class _Test(NamedTuple):
    """An entry accounts for a finding if one of the finding's keys is its key."""

    of_entry: Callable[[Entry], Hashable]  # None if the test is not for such an entry
    of_finding: Callable[[Finding], Iterable[Hashable]]
    is_broad: bool = False  # the entry stands for every wrong count at its `return`


class _Pairing:
    def __init__(self, findings: Sequence[Finding], entries: Iterable[Entry]) -> None:
        self.new = list(findings)
        self.spare = sorted(entries)

    def candidates(self, tests: Iterable[_Test]) -> Iterator[Entry]:
        for test in tests if self.new else ():
            wanted = {key for finding in self.new for key in test.of_finding(finding)} - {None}
            yield from (entry for entry in self.spare if test.of_entry(entry) in wanted)

    def pair(self, tests: Iterable[_Test], is_free: Callable[[Entry], bool] = bool) -> None:
        for test in tests:
            offers: dict[Hashable, list[Entry]] = {}
            for entry in filter(is_free, self.candidates([test])):
                offers.setdefault(test.of_entry(entry), []).append(entry)
            if offers:
                self._take(test, offers)

    def _take(self, test: _Test, offers: dict[Hashable, list[Entry]]) -> None:
        left, covered = [], set()
        for finding in self.new:
            if _count_at(finding) in covered:
                continue
            if offer := next(filter(None, map(offers.get, test.of_finding(finding))), None):
                self.spare.remove(offer.pop(0))
                if test.is_broad and _count_at(finding):
                    covered.add(_count_at(finding))
            else:
                left.append(finding)
        self.new = [finding for finding in left if _count_at(finding) not in covered]


def _count_at(finding: Finding) -> Hashable:
    return finding.span if finding.rule in _COUNT_RULES else None


# Where a function is. None stands for "cannot tell".
type _Place = Callable[[str, str], Hashable]


def _same_place(path: str, function: str) -> Hashable:
    return path, function


def _same_name(_: str, function: str) -> Hashable:
    return function


def _same_own_name(path: str, function: str) -> Hashable:
    """What a rename of the registering function, or of a method's type, leaves of a name."""
    holder, *labels = function.split(" ")
    own = tuple(label for label in labels if label.startswith("'")) or holder.partition(".")[2]
    return (os.path.dirname(path), own) if own else None


def _anywhere(_: str, __: str) -> Hashable:
    return ()


def _test(place: _Place, part: Callable[[Identity], str | None]) -> _Test:
    def key(entry: Entry) -> Hashable:
        path, identity = entry
        if not isinstance(identity, Identity):
            return None
        parts = place(path, identity.function), identity.rule, part(identity)
        return None if None in parts else parts

    return _Test(key, lambda finding: [key(Entry.of(finding))])


def _whole_return(place: _Place) -> _Test:
    """Where every path to a `return` was wrong, fixing one leaves the others old."""
    test = _test(place, lambda identity: None if identity.branch else identity.code)

    def keys(finding: Finding) -> Iterable[Hashable]:
        return test.of_finding(finding._replace(identity=finding.identity._replace(branch="")))

    return _Test(test.of_entry, keys, is_broad=True)


def _first_format(*, in_place: bool, names: Callable[[Finding], Iterable[str | None]]) -> _Test:
    """`names` gives the Lua names that the entry may have for a literal; None stands for any."""
    is_any = names is _any_name

    def key(entry: Entry) -> Hashable:
        if not isinstance(entry.identity, FirstIdentity):
            return None
        rule, function, context = entry.identity
        go_name, _, lua_name = function.partition(" ")
        return in_place and entry.path, rule, go_name, None if is_any else lua_name, context

    def keys(finding: Finding) -> Iterator[Hashable]:
        path, go_name = in_place and finding.span.path, finding.function.partition(" ")[0]
        return ((path, finding.rule, go_name, name, finding.context) for name in names(finding))

    return _Test(key, keys, is_broad=True)


def _present_name(finding: Finding) -> list[str]:
    return [finding.function.partition(" ")[2]]


def _other_names(finding: Finding) -> list[str]:
    """The release that wrote the entry may have found no name, or taken another string for it."""
    labels = finding.identity.function.split(" ")
    return ["", *(label[1:-1] for label in labels if label.startswith("'"))]


def _any_name(finding: Finding) -> list[None]:
    """With no string right beside the literal, its name came from a constant or from a caller."""
    return [] if finding.identity.function.endswith("'") else [None]


def _tests_at(place: _Place) -> list[_Test]:
    return [
        _test(place, lambda identity: identity.cause),
        _test(place, lambda identity: identity.shape or None),
        _whole_return(place),
    ]


_NAMES = (_present_name, _other_names, _any_name)
# The surest first.
_IN_PLACE = [*_tests_at(_same_place), *(_first_format(in_place=True, names=n) for n in _NAMES)]
_MOVED = [
    *_tests_at(_same_name),
    *(
        _test(place, lambda identity: identity.digest or None)
        for place in (_same_own_name, _anywhere)
    ),
    *_tests_at(_same_own_name),
    *(_first_format(in_place=False, names=names) for names in _NAMES),
]
