"""Feature scaling, x → (x − centre) / spread, and what it does to θ. y is never scaled."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.descent.least_squares import LeastSquares
from linreg_gui.core.messages import N_
from linreg_gui.core.model.experiment import ScalingName
from linreg_gui.core.model.reduction import Reduction

SCALING_TITLES: dict[ScalingName, str] = {
    "none": N_("unscaled"),
    "max": N_("max scaling"),
    "range": N_("range scaling"),
    "std": N_("std scaling"),
}
FORMULAS: dict[ScalingName, str] = {
    "none": "x",
    "max": "x / max|x|",
    "range": "(x − μ) / (max − min)",
    "std": "(x − μ) / σ",
}


@dataclass(frozen=True, eq=False)
class Scaling:
    centre: Floats
    spread: Floats
    intercept: bool

    def apply(self, features: Floats) -> Floats:
        """The rows of X as descent sees them: scaled, after x₀ = 1."""
        scaled = (features - self.centre) / self.spread
        return np.column_stack([np.ones(len(scaled)), scaled]) if self.intercept else scaled

    def convert(self, theta: Floats, other: "Scaling") -> Floats:
        """The same hypothesis under another scaling. The last axis of `theta` is θ."""
        slopes = theta[..., int(self.intercept) :] / self.spread
        if not self.intercept:
            return slopes * other.spread
        first = theta[..., :1] + (slopes @ (other.centre - self.centre))[..., None]
        return np.concatenate([first, slopes * other.spread], axis=-1)

    def problem(self, reduction: Reduction) -> LeastSquares:
        return _problem(self, reduction)


# A fit asks for these more than once, and a drag of λ asks for the same ones at every move.
@lru_cache(maxsize=4)
def _problem(scaling: Scaling, reduction: Reduction) -> LeastSquares:
    R = reduction.about(np.append(scaling.centre, 0))
    R[1:, 1:][:, reduction.constant] = 0
    R[:, 1:-1] /= scaling.spread
    A = np.ascontiguousarray(R[:, int(not scaling.intercept) : -1])
    return LeastSquares(A, R[:, -1].copy(), reduction.m)


@lru_cache(maxsize=4)
def scaling_of(name: ScalingName, reduction: Reduction, intercept: bool) -> Scaling:
    n = len(reduction.origin) - 1
    if name == "none":
        return Scaling(np.zeros(n), np.ones(n), intercept)
    size = np.where(reduction.largest > 0, reduction.largest, 1.0)
    spread = {"max": size, "range": reduction.high - reduction.low, "std": reduction.deviation}
    centre = reduction.origin[:n] if intercept and name != "max" else np.zeros(n)
    # A constant column has no spread to divide by.
    return Scaling(centre, np.where(reduction.constant, size, spread[name])[:n], intercept)
