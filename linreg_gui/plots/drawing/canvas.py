"""A painter that takes NumPy arrays of points, of shape (count, 2)."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, Literal

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
)

from linreg_gui.core.arrays import Floats
from linreg_gui.plots.drawing.text import NORMAL, SMALL, capital_height, font, width_of
from linreg_gui.plots.drawing.theme import Dashes, Theme, faded

Colour = str | QColor
Point = tuple[float, float] | Floats
Device = Literal["screen", "image", "vector"]
Shape = Literal["ball", "ring", "star", "diamond", "cross", "square", "triangle"]

REACH = 1e4
"""Well off any page, yet near enough for Qt's fixed-point arithmetic."""

_SMOOTH, _WITHIN = QPainter.RenderHint.Antialiasing, Qt.ClipOperation.IntersectClip
_FEW_MARKERS, _LONG = 30, 50
_FINE = 4
"""In device pixels: the width below which ends and joints need not be round."""
_STAR_ANGLES = np.arange(10) * math.pi / 5
_OUTLINES = {
    "star": np.column_stack([np.sin(_STAR_ANGLES), -np.cos(_STAR_ANGLES)])
    * np.tile([1.0, 0.45], 5)[:, None],
    "diamond": np.array([(0, -1), (1, 0), (0, 1), (-1, 0)], float),
    "square": np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float),
    "triangle": np.array([(0, -1), (0.9, 0.6), (-0.9, 0.6)]),
}


class _Clip:
    """Qt's own guard would bypass the `restore` of a painter that overrides it."""

    def __init__(self, painter: QPainter, area: QRectF) -> None:
        self._painter, self._area = painter, area

    def __enter__(self) -> None:
        self._painter.save()
        self._painter.setClipRect(self._area, _WITHIN)

    def __exit__(self, *_: object) -> None:
        self._painter.restore()


