"""How sure the exact solution is, if the errors are independent and of one normal distribution."""

import math
from functools import lru_cache
from statistics import NormalDist
from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Probe

_CONFIDENCE = 0.95
_MANY = 500
_roots: WeakKeyDictionary[Fit, Floats] = WeakKeyDictionary()


def why_unsure(fit: Fit) -> str:
    """Why there are no standard errors, if so."""
    if fit.settings.ridge:
        return _("Ridge is biased on purpose, so it has no standard errors or intervals.")
    if fit.exact.singular:
        return _("XᵀX has no inverse, so there are no standard errors or intervals.")
    if fit.design.m <= fit.settings.parameters:
        return _("Standard errors and intervals need more rows than parameters.")
    return ""


def standard_errors(fit: Fit) -> Floats | None:
    """Of each θ, in the data's units."""
    if why_unsure(fit):
        return None
    with np.errstate(all="ignore"):
        errors = _noise(fit) * np.hypot.reduce(fit.exact_to_data_units(_root(fit).T), axis=0)
    return np.abs(errors) if np.isfinite(errors).all() else None


def margins(fit: Fit, probe: Probe) -> Floats | None:
    """How far from h(x) the y of a new row will be, 19 times in 20."""
    if why_unsure(fit):
        return None
    with np.errstate(all="ignore"):
        leverages = ((probe.exact_rows @ _root(fit)) ** 2).sum(axis=1)
    freedom = fit.design.m - fit.settings.parameters
    return np.asarray(student_limit(freedom) * _noise(fit) * np.sqrt(1 + leverages))


def _noise(fit: Fit) -> float:
    m = fit.design.m
    return math.sqrt(2 * fit.exact.cost * m / (m - fit.settings.parameters))


def _root(fit: Fit) -> Floats:
    """R⁻¹, so that (XᵀX)⁻¹ = R⁻¹R⁻ᵀ for the columns that the exact solution is in."""
    if fit not in _roots:
        _roots[fit] = np.linalg.inv(fit.exact.triangle).astype(float)
    return _roots[fit]


@lru_cache(maxsize=64)
def student_limit(freedom: int) -> float:
    """The t within which 95% of Student's distribution lies."""
    if freedom > _MANY:
        z = NormalDist().inv_cdf((1 + _CONFIDENCE) / 2)
        terms = z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
        return sum(term / freedom**power for power, term in enumerate(terms))
    low, high = 0.0, math.pi / 2
    for _halving in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < _CONFIDENCE else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


def _within(angle: float, freedom: int) -> float:
    """P(|t| < √freedom · tan(angle)), by the finite series for whole degrees of freedom."""
    odd, cosine = freedom % 2, math.cos(angle)
    ranks = np.arange(2 + odd, freedom - 1, 2)
    series = 1 + ((ranks - 1) / ranks * cosine**2).cumprod().sum() if freedom > 1 else 0
    if odd:
        return float(2 / math.pi * (angle + math.sin(angle) * cosine * series))
    return float(math.sin(angle) * series)
