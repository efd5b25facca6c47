"""The marks on particular rows: those left out, edited, selected, or used by the next step."""

from collections.abc import Callable

from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.model.design import Design
from linreg_gui.plots.drawing.axes import inside
from linreg_gui.plots.drawing.canvas import Canvas, Shape
from linreg_gui.plots.drawing.marks import dot_radius
from linreg_gui.plots.fit.cloud import MOST_DOTS, cloud_on_page

_MOST_HIGHLIGHTS = 300

Placer = Callable[[Indices], Floats]
"""Where rows lie on the page; NaN for those that cannot be placed."""


class RowMarks:
    def __init__(self, canvas: Canvas, place: Placer, area: QRectF) -> None:
        self._canvas, self._place, self._area = canvas, place, area

    def paint_held(self, design: Design, rows: Indices | None = None) -> None:
        rows = design.held_rows if rows is None else rows
        self._paint(rows, "diamond", self._canvas.theme.held, dot_radius(design.m) + 2.3)

    def paint_left_out(self, design: Design) -> None:
        theme = self._canvas.theme
        self._paint(design.data.excluded, "ring", theme.muted, 3.6)
        self._paint(design.undefined, "cross", theme.warning, 4)

    def paint_edited(self, design: Design) -> None:
        """Over their own dots, so that the user's points are never taken for the file's."""
        ink, radius = self._canvas.theme.ink, max(dot_radius(design.m), 3.2)
        self._paint(design.added_rows, "square", ink, radius + 0.8)
        self._paint(design.changed_rows, "triangle", ink, radius + 4)

    def paint_highlights(self, frame: Frame) -> None:
        theme, fit, radius = self._canvas.theme, frame.fit, dot_radius(frame.analysis.design.m)
        if fit and fit.batches and fit.noisy and frame.step < fit.length and frame.view.descent:
            self._paint(_some(fit.batches.rows(frame.step)), "ball", theme.current, radius + 2.5)
        self._paint(_some(frame.selection), "ring", theme.ink, radius + 4)

    def _paint(self, rows: Indices, shape: Shape, colour: str, radius: float) -> None:
        if len(rows) > MOST_DOTS:
            cloud_on_page(rows, self._place, self._area).paint(self._canvas, colour)
        elif len(rows):
            points = self._place(rows)
            self._canvas.markers(points[inside(points, self._area, radius)], shape, colour, radius)


def _some(rows: Indices) -> Indices:
    """Highlights are painted on every frame."""
    return rows[:: 1 + (len(rows) - 1) // _MOST_HIGHLIGHTS] if len(rows) else rows
