"""Views of the fit that suit any number of columns: predicted against actual, and residuals."""

import numpy as np
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.formatting import number
from linreg_gui.plots.drawing.axes import Axes, inside
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.marks import dot_radius, paint_absence
from linreg_gui.plots.drawing.ticks import Axis, column_axis
from linreg_gui.plots.fit import points
from linreg_gui.plots.fit.row_plot import RowPlot


class PredictedPlot(RowPlot):
    hint = "Each row’s prediction against its true value. Click a point to select its row"
    watches = ("compare",)
    shows = "perfect fit"

    def coordinates(self, predicted: Floats, actual: Floats) -> tuple[Floats, Floats]:
        return actual, predicted

    def both_axes(self) -> tuple[Axis, Axis]:
        data, target = self.fit.design.data, self.fit.design.target
        return (
            column_axis(data.columns[target], points.span_of(self.fit.design, target), "actual "),
            column_axis(
                data.columns[target],
                points.span_of(self.fit.design, target, zero=True),
                "predicted ",
            ),
        )

    def arrange(self, bounds: QRectF) -> QRectF:
        design = self.fit.design
        self.rows = design.sample(points.MOST_MOVING_DOTS)
        share = points.MOST_MOVING_DOTS // max(len(self.frame.runners) - 1, 1)
        self._examples = {
            runner.fit: runner.fit.examples(
                runner.fit.design.sample(share) if runner.pin else self.rows
            )
            for runner in self.frame.runners
        }
        self.axes = Axes(bounds, *self.both_axes())
        return self.axes.area

    def _place(self, examples: tuple[Floats, Floats], theta: Floats) -> Floats:
        X, y = examples
        with np.errstate(invalid="ignore", over="ignore"):
            return self.axes.pixels(*self.coordinates(X @ theta, y))

    def place_rows(self, rows: Indices) -> Floats:
        return self._place(self.fit.examples(rows), self.fit.theta(self.frame.step))

    def paint_backdrop(self, canvas: Canvas) -> None:
        self.axes.paint_grid(canvas)
        self.axes.paint_labels(canvas)
        with canvas.clipped(self.area):
            ends = np.array(self.axes.x.span)
            perfect = self.axes.pixels(*self.coordinates(ends, ends))
            canvas.line(perfect, self.theme.data, 1.6)
            if self.frame.view.compare:
                exact = self._place(self._examples[self.fit], self.fit.minimum)
                radius = dot_radius(len(exact)) + 1.8
                canvas.dots(exact[inside(exact, self.area, 5)], self.theme.exact, radius)

    def paint_moving(self, canvas: Canvas) -> None:
        frame, theme, radius = self.frame, self.theme, dot_radius(len(self.rows))
        if frame.hover is not None:
            dots = self._place(self._examples[self.fit], frame.hover)
            canvas.dots(dots[inside(dots, self.area, 5)], theme.ink, radius * 0.7, 0.4)
        for runner in frame.runners:
            dots = self._place(self._examples[runner.fit], runner.fit.theta(frame.step))
            seen = inside(dots, self.area, 5)
            canvas.dots(dots[seen], runner.colour(theme), radius * (0.6 if runner.pin else 0.9))
            if runner.pin is None:
                paint_absence(canvas, self.area, dots, "the points are")
        if frame.query:
            answer = np.array(frame.query.x @ self.fit.theta(frame.step))
            point = self.axes.pixels(*self.coordinates(answer, answer))
            canvas.marker(point, "diamond", theme.ink, 8)
            canvas.tag(point - (0, 22), number(float(answer)), theme.ink, self.area)
        points.paint_highlights(canvas, frame, self.place_rows)


class ResidualPlot(PredictedPlot):
    hint = "Each row’s error against its prediction. Click a point to select its row"

    def coordinates(self, predicted: Floats, actual: Floats) -> tuple[Floats, Floats]:
        return predicted, actual - predicted

    def both_axes(self) -> tuple[Axis, Axis]:
        """Framed for the final residuals, with room to see them arrive."""
        X, y = self._examples[self.fit]
        worst = float(np.abs(y - X @ self.fit.minimum).max())
        half = max(2 * worst, 0.25 * float(np.ptp(y)), 1e-9 * float(np.abs(y).max())) or 1.0
        return super().both_axes()[1], Axis("residual y − h(x)", (-half, half))
