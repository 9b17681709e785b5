"""Generated programs, about half of them wrong. `python -m tests.vm.campaign` runs more."""

from collections import Counter

import pytest

from tests.vm.campaign import GENERATORS, run_batch
from tests.vm.compare import DISAGREEMENTS, shortest_first

PROGRAMS = 400
MOST_UNDECIDED = 0.03


@pytest.fixture(scope="module", params=GENERATORS)
def trials(request):
    return run_batch(request.param, seed=0, numbers=range(PROGRAMS))


def shortest(trials):
    return f"{len(trials)} programs, of which the shortest:\n{trials[0].describe()}"


def test_about_half_are_wrong_and_few_are_unclear(trials):
    verdicts = Counter(trial.seen.verdict for trial in trials)
    assert 0.4 < verdicts["wrong"] / PROGRAMS < 0.6
    assert verdicts["unclear"] / PROGRAMS < 0.08


@pytest.mark.parametrize("disagreement", DISAGREEMENTS)
def test_pushcheck_agrees_with_the_vm(trials, disagreement):
    if found := shortest_first(trials, [disagreement]):
        pytest.fail(shortest(found), pytrace=False)


def test_few_are_undecided(trials):
    undecided = shortest_first(trials, ["undecided"])
    assert len(undecided) <= MOST_UNDECIDED * PROGRAMS, shortest(undecided)
