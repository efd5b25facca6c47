"""Views of the fit that suit any number of columns: predicted against actual, and residuals."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.frame import MOST_MOVING_ROWS
from linreg_gui.core.explain.written import target_value
from linreg_gui.core.formatting import one_line
from linreg_gui.core.framing.spans import span_of
from linreg_gui.core.lecture.marks import Ground
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.core.model.census import Census, census, knows_exact, telling_rows
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Answer, Examples
from linreg_gui.plots.drawing.axes import Axes, inside
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.labels import Label
from linreg_gui.plots.drawing.marks import dot_radius, paint_absence
from linreg_gui.plots.drawing.names import colour_of, naming_plot, row_labels
from linreg_gui.plots.drawing.navigation import FlatPlot
from linreg_gui.plots.drawing.theme import EXACT_DASHES, style_of
from linreg_gui.plots.drawing.ticks import Axis, column_axis
from linreg_gui.plots.fit.cloud import Cloud
from linreg_gui.plots.fit.colouring import Colouring
from linreg_gui.plots.fit.points import RowMarks
from linreg_gui.plots.fit.row_plot import RowPlot

_ALL, _PIN_DOTS = slice(None), 0.6


class PredictedPlot(RowPlot, FlatPlot):
    ground: ClassVar[Ground] = "predicted"
    hint = N_("Each row’s prediction against its true value. Click a point to select its row")
    watches = ("compare", "guessing", "plots", "descent", "colour")

    def coordinates(self, rows: Census) -> tuple[Floats, Floats]:
        return rows.y, rows.predictions

    def place_perfect(self, values: ArrayLike) -> Floats:
        """Where rows would be whose prediction is exactly right."""
        return self.axes.pixels(values, values)

    def both_axes(self, exact: Census) -> tuple[Axis, Axis]:
        design, name = self.fit.design, one_line(self.fit.design.target_name)
        actual = span_of(design, design.target)
        reach = exact.predictions.min(), exact.predictions.max()
        predicted = span_of(design, design.target, *reach, zero=True)
        return (
            column_axis(design.target_column, actual, _("actual {target}", target=name)),
            column_axis(design.target_column, predicted, _("predicted {target}", target=name)),
        )

    def arrange(self, bounds: QRectF) -> QRectF:
        fit, runners = self.fit, self.frame.runners
        known = self.shows_every_row or knows_exact(fit)
        every = census(fit, fit.exact) if known else None
        share = MOST_MOVING_ROWS // max(len(runners) - 1, 1)
        self._few_rows = {
            runner.fit: telling_rows(runner.fit, share if runner.pin else MOST_MOVING_ROWS)
            for runner in runners
        }
        self._few = {each: Examples(each, rows) for each, rows in self._few_rows.items()}
        self._clouds: tuple[float, list[tuple[str, float, Cloud]]] = -1, []
        self._colouring = Colouring(
            self.frame, self.theme, colour_of(runners[0], self.frame, self.theme)
        )
        self.axes = Axes(bounds, *self.both_axes(every or Census.of(self._few[fit], fit.exact)))
        self._put_key()
        return self.axes.area

    def _put_key(self) -> None:
        fit, theme = self.fit, self.theme
        dots = self._place(self._few[fit], fit.exact)
        self.labels = self.new_labels(self.axes.area, [dots])
        names = [
            replace(label, dashes=None, shape="ring" if label.dashes == EXACT_DASHES else "ball")
            for label in self.run_labels()
        ]
        perfect = Label(_("perfect fit"), theme.data, dashes=())
        levels = self._colouring.labels()
        if levels and naming_plot(self.frame) == "fit":
            del names[:1]  # its dots have the colours of the levels
        rows = row_labels(fit.design, theme, as_data=False)
        self.labels.put_key([*names, perfect, *rows, *levels])

    def _place(self, examples: Examples, answer: Answer) -> Floats:
        return self.axes.pixels(*self.coordinates(Census.of(examples, answer)))

    def place_rows(self, rows: Indices) -> Floats:
        return self._place(Examples(self.fit, rows), self.frame.answer(self.fit))

    def _census(self, fit: Fit, answer: Answer) -> tuple[Indices, Census]:
        if self.shows_every_row and fit.design.m > len(self._few[fit].y):
            return fit.design.rows, census(fit, answer)
        return self._few_rows[fit], Census.of(self._few[fit], answer)

    def _cloud(self, rows: Census, places: Indices | slice = _ALL) -> Cloud:
        y, predictions = rows.y[places], rows.predictions[places]

        def coordinates(stretch: slice) -> tuple[Floats, Floats]:
            return self.coordinates(Census(y[stretch], predictions[stretch]))

        return Cloud(len(y), coordinates, self.axes.region, self.area, among=len(rows.y))

    def _clouds_now(self) -> Iterator[tuple[str, float, Cloud]]:
        """Each with its colour and the size of its dots. Those of the current run come first."""
        for runner in self.frame.runners:
            rows, values = self._census(runner.fit, self.frame.answer(runner.fit))
            if runner.pin:
                yield style_of(runner).colour(self.theme), _PIN_DOTS, self._cloud(values)
            else:
                for colour, places in self._colouring.groups(rows):
                    yield colour, 0.9, self._cloud(values, places)

    def paint_backdrop(self, canvas: Canvas) -> None:
        self.axes.paint(canvas)
        with canvas.clipped(self.area):
            canvas.line(self.place_perfect(self.axes.x.span), self.theme.data, 1.6)
            if self.frame.shows_exact:
                self._cloud(self._census(self.fit, self.fit.exact)[1]).paint_targets(
                    canvas, self.theme.exact
                )

    def paint_moving(self, canvas: Canvas) -> None:
        frame, theme, few = self.frame, self.theme, self._few[self.fit]
        if not frame.view.shows("line"):
            return
        if frame.hover is not None:
            dots = self._place(few, frame.hover)
            canvas.dots(
                dots[inside(dots, self.area, 5)], theme.ink, dot_radius(len(dots)) * 0.7, 0.4
            )
        if self._clouds[0] != frame.step + frame.glide:
            self._clouds = frame.step + frame.glide, list(self._clouds_now())
        for colour, size, cloud in self._clouds[1]:
            cloud.paint(canvas, colour, size, opaque=frame.shows_exact)
        marks, held = RowMarks(canvas, self.place_rows, self.area), self.fit.design.held_rows
        marks.paint_held(
            self.fit.design, None if self.shows_every_row else held[:: 1 + len(held) // 300]
        )
        if self.shows_every_row:
            marks.paint_edited(self.fit.design)
        self._paint_overflow(
            canvas, [c for _colour, size, c in self._clouds[1] if size != _PIN_DOTS]
        )
        if frame.query:
            answer = frame.query.prediction(frame.at(frame.step).answer(self.fit))
            point = self.place_perfect(answer)
            canvas.marker(point, "diamond", theme.ink, 8)
            canvas.tag(point - (0, 22), target_value(self.fit, answer), theme.ink, self.area)
        marks.paint_highlights(frame)
        self.paint_name_of_row(canvas)

    def _paint_overflow(self, canvas: Canvas, clouds: list[Cloud]) -> None:
        """No row goes missing without a word."""
        area, colour = self.area, self.theme.current
        if not self.shows_every_row:
            dots = self._place(self._few[self.fit], self.frame.answer(self.fit))
            paint_absence(canvas, area, dots, curve=False)
            return
        if above := sum(cloud.above for cloud in clouds):
            words = ngettext("↑ {count} row is above", "↑ {count} rows are above", above)
            canvas.tag((area.center().x(), area.top()), words, colour, area)
        if below := sum(cloud.below for cloud in clouds):
            words = ngettext("↓ {count} row is below", "↓ {count} rows are below", below)
            canvas.tag((area.center().x(), area.bottom()), words, colour, area)


class ResidualPlot(PredictedPlot):
    ground = "residuals"
    hint = N_("Each row’s error against its prediction. Click a point to select its row")

    def coordinates(self, rows: Census) -> tuple[Floats, Floats]:
        return rows.predictions, rows.residuals

    def place_perfect(self, values: ArrayLike) -> Floats:
        return self.axes.pixels(values, 0)

    def both_axes(self, exact: Census) -> tuple[Axis, Axis]:
        """Framed for the final residuals, with room to see them arrive."""
        low, high = self.fit.design.extent(self.fit.design.target)
        worst = float(np.abs(exact.residuals).max())
        half = max(1.25 * worst, 0.25 * (high - low), 1e-9 * max(high, -low)) or 1.0
        dated = self.fit.design.target_column.kind == "date"
        label = _("residual y − h(x), in days") if dated else _("residual y − h(x)")
        return super().both_axes(exact)[1], Axis(label, (-half, half))
