"""The values of λ that matter for some data, and where each of them puts the minimum."""

import math
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.descent.least_squares import LeastSquares
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.normal_equation import Solution

_WIDEST = 1e-10
_WAY = np.linspace(0, 1, 40)


class RidgePath:
    """With the intercept taken out, λ shrinks each singular direction by s² / (s² + λ)."""

    def __init__(self, fit: Fit) -> None:
        errors, intercept = fit.errors, fit.settings.intercept
        self._top = (errors.A[0], errors.z[0]) if intercept else None
        self._shares, self._sizes, self._directions = _singular_parts(errors, int(intercept))

    @property
    def span(self) -> tuple[float, float]:
        """From a λ that hardly changes the fit to one that flattens it."""
        largest, smallest = (self._sizes[[0, -1]] ** 2).tolist()
        largest = largest or 1.0
        return max(smallest / 100, largest * _WIDEST), 30 * largest

    @property
    def mild(self) -> float:
        """A round λ that takes about a hundredth off the strongest direction."""
        return float(f"{self.span[1] / 3000:.0e}")

    def ladder(self, most: int = 40) -> list[float]:
        """Round values across the span, after 0."""
        low, high = (math.log10(end) for end in self.span)
        factors = (1, 2, 5) if 3 * (high - low + 1) < most else (1, 3)
        decades = range(math.floor(low), math.ceil(high))
        return [0.0, *(float(f"{factor}e{power}") for power in decades for factor in factors)]

    def minima(self, ridges: Floats) -> Floats:
        """The scaled θ for each λ."""
        sizes = self._sizes
        with np.errstate(all="ignore"):
            gains = np.where(sizes > 1e-13 * sizes[0], 1 / (sizes + ridges[:, None] / sizes), 0)
        slopes: Floats = (gains * self._shares) @ self._directions
        if self._top is None:
            return slopes
        row, target = self._top
        return np.column_stack([(target - slopes @ row[1:]) / row[0], slopes])


@lru_cache(maxsize=1)
def _singular_parts(errors: LeastSquares, first: int) -> tuple[Floats, Floats, Floats]:
    """They are the same for every λ."""
    U, sizes, directions = np.linalg.svd(errors.A[first:, first:], full_matrices=False)
    return errors.z[first:] @ U, sizes, directions


_ways: WeakKeyDictionary[Solution, Floats] = WeakKeyDictionary()


def way_of_minimum(fit: Fit) -> Floats:
    """The scaled θ as λ grows from 0 to this fit's. It is empty without a penalty."""
    ridge = fit.settings.ridge
    if not ridge:
        return np.empty((0, fit.settings.parameters))
    if fit.exact not in _ways:
        path = RidgePath(fit)
        low = max(min(path.span[0], ridge / 10), 1e-300)
        ridges = np.exp(math.log(low) + _WAY * (math.log(ridge) - math.log(low)))
        minima = path.minima(np.concatenate([[0], ridges]))
        _ways[fit.exact] = np.where(np.isnan(minima), 0, minima).clip(-1e200, 1e200)
    return _ways[fit.exact]
