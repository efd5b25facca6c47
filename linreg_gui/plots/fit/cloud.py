"""Any number of rows on the page: as dots, or as their density with the lone ones as dots."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.view import Region
from linreg_gui.plots.drawing.axes import inside
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.marks import dot_radius

MOST_DOTS = 10_000
_MOST_RINGS = 100
_CELL = 2.0
_CHUNK = 32_768
_NEIGHBOURHOOD, _LONE = 3, 4
"""A row is lone if so many cells around it hold no more rows than this."""

Coordinates = Callable[[slice], tuple[Floats, Floats]]
"""The values across and up of a stretch of the rows. NaN leaves a row out."""


class Cloud:
    def __init__(
        self, count: int, coordinates: Coordinates, region: Region, area: QRectF, among: int = 0
    ) -> None:
        """`among` is how many rows there are in all, if these are only some."""
        self._count, self._area = max(count, among), area
        self._opacity: np.ndarray | None = None
        size = np.array([area.width(), area.height()])
        span = np.array([region.right - region.left, region.bottom - region.top])
        corner = np.array([area.left(), area.top()])
        if self._count <= MOST_DOTS:
            with np.errstate(all="ignore"):
                values = np.column_stack(coordinates(slice(0, count)))
                dots = corner + (values - (region.left, region.top)) * (size / span)
            self.dots: Floats = dots[inside(dots, area, 5)]
            self.above, self.below = (
                int((dots[:, 1] < area.top()).sum()),
                int((dots[:, 1] > area.bottom()).sum()),
            )
            return
        columns, rows = np.maximum(size / _CELL, 1).astype(int).tolist()
        tally = _tally(count, coordinates, region, columns, rows)
        self.above, self.below = int(tally[0].sum()), int(tally[-1].sum())
        counts = tally[1:-1, 1:-1]
        down, across = np.nonzero((counts > 0) & (_sums_around(counts) <= _LONE))
        self.dots = corner + (np.column_stack([across, down]) + 0.5) * size / (columns, rows)
        self._opacity = (counts > 0) * 105 + 150 * np.sqrt(counts / max(int(counts.max()), 1))

    def paint(self, canvas: Canvas, colour: str, size: float = 1.0, opaque: bool = False) -> None:
        """Over another colour it is to be `opaque`, or the two would mix."""
        if self._opacity is not None:
            if opaque:
                self._paint_density(canvas, canvas.theme.paper, (self._opacity > 0) * 255)
            self._paint_density(canvas, colour, self._opacity)
        canvas.dots(self.dots, colour, dot_radius(self._count) * size, 1.0 if opaque else 0.85)

    def paint_targets(self, canvas: Canvas, colour: str) -> None:
        """For another cloud to land on: as rings while they can be told apart."""
        if self._count <= _MOST_RINGS:
            canvas.markers(self.dots, "ring", colour, dot_radius(self._count) + 2.5)
        else:
            self.paint(canvas, colour, 0.7)

    def _paint_density(self, canvas: Canvas, colour: str, opacity: np.ndarray) -> None:
        pixels = (opacity.astype(np.uint32) << 24) | np.uint32(QColor(colour).rgb() & 0xFFFFFF)
        rows, columns = pixels.shape
        image = QImage(pixels.tobytes(), columns, rows, QImage.Format.Format_ARGB32).copy()
        canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        canvas.painter.drawImage(self._area, image)


def cloud_on_page(rows: Indices, place: Callable[[Indices], Floats], area: QRectF) -> Cloud:
    """Of rows that `place` puts on the page."""

    def coordinates(stretch: slice) -> tuple[Floats, Floats]:
        points = place(rows[stretch])
        return points[:, 0], points[:, 1]

    return Cloud(
        len(rows), coordinates, Region(area.left(), area.right(), area.bottom(), area.top()), area
    )


def _tally(
    count: int, coordinates: Coordinates, region: Region, columns: int, rows: int
) -> Indices:
    """Rows out of view fall in a border of cells."""
    across, down = columns / (region.right - region.left), rows / (region.bottom - region.top)
    cells = np.empty(count, np.intp)
    for start in range(0, count, _CHUNK):
        stretch = slice(start, start + _CHUNK)
        with np.errstate(all="ignore"):
            x, y = coordinates(stretch)
            x, y = (x - region.left) * across + 1, (y - region.top) * down + 1
            x, y = x.clip(0, columns + 1, out=x), y.clip(0, rows + 1, out=y)
            cells[stretch] = np.fmax(np.floor(y, out=y) * (columns + 2) + x, 0)
    tally = np.bincount(cells, minlength=(rows + 2) * (columns + 2))
    return tally.reshape(rows + 2, columns + 2)


def _sums_around(counts: Indices) -> Indices:
    side = 2 * _NEIGHBOURHOOD + 1
    sums: Indices = (
        np.pad(counts, (_NEIGHBOURHOOD + 1, _NEIGHBOURHOOD)).cumsum(axis=0).cumsum(axis=1)
    )
    return sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]
