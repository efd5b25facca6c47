"""J over one or two of the parameters, or over a plane through the minimum."""

import math

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Span
from linreg_gui.core.explain.view import Region, View
from linreg_gui.core.model.fit import Fit

ThetaPair = tuple[int, int]
_FLAT = 1e-12
_HIGHEST_ROOT = 1e140


class Landscape(Struct, frozen=True, eq=False):
    """J − J_min = floor + ½ (p − centre)ᵀ H (p − centre), at the points p of a plane in θ."""

    axes: ThetaPair | None
    """None where the two coordinates are distances from the minimum, along `follow`."""
    centre: Floats
    H: Floats
    floor: float
    lowest: Floats
    """The whole θ at the centre."""
    follow: Floats
    """How the whole θ moves with the point, of shape (parameters, 2)."""
    onto: Floats
    """How the point moves with the whole θ, of the same shape."""

    def excess(self, points: Floats) -> Floats:
        offsets = points - self.centre
        values: Floats = self.floor + np.maximum(((offsets @ self.H) * offsets).sum(-1) / 2, 0)
        return values

    def overflows(self, region: Region, equal: bool) -> bool:
        """Whether J is too large to work with there. `equal` axes are as long as the longer."""
        corners = np.array([(region.left, region.bottom), (region.right, region.top)])
        reach = np.abs(corners - self.centre).max(axis=0)
        steepness = np.sqrt(np.abs(self.H.diagonal())) / _HIGHEST_ROOT
        return bool(((reach.max() if equal else reach) * steepness).max() > 1)

    def theta(self, points: Floats) -> Floats:
        """The whole θ whose J the surface shows at each point."""
        thetas: Floats = self.lowest + (points - self.centre) @ self.follow.T
        return thetas

    def point(self, thetas: Floats) -> Floats:
        """Where each θ is drawn."""
        if self.axes:
            return thetas[..., list(self.axes)]
        points: Floats = self.centre + (thetas - self.lowest) @ self.onto
        return points


def chosen_axes(fit: Fit, view: View) -> ThetaPair | None:
    """None is the plane of the run."""
    axes = view.axes
    if axes and axes[0] != axes[1] and max(axes) < fit.settings.parameters:
        return axes
    has_plane = fit.settings.parameters > 2 and len(fit.spectrum.eigenvalues) > 1
    return None if has_plane and view.others == "lowest" else narrowest_pair(fit)


def narrowest_pair(fit: Fit) -> ThetaPair:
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
            offsets = values - float(fit.minimum[0])
            return fit.exact.cost + (math.sqrt(self._curvature) * offsets) ** 2 / 2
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
    others = [index for index in range(A.shape[1]) if index not in pair]
    onto = np.eye(A.shape[1])[:, pair]
    follow = onto.copy()
    if others:
        follow[others] = -_least_squares(A[:, others], A[:, pair])
    B = A @ follow
    B[:, np.linalg.norm(B, axis=0) < _FLAT * np.linalg.norm(A[:, pair], axis=0)] = 0
    floor = max(fit.shortfall, 0.0)
    H = B.T @ B / fit.problem.m
    return Landscape(axes, fit.minimum[pair], H, floor, fit.minimum, follow, onto)


def plane_landscape(fit: Fit, directions: Floats, centre: Floats | None = None) -> Landscape:
    """Through the minimum. A θ is drawn at the point whose predictions are nearest to its own."""
    A = fit.problem.A
    B, floor = A @ directions, max(fit.shortfall, 0.0)
    H, onto = B.T @ B / fit.problem.m, _least_squares(B, A).T
    return Landscape(
        None, np.zeros(2) if centre is None else centre, H, floor, fit.minimum, directions, onto
    )


def same_plane(fit: Fit, earlier: Landscape) -> Landscape:
    """The axes of another landscape, for a fit whose θ mean the same. The minimum moves on them."""
    if earlier.lowest is fit.minimum:
        return earlier
    if earlier.axes:
        return lowest_landscape(fit, earlier.axes)
    return plane_landscape(fit, earlier.follow, earlier.point(fit.minimum))


def slice_landscape(fit: Fit, axes: ThetaPair, theta: Floats) -> Landscape:
    """With the other parameters held at `theta`, so that the ball lies on the surface."""
    A, pair = fit.problem.A, list(axes)
    B = A[:, pair]
    lowest = theta.copy()
    lowest[pair] -= _least_squares(B, (A @ (theta - fit.minimum))[:, None])[:, 0]
    floor = max(float(fit.problem.rise(lowest - fit.minimum)) + fit.shortfall, 0.0)
    follow = np.eye(len(theta))[:, pair]
    return Landscape(axes, lowest[pair], B.T @ B / fit.problem.m, floor, lowest, follow, follow)


def usual_excess(fit: Fit) -> float:
    """A height worth showing, which does not change when the start is moved."""
    return max(float(fit.problem.rise(fit.minimum)), fit.half_variance, fit.exact.cost) or 1.0


def _least_squares(A: Floats, B: Floats) -> Floats:
    sizes = np.linalg.norm(A, axis=0)
    sizes[sizes == 0] = 1
    solution: Floats = np.linalg.lstsq(A / sizes, B, rcond=_FLAT)[0] / sizes[:, None]
    return solution
