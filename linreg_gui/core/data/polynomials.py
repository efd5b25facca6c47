"""Features as exact polynomials, so that they can be written about another origin.

year² differs from a straight line only in its eighth digit, and the square of a time in its
sixteenth. (year − 2012)² has all its digits.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import reduce

import numpy as np

from linreg_gui.core.data.expressions import Level, Node, Operation, Reference

Monomial = tuple[Reference, ...]
"""Its factors, in the order of their columns. Each stands for its distance from its origin."""
Polynomial = dict[Monomial, Fraction]
Origins = Mapping[int, float]

_MOST_DEGREE, _MOST_TERMS = 20, 100


class _NotPolynomial(Exception):
    """Or too large a one to be worth expanding."""


def polynomial_of(tree: Node, origins: Origins) -> Polynomial | None:
    try:
        return _expanded(tree, origins)
    except _NotPolynomial:
        return None


def degree_of(polynomial: Polynomial) -> int:
    return max(map(len, polynomial), default=0)


def by_degree(monomial: Monomial) -> tuple[int, list[int]]:
    return len(monomial), [factor.column for factor in monomial]


def tree_of(monomial: Monomial, origins: Origins) -> Node:
    factors: list[Node] = []
    for reference, power in Counter(monomial).items():
        base = about(reference, origins.get(reference.column, 0.0))
        factors.append(base if power == 1 else Operation("^", (base, float(power))))
    return reduce(lambda left, right: Operation("*", (left, right)), factors) if factors else 1.0


def about(reference: Reference, origin: float) -> Node:
    if not origin:
        return reference
    return Operation("-" if origin > 0 else "+", (reference, abs(origin)))


def origins_in(tree: Node) -> dict[int, float]:
    """The origin that a feature such as (year − 2012)² has been given."""
    match tree:
        case Operation("^", (base, float())):
            return origins_in(base)
        case Operation("*", (left, right)):
            return origins_in(left) | origins_in(right)
        case Operation("-" | "+" as sign, (Reference(column), float(origin))):
            return {column: origin if sign == "-" else -origin}
    return {}


def summed(*parts: tuple[Fraction, Polynomial]) -> Polynomial:
    total: Polynomial = defaultdict(Fraction)
    for weight, polynomial in parts:
        for monomial, coefficient in polynomial.items():
            total[monomial] += weight * coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _expanded(tree: Node, origins: Origins) -> Polynomial:
    one = Fraction(1)
    if isinstance(tree, Reference):
        return summed((one, {(tree,): one, (): Fraction(origins.get(tree.column, 0))}))
    if isinstance(tree, Level):
        raise _NotPolynomial
    if not isinstance(tree, Operation):
        return summed((one, {(): Fraction(tree)}))
    if tree.name == "negative":
        return summed((-one, _expanded(tree.operands[0], origins)))
    match tree:
        case Operation("+" | "-" as sign, (left, right)):
            weight = one if sign == "+" else -one
            return summed((one, _expanded(left, origins)), (weight, _expanded(right, origins)))
        case Operation("*", (left, right)):
            return _product(_expanded(left, origins), _expanded(right, origins))
        case Operation("/", (left, float(divisor))) if divisor:
            return summed((1 / Fraction(divisor), _expanded(left, origins)))
        case Operation("^", (base, float(power))) if power in range(1, _MOST_DEGREE + 1):
            expanded = _expanded(base, origins)
            if degree_of(expanded):  # a tower of constants would grow without end
                return reduce(_product, [expanded] * int(power))
    raise _NotPolynomial


def _product(left: Polynomial, right: Polynomial) -> Polynomial:
    if degree_of(left) + degree_of(right) > _MOST_DEGREE or len(left) * len(right) > _MOST_TERMS:
        raise _NotPolynomial

    def times(monomial: Monomial) -> Polynomial:
        return {tuple(sorted(monomial + m, key=lambda f: f.column)): c for m, c in right.items()}

    return summed(*((coefficient, times(monomial)) for monomial, coefficient in left.items()))


def round_number(low: float, high: float, dated: bool = False) -> float:
    """The roundest value from `low` to `high`, and of several the one nearest the middle."""
    middle = low / 2 + high / 2
    for value in _dates_near(middle) if dated else _numbers_near(middle):
        if low <= value <= high:
            return value
    return middle


def _numbers_near(value: float) -> Iterator[float]:
    top = math.floor(math.log10(abs(value))) if value else 0
    for power in range(top + 1, max(top - 16, -300), -1):
        for factor in (1, Fraction(1, 2)):
            step = factor * Fraction(10) ** power
            yield float(round(Fraction(value) / step) * step)


def _dates_near(days: float) -> Iterator[float]:
    if abs(days) < 1e6:
        day = np.datetime64(math.floor(days), "D")
        for unit, half in (("M8[Y]", 183), ("M8[M]", 15)):
            yield float((day + np.timedelta64(half, "D")).astype(unit).astype("M8[D]").astype(int))
    for parts in (1, 24, 24 * 6, 24 * 60, 8_640, 86_400, 86_400_000):
        yield round(days * parts) / parts
