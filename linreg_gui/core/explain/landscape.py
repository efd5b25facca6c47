"""J over one or two of the parameters."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Span
from linreg_gui.core.explain.view import Region, View
from linreg_gui.core.model.fit import Fit

ThetaPair = tuple[int, int]
_FLAT = 1e-12


@dataclass(frozen=True, eq=False)
class Landscape:
    """J − J_min = floor + ½ (p − centre)ᵀ H (p − centre), for a pair p of the θ."""

    axes: ThetaPair
    centre: Floats
    H: Floats
    floor: float
    anchor: Floats
    """A whole θ on the surface."""
    follow: Floats
    """How the whole θ moves with the two, of shape (parameters, 2)."""

    def excess(self, points: Floats) -> Floats:
        offsets = points - self.centre
        values: Floats = self.floor + np.maximum(((offsets @ self.H) * offsets).sum(-1) / 2, 0)
        return values

    def theta(self, point: Floats) -> Floats:
        """The whole θ whose J the surface shows at `point`."""
        theta: Floats = self.anchor + self.follow @ (point - self.anchor[list(self.axes)])
        return theta


def chosen_axes(fit: Fit, view: View) -> ThetaPair:
    axes = view.axes
    if axes and axes[0] != axes[1] and max(axes) < fit.settings.parameters:
        return axes
    # The surface of a pair has the shape of that pair's block of (XᵀX)⁻¹.
    spectrum = fit.spectrum
    inverse = (spectrum.directions.T * (spectrum.steepest / spectrum.every_eigenvalue)) @ (
        spectrum.directions
    )
    diagonal = np.diag(inverse)
    mean = np.add.outer(diagonal, diagonal) / 2
    narrowness = np.hypot(np.subtract.outer(diagonal, diagonal) / 2, inverse) / mean
    first, second = np.triu_indices(len(diagonal), 1)
    best = np.lexsort((-mean[first, second], -narrowness[first, second].round(9)))[0]
    return int(first[best]), int(second[best])


def axes_are_equal(fit: Fit | None, view: View) -> bool:
    """Unless the user says, they are where one scale does not make the bowl a sliver."""
    if view.equal_axes is not None or fit is None or fit.settings.parameters < 2:
        return bool(view.equal_axes)
    small, large = np.sort(np.linalg.norm(fit.problem.A[:, list(chosen_axes(fit, view))], axis=0))
    return bool(large < 5 * small)


class Parabola:
    """J along one θ, with the others held still."""

    def __init__(self, fit: Fit, index: int) -> None:
        self._fit, self._index = fit, index
        column = fit.problem.A[:, index]
        self._curvature = float(column @ column) / fit.problem.m

    def costs(self, values: Floats, step: int) -> Floats:
        """With the others as they are at `step`."""
        fit, index = self._fit, self._index
        if fit.settings.parameters == 1:  # from the minimum, which a diverged step cannot spoil
            return fit.exact.cost + self._curvature * (values - float(fit.minimum[0])) ** 2 / 2
        change: Floats = values - fit.theta(step)[index]
        slope = float(fit.gradient(step)[index])
        return fit.cost(step) + change * (slope + self._curvature * change / 2)

    def span(self, height: float) -> Span:
        """The values that hold the start, and the parabola up to `height` above its lowest."""
        centre, start = (
            float(theta[self._index]) for theta in (self._fit.minimum, self._fit.start)
        )
        reach = math.sqrt(2 * height) / math.sqrt(self._curvature) if self._curvature else 1.0
        half = max(reach, 1.15 * abs(start - centre), 1e-9 * abs(centre))
        return centre - half, centre + half


def lowest_landscape(fit: Fit, axes: ThetaPair) -> Landscape:
    """At each point, the lowest J over the other parameters. It holds the true minimum."""
    A, pair = fit.problem.A, list(axes)
    others = np.delete(np.arange(A.shape[1]), pair)
    follow = np.eye(A.shape[1])[:, pair]
    if len(others):
        follow[others] = -_least_squares(A[:, others], A[:, pair])
    B = A @ follow
    B[:, np.linalg.norm(B, axis=0) < _FLAT * np.linalg.norm(A[:, pair], axis=0)] = 0
    floor = max(fit.shortfall, 0.0)
    return Landscape(axes, fit.minimum[pair], B.T @ B / fit.problem.m, floor, fit.minimum, follow)


def slice_landscape(fit: Fit, axes: ThetaPair, theta: Floats) -> Landscape:
    """With the other parameters held at `theta`, so that the ball lies on the surface."""
    A, pair = fit.problem.A, list(axes)
    B = A[:, pair]
    lowest = theta.copy()
    lowest[pair] -= _least_squares(B, (A @ (theta - fit.minimum))[:, None])[:, 0]
    floor = max(float(fit.problem.rise(lowest - fit.minimum)) + fit.shortfall, 0.0)
    follow = np.eye(len(theta))[:, pair]
    return Landscape(axes, lowest[pair], B.T @ B / fit.problem.m, floor, theta, follow)


def usual_excess(fit: Fit) -> float:
    """A height worth showing, which does not change when the start is moved."""
    return max(float(fit.problem.rise(fit.minimum)), fit.half_variance, fit.exact.cost) or 1.0


def framing(fit: Fit, landscape: Landscape, starts: list[Floats], close: bool) -> Region:
    """The whole bowl up to the height of θ = 0, or of a narrow valley the stretch that matters.

    `close` gives up the bowl's rim for a larger view of the path.
    """
    pair = list(landscape.axes)
    centre, H = fit.minimum[pair], landscape.H
    height = 1.2 * usual_excess(fit)
    root = np.sqrt(np.diag(H))
    if root.all():
        across = math.sqrt(2 * height) / root
        correlation = float(H[0, 1] / root[0] / root[1])
        half = across / math.sqrt(max(1 - correlation**2, 1 / 2.5**2))
    else:
        half = across = np.full(2, math.sqrt(2 * height) / (root.max() or 1.0))
    # Equal ranges show the true shape, up to where the bowl would become a sliver.
    half = np.maximum(half, np.minimum(half.max(), 4 * across))
    if close:
        half = half * min(1.0, max(1.3 * float((np.abs(centre) / half).max()), 0.45))
    for start in (np.zeros_like(fit.minimum), *starts):
        distance = np.abs(start[pair] - centre)
        half = np.where(distance > half, 1.15 * distance, half)
    (left, bottom), (right, top) = (centre - half).tolist(), (centre + half).tolist()
    return Region(left, right, bottom, top)


def _least_squares(A: Floats, B: Floats) -> Floats:
    sizes = np.linalg.norm(A, axis=0)
    sizes[sizes == 0] = 1
    solution: Floats = np.linalg.lstsq(A / sizes, B, rcond=_FLAT)[0] / sizes[:, None]
    return solution
