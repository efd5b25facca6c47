"""J along one θ: the parabola, its tangent, and the step that the slope causes."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.frame import Runner
from linreg_gui.core.formatting import listed, number
from linreg_gui.core.framing.axis_names import theta_label
from linreg_gui.core.framing.landscape import Parabola, usual_excess
from linreg_gui.core.messages import N_, _
from linreg_gui.plots.cost.cost_plot import units_note
from linreg_gui.plots.drawing.axes import Axes
from linreg_gui.plots.drawing.canvas import REACH, Canvas
from linreg_gui.plots.drawing.marks import paint_minimum
from linreg_gui.plots.drawing.names import run_labels_in
from linreg_gui.plots.drawing.navigation import FlatPlot
from linreg_gui.plots.drawing.ticks import Axis
from linreg_gui.plots.drawing.trail import Trail, landmarks, trail

_TANGENT = 58.0


class SlicePlot(FlatPlot):
    ground = "slice"
    title = N_("Cost")
    hint = N_("Click or drag to choose the starting θ")
    watches = ("slice_axis", "compare", "guessing", "plots", "descent")

    @property
    def index(self) -> int:
        return min(self.frame.view.slice_axis, self.fit.settings.parameters - 1)

    @property
    def whole(self) -> bool:
        """With one parameter, this parabola is all of J."""
        return self.fit.settings.parameters == 1

    def values_at(self, points: Floats) -> Floats:
        """With the position of its θ, so that a mark is not seen on another slice."""
        return np.column_stack([super().values_at(points), np.full(len(points), self.index)])

    def place_values(self, values: Floats) -> Floats:
        return super().place_values(np.where(values[:, 2:] == self.index, values[:, :2], np.inf))

    def dependencies(self) -> object:
        return self.frame.editing

    def notes(self) -> list[str]:
        others = listed([name for j, name in enumerate(self.fit.symbols) if j != self.index], 3)
        sliced = [_("slice at the current {thetas}", thetas=others)] if others else []
        return [units_note(self.fit), *sliced]

    def arrange(self, bounds: QRectF) -> QRectF:
        fit, index = self.fit, self.index
        self._runners = self.frame.runners_on(fit) if self.whole else self.frame.runners[:1]
        self._parabola = Parabola(fit, index)
        if self.frame.editing and not self.area.isEmpty():
            return self.area
        height = 1.3 * max(usual_excess(fit), *(run.fit.excess(0) for run in self._runners))
        top = fit.exact.cost + height
        x = Axis(theta_label(fit, index), self._parabola.span(height))
        self.axes = Axes(bounds, x, Axis(_("cost J"), (-0.08 * top, top)))
        self.labels = self.new_labels(self.axes.area)
        if self.whole:
            self.labels.put_key(list(run_labels_in("cost", self.frame, self.theme).values()))
        return self.axes.area

    def paint_backdrop(self, canvas: Canvas) -> None:
        self.axes.paint(canvas)
        with canvas.clipped(self.area):
            if self.whole:
                self._paint_parabola(canvas)
            lowest = self.axes.pixels(self.fit.minimum[self.index], self.fit.exact.cost)
            if self.whole or self.frame.view.compares:
                paint_minimum(canvas, self.frame, self.fit, lowest)

    def _paint_parabola(self, canvas: Canvas) -> None:
        values = np.linspace(*self.axes.x.span, 60)
        costs = self._parabola.costs(values, self.frame.step)
        canvas.line(self.axes.curve(values, costs), self.theme.accent, 2.2)

    def trails(self) -> list[Trail]:
        trails = []
        for runner in (*self.frame.legs, *self._runners) if self.whole else ():
            steps = landmarks(runner.fit.run, np.ones((1, 1)))
            trails.append(trail(runner, steps, self._place(runner, steps), self.area))
        return trails

    def _place(self, runner: Runner, steps: Indices) -> Floats:
        return self.axes.pixels(runner.fit.run.thetas[steps, self.index], runner.fit.costs(steps))

    def paint_moving(self, canvas: Canvas) -> None:
        fit, step, index, ink = self.fit, self.frame.step, self.index, self.theme.ink
        theta, cost = fit.theta(step), fit.cost(step)
        slope = float(fit.gradient(step)[index])
        if not self.whole:
            self._paint_parabola(canvas)
        ball = self.axes.pixels(theta[index], cost)
        if self.area.contains(*ball):
            along = self.axes.scale * (1, slope)
            along *= _TANGENT / np.hypot(*along)
            canvas.line(np.array([ball - along, ball + along]), ink, 1.6)
            landing = self.axes.pixels(fit.theta(step + 1)[index], cost).clip(-REACH, REACH)
            if not self.frame.asks:
                canvas.arrow(ball, landing, self.theme.current)
            value = "≈ 0" if fit.has_arrived(step) else number(slope, 3)
            label = _("slope {slope}", slope=value)
            if fit.noisy:
                label = _("slope {slope} over all rows", slope=value)
            canvas.tag((self.area.center().x(), self.area.top()), label, ink, self.area)
        for runner in self._runners:
            steps = self.frame.stride(runner.fit)
            # A slice belongs to one step, so its ball waits there.
            steps = steps if self.whole else steps[[0, 0]]
            self.paint_ball(canvas, runner, self._place(runner, steps))

    def _theta_at(self, position: QPointF) -> Floats:
        theta = self.fit.theta(self.frame.step).copy()
        theta[self.index] = self.pointed_at(position)[0]
        return theta

    def click(self, position: QPointF, button: Qt.MouseButton) -> None:
        if button == Qt.MouseButton.LeftButton and self.area.contains(position):
            self.drag(position, QPointF())

    def drag(self, position: QPointF, movement: QPointF) -> None:
        self.gestures.startRequested.emit(self.fit.in_data_units(self._theta_at(position)))

    def hover(self, position: QPointF | None) -> None:
        inside = position is not None and self.area.contains(position)
        self.gestures.hoverChanged.emit(self._theta_at(position) if position and inside else None)
