"""Measured times of both methods against n, beside the curves that theory gives them."""

import numpy as np
from PySide6.QtCore import QRectF

from linreg_gui.core.explain.timing import FURTHEST, RULE_OF_THUMB, SIZES, model_curves
from linreg_gui.core.framing.spans import padded
from linreg_gui.core.messages import N_, _
from linreg_gui.plots.drawing.axes import Axes
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import SMALL
from linreg_gui.plots.drawing.theme import faded
from linreg_gui.plots.drawing.ticks import Axis, log_ticks


class TimingChart(Plot):
    title = N_("Time against the number of features")
    moves = False

    def obstacle(self) -> str:
        return "" if self.frame.timings else _("Nothing has been timed yet.")

    def dependencies(self) -> object:
        return self.frame.timings

    def arrange(self, bounds: QRectF) -> QRectF:
        self._n = np.array([SIZES[0], FURTHEST], float)
        self._models = np.log10(model_curves(self.frame.timings, self._n))
        self._measured = np.log10(
            [(t.n, t.descent_seconds, t.normal_seconds) for t in self.frame.timings]
        )
        x = Axis(_("features n"), padded(np.log10(SIZES[0]), np.log10(FURTHEST), 0.02), log_ticks)
        y = Axis(_("seconds"), padded(self._measured[:, 1:].min(), self._models.max()), log_ticks)
        self.axes = Axes(bounds, x, y)
        return self.axes.area

    def paint_backdrop(self, canvas: Canvas) -> None:
        theme, area, axes = self.theme, self.area, self.axes
        axes.paint(canvas)
        edge, thumb = axes.pixels([self._measured[-1, 0], np.log10(RULE_OF_THUMB)], 0)[:, 0]
        with canvas.clipped(area):
            beyond = np.array([(edge, area.top(), area.right() - edge, area.height())])
            canvas.boxes(beyond, faded(theme.muted, 0.1), faded(theme.muted, 0))
            canvas.text(
                (area.right() - 4, area.bottom() - 10),
                _("extrapolated"),
                theme.muted,
                SMALL,
                align=1,
            )
            canvas.line(
                np.array([(thumb, area.top()), (thumb, area.bottom() - 20)]), theme.muted, 1, (2, 4)
            )
            names = (_("● descent, O(kmn)"), _("★ normal eq., O(mn² + n³)"))
            for index, colour in enumerate((theme.current, theme.exact)):
                canvas.line(
                    axes.pixels(np.log10(self._n), self._models[index]), colour, 1.4, (4, 3)
                )
                for point in axes.pixels(self._measured[:, 0], self._measured[:, index + 1]):
                    canvas.marker(point, "star" if index else "ball", colour, 7 if index else 4.5)
                canvas.text(
                    (area.left() + 8, area.top() + 10 + 16 * index), names[index], colour, SMALL
                )
