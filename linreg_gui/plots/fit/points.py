"""Drawing the rows: their extent, their density, and the marks on particular ones."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.model.design import Design
from linreg_gui.plots.drawing.axes import Axes
from linreg_gui.plots.drawing.canvas import Canvas, Shape
from linreg_gui.plots.drawing.marks import dot_radius

MOST_DOTS = 10_000
MOST_MOVING_DOTS = 800
_MOST_MARKS = 300
_CELL = 2.0
_CHUNK = 32_768


def density(design: Design, axes: Axes, colour: str) -> QImage:
    """Every used row, counted into small cells. A lone row still shows."""
    columns, rows = (max(int(side / _CELL), 1) for side in (axes.area.width(), axes.area.height()))
    region, data = axes.region, design.data
    across, down = columns / (region.right - region.left), rows / (region.bottom - region.top)
    # Rows out of view or out of use fall in a border of cells that is then cut off.
    cells = np.empty(data.size, np.intp)
    for start in range(0, data.size, _CHUNK):
        stop = start + _CHUNK
        with np.errstate(all="ignore"):
            x = (data.values(design.inputs[0], start, stop) - region.left) * across + 1
            y = (data.values(design.target, start, stop) - region.top) * down + 1
            x, y = x.clip(0, columns + 1, out=x), y.clip(0, rows + 1, out=y)
            cells[start:stop] = np.floor(y, out=y) * (columns + 2) + x
        cells[start:stop] *= design.used[start:stop]
    tally = np.bincount(cells, minlength=(rows + 2) * (columns + 2))
    counts = tally.reshape(rows + 2, columns + 2)[1:-1, 1:-1]
    opacity = (counts > 0) * 105 + 150 * np.sqrt(counts / max(int(counts.max()), 1))
    pixels = (opacity.astype(np.uint32) << 24) | np.uint32(QColor(colour).rgb() & 0xFFFFFF)
    return QImage(pixels.tobytes(), columns, rows, QImage.Format.Format_ARGB32).copy()


def paint_density(canvas: Canvas, axes: Axes, image: QImage) -> None:
    canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    canvas.painter.drawImage(axes.area, image)


Placer = Callable[[Indices], Floats]
"""Where rows lie on the page; NaN for those that cannot be placed."""


def paint_marks(
    canvas: Canvas, rows: Indices, place: Placer, shape: Shape, colour: str, radius: float
) -> None:
    if len(rows):
        for point in place(rows[:: -(-len(rows) // _MOST_MARKS)]):
            canvas.marker(point, shape, colour, radius)


def paint_left_out(canvas: Canvas, design: Design, place: Placer) -> None:
    paint_marks(canvas, design.data.excluded, place, "ring", canvas.theme.muted, 3.6)
    paint_marks(canvas, design.undefined, place, "cross", canvas.theme.warning, 4)


def paint_highlights(canvas: Canvas, frame: Frame, place: Placer) -> None:
    """The selected rows, and those that the next stochastic step will use."""
    radius = dot_radius(frame.analysis.design.m)
    if frame.fit and frame.fit.batches and frame.fit.noisy and frame.step < frame.fit.length:
        rows = frame.fit.batches.rows(frame.step)
        paint_marks(canvas, rows, place, "ball", canvas.theme.current, radius + 2.5)
    paint_marks(canvas, frame.selection, place, "ring", canvas.theme.ink, radius + 4)
