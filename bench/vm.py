"""Generated programs, judged by GopherLua itself."""

import shutil
from collections import Counter

from tests.vm.campaign import HOSTS, PROGRAMS, run_campaign
from tests.vm.compare import DISAGREEMENTS

from .command import RunError
from .figures import Figure, counts, none_of, note

SEED = 23  # not that of the tests


def vm():
    """20,000 generated callbacks and 20,000 callers, judged by GopherLua. Needs Go."""
    for kind in ("callbacks", "callers"):
        yield from campaign(kind, PROGRAMS)


def hosts():
    """2,000 generated programs of several packages, judged by GopherLua. Needs Go."""
    return campaign("hosts", HOSTS)


def campaign(kind, programs):
    if not shutil.which("go"):
        raise RunError("go is not on PATH")
    tally = Counter()
    for trial in run_campaign(kind, SEED, programs):
        tally[trial.outcome] += 1
        if trial.outcome in DISAGREEMENTS:
            note(f"{trial.program.name}: {trial.outcome}")
    disagreements = sum(tally[outcome] for outcome in DISAGREEMENTS)
    yield none_of(f"Disagreements on {kind}", disagreements, tally.total())
    yield Figure(f"Outcomes of {kind}", counts(tally))