class Canvas:
    def __init__(self, painter: QPainter, theme: Theme, device: Device) -> None:
        self.painter, self.theme, self.device = painter, theme, device
        self.taken: list[QRectF] = []
        """By words that later ones must not cover."""
        painter.setRenderHint(_SMOOTH)
        self._pixels_a_unit = 1.0 if device == "vector" else painter.deviceTransform().m11()
        # Qt draws lines of one device pixel several times faster than wider ones.
        self.hairline = min(1.0, 1 / self._pixels_a_unit) if device == "screen" else 0.8

    def clipped(self, area: QRectF) -> _Clip:
        return _Clip(self.painter, area)

    def _pen(
        self, colour: Colour, width: float | None, dashes: Dashes = (), rounded: bool = True
    ) -> None:
        key = colour if isinstance(colour, str) else colour.rgba()
        self.painter.setPen(_pen_of(key, width or self.hairline, dashes, rounded))

    def line(
        self, points: Floats, colour: Colour, width: float | None = None, dashes: Dashes = ()
    ) -> None:
        """A polyline, broken where a point is NaN. Without a width it is a hairline."""
        fine = (width or 0) * self._pixels_a_unit < _FINE
        if len(points) == 2 and (fine or not dashes) and self.device == "screen":
            x1, y1, x2, y2 = points.ravel().tolist()
            if abs(x2 - x1) + abs(y2 - y1) > _LONG:
                self._pen(colour, width, dashes, rounded=False)
                self.painter.drawLine(QLineF(x1, y1, x2, y2))
                return
        length = _length(points) if width else 0.0
        if len(points) > 2 and length > REACH:
            # Stroking a long scribble as one outline, let alone in dashes, would take for ever.
            ends = np.hstack([points[:-1], points[1:]])
            self.segments(ends[~np.isnan(ends).any(axis=1)], colour, width)
            return
        whole = not math.isnan(points.sum())
        stroke = max(_LONG / 2, 3 * sum(dashes) * (width or 0))  # each starts its dashes anew
        if self.device == "screen" and whole and fine and length > stroke * (len(points) - 1) > 0:
            # Long strokes whose ends and joints no one will see are ten times as quick this way.
            self._pen(colour, width, dashes, rounded=False)
            ends = np.concatenate([points[:-1], points[1:]], axis=1)
            self.painter.drawLines(*_primitives(QLineF, ends))
            return
        self._pen(colour, width, dashes)
        for start, stop in [(0, len(points))] if whole else stretches(~np.isnan(points.sum(1))):
            if stop - start > 1:
                self.painter.drawPolyline(polygon(points[start:stop]))

    def segments(self, ends: Floats, colour: Colour, width: float | None = None) -> None:
        """Separate lines, from rows of x₁, y₁, x₂, y₂."""
        if len(ends):
            # Qt has a fast path for square ends, which the screen and long scribbles need.
            ends = ends.reshape(-1, 4)
            long = self.device == "image" and np.abs(ends[:, 2:] - ends[:, :2]).sum() > REACH
            self._pen(colour, width, rounded=self.device != "screen" and not long)
            self.painter.drawLines(*_primitives(QLineF, ends))

    def hairlines(self, lines: Iterable[Floats], colour: Colour) -> None:
        """Polylines that have no gaps."""
        self._pen(colour, None)
        for points in lines:
            self.painter.drawPolyline(polygon(points))

    def fill(self, points: Floats, colour: Colour, outlined: bool = False) -> None:
        self.fill_each([(points, QColor(colour))], outlined)

    def fill_each(
        self, shapes: Iterable[tuple[Floats, QColor | QGradient]], outlined: bool
    ) -> None:
        """Antialiasing is slow, and the screen needs none on an edge that a line will cover."""
        painter, path = self.painter, QPainterPath()
        painter.setRenderHint(_SMOOTH, not (outlined and self.device == "screen"))
        # Given a fill rule, PySide's `drawPolygon` would wrap every point as an object.
        path.setFillRule(Qt.FillRule.WindingFill)
        for points, paint in shapes:
            path.addPolygon(polygon(points))
            painter.fillPath(path, QBrush(paint))
            path.clear()
        painter.setRenderHint(_SMOOTH)

    def boxes(
        self, rectangles: Floats, fill: Colour, outline: Colour, width: float | None = None
    ) -> None:
        """From rows of left, top, width, height."""
        if len(rectangles):
            self.painter.save()
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.device == "vector")
            self._pen(outline, width)
            self.painter.setBrush(QColor(fill))
            self.painter.drawRects(*_primitives(QRectF, rectangles))
            self.painter.restore()

    def dots(self, points: Floats, colour: str, radius: float, opacity: float = 0.85) -> None:
        if not len(points):
            return
        if self.device == "vector":
            # A PDF has to outline each translucent dot, but can simply stroke opaque ones.
            self._pen(faded(colour, opacity if len(points) < 300 else 1), 2 * radius)
            self.painter.drawPoints(polygon(points))
        else:
            self._stamp(points, _dot(colour, radius * self._pixels_a_unit, opacity))

    def markers(self, points: Floats, shape: Shape, colour: str, radius: float) -> None:
        if self.device == "vector" or len(points) < _FEW_MARKERS:
            for point in points:
                self.marker(point, shape, colour, radius)
        else:
            self._stamp(points, _marker(self.theme, shape, colour, radius, self._pixels_a_unit))

    def _stamp(self, points: Floats, sprite: QPixmap) -> None:
        """In device pixels, where Qt copies the sprite instead of resampling it."""
        scale, transform, side = self._pixels_a_unit, self.painter.deviceTransform(), sprite.width()
        stamps = np.empty((len(points), 10))
        stamps[:, 2:] = 0, 0, side, side, 1, 1, 0, 1
        stamps[:, :2] = np.rint(points * scale + (transform.dx(), transform.dy()))
        self.painter.save()
        self.painter.setWorldTransform(transform.inverted()[0] * self.painter.worldTransform())
        fragments = _primitives(QPainter.PixmapFragment, stamps)
        self.painter.drawPixmapFragments(*fragments, sprite)
        self.painter.restore()

    def marker(self, point: Point, shape: Shape, colour: str, radius: float) -> None:
        x, y = float(point[0]), float(point[1])
        if not abs(x) + abs(y) < REACH:
            return
        if shape == "cross":
            arms = np.array([(-1, -1, 1, 1), (-1, 1, 1, -1)]) * radius
            self.segments(np.add(arms, (x, y, x, y)), colour, 1.8)
            return
        hollow = shape == "ring"
        self._pen(colour if hollow else self.theme.paper, 1.8 if hollow else 1.3)
        self.painter.setBrush(Qt.BrushStyle.NoBrush if hollow else _brush_of(colour))
        if shape in _OUTLINES:
            self.painter.drawPolygon(polygon(_OUTLINES[shape] * radius + (x, y)))
        else:
            self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def arrow(self, tail: Floats, tip: Floats, colour: Colour, width: float = 2.2) -> None:
        length = float(np.hypot(*(tip - tail)))
        if length > 1:
            along = (tip - tail) / length * min(length, 4.5 * width)
            across = along[::-1] * (0.45, -0.45)
            self.line(np.array([tail, tip - along]), colour, width)
            self.fill(np.array([tip, tip - along + across, tip - along - across]), colour)

    def text(
        self,
        point: Point,
        text: str,
        colour: Colour,
        size: int = NORMAL,
        *,
        align: float = 0.0,
        bold: bool = False,
        angle: float = 0.0,
    ) -> None:
        """Plain text, centred on y. `align` is 0 to start at x, 0.5 to centre and 1 to end."""
        painter = self.painter
        painter.setFont(font(size, bold))
        self._pen(colour, 1.0)
        left = -align * width_of(text, size, bold) if align else 0.0
        baseline = capital_height(size, bold) / 2
        if angle:
            painter.save()
            painter.translate(point[0], point[1])
            painter.rotate(angle)
            painter.drawText(QPointF(left, baseline), text)
            painter.restore()
        else:
            painter.drawText(QPointF(point[0] + left, point[1] + baseline), text)

    def tag(self, point: Point, text: str, colour: Colour, within: QRectF) -> None:
        """Text on a patch of paper, centred on `point` as far as `within` allows."""
        half = width_of(text, SMALL) / 2 + 5
        x = max(min(point[0], within.right() - half - 2), within.left() + half + 2)
        y = max(min(point[1], within.bottom() - 12), within.top() + 12)
        box = self.claim(QRectF(x - half, y - 9, 2 * half, 18), within)
        self.patch(box)
        self.text((x, box.center().y()), text, colour, SMALL, align=0.5)

    def claim(self, box: QRectF, within: QRectF) -> QRectF:
        """Room for words, moved up or down as little as it takes to be clear of the others."""
        others = self.taken
        if any(map(box.intersects, others)):
            shifts = [other.bottom() - box.top() + 0.01 for other in others]
            shifts += [other.top() - box.bottom() - 0.01 for other in others]
            for moved in (box.translated(0, shift) for shift in sorted(shifts, key=abs)):
                inside = within.top() <= moved.top() and moved.bottom() <= within.bottom()
                if inside and not any(map(moved.intersects, others)):
                    box = moved
                    break
        others.append(box)
        return box

    def patch(self, box: QRectF, rounded: bool = True) -> None:
        """Of paper, for text to stand on. Square corners are several times quicker."""
        if not rounded:
            self.painter.fillRect(box.toRect(), faded(self.theme.paper, 0.85))
            return
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(faded(self.theme.paper, 0.85))
        self.painter.drawRoundedRect(box, 4, 4)


