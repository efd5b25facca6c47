"""A pair of axes: the mapping between values and the page, with its grid, ticks and names."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from linreg_gui.core.arrays import Floats, Mask
from linreg_gui.core.explain.view import Region
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.layers import Coat
from linreg_gui.plots.drawing.text import SMALL, shortened, width_of
from linreg_gui.plots.drawing.ticks import Axis, Ticks, least_gap

FAR = 1e15
"""No coordinate goes further than this, however a run diverges."""
_BOTTOM = 46


class Axes:
    def __init__(self, bounds: QRectF, x: Axis, y: Axis, equal: bool = False) -> None:
        self.bounds = bounds
        height = max(bounds.height() - _BOTTOM - 8, 20)
        if equal:
            y = _tall_enough(y, x, max(bounds.width() - 80, 20) / height)
        y_ticks = y.ticks(max(height / 48, 3))
        left = 34 + max([22.0, *(width_of(label, SMALL) for _, label in y_ticks)])
        width = max(bounds.width() - left - 12, 20)
        if equal:
            middle, half = sum(x.span) / 2, (y.span[1] - y.span[0]) * width / height / 2
            x = replace(x, span=(middle - half, middle + half))
        self.x, self.y = x, y
        self.area = QRectF(bounds.left() + left, bounds.top() + 8, width, height)
        self.region = Region(*x.span, *y.span)
        self._low = np.array([x.span[0], y.span[0]])
        self._origin = np.array([self.area.left(), self.area.bottom()])
        self.scale = np.array([width, -height]) / (np.array([x.span[1], y.span[1]]) - self._low)
        (across, up), (left, bottom) = self.scale.tolist(), self._origin.tolist()
        self._x_ticks = [(left + (v - x.span[0]) * across, t) for v, t in spaced_ticks(x, width)]
        self._y_ticks = [(bottom + (v - y.span[0]) * up, t) for v, t in y_ticks]
        """Their places on the page, and their labels."""

    @property
    def coat(self) -> Coat:
        return Coat(self, self.paint)

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Floats:
        points = np.empty((*np.broadcast(x, y).shape, 2))
        points[..., 0], points[..., 1] = x, y
        return self.place(points)

    def point(self, x: float, y: float) -> tuple[float, float]:
        """As `pixels`, and much quicker for one."""
        (across, up), (left, bottom) = self.scale.tolist(), self._origin.tolist()
        x, y = (x - self.x.span[0]) * across + left, (y - self.y.span[0]) * up + bottom
        return min(max(x, -FAR), FAR), min(max(y, -FAR), FAR)

    def place(self, points: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            placed: Floats = ((points - self._low) * self.scale + self._origin).clip(-FAR, FAR)
        return placed

    def values(self, position: QPointF | Floats) -> Floats:
        at = np.array([position.x(), position.y()]) if isinstance(position, QPointF) else position
        values: Floats = (at - self._origin) / self.scale + self._low
        return values

    def curve(self, x: Floats, y: Floats) -> Floats:
        """A finely sampled curve, kept near enough to the page to be stroked quickly."""
        points = self.pixels(x, y)
        reach = 3 * self.area.height()
        points[..., 1] = points[..., 1].clip(self.area.top() - reach, self.area.bottom() + reach)
        return points

    def paint(self, canvas: Canvas) -> None:
        area = self.area
        lines = [(x, area.top(), x, area.bottom()) for x, _label in self._x_ticks]
        lines += [(area.left(), y, area.right(), y) for y, _label in self._y_ticks]
        canvas.segments(np.array(lines), canvas.theme.grid)
        self.paint_labels(canvas)

    def paint_labels(self, canvas: Canvas) -> None:
        area, theme, bounds = self.area, canvas.theme, self.bounds
        left, bottom = area.left(), area.bottom()
        frame = [(left, area.top(), left, bottom), (left, bottom, area.right(), bottom)]
        canvas.segments(np.array(frame), theme.rule, 1.0)
        for place, label in self._x_ticks:
            x = min(place, bounds.right() - width_of(label, SMALL) / 2 - 1)
            canvas.text((x, bottom + 13), label, theme.muted, SMALL, align=0.5)
        for y, label in self._y_ticks:
            canvas.text((left - 6, y), label, theme.muted, SMALL, align=1)
        centre = area.center()
        name = shortened(self.x.label, area.width() + 20)
        canvas.text((centre.x(), bottom + 33), name, theme.ink, align=0.5)
        name = shortened(self.y.label, area.height() + 12)
        canvas.text((bounds.left() + 14, centre.y()), name, theme.ink, align=0.5, angle=-90)


def spaced_ticks(axis: Axis, length: float) -> Ticks:
    """As many ticks as fit along a line without their labels touching."""
    most = min(max(int(length / 30), 2), 10)
    while True:
        ticks = axis.ticks(most)
        widest = max((width_of(label, SMALL) for _, label in ticks), default=0.0)
        gap = least_gap(ticks)
        if gap / (axis.span[1] - axis.span[0]) * length >= max(widest + 12, 34):
            return ticks
        if most == 2:
            return ticks[:1]
        most -= 1


def inside(points: Floats, area: QRectF, margin: float = 0.0) -> Mask:
    x, y = points[..., 0], points[..., 1]
    across = (x >= area.left() - margin) & (x <= area.right() + margin)
    return across & (y >= area.top() - margin) & (y <= area.bottom() + margin)


def _tall_enough(y: Axis, x: Axis, aspect: float) -> Axis:
    half = max((x.span[1] - x.span[0]) / aspect, y.span[1] - y.span[0]) / 2
    middle = sum(y.span) / 2
    return replace(y, span=(middle - half, middle + half))
