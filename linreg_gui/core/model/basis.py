"""Polynomial features rewritten about the middle of the data: the same model, with all its digits.

Descent works on the features as they were chosen. The exact solution is found in this basis.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.expressions import Node, Operation, columns_of
from linreg_gui.core.data.polynomials import (
    Monomial,
    Polynomial,
    by_degree,
    degree_of,
    polynomial_of,
    round_number,
    summed,
    tree_of,
)

_SAMPLE = 1_000
_MOST_FEATURES = 70
_HIGH_DEGREE = 5


class Basis(Struct, frozen=True, eq=False):
    trees: tuple[Node, ...]
    """One in place of each feature."""
    mixing: Floats
    """Row j gives 1 or tree j as a sum of 1 and the features."""
    columns: tuple[int, ...]
    """Those that have been given an origin."""
    tidy: bool
    """Every tree is a plain product, such as (year − 2012)², and so fit to be a feature."""


def basis_for(trees: Sequence[Node], data: Dataset, target: int, intercept: bool) -> Basis | None:
    """None unless a column that is far from zero is raised to a power or multiplied."""
    curved = sorted({column for tree in trees if _degree(tree) > 1 for column in columns_of(tree)})
    if not curved:
        return None
    rows = _some_rows(data, {target, *(column for tree in trees for column in columns_of(tree))})
    # High powers lose their digits nearer to zero.
    origins, far = [], 1.25 if max(map(_degree, trees)) >= _HIGH_DEGREE else 2
    for column in curved:
        values = data.take(column, rows)
        values = np.unique(values[np.abs(values) < 1e100])
        if len(values) > 1:
            # Quartiles, so that a stray zero among the years does not count.
            low, middle, high = np.quantile(values, (0.25, 0.5, 0.75)).tolist()
            if abs(middle) > far * (high - low) > 0:
                room, dated = (high - low) / 4, data.columns[column].kind == "date"
                origins.append((column, round_number(middle - room, middle + room, dated)))
    return _basis(tuple(trees), tuple(origins), intercept) if origins else None


def _some_rows(data: Dataset, columns: set[int]) -> Indices:
    """Of those in use. All of them are looked at only where they are rare."""
    for stride in dict.fromkeys((1 + data.size // _SAMPLE, 1)):
        rows = np.arange(0, data.size, stride)
        rows = rows[~np.isin(rows, data.deleted) & ~np.isin(rows, data.excluded)]
        for column in columns:
            rows = rows[~np.isnan(data.take(column, rows))]
        if len(rows) > _SAMPLE / 50:
            break
    return rows[:: 1 + len(rows) // _SAMPLE]


@lru_cache(maxsize=512)
def _degree(tree: Node) -> int:
    return degree_of(polynomial_of(tree, {}) or {}) if isinstance(tree, Operation) else 1


@lru_cache(maxsize=32)
def _basis(
    trees: tuple[Node, ...], shifts: tuple[tuple[int, float], ...], intercept: bool
) -> Basis | None:
    """Gauss–Jordan elimination in fractions, which takes the lowest powers out of the others."""
    origins, one = dict(shifts), Fraction(1)
    rows: dict[int, Polynomial] = {0: {(): one}} if intercept else {}
    for place, tree in enumerate(trees, 1):
        if origins.keys() & columns_of(tree) and (polynomial := polynomial_of(tree, origins)):
            rows[place] = polynomial
    if len(rows) > _MOST_FEATURES:
        return None
    mixing = {place: np.eye(1, len(trees) + 1, place, dtype=int)[0] * one for place in rows}
    pivots: list[int] = []
    for monomial in sorted({m for polynomial in rows.values() for m in polynomial}, key=by_degree):
        holders = [place for place in rows if place not in pivots and monomial in rows[place]]
        if not holders:
            continue
        pivots.append(pivot := min(holders, key=lambda place: degree_of(rows[place])))
        size = rows[pivot][monomial]
        rows[pivot], mixing[pivot] = summed((1 / size, rows[pivot])), mixing[pivot] / size
        for place in rows.keys() - {pivot}:
            if share := rows[place].get(monomial):
                rows[place] = summed((one, rows[place]), (-share, rows[pivot]))
                mixing[place] = mixing[place] - share * mixing[pivot]
    twin = next((place for place in pivots if place), None)
    if twin is None:
        return None
    new, matrix = list(trees), np.eye(len(trees) + 1)
    try:
        for place in rows.keys() - {0}:
            source = place if rows[place] else twin  # a redundant feature stays redundant
            new[place - 1], matrix[place] = _tree(rows[source], origins), mixing[source]
    except OverflowError:
        return None
    tidy = all(len(row) == 1 and (() not in row or not place) for place, row in rows.items())
    return None if tuple(new) == trees else Basis(tuple(new), matrix, tuple(origins), tidy)


def _tree(polynomial: Polynomial, origins: dict[int, float]) -> Node:
    def term(monomial: Monomial) -> Node:
        tree, weight = tree_of(monomial, origins), float(polynomial[monomial])
        return tree if weight == 1 else Operation("*", (weight, tree))

    return reduce(lambda left, right: Operation("+", (left, right)), map(term, polynomial))