def polygon(points: Floats) -> QPolygonF:
    """To be painted at once, since the next of the same length reuses it."""
    result, values = _blank_polygon(len(points))
    values[:] = points
    return result


@lru_cache(maxsize=256)
def _blank_polygon(length: int) -> tuple[QPolygonF, Floats]:
    result = pg.functions.create_qpolygonf(length)
    return result, pg.functions.ndarray_from_qpolygonf(result)


def _length(points: Floats) -> float:
    strides = np.abs(points[1:] - points[:-1])
    return float(strides.sum(where=strides > 0))  # which passes over gaps


def stretches(mask: np.ndarray[Any, Any]) -> list[list[int]]:
    """The start and stop of each unbroken stretch of True."""
    padded = np.concatenate([[False], mask, [False]])
    edges = np.flatnonzero(padded[1:] != padded[:-1])
    pairs: list[list[int]] = edges.reshape(-1, 2).tolist()
    return pairs


def _primitives(kind: type, rows: Floats) -> tuple[Any, int]:
    """Qt's pointer and count. They too are to be painted at once."""
    first, values = _blank_primitives(kind, 1 << len(rows).bit_length(), rows.shape[1])
    values[: len(rows)] = rows
    return first, len(rows)


@cache
def _blank_primitives(kind: type, count: int, fields: int) -> tuple[Any, Floats]:
    array = pg.Qt.internals.PrimitiveArray(kind, fields)
    array.resize(count)
    return array.drawargs()[0], array.ndarray()


@lru_cache(maxsize=64)
def _brush_of(colour: str) -> QBrush:
    return QBrush(QColor(colour))


@lru_cache(maxsize=256)
def _pen_of(colour: str | int, width: float, dashes: Dashes, rounded: bool) -> QPen:
    pen = QPen(QColor(colour) if isinstance(colour, str) else QColor.fromRgba(colour), width)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap if rounded else Qt.PenCapStyle.SquareCap)
    if dashes:
        pen.setDashPattern(dashes)
    return pen


@lru_cache(maxsize=16)
def _marker(theme: Theme, shape: Shape, colour: str, radius: float, scale: float) -> QPixmap:
    half = math.ceil((radius + 2) * scale)
    sprite = QPixmap(2 * half, 2 * half)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.translate(half, half)
        painter.scale(scale, scale)
        Canvas(painter, theme, "image").marker((0, 0), shape, colour, radius)
    return sprite


@lru_cache(maxsize=64)
def _dot(colour: str, radius: float, opacity: float) -> QPixmap:
    half = math.ceil(radius) + 1
    sprite = QPixmap(2 * half, 2 * half)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(colour, opacity))
        painter.drawEllipse(QPointF(half, half), radius, radius)
    return sprite
