from itertools import permutations

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.trail import TAKEN, Fork, Trail, Way


def walk(trail, *sites):
    for site in sites:
        trail = Trail(trail, site, TAKEN)
    return trail


def sites(trail):
    return [step.site for step in trail.steps()]


def test_a_choice_is_shown_only_if_another_way_leads_on():
    fork = Fork()
    trail = walk(Trail(walk(Trail(None), "a"), "if", TAKEN, fork), "b")
    assert sites(trail) == ["a", "b"]
    fork.rejoins = True
    assert sites(trail) == ["a", "if", "b"]


def test_a_path_follows_only_its_own_steps():
    start = walk(Trail(None), "a")
    left, right = walk(start, "b", "c"), walk(start, "b")
    assert left.follows(start)
    assert not left.follows(right)
    assert not start.follows(left)


def test_a_join_keeps_the_choices_that_both_made():
    start = walk(Trail(None), "a")
    left, right = walk(start, "left", "both"), walk(start, "right", "further", "both")
    assert sites(left.shared_with(right)) == sites(right.shared_with(left)) == ["a", "both"]


def test_a_join_keeps_the_ways_of_either():
    start, ways = Trail(None), [Way("if", arm, TAKEN) for arm in ("then", "else")]
    assert start.with_ways(ways[:1]).shared_with(start.with_ways(ways[1:])).ways == set(ways)


def test_doubt_lasts_until_it_is_lifted():
    assumed = Assumed("stops-on-error", "report")
    trail = walk(Trail(None).doubted(unless=assumed), "a")
    assert (trail.is_doubtful, trail.unless) == (True, assumed)
    assert (trail.trusted().is_doubtful, trail.trusted().unless) == (False, None)


def test_a_join_is_doubtful_only_if_both_paths_guessed():
    start = Trail(None)
    assert start.doubted().shared_with(start.doubted()).is_doubtful
    assert not start.doubted().shared_with(walk(start, "a")).is_doubtful


def test_one_of_the_two_ways_from_a_test_can_happen():
    start = Trail(None)
    yes, no = start.doubted(way=("a", True)), start.doubted(way=("a", False))
    assert yes.is_doubtful
    assert not yes.shared_with(no).is_doubtful


def test_the_ways_from_two_tests_may_both_be_impossible():
    start = Trail(None)
    assert start.doubted(way=("a", True)).shared_with(start.doubted(way=("b", False))).is_doubtful


def test_doubt_ends_when_the_last_way_through_a_chain_of_tests_joins():
    start = Trail(None)
    rest = start.doubted(way=("a", False))
    ways = start.doubted(way=("a", True)), *(rest.doubted(way=("b", x)) for x in (True, False))
    for first, second, third in permutations(ways):
        assert first.shared_with(second).is_doubtful
        assert not first.shared_with(second).shared_with(third).is_doubtful
