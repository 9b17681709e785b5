"""The share of planted faults that are found."""

from collections import Counter

from .command import check
from .corpus import projects
from .figures import note, share
from .planting import in_callbacks, in_callers, planted, sound_functions
from .syntax import lines_of

# What each kind is, and the share that must be caught.
KINDS = {
    "plain": ("Miscounts in plain callbacks", 0.97),
    "hard": ("Miscounts in hard callbacks", 0.93),
    "fewer": ("Callers that ask for one result too few", 0.97),
    "overpop": ("Callers that pop one too many", 0.97),
    "leak": ("Callers that drop their `Pop`", 0.85),
}


def mutants(chosen=None):
    """Miscounts planted in up to 40 plain and 40 hard callbacks of each project."""
    tally = Counter()
    for repo, tree in projects() if chosen is None else chosen:
        tally += outcomes(repo, tree, in_callbacks(sound_functions(tree), seed=repo))
    return figures(tally)


def callers(chosen=None):
    """Faults of three kinds, each planted in up to 20 callers of Lua in each project."""
    tally = Counter()
    for repo, tree in projects() if chosen is None else chosen:
        for batch in in_callers(sound_functions(tree), tree).values():
            tally += outcomes(repo, tree, batch)
    return figures(tally)


def outcomes(repo, tree, batch):
    """A tally of (kind, whether it was caught)."""
    if not batch:
        return Counter()
    with planted(tree, batch) as copy:
        found = check(copy)
    for mutant in batch:
        if not mutant.is_among(found):
            place = f"{repo} {mutant.path}:{lines_of(mutant.old)[0]}"
            note(f"{place}: missed {mutant.kind} {mutant.new[:40]!r}")
    return Counter((mutant.kind, mutant.is_among(found)) for mutant in batch)


def figures(tally):
    for kind, (what, goal) in KINDS.items():
        if whole := tally[kind, True] + tally[kind, False]:
            yield share(f"{what}, caught", tally[kind, True], whole, goal)
