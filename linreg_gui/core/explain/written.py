"""h(x) written out, so that its own digits give back the curve, and with no rounding dust."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.expressions import Node, columns_of
from linreg_gui.core.data.notation import READABLE, Notation
from linreg_gui.core.data.polynomials import (
    Monomial,
    Origins,
    Polynomial,
    by_degree,
    origins_in,
    polynomial_of,
    round_number,
    tree_of,
)
from linreg_gui.core.formatting import date, number
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Answer
from linreg_gui.core.model.normal_equation import Solution
from linreg_gui.core.model.scaling import Scaling

_FAITHFUL = 1e-3
"""The share of y's spread by which the written formula may miss the curve."""
_DUST = 1e-7
"""The share of y's spread below which a term is only the error of rounding, or of stopping."""
_FAR = 5
"""How many times its range a column lies from zero."""
_ALL_DIGITS = 17


class Style(Struct, frozen=True):
    notation: Notation = READABLE
    write: Callable[[float, int], str] = lambda value, digits: number(value, digits, steady=True)
    digits: int = 4
    """More are written where the curve needs them, and fewer where they would be dust."""
    times: str = "·"


ON_SCREEN = Style()


class _Terms(Struct, frozen=True, eq=False):
    trees: list[Node | None]
    """None is the constant."""
    sizes: Floats
    """The largest that each is over the data."""
    from_descent: Floats
    """Turns a scaled θ into their coefficients."""
    exact: Floats


_known: WeakKeyDictionary[Solution, _Terms] = WeakKeyDictionary()
_dust: WeakKeyDictionary[Solution, Floats] = WeakKeyDictionary()


def formula(fit: Fit, answer: Answer, style: Style = ON_SCREEN, most: int | None = None) -> str:
    """The right-hand side, such as `35.71 + 2.903·(year − 2020)`, cut short after `most` terms."""
    terms = _terms(fit)
    with np.errstate(all="ignore"):
        values = terms.exact if isinstance(answer, Solution) else answer @ terms.from_descent
        shares = np.abs(values) * terms.sizes
    # Rounding costs a term at most half of its last digit's unit.
    spread = _spread(fit)
    slack, dust = 1.8 * _FAITHFUL * spread / max(len(values), 1), _DUST * spread
    if fit.run.status == "diverged" and not isinstance(answer, Solution):
        slack = max(
            slack, 1e-9 * float(shares.max(initial=0))
        )  # or it would soon need all 17 digits
    notation, text = style.notation, ""
    shown = zip(terms.trees[:most], values.tolist(), shares.tolist(), strict=False)
    for tree, value, share in shown:
        digits = 0
        if share >= dust:
            unit = abs(value) / share
            needed, true = _digits(value, unit * slack), _digits(value, unit * dust)
            digits = min(max(needed, min(style.digits, true), 1), _ALL_DIGITS)
        if tree is None and fit.design.target_column.kind == "date" and notation.shows_dates:
            text = notation.date(date(value, within=slack / 2))
            continue
        sign = notation.operator("-") if value < 0 and digits else "+"
        text += f" {sign} " if text else sign.strip("+")
        text += style.write(abs(value), digits) if digits else "0"
        text += "" if tree is None else style.times + notation.factor(tree)
    return text + " + …" if most and most < len(values) else text or "0"


def units_of_dates(fit: Fit, notation: Notation = READABLE) -> str:
    """What the dates in the formula are counted in, if it has any."""
    design = fit.design
    if not any(design.table.columns[c].kind == "date" for c in (*design.inputs, design.target)):
        return ""
    terms = _terms(fit)
    bare = design.target_column.kind == "date" and None not in terms.trees
    for tree in filter(None, terms.trees):
        unshifted = set(columns_of(tree)) - origins_in(tree).keys()
        bare = bare or any(design.data.columns[column].kind == "date" for column in unshifted)
    if bare or not notation.shows_dates:
        return _("Dates are counted in days since 1970-01-01.")
    return _("Dates are counted in days.")


def tidy_theta(fit: Fit, theta: Floats, scaled: bool = False) -> Floats:
    """With 0 for each θ whose whole effect on h is dust."""
    if (dust := _dust.get(fit.exact)) is None:
        ends = np.array([fit.reduction.low, fit.reduction.high])[:, :-1]
        sizes = [np.abs(units.apply(ends)).max(axis=0) for units in (fit.unscaled, fit.scaling)]
        with np.errstate(all="ignore"):
            dust = _dust[fit.exact] = _DUST * _spread(fit) / np.array(sizes)
    return np.where(np.abs(theta) < dust[int(scaled)], 0.0, theta)


def tidy_cost(fit: Fit, cost: float) -> float:
    return 0.0 if fit.rmse(cost) < _DUST * _spread(fit) / 10 else cost


