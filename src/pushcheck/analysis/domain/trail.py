"""The choices that a path has made, and how sure it is that the path can happen."""

from collections.abc import Iterable
from typing import NamedTuple

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.stack import Stack
from pushcheck.go.scope import Site

TAKEN = "on this branch"
FAILED = "a protected call has failed"
REMOVES = "takes values off the stack"  # a step that is no choice
_GUESSED = "guessed"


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


class Trail:
    """The latest step of a path. Each knows the one before it."""

    __slots__ = (
        "before",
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
        before: "Trail | None",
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
        self.depth: int = before.depth + 1 if before else 0
        self.is_doubtful: bool = before.is_doubtful if before else False
        self.unless: Assumed | None = before.unless if before else None  # this rules the path out
        # Unlike steps, which a join keeps only if all paths share them, these add up.
        self.ways: frozenset[Way] = before.ways if before else frozenset()

    def with_ways(self, ways: Iterable[Way]) -> "Trail":
        if self.ways.issuperset(ways):
            return self
        trail = Trail(self)
        trail.ways = self.ways.union(ways)
        return trail

    def doubted(self, *, is_one_way: bool = False, unless: Assumed | None = None) -> "Trail":
        """From here on, the path may be one that cannot happen.

        Of the two ways from a test, one can, so that doubt ends where they join.
        """
        step = Trail(self, label="" if is_one_way else _GUESSED)
        step.is_doubtful, step.unless = True, self.unless or unless
        return step

    def trusted(self) -> "Trail":
        step = Trail(self)
        step.is_doubtful, step.unless = False, None
        return step

    def steps(self) -> list["Trail"]:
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

    def follows(self, earlier: "Trail") -> bool:
        """Whether every path that got here went through the other step."""
        step = self
        while step.before and step.depth > earlier.depth:
            step = step.before
        return step is earlier

    def shared_with(self, other: "Trail") -> "Trail":
        """The choices that both have made, before they parted and since."""
        shared, ours, theirs, ways = self, [], set(), self.ways | other.ways
        while shared is not other:
            if shared.depth >= other.depth:
                ours.append(shared)
                shared = shared.before or other
            else:
                theirs.add((other.site, other.label))
                other = other.before or shared
        for step in reversed(ours):
            if step.site and (step.site, step.label) in theirs:
                shared = Trail(shared, step.site, step.label, step.fork, step.stack)
            elif step.label == _GUESSED and (None, _GUESSED) in theirs:
                shared = shared.doubted(unless=step.unless)
        return shared.with_ways(ways)
