"""The exact solution. θ = (XᵀX)⁻¹Xᵀy is what is shown; XᵀX itself would lose half the digits."""

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import EPSILON, Floats
from linreg_gui.core.model.reduction import Reduction, triangle
from linreg_gui.core.model.scaling import Scaling, scaling_of


class Solution(Struct, frozen=True, eq=False, weakref=True):
    """Fits that differ only in their runs share one."""

    theta: Floats
    scaling: Scaling
    """What `theta` is expressed in: centred and scaled columns."""
    cost: float
    rank: int
    redundant: tuple[int, ...]
    """The features that make XᵀX singular."""
    triangle: Floats
    """R, with RᵀR = XᵀX for those columns."""

    @property
    def singular(self) -> bool:
        return self.rank < len(self.theta)


def solve(
    reduction: Reduction, intercept: bool, coarseness: float = 1.0, penalties: Floats | None = None
) -> Solution:
    """Back-substitution in R, or the minimum-norm answer where many θ fit equally well.

    `coarseness` is how many times more rounding the columns carry than their size suggests.
    `penalties` are ridge's √λ for each feature, times what the feature is divided by for descent.
    """
    scaling = scaling_of("std", reduction, intercept)
    problem = scaling.problem(reduction)
    R = np.column_stack([problem.A, problem.z])
    first = int(intercept)
    if penalties is not None:
        rows = np.eye(len(penalties), R.shape[1], first) * (penalties / scaling.spread)[:, None]
        R = np.vstack([R, rows])
    R = R if intercept and penalties is None else triangle(R)
    T, z = R[first:-1, first:-1], R[first:-1, -1]

    # Rounding spoils each column in proportion to its size before centring, so rank is judged
    # on columns of equal size: then °C beside °F is redundant, and a degree-10 polynomial is not.
    size = np.hypot(reduction.origin, reduction.deviation)[:-1] * np.sqrt(reduction.m)
    weights = scaling.spread / np.where(size > 0, size, 1.0)
    if penalties is not None:
        weights = 1 / np.hypot(1 / weights, penalties / scaling.spread)
    U, singular_values, Vt = np.linalg.svd(T * weights)
    rank = int((singular_values > 16 * EPSILON * coarseness * np.sqrt(len(T))).sum())

    redundant: tuple[int, ...] = ()
    cost = R[-1, -1] ** 2
    if rank == len(T):
        slopes = np.linalg.solve(T, z)
    else:
        slopes = weights * (Vt[:rank].T @ (U[:, :rank].T @ z / singular_values[:rank]))
        free, _ = np.linalg.qr((Vt[rank:] * weights).T)
        slopes -= free @ (free.T @ slopes)
        redundant = tuple(np.flatnonzero(np.linalg.norm(free, axis=1) > 1e-6).tolist())
        cost += ((U[:, rank:].T @ z) ** 2).sum()
    theta = np.asarray(slopes, float)
    if intercept:
        theta = np.append((R[0, -1] - R[0, 1:-1] @ slopes) / R[0, 0], slopes)
    return Solution(
        theta, scaling, float(cost) / (2 * reduction.m), rank + first, redundant, R[:-1, :-1]
    )
