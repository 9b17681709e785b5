"""What a path has established: for some linear forms, the values that each may still take."""

from math import ceil, floor, gcd, inf

from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.domain.values import Number, Sum, Terms, add, split

type Ranges = tuple[tuple[float, float], ...]  # closed, sorted and apart

ANY: Ranges = ((-inf, inf),)
# The values of `a - b` for which `a OP b` holds.
HOLDS: dict[str, Ranges] = {
    "==": ((0, 0),),
    "!=": ((-inf, -1), (1, inf)),
    "<": ((-inf, -1),),
    "<=": ((-inf, 0),),
    ">": ((1, inf),),
    ">=": ((0, inf),),
}
_MOST_RELATIONS = 12  # the latest ones
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def intersection(first: Ranges, second: Ranges) -> Ranges:
    common = []
    for a, b in first:
        for c, d in second:
            if a <= d and c <= b and a <= b and c <= d:
                common.append((a if a > c else c, b if b < d else d))
    return tuple(common)


def union(first: Ranges, second: Ranges) -> Ranges:
    joined: list[tuple[float, float]] = []
    for low, high in sorted(first + second):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return tuple(joined)


def complement(ranges: Ranges) -> Ranges:
    gaps = zip(
        (-inf, *(high + 1 for _, high in ranges)),
        (*(low - 1 for low, _ in ranges), inf),
        strict=True,
    )
    return tuple([(low, high) for low, high in gaps if low <= high and low != inf and high != -inf])


def unconstrained(form: Terms) -> Ranges:
    return ((form[0][0].lowest, inf),) if len(form) == 1 else ANY


class Facts(dict[Terms, Ranges]):
    """A form has no constant, its factors have no common divisor, and the first is positive."""

    def allowed(self, form: Terms) -> Ranges:
        return self.get(form) or unconstrained(form)

    def bounds(self, value: Number, depth: int = 2) -> tuple[float, float]:
        """The least and the most that it can be, using up to `depth` relations between symbols."""
        if isinstance(value, int):
            return value, value
        terms = value.terms
        low: float = value.constant
        high: float = low
        for symbol, factor in terms:
            ranges = self.get(symbol.terms)
            least, most = (ranges[0][0], ranges[-1][1]) if ranges else (symbol.lowest, inf)
            if factor < 0:
                least, most = most, least
            low, high = low + least * factor, high + most * factor
        if not (depth and self) or low == high or max(map(len, self)) == 1:
            return low, high
        factors = dict(terms)
        related = [
            (form, ranges, times)
            for form, ranges in self.items()
            if len(form) > 1 and (ranges[0][0] > -inf or ranges[-1][1] < inf)
            for times in {factors[s] // f for s, f in form if s in factors and not factors[s] % f}
        ]
        for form, ranges, times in related[-_MOST_RELATIONS:]:
            rest_low, rest_high = self.bounds(add(value, Sum(form, 0), -times), depth - 1)
            least, most = _scaled(ranges, times)
            low, high = max(low, rest_low + least), min(high, rest_high + most)
        return low, high

    def mentions(self, symbol: Symbol) -> bool:
        return any(each is symbol for form in self for each, _ in form)

    def least(self, value: Number) -> float:
        return self.bounds(value)[0]

    def most(self, value: Number) -> float:
        return self.bounds(value)[1]

    def simplified(self, value: Number) -> Number:
        low, high = self.bounds(value)
        return int(low) if low == high else value

    def implies(self, value: Number, ranges: Ranges) -> bool:
        least, most = self.bounds(value)
        return any(low <= least and most <= high for low, high in ranges)

    def assume(self, value: Number, wanted: Ranges) -> bool:
        """Learn that a value lies in these ranges. False if it cannot."""
        if isinstance(value, int) or not value.terms:
            constant = split(value)[1]
            return bool(intersection(wanted, ((constant, constant),)))
        form, divisor = _in_lowest_terms(value.terms)
        before = self.allowed(form)
        after = intersection(before, _solved(wanted, value.constant, divisor))
        if not after:
            return False
        is_related = len(form) > 1 or (self and max(map(len, self)) > 1)
        if is_related and not intersection(after, (self.bounds(Sum(form, 0)),)):
            return False
        if after != before:
            self[form] = after
        return True

    def allows(self, left: Number, operator: str, right: Number) -> bool:
        return Facts(self).assume_that(left, operator, right)

    def assume_that(self, left: Number, operator: str, right: Number) -> bool:
        return self.assume(add(left, right, -1), HOLDS[operator])


def _in_lowest_terms(terms: Terms) -> tuple[Terms, int]:
    """A form, and what it is multiplied by."""
    if len(terms) == 1:
        return terms[0][0].terms, terms[0][1]
    divisor = gcd(*(factor for _, factor in terms)) * (1 if terms[0][1] > 0 else -1)
    return tuple([(symbol, factor // divisor) for symbol, factor in terms]), divisor


def _scaled(ranges: Ranges, factor: int) -> tuple[float, float]:
    low, high = ranges[0][0] * factor, ranges[-1][1] * factor
    return (low, high) if factor > 0 else (high, low)


def _solved(ranges: Ranges, constant: int, divisor: int) -> Ranges:
    """The x for which divisor * x + constant lies in the ranges."""
    if divisor == 1 and not constant:
        return ranges
    solved = []
    for low, high in ranges:
        low = low if low == -inf else low - constant
        high = high if high == inf else high - constant
        if divisor < 0:
            low, high = -high, -low
        if (size := abs(divisor)) > 1:
            low = low if low == -inf else ceil(low / size)
            high = high if high == inf else floor(high / size)
        solved.append((low, high))
    return tuple(sorted(solved))
