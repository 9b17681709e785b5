import random

import pytest

from pushcheck.analysis.domain.symbols import LENGTH, TOP, Made, Symbol
from pushcheck.analysis.domain.values import (
    add,
    code_of,
    is_measured,
    length,
    number,
    outcome_of,
    part,
    replaced,
    subtract,
    symbols_in,
    total,
)
from pushcheck.go.ir import NIL

from .parts import evaluated

X, Y, Z = Symbol("x"), Symbol("y"), Symbol("z")


def test_equal_sums_are_equal_however_they_were_built():
    assert total([X, 1, Y]) == add(add(Y, 1), X)


def test_a_sum_takes_its_simplest_form():
    assert subtract(add(X, 3), X) == 3
    assert subtract(add(X, Y), Y) is X
    assert add(X, Y, 0) is X


def test_sums_agree_with_arithmetic():
    rng = random.Random(0)
    for _ in range(200):
        point = {symbol: rng.randint(-9, 9) for symbol in (X, Y, Z)}
        value = expected = 0
        for _ in range(6):
            operand, times = rng.choice([X, Y, Z, 2, value]), rng.randint(-3, 3)
            value, expected = (
                add(value, operand, times),
                expected + times * evaluated(operand, point),
            )
        assert evaluated(value, point) == expected
        substituted = replaced(value, X, add(Y, 2))
        assert X not in symbols_in(substituted)
        assert evaluated(substituted, point) == evaluated(value, point | {X: point[Y] + 2})


def test_texts_that_differ_in_zero_bytes_have_different_codes():
    texts = [b"", b"\0", b"\0\0", b"\1", b"a", b"\0a", b"a\0"]
    assert len(set(map(code_of, texts))) == len(texts)


@pytest.mark.parametrize(("value", "expected"), [(NIL, 0), (b"", 0), (2.0, 2), (-3, -3), (X, X)])
def test_as_a_number(value, expected):
    assert number(value) == expected


def test_a_fraction_is_not_rounded():
    assert isinstance(number(0.5), Symbol)


def test_lengths():
    assert (length("é".encode()), length(NIL), length(Made(None, {LENGTH: 3}))) == (2, 0, 3)
    assert length(X) is length(X)
    assert length(X).lowest == 0


def test_a_copy_has_its_own_fields_and_then_those_of_the_original():
    copy = Made(None, {"a": 3}, copied=Made(None, {"a": 1, "b": 2}))
    assert (part(copy, "a"), part(copy, "b")) == (3, 2)


def test_an_outcome_is_the_same_only_for_the_same_operation_and_operands():
    outcome = outcome_of("%", X, 2)
    assert outcome is outcome_of("%", X, 2)
    assert outcome not in (outcome_of("/", X, 2), outcome_of("%", X, 3), outcome_of("%", 2, X))


def test_only_a_count_made_from_a_top_is_measured():
    assert is_measured(subtract(part(X, TOP), 1))
    assert not is_measured(length(X))
