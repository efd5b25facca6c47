"""The curve plot under the mouse: placing, moving, spraying and erasing points, and guessing."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.messages import N_
from linreg_gui.core.model.hypothesis import Probe
from linreg_gui.plots.drawing.axes import inside
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.navigation import GRIP, nearest
from linreg_gui.plots.fit.curve import CurvePlot
from linreg_gui.plots.fit.curves import Curves

_BRUSH = 22.0
_SPRAYED = 3
_MOST_HANDLES = 6


class PointEditor(CurvePlot):
    hint = N_(
        "Drag a point to move it, right-click to remove it; scroll to zoom. "
        "On a sample or a canvas, or with the + tool, a click adds one"
    )
    edits_points = True
    _pointer: QPointF | None = None
    _row: int | None = None
    _handle: int | None = None

    def _rows_near(self, position: QPointF, reach: float) -> tuple[Indices, Floats]:
        data = self.design.table
        x, half = self.axes.values(position)[0], reach / self.axes.scale[0]
        values = data.values(self.columns[0])
        rows = data.remaining(np.flatnonzero((values >= x - half) & (values <= x + half)))
        dots = self.place_rows(rows)
        close = np.hypot(dots[:, 0] - position.x(), dots[:, 1] - position.y()) <= reach
        return rows[close], dots[close]

    def row_under(self, position: QPointF) -> int | None:
        rows, dots = self._rows_near(position, GRIP)
        index = nearest(dots, position)
        return None if index is None else int(rows[index])

    def _rounded(self, values: Floats) -> dict[int, Floats]:
        """With no more digits than a pixel can tell."""
        digits = [math.ceil(math.log10(abs(scale))) for scale in self.axes.scale]
        return {c: values[..., i].round(digits[i]) for i, c in enumerate(self.columns)}

    def _new_rows(self, points: Floats) -> dict[int, Floats]:
        """Each is of the level whose curve is nearest."""
        values = self.axes.values(points)
        cells, fit = self._rounded(values), self.frame.fit
        if fit and fit.design.categories:
            curves = Curves(fit, self.axes, values[:, 0])
            gaps = np.nan_to_num(np.abs(curves.heights(fit.exact) - values[:, 1]))
            cells[fit.design.categories[0]] = np.array(curves.levels, float)[gaps.argmin(axis=0)]
        return cells

    def click(self, position: QPointF, button: Qt.MouseButton) -> None:
        if not self.area.contains(position):
            return
        tool, row = self.frame.tool, self.row_under(position)
        if button == Qt.MouseButton.RightButton:
            if row is not None and tool != "locked":
                self.gestures.removeRequested.emit([row])
        elif tool in ("spray", "eraser"):
            self._brush(position)
        elif row is not None:
            self.gestures.selectRequested.emit([row])
        elif not self.frame.adds_on_click:
            self.gestures.selectRequested.emit([])
        elif nearest(self._handles(), position) is None:
            self.gestures.addRequested.emit(self._new_rows(np.array([position.toTuple()])))

    def grab_at(self, position: QPointF) -> None:
        self._handle = nearest(self._handles(), position)
        movable = self.frame.tool in ("points", "add") and self._handle is None
        self._row = self.row_under(position) if movable else None
        if self._row is not None:
            self.gestures.selectRequested.emit([self._row])

    def drag(self, position: QPointF, movement: QPointF) -> None:
        self._pointer = position
        if self._handle is not None and len(self._handles()) > self._handle:
            self._pull(self._handle, self.pointed_at(position)[1])
        elif self._row is not None:
            cells = self._rounded(self.pointed_at(position))
            self.gestures.moveRequested.emit(self._row, {c: float(v) for c, v in cells.items()})
        elif self.frame.tool in ("spray", "eraser"):
            self._brush(position)
        else:
            super().drag(position, movement)

    def hover(self, position: QPointF | None) -> None:
        self._pointer = position
        if self.frame.tool in ("spray", "eraser"):
            self.ask_to_be_painted()
        else:
            super().hover(position)

    def _brush(self, position: QPointF) -> None:
        if self.frame.tool == "eraser":
            rows = self._rows_near(position, _BRUSH)[0]
            if len(rows):
                self.gestures.removeRequested.emit(rows)
            return
        random = np.random.default_rng(self.design.data.size)
        drops = random.normal((position.x(), position.y()), _BRUSH / 2, (_SPRAYED, 2))
        drops = drops[inside(drops, self.area)]
        if len(drops):
            self.gestures.addRequested.emit(self._new_rows(drops))

    def _handle_rows(self) -> tuple[Floats, Probe]:
        """As many handles as there are θ, so that their heights fix the curve."""
        fit = self.fit
        count = min(fit.settings.parameters, _MOST_HANDLES)
        values = self.design.data.take(self.columns[0], self.design.sample(1000))
        x = np.interp(np.linspace(0.9, 0.1, count), (0, 1), (values.min(), values.max()))
        return x, Probe(fit, {self.columns[0]: x})

    def _handles(self) -> Floats:
        if (
            not (self.frame.view.guessing and self.frame.fit and self.frame.view.shows("line"))
            or self.design.categories
        ):
            return np.empty((0, 2))
        x, probe = self._handle_rows()
        handles = self.axes.pixels(x, np.nan_to_num(probe.heights(self.fit.theta(self.frame.step))))
        handles[:, 1] = handles[:, 1].clip(self.area.top() + 8, self.area.bottom() - 8)
        return handles

    def _pull(self, handle: int, height: float) -> None:
        heights = self.axes.values(self._handles())[:, 1]
        heights[handle] = height
        theta = self._handle_rows()[1].theta_through(heights)
        self.gestures.startRequested.emit(self.fit.in_data_units(theta))

    def paint_moving(self, canvas: Canvas) -> None:
        super().paint_moving(canvas)
        for handle in self._handles() if canvas.device == "screen" else ():
            canvas.marker(handle, "ball", self.theme.current, 9)
            canvas.marker(handle, "ball", self.theme.paper, 3)
        if self._pointer and self.frame.tool in ("spray", "eraser"):
            canvas.marker((self._pointer.x(), self._pointer.y()), "ring", self.theme.muted, _BRUSH)
