"""The choices that a path has made, and how sure it is that the path can happen."""

from collections.abc import Hashable, Iterable
from itertools import takewhile
from typing import NamedTuple

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.stack import Stack
from pushcheck.go.scope import Site

TAKEN = "on this branch"
FAILED = "a protected call has failed"
NO_TURN = "when this loop does not run"
NO_MATCH = "when no key matches"
REMOVES = "takes values off the stack"  # a step that is no choice
_GUESSED = "guessed"
_MOST_CASES = 16

type Guess = tuple[Hashable, bool]  # one run of a test, and the way that it is taken to go
type Case = frozenset[Guess]  # a path is real if all of these are right


class Fork:
    """One run of a branch."""

    rejoins = False  # more than one way through it leads on


class Way(NamedTuple):
    """One way through a branch that moves a stack."""

    branch: Site
    site: Site  # of the arm, or of the branch if no arm is taken
    label: str

    @property
    def is_taken(self) -> bool:
        return self.label == TAKEN

    @property
    def is_written(self) -> bool:
        return self.is_taken or self.site != self.branch


class Trail:
    """The latest step of a path. Each knows the one before it."""

    __slots__ = (
        "before",
        "cases",
        "depth",
        "fork",
        "is_doubtful",
        "label",
        "site",
        "stack",
        "unless",
        "ways",
    )

    def __init__(
        self,
        before: Trail | None,
        site: Site | None = None,
        label: str = "",
        fork: Fork | None = None,
        stack: Stack | None = None,
    ) -> None:
        self.before = before
        self.site = site
        self.label = label
        self.fork = fork  # if given, the step is worth showing only where the fork rejoins
        self.stack = stack  # after the step, in a run that traces
        self.cases: tuple[Case, ...] = ()  # of a guess: it is right in any one of these
        self.depth: int = before.depth + 1 if before else 0
        self.is_doubtful: bool = before.is_doubtful if before else False
        self.unless: Assumed | None = before.unless if before else None  # this rules the path out
        # Unlike steps, which a join keeps only if all paths share them, these add up.
        self.ways: frozenset[Way] = before.ways if before else frozenset()

    def with_ways(self, ways: Iterable[Way]) -> Trail:
        if self.ways.issuperset(ways):
            return self
        trail = Trail(self)
        trail.ways = self.ways.union(ways)
        return trail

    def with_only(self, ways: frozenset[Way]) -> Trail:
        trail = Trail(self)
        trail.ways = ways
        return trail

    @property
    def is_guess(self) -> bool:
        """Whether this very step is one."""
        return self.label == _GUESSED

    def doubted(self, *, way: Guess | None = None, unless: Assumed | None = None) -> Trail:
        """From here on, the path may be one that cannot happen.

        `way` is the outcome of a test. One of the two can happen, so doubt ends where they join.
        """
        step = Trail(self, label=_GUESSED)
        step.cases = (frozenset([way]),) if way else ()
        step.is_doubtful, step.unless = True, self.unless or unless
        return step

    def trusted(self) -> Trail:
        step = Trail(self)
        step.is_doubtful, step.unless = False, None
        return step

    def steps(self) -> list[Trail]:
        """The choices that are worth showing, earliest first."""
        steps = []
        step: Trail | None = self
        while step:
            if step.site and (not step.fork or step.fork.rejoins):
                steps.append(step)
            step = step.before
        return steps[::-1]

    @property
    def has_removed(self) -> bool:
        return any(step.label == REMOVES for step in self.steps())

    def follows(self, earlier: Trail) -> bool:
        """Whether every path that got here went through the other step."""
        step = self
        while step.before and step.depth > earlier.depth:
            step = step.before
        return step is earlier

    def is_sure_since(self, earlier: Trail) -> bool:
        """Whether it follows the other step, and has made no guess after that."""
        step = self
        while step.before and step.depth > earlier.depth and not step.is_guess:
            step = step.before
        return step is earlier

    def shared_with(self, other: Trail) -> Trail:
        """The choices that both have made, before they parted and since."""
        shared, ways = self, self.ways | other.ways
        ours: list[Trail] = []
        theirs: list[Trail] = []
        while shared is not other:
            if shared.depth >= other.depth:
                ours.append(shared)
                shared = shared.before or other
            else:
                theirs.append(other)
                other = other.before or shared
        choices = {(step.site, step.label) for step in theirs}
        for step in reversed(ours):
            if step.site and (step.site, step.label) in choices:
                shared = Trail(shared, step.site, step.label, step.fork, step.stack)
        if (first := _guesses(ours)) and (second := _guesses(theirs)):
            our_cases, their_cases = _cases(first), _cases(second)
            if all(cases := _merged(our_cases + their_cases)):
                # A path that no case makes real cannot make up for the other's guess.
                latest = second[0] if their_cases and not our_cases else first[0]
                shared = shared.doubted(unless=latest.unless)
                shared.cases = cases
        return shared.with_ways(ways)


def _guesses(steps: list[Trail]) -> list[Trail]:
    """Those whose doubt has not been lifted. The latest comes first, as in `steps`."""
    return [step for step in takewhile(lambda step: step.is_doubtful, steps) if step.is_guess]


def _cases(guesses: list[Trail]) -> list[Case]:
    """In which all of them are right."""
    cases: list[Case] = [frozenset()]
    for step in guesses:
        cases = [ours | its for ours in cases for its in step.cases][:_MOST_CASES]
    return cases


def _merged(cases: list[Case]) -> tuple[Case, ...]:
    """Two that differ only in the way that one test goes are one, which does not rest on it."""
    kept: list[Case] = []
    for case in cases:
        while twin := next((other for other in kept if _are_twins(case, other)), None):
            kept.remove(twin)
            case &= twin
        kept.append(case)
    return tuple(dict.fromkeys(kept))


def _are_twins(first: Case, second: Case) -> bool:
    apart = first ^ second
    return len(apart) == 2 and len({test for test, _ in apart}) == 1
