"""J at each step."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats, Indices, spread_steps
from linreg_gui.core.explain.frame import Runner
from linreg_gui.core.explain.written import tidy_cost
from linreg_gui.core.formatting import number
from linreg_gui.core.framing.cost_scale import cost_scale
from linreg_gui.core.framing.spans import padded
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.plots.drawing.axes import Axes, inside
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.labels import along
from linreg_gui.plots.drawing.names import run_labels_in
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import SMALL, width_of
from linreg_gui.plots.drawing.theme import EXACT_DASHES
from linreg_gui.plots.drawing.ticks import (
    Axis,
    Ticks,
    from_zero,
    linear_ticks,
    log_step_ticks,
    log_ticks,
    short_number,
    whole_ticks,
)
from linreg_gui.plots.drawing.trail import Trail, landmarks, trail

_FOOT = 38.0
"""No run goes under J min, so the words about it are safe there."""


class HistoryPlot(Plot):
    title = N_("J per iteration")
    hint = N_("The cost J at each step of descent")
    watches = ("log_cost", "log_steps", "compare", "guessing", "plots", "fit")

    def dependencies(self) -> object:
        frame = self.frame
        ended = [fit.run.status for fit in frame.fits]
        return ended, frame.length if all(ended) else frame.length.bit_length(), frame.editing

    def notes(self) -> list[str]:
        if not self.frame.shares_fewer_rows:
            return []
        m = self.fit.design.m
        return [
            ngettext("every run on the same {count} row", "every run on the same {count} rows", m)
        ]

    def arrange(self, bounds: QRectF) -> QRectF:
        frame = self.frame
        self._log_steps, self._scale = frame.log_steps, cost_scale(frame)
        last = max(frame.steps_before(fit) + fit.length for fit in frame.fits)
        length = float(self._across(max(last, 1)))
        span = (-0.04 * length, 1.05 * length)
        x = Axis(_("iteration"), span, from_zero(whole_ticks))
        if self._log_steps:
            x = Axis(_("iteration (log scale)"), span, log_step_ticks)
        self.axes = Axes(bounds, x, self._cost_axis(max(bounds.height() - 54, 3 * _FOOT)))
        self._name_runs()
        return self.axes.area

    def _cost_axis(self, height: float) -> Axis:
        fits, scale = self.frame.fits, self._scale
        first = max(fit.cost(0) for fit in fits) or 1.0
        highest = max(first, *(fit.exact.cost + float(fit.run.excess.max()) for fit in fits))
        # A run that flies off leaves by the top, and does not flatten the others.
        alone = all(runner.fit.run.status == "diverged" for runner in self.frame.runners)
        if not (alone and scale.logarithmic):
            highest = min(highest, first * (12 if alone else 2))
        least, top = scale.heights([scale.least, highest]).tolist()
        low, high = padded(least if scale.logarithmic else 0, top, 0.05)
        low = min(low, least - (high - least) * _FOOT / (height - _FOOT))
        if scale.base:
            return Axis(_("cost J (stretched near J min)"), (low, high), self._stretched_ticks)
        if scale.logarithmic:
            return Axis(_("cost J (log scale)"), (low, high), log_ticks)
        return Axis(_("cost J"), (low, high), from_zero(linear_ticks))

    def _stretched_ticks(self, low: float, high: float, most: int) -> Ticks:
        costs = self._scale.round_ticks(high, min(most, 6))
        return [(float(self._scale.heights(cost)), short_number(cost)) for cost in costs]

    def _across(self, steps: ArrayLike) -> Floats:
        steps = np.asarray(steps, float)
        return np.log10(1 + steps) if self._log_steps else steps

    def _place(self, runner: Runner, steps: Indices) -> Floats:
        across = self._across(steps + self.frame.steps_before(runner.fit))
        return self.axes.place(np.array([across, self._scale.heights(runner.fit.costs(steps))]).T)

    def _name_runs(self) -> None:
        area, names = self.axes.area, run_labels_in("history", self.frame, self.theme)
        lines = {runner: self._evenly(runner) for runner in names}
        self.labels = self.new_labels(area, (line[:, :2] for line in lines.values()))
        self._least_y = y = float(self.axes.pixels(0, self._scale.heights(self.fit.exact.cost))[1])
        self.labels.reserve(np.array([area.left(), y, area.right(), y + _FOOT]))
        self._anchors: dict[Runner, Floats] = {}
        for runner, label in names.items():
            places = lines[runner][:: 1 + len(lines[runner]) // 30]
            # Where it is far from the other runs, a name can only mean this one.
            if others := [line[:, :2] for other, line in lines.items() if other is not runner]:
                gaps = np.linalg.norm(places[:, None, :2] - np.vstack(others), axis=-1).min(axis=1)
                gaps *= inside(places, area)
                places = places[gaps >= min(gaps.max() / 2, 10)]
            self._anchors[runner] = places[self.labels.put_on_line(label, places[:, :2])]

    def _evenly(self, runner: Runner) -> Floats:
        """Rows of x, y and the step, along its line."""
        steps, area = spread_steps(runner.fit.run.last), self.axes.area
        points = self._place(runner, steps).clip((0, area.top() - 20), None)
        return along(np.column_stack([points, steps]), 90)

    @property
    def _least_colour(self) -> str:
        return self.theme.exact if self.frame.view.compare else self.theme.muted

    def paint_backdrop(self, canvas: Canvas) -> None:
        self.axes.paint_grid(canvas)
        self.axes.paint_labels(canvas)
        area, cost = self.axes.area, self.fit.exact.cost
        y = self._least_y
        if not self.frame.conceals:
            ends = np.array([(area.left(), y), (area.right(), y)])
            canvas.line(
                ends, self._least_colour, 2 if self.frame.view.compare else 1.2, EXACT_DASHES
            )
            label = _("J min = {cost}", cost=number(tidy_cost(self.fit, cost)))
            self._write(canvas, 13, label, self._least_colour)

    def _write(self, canvas: Canvas, drop: float, words: str, colour: str) -> None:
        """Under J min, in smaller type where the chart is narrow."""
        size = min(int(SMALL * (self.area.width() - 8) / width_of(words, SMALL)), SMALL)
        canvas.text((self.area.left() + 6, self._least_y + drop), words, colour, max(size, 8))

    def trails(self) -> list[Trail]:
        return [self._trail(runner) for runner in (*self.frame.legs, *self.frame.runners)]

    def _trail(self, runner: Runner) -> Trail:
        steps = landmarks(runner.fit.run)
        return trail(runner, steps, self._place(runner, steps), self.area)

    def paint_moving(self, canvas: Canvas) -> None:
        frame, anchors = self.frame, []
        if not frame.conceals:
            self._write(canvas, 28, self._gap(), self.theme.current)
        if frame.legs:
            canvas.marker(
                self._place(frame.runners[0], np.zeros(1, int))[0], "ring", self.theme.current, 5
            )
        strides = [self._place(runner, frame.stride(runner.fit)) for runner in frame.runners]
        for runner, stride in zip(frame.runners, strides, strict=True):
            if runner in self._anchors:
                # A name rides with its ball until that has passed the place where it is to stay.
                ball, place = frame.between(*stride), self._anchors[runner]
                passed = frame.step >= place[2] or ball[0] >= place[0]
                anchors.append(place[:2] if passed else ball)
        self.labels.paint_on_lines(canvas, anchors)
        for runner, stride in zip(frame.runners, strides, strict=True):
            self.paint_ball(canvas, runner, stride)

    def _gap(self) -> str:
        fit, step = self.fit, self.frame.step
        if fit.has_arrived(step):
            return _(
                "reached at step {step}", step=f"{fit.arrival + self.frame.steps_before(fit):,}"
            )
        excess = fit.excess(step)
        gap = number(excess, 3) if excess < 1e6 else short_number(float(f"{excess:.3g}"))
        if fit.run.status == "stopped" and step >= fit.length:
            return _("stops {gap} above it", gap=gap)
        return _("J is {gap} above it", gap=gap)
