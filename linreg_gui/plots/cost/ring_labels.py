"""J written along the contours, where no path, mark or other contour runs through it."""

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.plots.drawing.axes import inside
from linreg_gui.plots.drawing.labels import Labels, along
from linreg_gui.plots.drawing.text import SMALL, width_of
from linreg_gui.plots.drawing.ticks import short_number

_HALF_HEIGHT, _TRIES, _BETWEEN_RINGS = 6.5, 24, 7.5


class RingLabel(Struct, frozen=True, eq=False):
    ring: int
    text: str
    point: Floats
    half: Floats
    """From its middle to its end, along the ring."""

    @property
    def angle(self) -> float:
        return (float(np.degrees(np.arctan2(self.half[1], self.half[0]))) + 90) % 180 - 90

    def parting(self, ring: Floats) -> Floats:
        """Its ring, with a gap where it stands."""
        line = along(ring, 600)
        covered = np.hypot(*(line - self.point).T) < np.hypot(*self.half) + 1
        return np.where(covered[:, None], np.nan, line)


def ring_labels(
    rings: Floats, costs: dict[int, float], area: QRectF, room: Labels
) -> list[RingLabel]:
    """`rings` are on the page. Each label is as near to the one before as there is room."""
    labels: list[RingLabel] = []
    taken: list[Floats] = []
    last = np.array([area.right(), area.top() + area.height() / 4])
    for ring, cost in reversed(costs.items()):
        text = short_number(cost)
        reach = width_of(text, SMALL) / 2 + 2
        points, headings = _straight_places(rings[ring], area, reach)
        half = np.abs(headings) * reach + np.abs(headings[:, ::-1]) * _HALF_HEIGHT
        boxes = np.hstack([points - half, points + half])
        free = inside(boxes.reshape(-1, 2, 2), area).all(axis=1) & (
            room.crowding(boxes, taken) == 0
        )
        for other in (ring - 1, ring + 1):
            if other in costs:
                free &= _distances(points, rings[other]) > _BETWEEN_RINGS
        if free.any():
            best = int(np.where(free, np.hypot(*(points - last).T), np.inf).argmin())
            last = points[best]
            taken.append(boxes[best])
            labels.append(RingLabel(ring, text, last, headings[best] * reach))
    return labels


def _straight_places(ring: Floats, area: QRectF, reach: float) -> tuple[Floats, Floats]:
    """Points on a ring, off the edges of the plot, where it is nearly straight; and its heading."""
    distances = np.append(0, np.hypot(*np.diff(ring, axis=0).T).cumsum())
    middles = np.linspace(0, distances[-1], _TRIES, endpoint=False)
    at = np.add.outer((-reach, 0, reach), middles) % (distances[-1] or 1)
    before, points, after = np.stack([np.interp(at, distances, values) for values in ring.T], -1)
    chords = np.hypot(*(after - before).T)
    good = (chords > 1.85 * reach) & inside(points, area, -8)
    return points[good], (after - before)[good] / chords[good, None]


def _distances(points: Floats, ring: Floats) -> Floats:
    start, change = ring[:-1], np.diff(ring, axis=0)
    offsets = points[:, None] - start
    shares = ((offsets * change).sum(axis=-1) / ((change**2).sum(axis=1) + 1e-12)).clip(0, 1)
    return np.asarray(np.sqrt(((offsets - shares[..., None] * change) ** 2).sum(-1).min(axis=1)))
