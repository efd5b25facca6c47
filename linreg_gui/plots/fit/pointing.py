"""Pointing at a point names its row."""

import numpy as np
from PySide6.QtCore import QPointF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.listing import row_name
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.markable import MarkablePlot


class PointsPlot(MarkablePlot):
    _pointed: tuple[object, int] | None = None

    def place_rows(self, rows: Indices) -> Floats:
        """Where they lie on the page; NaN for those that cannot be placed."""
        raise NotImplementedError

    def row_under(self, position: QPointF) -> int | None:
        """It must be quick enough for every move of the pointer."""
        raise NotImplementedError

    def hover(self, position: QPointF | None) -> None:
        row = None if position is None else self.row_under(position)
        pointed = None if row is None else (self.frame.analysis.design, row)
        if pointed != self._pointed:
            self._pointed = pointed
            self.ask_to_be_painted()

    def paint_name_of_row(self, canvas: Canvas) -> None:
        design = self.frame.analysis.design
        if self._pointed and self._pointed[0] is design:
            row = self._pointed[1]
            point = self.place_rows(np.array([row]))[0]
            if np.isfinite(point).all():
                canvas.marker(point, "ring", self.theme.ink, 7)
                canvas.tag(point - (0, 20), row_name(design.data, row), self.theme.ink, self.area)
