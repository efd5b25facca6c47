"""The cost seen from above."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.frame import Runner
from linreg_gui.core.explain.landscape import axes_are_equal
from linreg_gui.core.explain.level_sets import level_sets
from linreg_gui.core.explain.view import Region, ViewChanges
from linreg_gui.core.formatting import number
from linreg_gui.core.messages import N_, _
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.cost.bowl import height_colours
from linreg_gui.plots.cost.cost_plot import CostPlot
from linreg_gui.plots.drawing.axes import Axes
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.marks import paint_ball, paint_minimum
from linreg_gui.plots.drawing.navigation import FlatPlot
from linreg_gui.plots.drawing.text import SMALL, width_of
from linreg_gui.plots.drawing.theme import faded, style_of
from linreg_gui.plots.drawing.trail import Trail, landmarks, trail

_RINGS = 12
_ARROW = 62.0


class ContourPlot(CostPlot, FlatPlot):
    hint = N_("Click or drag to choose the starting θ, scroll to zoom")
    watches = ("cost", "cost_region", "axes", "others", "equal_axes", "compare", "guessing")

    @property
    def chosen_region(self) -> Region | None:
        return self.frame.view.cost_region

    def looking_at(self, region: Region) -> ViewChanges:
        return {"cost_region": region}

    def notes(self) -> list[str]:
        stretched = [] if axes_are_equal(self.fit, self.frame.view) else [_("axes stretched")]
        return super().notes() + stretched

    def arrange(self, bounds: QRectF) -> QRectF:
        view, framed = self.frame.view, self.survey(close=True)
        region = self.chosen_region or framed
        self._runners = self.frame.runners_on(self.fit)
        self.axes = Axes(bounds, *self.theta_axes(region), equal=axes_are_equal(self.fit, view))
        return self.axes.area

    def _place(self, theta: Floats) -> Floats:
        return self.axes.place(theta[..., self.pair])

    def paint_backdrop(self, canvas: Canvas) -> None:
        area, theme = self.area, self.theme
        sets = level_sets(self.landscape, self.axes.region, _RINGS, 120)
        rings = sets.points * (area.width(), -area.height()) + (area.left(), area.bottom())
        colours = height_colours(theme, _RINGS).astype(int).tolist()
        with canvas.clipped(area):
            for ring, colour in zip(rings[:0:-1], colours[::-1], strict=True):
                canvas.fill(ring, QColor(*colour), outlined=True)
            for ring in rings[1:-1]:
                canvas.line(ring, faded(theme.ring, 0.45))
            self._paint_levels(canvas, rings, sets.excess.max(axis=1))
            paint_minimum(canvas, self.frame, self.fit, self._place(self.fit.minimum))
            start, colour = self._place(self.fit.start), style_of(self._runners[0]).colour(theme)
            canvas.marker(start, "ring", colour, 6)
        self.axes.paint_labels(canvas)

    def _paint_levels(self, canvas: Canvas, rings: Floats, excess: Floats) -> None:
        """J on a few rings, toward the highest corner that is away from the start."""
        area, centre = self.area, rings[0, 0]
        away = np.hypot(*(rings[-1] - self._place(self.fit.start)).T) > area.height() / 2
        spread = np.hypot(*(rings[-1] - rings[-3]).T) * away
        # A slight preference, or the labels of a round bowl would hop between equal corners.
        spread *= 1 + (rings[-1] - centre) @ (2e-4, -4e-4)
        ray, taken = int(spread.argmax()), QRectF(centre[0] - 14, centre[1] - 14, 28, 28)
        for ring in (3, 6, 9):
            label = number(float(f"{self.fit.exact.cost + excess[ring]:.3g}"))
            x, y = rings[ring, ray]
            box = QRectF(x - width_of(label, SMALL) / 2, y - 9, width_of(label, SMALL), 18)
            if area.contains(box) and not box.intersects(taken):
                canvas.text((x, y), label, faded(self.theme.ink, 0.8), SMALL, align=0.5)
                taken = box

    def trails(self) -> list[Trail]:
        return [self._trail(runner) for runner in self._runners]

    def _trail(self, runner: Runner) -> Trail:
        steps = landmarks(runner.fit.run, self.landscape.axes)
        return trail(runner, steps, self._place(runner.fit.run.thetas[steps]), self.area)

    def paint_moving(self, canvas: Canvas) -> None:
        step = self.frame.step
        if self.frame.view.gradient:
            self._paint_gradient(canvas, step)
        for runner in self._runners:
            paint_ball(canvas, runner, self._place(runner.fit.theta(step)), self.area)

    def _paint_gradient(self, canvas: Canvas, step: int) -> None:
        ball = self._place(self.fit.theta(step))
        downhill = -self.fit.gradient(step)[self.pair]
        settled = self.fit.has_arrived(step)
        if downhill.any() and not settled and self.area.contains(*ball):
            heading = downhill / np.abs(downhill).max() * self.axes.scale
            heading /= np.hypot(*heading)
            canvas.arrow(ball, ball + _ARROW * heading, self.theme.ink)
            canvas.tag(ball + (_ARROW + 22) * heading, "−∇J", self.theme.ink, self.area)

    def theta_at(self, position: QPointF) -> Floats | None:
        inside = self.area.contains(position) or self.frame.editing
        return self.pointed_at(position) if inside else None

    def drag(self, position: QPointF, movement: QPointF) -> None:
        self.start_at(position)


class RivalContourPlot(ContourPlot):
    title = N_("Pinned run’s cost")
    hint = N_("The contours of a pinned run whose θ axes differ from the current run’s")

    @property
    def fit(self) -> Fit:
        rival = self.frame.rival
        assert rival
        return rival

    @property
    def chosen_region(self) -> None:
        return None

    def looking_at(self, region: Region) -> ViewChanges:
        return {}

    def theta_at(self, position: QPointF) -> None:
        return None
