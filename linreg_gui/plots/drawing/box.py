"""Three axes in an orthographic view. The box's own coordinates run from 0 to 1 on each."""

import cmath
import math
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.view import Camera
from linreg_gui.plots.drawing.axes import FAR
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.layers import Coat
from linreg_gui.plots.drawing.text import NORMAL, SMALL, shortened, width_of
from linreg_gui.plots.drawing.theme import faded
from linreg_gui.plots.drawing.ticks import Axis, Ticks, least_gap

_BELOW, _ABOVE, _RIGHT = 46.0, 16.0, 30.0
_SMALLEST, _OVERHANG = 10, 30.0
_FLOOR = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 0)], float)


class Box:
    def __init__(self, bounds: QRectF, camera: Camera, x: Axis, y: Axis, z: Axis) -> None:
        self._bounds, self._axes = bounds, (x, y, z)
        self._low, high = np.array([axis.span for axis in self._axes]).T
        self._size = high - self._low
        self._whole = camera.zoom <= 1
        z_ticks = z.ticks(5)
        left = 14 + max([20.0, *(width_of(label, SMALL) for _, label in z_ticks)])
        room = bounds.adjusted(left, _ABOVE, -_RIGHT, -_BELOW)
        width, height = max(room.width(), 30), max(room.height(), 30)

        # Sized for the floor's diagonal, so that turning does not make the box pulse.
        turn, tilt = math.radians(camera.azimuth), math.radians(camera.elevation)
        up, deep = math.cos(tilt), math.sin(tilt)
        side = min(width / math.sqrt(2), height / (math.sqrt(2) * deep + 0.62 * up))
        tall = min(max((height / side - math.sqrt(2) * deep) / max(up, 0.01), 0.62), 1.15)
        right, away = (math.cos(turn), math.sin(turn)), (-math.sin(turn), math.cos(turn))
        wide = min(width / math.sqrt(2), 1.5 * side)  # a low plot gets a wider box, not a tiny one
        self.screen = np.multiply((wide, side), camera.zoom) * np.array(
            [(right[0], -away[0] * deep), (right[1], -away[1] * deep), (0, -up * tall)]
        )
        """The movement on the page for a unit along each axis."""
        self.toward = np.array([-away[0] * up, -away[1] * up, deep / tall])
        """The direction to the viewer."""
        self.right, self.tall = np.array(right), tall
        centre = np.array([room.center().x(), room.center().y()])
        self._origin = centre - self.screen.sum(axis=0) / 2
        self._look = bounds, left, camera
        """What settles where the box's coordinates lie on the page."""
        self._near = [float(side > 0) for side in self.toward[:2].tolist()]
        low, size = z.span[0], z.span[1] - z.span[0]
        self._levels = [((value - low) / size, label) for value, label in z_ticks]
        self._rise = -float(self.screen[2, 1])

    def unit(self, points: Floats) -> Floats:
        """From the axes' values to the box's coordinates."""
        with np.errstate(over="ignore"):
            unit: Floats = ((points - self._low) / self._size).clip(-FAR, FAR)
        return unit

    def values(self, unit: Floats) -> Floats:
        values: Floats = self._low + unit * self._size
        return values

    def project(self, unit: Floats) -> Floats:
        projected: Floats = unit @ self.screen + self._origin
        return projected

    def on_floor(self, position: QPointF) -> Floats:
        """The point of the floor's plane that is seen at `position`."""
        offset = np.array([position.x(), position.y()]) - self._origin
        return np.append(np.linalg.solve(self.screen[:2].T, offset), 0)

    def obstacles(self) -> Floats:
        """Points for a key to keep off: the floor and the J axis, with their labels."""
        box = self._bounds.adjusted(20, 10, -20, -12)
        return np.array(
            [box.topLeft().toTuple(), box.bottomLeft().toTuple(), box.bottomRight().toTuple()]
        )

    @property
    def coats(self) -> list[Coat]:
        """The floor, then the two far walls: all that lies behind the contents."""
        x, y, z = self._axes
        return [Coat((self._look, x, y), self._paint_floor), Coat(z, self._paint_walls)]

    def _paint_floor(self, canvas: Canvas) -> None:
        floor = self.project(_FLOOR)
        with canvas.clipped(self._bounds):
            canvas.fill(floor, canvas.theme.panel, outlined=True)
            canvas.line(floor, canvas.theme.rule)
            for index in (0, 1):
                self._paint_floor_axis(canvas, index, self._near[1 - index])

    def _paint_walls(self, canvas: Canvas) -> None:
        theme, (x, y), rise = canvas.theme, self._near, self._rise
        feet = self.project(np.array([(x, 1 - y, 0), (1 - x, 1 - y, 0), (1 - x, y, 0)])).tolist()
        grid = [
            (x1, y1 - rise * height, x2, y2 - rise * height)
            for height, _label in self._levels
            for (x1, y1), (x2, y2) in pairwise(feet)
        ]
        grid += [(x, y, x, y - rise) for x, y in feet]
        x, foot = min(feet[::2])
        with canvas.clipped(self._bounds):
            canvas.segments(np.array(grid), faded(theme.rule, 0.55))
            if rise <= 15 * len(self._levels):
                return
            for height, label in self._levels:
                if rise * height > 8:
                    canvas.text((x - 6, foot - rise * height), label, theme.muted, SMALL, align=1)
            name = shortened(self._axes[2].label, self._bounds.width() / 2)
            x = max(x - width_of(name) - 6, self._bounds.left() + 6)
            canvas.text((x, foot - rise - 16), name, theme.ink)

    def _paint_floor_axis(self, canvas: Canvas, index: int, edge: float) -> None:
        """Points of the page are complex numbers here."""
        axis, theme, bounds = self._axes[index], canvas.theme, self._bounds
        along, across = (complex(*self.screen[n].tolist()) for n in (index, 1 - index))
        start, length = complex(*self._origin.tolist()) + edge * across, abs(along)
        if length < 40:
            return
        normal = 1j * along / length
        if (normal * across.conjugate()).real * (edge - 0.5) < 0:
            normal = -normal
        sideways, upward = abs(normal.real), abs(normal.imag)
        ticks, widest = _spaced_ticks(axis, along)
        marks = []
        for place, label in ticks:
            half, point = width_of(label, SMALL) / 2, start + place * along
            marks.append((*_pair(point), *_pair(point + 4 * normal)))
            centre = point + normal * (6 + sideways * half + upward * 6)
            if centre.real + half < bounds.right():
                canvas.text(_pair(centre), label, theme.muted, SMALL, align=0.5)
        canvas.segments(np.array(marks), theme.muted)
        middle = start + along / 2 + normal * (18 + sideways * widest + upward * 12)
        room = max(length + _OVERHANG, 120)
        # Smaller type comes before cutting the name short, or pushing it onto the ticks.
        for size in range(NORMAL, _SMALLEST - 1, -1):
            width = width_of(axis.label, size)
            point = self._place_name(index, middle, min(width, room), size)
            if width <= room and ((middle - point) * normal.conjugate()).real < 3:
                break
        angle = (math.degrees(cmath.phase(along)) + 90) % 180 - 90
        name = shortened(axis.label, room, size)
        canvas.text(_pair(point), name, theme.ink, size, align=0.5, angle=angle)

    def _place_name(self, index: int, middle: complex, width: float, height: float) -> complex:
        along, bounds = complex(*self.screen[index].tolist()), self._bounds
        way = along / abs(along)
        # One that is longer than its axis must not reach round the corner into the other's.
        excess = max(width - abs(along) - _OVERHANG, 0) / 2
        point = middle + way * excess * (1 - 2 * self._near[index])
        if not self._whole:
            return point
        half_width = (abs(way.real) * width + abs(way.imag) * height) / 2 + 2
        half_height = (abs(way.imag) * width + abs(way.real) * height) / 2 + 2
        # It slides along its axis first, since pushing it inward would cover the ticks.
        over = point.real + half_width - bounds.right()
        if over > 0 and abs(way.real) > 0.3:
            point -= along * math.copysign(min(over / abs(along.real), 0.3), along.real)
        x = max(min(point.real, bounds.right() - half_width), bounds.left() + half_width)
        return complex(x, min(point.imag, bounds.bottom() - half_height))


def _spaced_ticks(axis: Axis, along: complex) -> tuple[Ticks, float]:
    """By their share of the way along, with the width of the widest label."""
    low, high = axis.span
    for most in (6, 5, 4, 3, 2):
        ticks = [((value - low) / (high - low), label) for value, label in axis.ticks(most)]
        # Labels at the very ends would run into those of the next axis.
        ticks = [(place, label) for place, label in ticks if 0.06 < place < 0.94]
        widest = max((width_of(label, SMALL) for _, label in ticks), default=0)
        apart = along * min(least_gap(ticks), 1)
        if abs(apart.real) > widest + 8 or abs(apart.imag) > 15:
            break
    return ticks, widest


def _pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag
