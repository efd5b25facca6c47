"""The training and validation errors against the degree, λ or the number of rows."""

import math

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt

from linreg_gui.core.arrays import Floats
from linreg_gui.core.framing.spans import padded
from linreg_gui.core.judging.rivals import present_value
from linreg_gui.core.judging.scores import Curve, Sweep
from linreg_gui.core.messages import N_, _
from linreg_gui.plots.drawing.axes import Axes, inside
from linreg_gui.plots.drawing.canvas import REACH, Canvas
from linreg_gui.plots.drawing.labels import Label, along
from linreg_gui.plots.drawing.layers import Coat
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.theme import faded
from linreg_gui.plots.drawing.ticks import (
    Axis,
    Ticks,
    from_zero,
    linear_ticks,
    log_ticks,
    whole_ticks,
)
from linreg_gui.plots.drawing.trail import clipped_line

_AXES: dict[Sweep, str] = {
    "degree": N_("polynomial degree"),
    "ridge": N_("ridge λ (log scale)"),
    "rows": N_("rows fitted (log scale)"),
}
_HEADROOM = 3


class SweepChart(Plot):
    title = N_("Training and validation error")
    hint = N_("Click to use that degree, λ or number of rows")
    watches = ("sweep",)
    moves = False
    _shown: object = None

    @property
    def curve(self) -> Curve:
        assert self.frame.study
        return self.frame.study.curves[self.frame.sweep]

    def obstacle(self) -> str:
        study = self.frame.study
        return super().obstacle() or (
            study.lacks(self.frame.sweep) if study else _("Working it out…")
        )

    def dependencies(self) -> object:
        return self.frame.study, self.frame.editing

    def _across(self, values: ArrayLike) -> Floats:
        """λ = 0 stands a little to the left of the others."""
        values, sweep = np.asarray(values, float), self.curve.sweep
        if sweep == "degree":
            return values
        ladder = self.curve.values
        least = ladder[1] / (ladder[-1] / ladder[1]) ** 0.12 if sweep == "ridge" else 1
        return np.asarray(np.log10(np.maximum(values, least)))

    def _ticks(self, low: float, high: float, most: int) -> Ticks:
        if self.curve.sweep == "degree":
            return whole_ticks(low, high, max(most, 10) if most > 5 else most)
        if self.curve.sweep == "rows":
            return log_ticks(low, high, most)
        zero, first = self._across(self.curve.values[:2]).tolist()
        return [(zero, "0"), *log_ticks(first + (first - zero) / 2, high, most - 1)]

    def arrange(self, bounds: QRectF) -> QRectF:
        curve, theme = self.curve, self.theme
        errors = np.nan_to_num([curve.training, curve.validation], nan=1e300, posinf=1e300)
        # A wild validation error leaves by the top, and does not flatten the rest.
        low, ends = (
            float(errors.min()),
            (errors[0].max(), errors[1].min(), errors[1, [0, -1]].min()),
        )
        top = min(float(errors.max()), low + _HEADROOM * max(max(ends) - low, 0.03 * low))
        x = self._across(curve.values)
        y = Axis(_("RMSE"), padded(low, top, 0.12), from_zero(linear_ticks))
        if not (self.frame.editing and self.area and self._shown == (curve.sweep, len(x))):
            self.axes = Axes(
                bounds, Axis(_(_AXES[curve.sweep]), padded(x[0], x[-1], 0.04), self._ticks), y
            )
        self._shown = curve.sweep, len(x)
        self._lines = self.axes.pixels(x, errors).clip(-REACH, REACH)
        area = self.axes.area
        self.labels = self.new_labels(area, (along(line.clip(0, None), 80) for line in self._lines))
        self._anchors = []
        for line, words, colour in zip(
            self._lines, (_("training"), _("validation")), (theme.data, theme.held), strict=True
        ):
            places = line[::-1][inside(line[::-1], area)]
            places = places if len(places) else line
            self._anchors.append(places[self.labels.put_on_line(Label(words, colour), places)])
        return area

    def range_of_drag(self) -> tuple[object, QRectF]:
        return self.axes, self.area

    def undercoats(self) -> list[Coat]:
        return [self.axes.coat]

    def paint_backdrop(self, canvas: Canvas) -> None:
        theme, area, curve = self.theme, self.area, self.curve
        with canvas.clipped(area):
            if (now := present_value(self.frame.analysis, curve.sweep)) is not None:
                x = float(self.axes.pixels(self._across(now), 0)[0])
                canvas.line(
                    np.array([(x, area.top()), (x, area.bottom())]), faded(theme.current, 0.3), 7
                )
            for line, colour, dashes in zip(
                self._lines, (theme.data, theme.held), ((3, 2), ()), strict=True
            ):
                canvas.line(clipped_line(line, area), colour, 2, dashes)
                canvas.dots(line[inside(line, area)], colour, 2.8, 1)
            if curve.sweep != "rows":
                canvas.marker(self._lines[1, curve.values.index(curve.best)], "ring", theme.held, 7)
            self.labels.paint_on_lines(canvas, self._anchors)

    def click(self, position: QPointF, button: Qt.MouseButton) -> None:
        if button == Qt.MouseButton.LeftButton and position.x() > self.area.left() - 6:
            place = int(np.abs(self._lines[0, :, 0] - position.x()).argmin())
            last = self.curve.sweep == "rows" and place == len(self.curve.values) - 1
            self.gestures.valueRequested.emit(
                self.curve.sweep, math.inf if last else self.curve.values[place]
            )
