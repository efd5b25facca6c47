"""The level sets of J inside the unit square: exact ellipses, cut off by the square's edges."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.landscape import Landscape
from linreg_gui.core.explain.view import Region

_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
_TINY = 1e-150


@dataclass(frozen=True, eq=False)
class LevelSets:
    """Closed rings from the lowest point outward, all along the same rays."""

    points: Floats
    """Of shape (rings, rays, 2)."""
    excess: Floats
    """J − J_min at each point. It is below the ring's level where an edge has cut the ring."""
    slopes: Floats
    """The gradient at each point, over the height from the first ring to the last."""


def level_sets(
    landscape: Landscape, region: Region, rings: int, rays: int, top: float | None = None
) -> LevelSets:
    """Evenly spaced rings up to the excess `top`, or else to the highest corner."""
    low = np.array([region.left, region.bottom])
    size = np.array([region.right, region.top]) - low
    centre = ((landscape.centre - low) / size).clip(-1e14, 1e14)
    H = landscape.H * size[:, None] * size
    unit = float(np.trace(H)) or 1.0
    H = H / unit
    origin = _lowest_point(H, centre)
    slope = H @ (origin - centre)

    def rise(offsets: Floats) -> Floats:
        values: Floats = offsets @ slope + ((offsets @ H) * offsets).sum(axis=-1) / 2
        return values

    base = landscape.floor + unit * float(slope @ (origin - centre)) / 2
    height = float(rise(_CORNERS - origin).max())
    if top is not None:
        height = min(height, (top - base) / unit)
    height = max(height, 1e-12)
    levels = height * np.linspace(0, 1, rings + 1)[:, None] ** 2

    # Rays spread evenly round the ellipse, and one through every corner of every ring.
    circle = np.arange(rays) * 2 * np.pi / rays
    values, vectors = np.linalg.eigh(H)
    stretch = vectors / np.sqrt(np.maximum(values, 1e-4))
    even = np.column_stack([np.cos(circle), np.sin(circle)]) @ stretch.T
    start, along = _CORNERS - origin, np.roll(_CORNERS, -1, axis=0) - _CORNERS
    a, b = ((along @ H) * along).sum(axis=1) / 2, ((slope + start @ H) * along).sum(axis=1)
    with np.errstate(all="ignore"):
        root = np.sqrt(b**2 - 4 * a * (rise(start) - levels[1:]))
        t = (np.array([root, -root]) - b) / (2 * a)
        crossings = (start + t[..., None] * along)[(t > 0) & (t < 1)]
    offsets = np.vstack([even, start, crossings])
    angles = np.sort(np.arctan2(offsets[:, 1], offsets[:, 0]))
    angles = np.append(angles, angles[0])
    directions = np.column_stack([np.cos(angles), np.sin(angles)])

    room = np.where(directions > 0, 1 - origin, origin) + 1e-12
    to_edge = (room / np.maximum(np.abs(directions), _TINY)).min(axis=1)
    climb = np.maximum(directions @ slope, 0)
    bend = np.maximum(((directions @ H) * directions).sum(axis=1), 0)
    to_level = 2 * levels / np.maximum(climb + np.sqrt(climb**2 + 2 * bend * levels), _TINY)
    offsets = np.minimum(to_level, to_edge)[..., None] * directions
    return LevelSets(origin + offsets, base + unit * rise(offsets), (slope + offsets @ H) / height)


def _lowest_point(H: Floats, centre: Floats) -> Floats:
    if ((centre >= 0) & (centre <= 1)).all():
        return centre
    candidates = []
    for fixed, free in ((0, 1), (1, 0)):
        for edge in (0.0, 1.0):
            shift = H[free, fixed] * (edge - centre[fixed]) / max(H[free, free], _TINY)
            point = np.full(2, edge)
            point[free] = np.clip(centre[free] - shift, 0, 1)
            candidates.append(point)
    return min(candidates, key=lambda point: float((point - centre) @ H @ (point - centre)))
