"""Views of the fit that suit any number of columns: predicted against actual, and residuals."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.spans import span_of
from linreg_gui.core.formatting import number, one_line
from linreg_gui.core.messages import N_, _
from linreg_gui.core.model.fit import Examples
from linreg_gui.plots.drawing.axes import Axes, inside
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.marks import dot_radius, paint_absence
from linreg_gui.plots.drawing.theme import style_of
from linreg_gui.plots.drawing.ticks import Axis, column_axis
from linreg_gui.plots.fit import points
from linreg_gui.plots.fit.row_plot import RowPlot


class PredictedPlot(RowPlot):
    hint = N_("Each row’s prediction against its true value. Click a point to select its row")
    watches = ("compare",)
    shows = "perfect fit"

    def coordinates(self, examples: Examples, theta: Floats) -> tuple[Floats, Floats]:
        return examples.y, examples.predictions(theta)

    def place_perfect(self, values: ArrayLike) -> Floats:
        """Where rows would be whose prediction is exactly right."""
        return self.axes.pixels(values, values)

    def both_axes(self) -> tuple[Axis, Axis]:
        design = self.fit.design
        column, name = design.data.columns[design.target], one_line(design.target_name)
        actual, predicted = (span_of(design, design.target, zero=z) for z in (False, True))
        return (
            column_axis(column, actual, _("actual {target}", target=name)),
            column_axis(column, predicted, _("predicted {target}", target=name)),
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

    def _place(self, examples: Examples, theta: Floats) -> Floats:
        return self.axes.pixels(*self.coordinates(examples, theta))

    def place_rows(self, rows: Indices) -> Floats:
        return self._place(self.fit.examples(rows), self.fit.theta(self.frame.step))

    def paint_backdrop(self, canvas: Canvas) -> None:
        self.axes.paint_grid(canvas)
        self.axes.paint_labels(canvas)
        with canvas.clipped(self.area):
            canvas.line(self.place_perfect(self.axes.x.span), self.theme.data, 1.6)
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
            canvas.dots(
                dots[seen], style_of(runner).colour(theme), radius * (0.6 if runner.pin else 0.9)
            )
            if runner.pin is None:
                paint_absence(canvas, self.area, dots, curve=False)
        if frame.query:
            answer = frame.query.answer(self.fit.theta(frame.step))
            point = self.place_perfect(answer)
            canvas.marker(point, "diamond", theme.ink, 8)
            canvas.tag(point - (0, 22), number(answer), theme.ink, self.area)
        points.paint_highlights(canvas, frame, self.place_rows)


class ResidualPlot(PredictedPlot):
    hint = N_("Each row’s error against its prediction. Click a point to select its row")

    def coordinates(self, examples: Examples, theta: Floats) -> tuple[Floats, Floats]:
        return examples.predictions(theta), examples.residuals(theta)

    def place_perfect(self, values: ArrayLike) -> Floats:
        return self.axes.pixels(values, 0)

    def both_axes(self) -> tuple[Axis, Axis]:
        """Framed for the final residuals, with room to see them arrive."""
        examples = self._examples[self.fit]
        y, worst = examples.y, float(np.abs(examples.residuals(self.fit.minimum)).max())
        half = max(2 * worst, 0.25 * float(np.ptp(y)), 1e-9 * float(np.abs(y).max())) or 1.0
        return super().both_axes()[1], Axis(_("residual y − h(x)"), (-half, half))
