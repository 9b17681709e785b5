"""The solver, mostly against trying every point of a small box."""

import operator
import random
from itertools import product
from math import inf

import pytest

from pushcheck.analysis.domain.facts import HOLDS, OPPOSITE, Facts, complement, intersection, union
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.domain.values import add, subtract, total

from .parts import evaluated

X, Y, N = Symbol("x"), Symbol("y"), Symbol("n", lowest=0)
SIGNS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
LINE = range(-12, 13)


def members(ranges):
    return {n for n in LINE if any(low <= n <= high for low, high in ranges)}


def some_ranges(rng):
    ranges = ()
    for _ in range(rng.randint(0, 3)):
        low = rng.randint(-8, 8)
        ranges = union(ranges, ((rng.choice([low, low, -inf]), rng.choice([low, low + 2, inf])),))
    return ranges


def some_number(rng, symbols):
    return add(total(add(0, each, rng.randint(-2, 2)) for each in symbols), rng.randint(-4, 4))


def test_ranges_behave_as_sets():
    rng = random.Random(0)
    for _ in range(500):
        first, second = some_ranges(rng), some_ranges(rng)
        assert members(union(first, second)) == members(first) | members(second)
        assert members(intersection(first, second)) == members(first) & members(second)
        assert members(complement(first)) == set(LINE) - members(first)
        assert union(first, complement(first)) == ((-inf, inf),)


@pytest.mark.parametrize("sign", SIGNS)
def test_signs(sign):
    assert members(HOLDS[sign]) == {n for n in LINE if SIGNS[sign](n, 0)}
    assert HOLDS[OPPOSITE[sign]] == complement(HOLDS[sign])


@pytest.mark.parametrize("seed", range(10))
def test_no_point_that_passes_the_tests_is_ruled_out(seed):
    rng, box = random.Random(seed), product(range(-4, 5), range(-4, 5), range(5))
    everywhere = [dict(zip((X, Y, N), point, strict=True)) for point in box]
    for _ in range(30):
        facts, points = Facts(), everywhere
        for _ in range(5):
            value = some_number(rng, rng.sample([X, Y, N], rng.randint(1, 3)))
            sign = rng.choice(list(SIGNS))
            points = [point for point in points if SIGNS[sign](evaluated(value, point), 0)]
            if not points:
                break
            assert facts.assume_that(value, sign, 0)
            asked = some_number(rng, [X, Y, N])
            low, high = facts.bounds(asked)
            assert all(low <= evaluated(asked, point) <= high for point in points)


def test_tests_of_one_symbol_are_decided_exactly():
    rng = random.Random(0)
    for _ in range(1000):
        facts, left = Facts(), list(LINE)
        facts.assume(X, ((LINE[0], LINE[-1]),))
        for _ in range(5):
            value, sign = some_number(rng, [X]), rng.choice(list(SIGNS))
            passing = [x for x in left if SIGNS[sign](evaluated(value, {X: x}), 0)]
            assert facts.assume_that(value, sign, 0) == bool(passing)
            left = passing or left  # a test that cannot pass teaches nothing
            assert facts.bounds(X) == (left[0], left[-1])


def test_bounds_follow_a_chain_of_relations():
    facts = Facts()
    facts.assume_that(X, ">", Y)
    facts.assume_that(Y, ">", N)
    assert facts.least(X) == 2
    assert not facts.allows(X, "<=", N)


def test_a_multiple_of_a_known_form_is_known():
    facts = Facts()
    facts.assume_that(X, "==", add(Y, 2))
    assert facts.simplified(add(0, subtract(Y, X), 3)) == -6
    assert facts.simplified(X) is X


def test_an_even_number_is_not_odd():
    assert not Facts().allows(add(X, X), "==", 3)


def test_asking_teaches_nothing():
    facts = Facts()
    assert facts.allows(X, "==", 1)
    assert not facts.mentions(X)
