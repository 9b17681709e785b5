"""The choices that a path has made, and how sure it is that the path can happen."""

from collections.abc import Iterable
from typing import NamedTuple

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.stack import Stack
from pushcheck.go.scope import Site

TAKEN = "on this branch"
FAILED = "a protected call has failed"
NO_TURN = "when this loop does not run"
REMOVES = "takes values off the stack"  # a step that is no choice
_GUESSED = {None: "guessed", True: "guessed to hold", False: "guessed to fail"}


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
        return self.site != self.branch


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
        return self.label in _GUESSED.values()

    def doubted(self, *, way: bool | None = None, unless: Assumed | None = None) -> Trail:
        """From here on, the path may be one that cannot happen.

        `way` is the outcome of a test. One of the two can happen, so doubt ends where they join.
        """
        step = Trail(self, label=_GUESSED[way])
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
        guesses = [[s for s in steps if s.is_guess] for steps in (ours, theirs)]
        if all(guesses) and (alike := _alike(*guesses)):
            shared = Trail(shared, label=alike.label)
            shared.is_doubtful, shared.unless = True, shared.unless or alike.unless
        return shared.with_ways(ways)


def _alike(ours: list[Trail], theirs: list[Trail]) -> Trail | None:
    """A guess that both paths rest on. Each list has the latest first."""
    outright = [[s for s in steps if s.label == _GUESSED[None]] for steps in (ours, theirs)]
    if all(outright):
        return outright[0][0]
    if any(outright):  # that path may be impossible, so it cannot make up for the other's guess
        return theirs[0] if outright[0] else ours[0]
    return ours[0] if ours[0].label == theirs[0].label else None
