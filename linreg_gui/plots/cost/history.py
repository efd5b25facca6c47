"""J at each step."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.frame import Runner
from linreg_gui.core.explain.spans import padded
from linreg_gui.core.explain.written import tidy_cost
from linreg_gui.core.formatting import number
from linreg_gui.core.limits import MAX_STEPS
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.plots.drawing.axes import Axes
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.marks import paint_ball
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import SMALL
from linreg_gui.plots.drawing.theme import EXACT_DASHES
from linreg_gui.plots.drawing.ticks import (
    Axis,
    from_zero,
    linear_ticks,
    log_step_ticks,
    log_ticks,
    whole_ticks,
)
from linreg_gui.plots.drawing.trail import Trail, landmarks, trail

_DECADES = 1e-24


class HistoryPlot(Plot):
    title = N_("J per iteration")
    hint = N_("The cost J at each step of descent")
    watches = ("log_cost", "log_steps", "compare")

    def dependencies(self) -> object:
        frame = self.frame
        ended = [runner.fit.run.status for runner in frame.runners]
        return ended, frame.length if all(ended) else frame.length.bit_length()

    def notes(self) -> list[str]:
        if not self.frame.shares_fewer_rows:
            return []
        m = self.fit.design.m
        return [
            ngettext("every run on the same {count} row", "every run on the same {count} rows", m)
        ]

    def arrange(self, bounds: QRectF) -> QRectF:
        frame = self.frame
        self._log_steps = frame.log_steps
        fits = [runner.fit for runner in frame.runners]
        first = max(fit.cost(0) for fit in fits) or 1.0
        highest = max(first, *(fit.exact.cost + float(fit.run.excess.max()) for fit in fits))
        self._floor = first * _DECADES
        # No run goes under J min, so its label is safe there.
        below = 14 / max(bounds.height() - 70, 40) * frame.view.compare
        if frame.view.log_cost:
            lowest = max(min(fit.exact.cost for fit in fits), self._floor)
            low, high = padded(*np.log10([lowest, highest]).tolist())
            y = Axis(_("cost J (log scale)"), (low - below * (high - low), high), log_ticks)
        else:
            # A run that flies off leaves by the top, and does not flatten the others.
            alone = all(fit.run.status == "diverged" for fit in fits)
            top = min(highest, first * (12 if alone else 2))
            y = Axis(_("cost J"), (-(0.03 + below) * top, 1.06 * top), from_zero(linear_ticks))
        length = float(self._across(max(frame.length, 1)))
        span = (-0.03 * length, 1.04 * length)
        x = Axis(_("iteration"), span, from_zero(whole_ticks))
        if self._log_steps:
            x = Axis(_("iteration (log scale)"), span, log_step_ticks)
        self.axes = Axes(bounds, x, y)
        self._exits = {runner: self._exit(runner) for runner in frame.runners}
        return self.axes.area

    def _across(self, steps: ArrayLike) -> Floats:
        steps = np.asarray(steps, float)
        return np.log10(1 + steps) if self._log_steps else steps

    def _place(self, steps: ArrayLike, costs: ArrayLike) -> Floats:
        if self.frame.view.log_cost:
            costs = np.log10(np.maximum(costs, self._floor))
        return self.axes.pixels(self._across(steps), costs)

    def paint_backdrop(self, canvas: Canvas) -> None:
        self.axes.paint_grid(canvas)
        self.axes.paint_labels(canvas)
        if self.frame.view.compare:
            area, cost = self.axes.area, self.fit.exact.cost
            y = self._place(0, cost)[1]
            ends = np.array([(area.left(), y), (area.right(), y)])
            canvas.line(ends, self.theme.exact, 2.0, EXACT_DASHES)
            label = _("J min = {cost}", cost=number(tidy_cost(self.fit, cost)))
            canvas.text((area.right() - 20, y + 11), label, self.theme.exact, SMALL, align=1)

    def trails(self) -> list[Trail]:
        return [self._trail(runner) for runner in self.frame.runners]

    def _trail(self, runner: Runner) -> Trail:
        steps = landmarks(runner.fit.run)
        return trail(runner, steps, self._place(steps, runner.fit.costs(steps)), self.area)

    def _exit(self, runner: Runner) -> int:
        run = runner.fit.run
        if run.status != "diverged" or self.frame.view.log_cost:
            return MAX_STEPS
        seen = np.flatnonzero(runner.fit.costs(slice(None)) <= self.axes.y.span[1])
        return int(seen.max(initial=0)) + 1

    def paint_moving(self, canvas: Canvas) -> None:
        runners, step = self.frame.runners, self.frame.step
        # A run that has left by the top is pointed at from where it left.
        steps = [min(step, runner.fit.run.last, self._exits[runner]) for runner in runners]
        points = self._place(steps, [runner.fit.cost(step) for runner in runners])
        for runner, point in zip(runners, points, strict=True):
            paint_ball(canvas, runner, point, self.area, tail=(point[0], self.area.bottom()))
