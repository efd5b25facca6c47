"""Three axes in an orthographic view. The box's own coordinates run from 0 to 1 on each."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.view import Camera
from linreg_gui.plots.drawing.axes import FAR
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.text import NORMAL, SMALL, shortened, width_of
from linreg_gui.plots.drawing.theme import faded
from linreg_gui.plots.drawing.ticks import Axis

_BELOW, _ABOVE, _RIGHT = 46.0, 16.0, 30.0


class Box:
    def __init__(self, bounds: QRectF, camera: Camera, x: Axis, y: Axis, z: Axis) -> None:
        self._bounds, self._axes = bounds, (x, y, z)
        self._low, high = np.array([axis.span for axis in self._axes]).T
        self._size = high - self._low
        self._whole = camera.zoom <= 1
        self._z_ticks = z.ticks(5)
        left = 14 + max([20.0, *(width_of(label, SMALL) for _, label in self._z_ticks)])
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

    def paint(self, canvas: Canvas) -> None:
        """The floor, the two far walls and the labels: all that lies behind the contents."""
        theme = canvas.theme
        near = (self.toward[:2] > 0).astype(float)
        far = 1 - near
        floor = self.project(np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 0.0)]))
        canvas.fill(floor, theme.panel, outlined=True)
        corners = [(near[0], far[1]), (far[0], far[1]), (far[0], near[1])]
        heights = [(value - self._low[2]) / self._size[2] for value, _ in self._z_ticks]
        grid = [(*corners[side + end], z) for z in heights for side in (0, 1) for end in (0, 1)]
        grid += [(*corner, z) for corner in corners for z in (0, 1)]
        canvas.segments(self.project(np.array(grid)), faded(theme.rule, 0.55))
        canvas.line(floor, theme.rule)
        for index in (0, 1):
            self._paint_floor_axis(canvas, index, near[1 - index])
        leftmost = min(corners[::2], key=lambda corner: float(self.right @ corner))
        foot, top = self.project(np.array([(*leftmost, 0), (*leftmost, 1)]))
        if foot[1] - top[1] > 15 * len(heights):
            for z, (_, label) in zip(heights, self._z_ticks, strict=True):
                y = foot[1] + z * (top[1] - foot[1])
                if y < foot[1] - 8:
                    canvas.text((foot[0] - 6, y), label, theme.muted, SMALL, align=1)
            name = shortened(self._axes[2].label, self._bounds.width() / 2)
            x = max(top[0] - width_of(name) - 6, self._bounds.left() + 6)
            canvas.text((x, top[1] - 16), name, theme.ink)

    def _paint_floor_axis(self, canvas: Canvas, index: int, edge: float) -> None:
        axis, theme = self._axes[index], canvas.theme
        start = self._origin + edge * self.screen[1 - index]
        along = self.screen[index]
        length = float(np.hypot(*along))
        if length < 40:
            return
        normal = np.array([-along[1], along[0]]) / length
        normal *= np.sign(normal @ self.screen[1 - index] * (edge - 0.5)) or 1
        for most in (6, 5, 4, 3, 2):
            # Labels at the very ends would run into those of the next axis.
            ticks = [
                ((v - self._low[index]) / self._size[index], text) for v, text in axis.ticks(most)
            ]
            ticks = [(place, label) for place, label in ticks if 0.06 < place < 0.94]
            widest = max((width_of(label, SMALL) for _, label in ticks), default=0)
            apart = np.abs(along) * min(np.diff([place for place, _ in ticks]), default=1)
            if apart[0] > widest + 8 or apart[1] > 15:
                break
        marks = []
        for place, label in ticks:
            width = width_of(label, SMALL)
            point = start + place * along
            marks.append((*point, *(point + 4 * normal)))
            centre = point + normal * (6 + abs(normal[0]) * width / 2 + abs(normal[1]) * 6)
            if centre[0] + width / 2 < self._bounds.right():
                canvas.text(centre, label, theme.muted, SMALL, align=0.5)
        canvas.segments(np.array(marks), theme.muted)
        name = shortened(axis.label, max(length + 30, 120))
        point = start + along / 2 + normal * (18 + abs(normal[0]) * widest + abs(normal[1]) * 12)
        reach = np.abs(along) / length * width_of(name) / 2 + np.abs(normal) * NORMAL / 2 + 2
        if self._whole:
            # It slides along its axis first, since pushing it inward would cover the ticks.
            over = point[0] + reach[0] - self._bounds.right()
            if over > 0 and abs(along[0]) > 0.3 * length:
                point -= along * np.sign(along[0]) * min(over / abs(along[0]), 0.3)
            point = np.minimum(point, (self._bounds.right(), self._bounds.bottom()) - reach)
            point[0] = max(point[0], self._bounds.left() + reach[0])
        angle = (math.degrees(math.atan2(along[1], along[0])) + 90) % 180 - 90
        canvas.text(point, name, theme.ink, align=0.5, angle=angle)
