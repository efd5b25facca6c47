"""The level sets of J inside the unit square: exact ellipses, cut off by the square's edges."""

import math
from functools import cache

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.view import Region
from linreg_gui.core.framing.landscape import Landscape

_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
_EDGES = np.roll(_CORNERS, -1, axis=0) - _CORNERS
_BOTH = np.ones(2)  # a product sums so short an axis much faster than `sum`
_TINY, _FINEST = 1e-150, 0.015
_INSIDE = 1e-3
"""Rays from the very edge would not reach along it."""
_SLIGHT = 5e-4
_RING_GAP, _FLOOR_RINGS = 0.135, (0.88, 0.62, 0.4, 0.2)


class LevelSets(Struct, frozen=True, eq=False):
    """Closed rings from the lowest point outward, all along the same rays."""

    points: Floats
    """Of shape (rings, rays, 2)."""
    excess: Floats
    """J − J_min at each point. It is below the ring's level where an edge has cut the ring."""
    slopes: Floats
    """The gradient at each point, over the height from the first ring to the last."""
    heights: Floats
    """Of each ring: the square root of its share of that height."""
    contours: dict[int, float]
    """The rings on which J is a round number, with that number."""
    region: Region
    least: float
    centre: Floats
    """Of the landscape that they were made for, as is `least`."""

    def serve(self, landscape: Landscape, least: float, top: float) -> bool:
        """Whether those of another landscape would be the same, to a small part of a pixel."""
        if landscape.centre is self.centre:
            return True
        if abs(least - self.least) > _SLIGHT * top:
            return False
        low, size = np.array([self.region.left, self.region.bottom]), np.array(self.region.size)
        if (np.abs(landscape.centre - self.centre) > _SLIGHT * size).any():
            return False
        some = np.s_[:: len(self.points) // 3 or 1, ::5]
        radii = np.sqrt(
            [self.excess[some].clip(0), landscape.excess(low + self.points[some] * size)]
        )
        return bool(np.abs(radii[0] - radii[1]).max() < _SLIGHT * math.sqrt(top))


def level_sets(
    landscape: Landscape,
    region: Region,
    least: float,
    rays: int,
    bands: int = 1,
    top: float | None = None,
) -> LevelSets:
    """Contours up to the excess `top`, or else to the highest corner. `least` is J_min.

    Further rings are put in, to make at least so many evenly spaced `bands`.
    """
    low = np.array([region.left, region.bottom])
    size = np.array([region.right, region.top]) - low
    centre = ((landscape.centre - low) / size).clip(-1e14, 1e14)
    H = landscape.H * size[:, None] * size
    unit = float(np.trace(H)) or 1.0
    H = H / unit
    origin = _lowest_point(H, centre)
    slope = H @ (origin - centre)

    def rise(offsets: Floats) -> Floats:
        values: Floats = ((offsets @ H / 2 + slope) * offsets) @ _BOTH
        return values

    base = landscape.floor + unit * float(slope @ (origin - centre)) / 2
    corners = _CORNERS - origin
    at_corners = rise(corners)
    height = float(at_corners.max())
    if top is not None:
        height = min(height, (top - base) / unit)
    height = max(height, 1e-12)
    values, vectors = np.linalg.eigh(H)
    reach = max(map(abs, (corners @ vectors[:, 0]).tolist()))
    floor = reach * (reach * float(values[0]) / 2 + float(slope @ vectors[:, 0]))
    costs = round_costs(least + base, unit * height, _spacing(abs(floor) / height))
    rings = {math.sqrt(max(cost - least - base, 0) / (unit * height)): cost for cost in costs}
    between = (n / bands for n in range(1, bands))
    apart = (at for at in between if all(abs(at - ring) > 0.4 / bands for ring in rings))
    in_order = sorted([0, 1, *apart, *rings])
    contours = {in_order.index(ring): cost for ring, cost in rings.items()}
    heights = np.array(in_order, float)
    levels = height * heights[:, None] ** 2

    # Rays spread evenly round the ellipse, and one through every corner of every ring.
    stretch = vectors / np.sqrt(np.maximum(values, 1e-6))
    even = _circle(rays) @ stretch.T
    offsets = np.concatenate([even, corners, _crossings(H, slope, corners, at_corners, levels[1:])])
    angles = np.sort(np.arctan2(offsets[:, 1], offsets[:, 0]))
    directions = np.exp(1j * np.concatenate([angles, angles[:1]])).view(float).reshape(-1, 2)

    room = np.where(directions > 0, 1 - origin, origin) + 1e-12
    to_edge = (room / np.maximum(np.abs(directions), _TINY)).min(axis=1)
    climb = directions @ slope
    bend = np.maximum(((directions @ H) * directions) @ _BOTH, 0)
    to_level = 2 * levels / np.maximum(climb + np.sqrt(climb**2 + 2 * bend * levels), _TINY)
    out = np.minimum(to_level, to_edge)
    offsets = out[..., None] * directions
    slopes = (slope / height) + out[..., None] * (directions @ (H / height))
    points, excess = origin + offsets, base + unit * out * (climb + out * bend / 2)
    return LevelSets(points, excess, slopes, heights, contours, region, least, landscape.centre)


def _crossings(H: Floats, slope: Floats, corners: Floats, rises: Floats, levels: Floats) -> Floats:
    """Where rings meet the square's edges. `rises` are the heights at its `corners`."""
    a, b = H.diagonal()[[0, 1, 0, 1]] / 2, ((slope + corners @ H) * _EDGES) @ _BOTH
    with np.errstate(all="ignore"):
        root = np.sqrt(b**2 - 4 * a * (rises - levels))
        t = (np.array([root, -root]) - b) / (2 * a)
        points: Floats = (corners + t[..., None] * _EDGES)[(t > 0) & (t < 1)]
    return points


@cache
def _circle(rays: int) -> Floats:
    angles = np.arange(rays) * 2 * np.pi / rays
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _spacing(floor: float) -> list[float]:
    """Shares of the height: even up the walls, and closer down to the `floor` of a valley."""
    radii, radius = [], 1 - _RING_GAP / 2
    while radius > 0.9 * _RING_GAP:
        radii.append(radius)
        radius -= _RING_GAP
    along = math.sqrt(floor)
    if along < 0.5:
        radii = [radius for radius in radii if radius > along]
        while 0.42 * radii[-1] > max(1.3 * along, _FINEST):
            radii.append(0.42 * radii[-1])
    if _FINEST / 3 < along < 0.5:
        radii += [share * along for share in _FLOOR_RINGS]
    return [radius**2 for radius in radii]


def round_costs(
    least: float, height: float, shares: list[float], slack: float = 0.13
) -> list[float]:
    """For each share of the `height` above `least`, the roundest J near it. They rise."""
    costs = set()
    for rise in (share * height for share in shares if share * height > 1e-12 * least):
        power = math.floor(math.log10(least + rise))
        units = (size * 10.0**n for n in range(power, power - 15, -1) for size in (1, 0.5))
        near = (round((least + rise) / unit) * unit for unit in units if unit)
        best = next((cost for cost in near if abs(cost - least - rise) < slack * rise), math.inf)
        costs.add(float(f"{best:.14g}"))
    return sorted(cost for cost in costs if cost < least + height)


def _lowest_point(H: Floats, centre: Floats) -> Floats:
    if 0 <= centre[0] <= 1 and 0 <= centre[1] <= 1:
        return centre
    candidates = []
    for fixed, free in ((0, 1), (1, 0)):
        for edge in (0.0, 1.0):
            shift = H[free, fixed] * (edge - centre[fixed]) / max(H[free, free], _TINY)
            point = np.full(2, edge)
            point[free] = np.clip(centre[free] - shift, 0, 1)
            candidates.append(point)
    lowest = min(candidates, key=lambda point: float((point - centre) @ H @ (point - centre)))
    return lowest.clip(_INSIDE, 1 - _INSIDE)