def target_value(fit: Fit, value: float, digits: int = 4) -> str:
    """A prediction, in the way that the target is written and finely enough to tell it apart."""
    spread = _spread(fit)
    if fit.design.target_column.kind == "date":
        return date(value, within=spread / 30)
    if not _DUST * spread <= abs(value) < math.inf:
        return "0" if math.isfinite(value) else number(value)
    return number(value, min(max(digits, _digits(value, spread / 100)), _ALL_DIGITS))


def _spread(fit: Fit) -> float:
    return float(fit.reduction.deviation[-1] or fit.reduction.largest[-1] or 1.0)


def _digits(value: float, unit: float) -> int:
    """How many significant digits make the last one's unit at most this."""
    if not (0 < unit < math.inf and 0 < abs(value) < math.inf):
        return _ALL_DIGITS if unit == 0 else 1
    return math.floor(math.log10(abs(value))) - math.floor(math.log10(unit)) + 1


def _terms(fit: Fit) -> _Terms:
    if (terms := _known.get(fit.exact)) is None:
        terms = _known[fit.exact] = _new_terms(fit)
    return terms


def _new_terms(fit: Fit) -> _Terms:
    """About round origins, unless that takes more terms than there are θ and can be avoided."""
    design, plain = fit.design, _terms_about(fit, {})
    given = {c: origin for tree in design.trees for c, origin in origins_in(tree).items()}
    origins = {}
    for column in design.quantities:
        (low, high), dated = design.extent(column), design.data.columns[column].kind == "date"
        if high > low and (dated or max(low, -high) > _FAR * (high - low)):
            room = (high - low) / 50
            origin = given.get(column, math.nan)
            near = low - room <= origin <= high + room
            origins[column] = origin if near else round_number(low - room, high + room, dated)
    with suppress(OverflowError):
        if origins:
            shifted = _terms_about(fit, origins)
            with np.errstate(all="ignore"):
                cancelling = np.abs(plain.exact) @ plain.sizes > 1e9 * _spread(fit)
            if len(shifted.trees) <= len(plain.trees) or cancelling:
                return shifted
    return plain


def _terms_about(fit: Fit, origins: Origins) -> _Terms:
    design, intercept = fit.design, fit.settings.intercept
    sizes: dict[Node | None, float] = {None: 1.0} if intercept else {}

    def parts_of(tree: Node, size: float) -> dict[Node | None, Fraction | float]:
        shifted = origins and origins.keys() & columns_of(tree)
        polynomial: Polynomial | None = polynomial_of(tree, origins) if shifted else None
        if polynomial is None:
            sizes[tree] = size
            return {tree: 1.0}
        parts: dict[Node | None, Fraction | float] = {}
        for monomial in sorted(polynomial, key=by_degree):
            term = tree_of(monomial, origins) if monomial else None
            sizes[term], parts[term] = _size(fit, monomial, origins), polynomial[monomial]
        return parts

    def matrix(trees: Sequence[Node], scaling: Scaling) -> list[dict[Node | None, float]]:
        rows: list[dict[Node | None, float]] = [{None: 1.0}] if intercept else []
        for j, tree in enumerate(trees):
            parts = parts_of(tree, float(fit.reduction.largest[j]))
            if intercept:
                centre = scaling.centre[j]
                parts[None] = parts[None] - Fraction(centre) if None in parts else -centre
            rows.append({term: float(part) / scaling.spread[j] for term, part in parts.items()})
        return rows

    def dense(rows: list[dict[Node | None, float]]) -> Floats:
        result = np.zeros((len(rows), len(places)))
        for j, row in enumerate(rows):
            result[j, [places[term] for term in row]] = list(row.values())
        return result

    descent = matrix(design.trees, fit.scaling)
    exact = matrix(fit.exact_trees, fit.exact.scaling) if origins else []
    trees = sorted(sizes, key=lambda tree: tree is not None)
    places = {tree: place for place, tree in enumerate(trees)}
    with np.errstate(all="ignore"):
        if origins:
            coefficients = fit.exact.theta @ dense(exact)
        else:  # a feature may have been chosen twice
            coefficients = np.zeros(len(trees))
            every = fit.settings.for_each_theta(None, design.trees)
            np.add.at(coefficients, [places[tree] for tree in every], fit.exact_in_data_units)
    return _Terms(trees, np.array([sizes[tree] for tree in trees]), dense(descent), coefficients)


def _size(fit: Fit, monomial: Monomial, origins: Origins) -> float:
    return math.prod(
        max(abs(end - origins.get(factor.column, 0)) for end in fit.design.extent(factor.column))
        for factor in monomial
    )
