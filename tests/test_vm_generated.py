"""Generated programs, about half of them wrong. `python -m tests.vm.campaign` runs more."""

from collections import Counter

import pytest

from tests.vm.campaign import KINDS, run_batch
from tests.vm.compare import DISAGREEMENTS, shortest_first
from tests.vm.hosts import Host

PROGRAMS = {"callbacks": 600, "callers": 400, "hosts": 150}
MOST_UNDECIDED = 0.03
MOST_UNDECIDED_HOSTS = 0.05


@pytest.fixture(scope="module", params=KINDS)
def trials(request):
    return run_batch(request.param, seed=0, numbers=range(PROGRAMS[request.param]))


def shortest(trials):
    return f"{len(trials)} programs, of which the shortest:\n{trials[0].describe()}"


def test_about_half_are_wrong_and_few_are_unclear(trials):
    verdicts = Counter(trial.seen.verdict for trial in trials)
    assert 0.4 < verdicts["wrong"] / len(trials) < 0.6
    assert verdicts["unclear"] / len(trials) < 0.08


@pytest.mark.parametrize("disagreement", DISAGREEMENTS)
def test_pushcheck_agrees_with_the_vm(trials, disagreement):
    if found := shortest_first(trials, [disagreement]):
        pytest.fail(shortest(found), pytrace=False)


def test_few_are_undecided(trials):
    """The hard parts of Go do not count: they may be unknown, so long as they are not mistaken."""
    plain = [t for t in trials if not (t.program.is_callback and t.program.constructs)]
    undecided = shortest_first(plain, ["undecided"])
    most = MOST_UNDECIDED_HOSTS if isinstance(trials[0].program, Host) else MOST_UNDECIDED
    assert len(undecided) <= most * len(plain), shortest(undecided)
