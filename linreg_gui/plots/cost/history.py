"""J at each step."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats, Indices, spread_steps
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.written import tidy_cost
from linreg_gui.core.formatting import number
from linreg_gui.core.framing.cost_lines import CostLine, cost_lines
from linreg_gui.core.framing.cost_scale import CostScale, cost_scale
from linreg_gui.core.framing.spans import padded
from linreg_gui.core.judging.check import Check
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.plots.drawing.axes import Axes, inside
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.labels import Label, along
from linreg_gui.plots.drawing.layers import Coat
from linreg_gui.plots.drawing.markable import MarkablePlot
from linreg_gui.plots.drawing.names import run_labels_in
from linreg_gui.plots.drawing.text import SMALL, width_of
from linreg_gui.plots.drawing.theme import EXACT_DASHES, style_of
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
from linreg_gui.plots.drawing.trail import Trail, Way, landmarks, trail

_FOOT = 38.0
"""No run goes under J min, so the words about it are safe there."""
_SWAY = 32.0
"""More than a ball or an arrow reaches from its place."""


class HistoryPlot(MarkablePlot):
    ground = "history"
    title = N_("J per iteration")
    hint = N_("The cost J at each step of descent")
    watches = ("log_cost", "log_steps", "compare", "guessing", "plots", "fit", "descent")
    axes: Axes
    _scale = CostScale(False, 0.0)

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
        self._lines = cost_lines(frame)
        glimpses = np.concatenate([line.costs(spread_steps(line.last)) for line in self._lines])
        earlier = self._scale
        self._log_steps, self._scale = frame.log_steps, cost_scale(frame, float(glimpses.min()))
        ends = [frame.steps_before(fit) + fit.length for fit in frame.fits]
        length = float(self._across(max(*ends, *(line.last for line in self._lines), 1)))
        span = (-0.04 * length, 1.05 * length)
        x = Axis(_("iteration"), span, from_zero(whole_ticks))
        if self._log_steps:
            x = Axis(_("iteration (log scale)"), span, log_step_ticks)
        height = max(bounds.height() - 54, 1.5 * _FOOT)
        y = self._cost_axis(height, float(glimpses.max()))
        kept = (
            self.axes if frame.editing and self.area and earlier.base == self._scale.base else None
        )
        if not (kept and kept.bounds == bounds and kept.x.is_nearly(x) and kept.y.is_nearly(y)):
            self.axes = Axes(bounds, x, y)
        self._name_lines()
        return self.axes.area

    def _cost_axis(self, height: float, highest: float) -> Axis:
        scale, start = self._scale, np.zeros(1, int)
        first = max(float(line.costs(start)[0]) for line in self._lines) or 1.0
        peaks = (fit.exact.cost + float(fit.run.excess.max()) for fit in self.frame.fits)
        highest = max(first, highest, *peaks)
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

    def values_at(self, points: Floats) -> Floats:
        """A step and a J, whichever axes are logarithmic."""
        across, up = self.axes.values(points).T
        return np.column_stack(
            [10**across - 1 if self._log_steps else across, self._scale.costs(up)]
        )

    def place_values(self, values: Floats) -> Floats:
        steps, costs = values.T
        return self.axes.pixels(self._across(steps), self._scale.heights(costs, floored=False))

    def _place(self, line: CostLine, steps: Indices) -> Floats:
        if not line.has_gaps:
            return self._pixels(line, steps)
        # Straight from one printed J to the next, since a curve would claim to know more.
        xs, ys = self._pixels(line, line.known_around(steps)).T
        x = self._pixels(line, steps)[:, 0].clip(xs[0], xs[-1])
        return np.column_stack([x, np.interp(x, xs, ys)])

    def _pixels(self, line: CostLine, steps: Indices) -> Floats:
        across = self._across(steps + self.frame.steps_before(line.runner.fit))
        return self.axes.pixels(across, self._scale.heights(line.costs(steps)))

    def _name_lines(self) -> None:
        frame, theme, area = self.frame, self.theme, self.axes.area
        names = run_labels_in("history", frame, theme)
        for runner in (line.runner for line in self._lines if line.runner.role != "leg"):
            if runner not in frame.runners:
                removes = None if frame.tool == "locked" else runner.pin
                names[runner] = Label(runner.label, style_of(runner).colour(theme), removes=removes)
        paths = {line: self._evenly(line) for line in self._lines} if names else {}
        self.labels = self.new_labels(area, (path[:, :2] for path in paths.values()))
        least, lowest = self._scale.heights([self.fit.exact.cost, self._scale.least])
        self._least_y, under = self.axes.pixels(0, [least, lowest])[:, 1].tolist()
        self._words_y = under if self.fit.held_problem else self._least_y
        self.labels.reserve((area.left(), self._words_y, area.right(), self._words_y + _FOOT))
        if (x := self._departure) is not None:
            points = np.linspace((x, self._least_y - 16), (x, area.top() + 16), 8)
            self.labels.put_beside(Label(_("departs"), theme.warning), points, 2)
        agrees = x is None
        self._anchors: dict[CostLine, Floats] = {}
        for line in (line for line in self._lines if line.runner in names):
            places = paths[line][:: 1 + len(paths[line]) // 30]
            # Where it is far from the other lines, a name can only mean this one.
            rivals = (each for each in paths if each is not line and not (each.printed and agrees))
            if others := [paths[rival][:, :2] for rival in rivals]:
                gaps = np.linalg.norm(places[:, None, :2] - np.vstack(others), axis=-1).min(axis=1)
                gaps *= inside(places, area)
                places = places[gaps >= min(gaps.max() / 2, 10)]
            self._anchors[line] = places[self.labels.put_on_line(names[line.runner], places[:, :2])]

    @property
    def _departure(self) -> float | None:
        """Across the page, where the user's own run first differs."""
        step = self.frame.check.step if isinstance(self.frame.check, Check) else None
        return None if step is None else float(self.axes.pixels(self._across(step), 0)[0])

    def _evenly(self, line: CostLine) -> Floats:
        """Rows of x, y and the step."""
        steps, area = spread_steps(line.last), self.axes.area
        points = self._place(line, steps).clip((0, area.top() - 20), None)
        return along(np.column_stack([points, steps]), 90)

    def range_of_drag(self) -> tuple[object, QRectF]:
        return self.axes, self.area

    def undercoats(self) -> list[Coat]:
        return [self.axes.coat]

    def paint_backdrop(self, canvas: Canvas) -> None:
        frame, area, y = self.frame, self.axes.area, self._least_y
        colour = self.theme.exact if frame.view.compares else self.theme.muted
        if not frame.conceals:
            ends = np.array([(area.left(), y), (area.right(), y)])
            canvas.line(ends, colour, 2 if frame.view.compares else 1.2, EXACT_DASHES)
            cost = number(tidy_cost(self.fit, self.fit.exact.cost))
            self._write(canvas, 13, _("J min = {cost}", cost=cost), colour)
        if (x := self._departure) is not None:
            canvas.line(np.array([(x, area.top()), (x, y)]), self.theme.warning, 1.2, (2, 3))

    def _write(self, canvas: Canvas, drop: float, words: str, colour: str) -> None:
        """Under the lines, in smaller type where the chart is narrow."""
        size = min(int(SMALL * (self.area.width() - 8) / width_of(words, SMALL)), SMALL)
        canvas.text((self.area.left() + 6, self._words_y + drop), words, colour, max(size, 8))

    def trails(self) -> list[Trail]:
        self._ways = {line: self._way_of(line) for line in self._lines}
        ways, final = self._ways.items(), self.frame.has_final_runs
        self._stays_in_view = final and all(inside(w.points, self.area).all() for _line, w in ways)
        return [
            trail(line.runner, way.steps, way.points, self.area, dotted=not line.has_gaps)
            for line, way in ways
        ]

    def _way_of(self, line: CostLine) -> Way:
        steps = landmarks(line.runner.fit.run)
        if line.printed:
            steps = np.union1d(spread_steps(line.last), np.arange(min(line.last, 500)))
        return Way(steps, self._place(line, steps))

    def range_of_motion(self, earlier: Frame) -> QRectF:
        """On the way forward, what lies under the rest of the lines, unless a name is riding."""
        area, frame, step = QRectF(self.area), self.frame, earlier.step
        redrawn = step > frame.step or frame.ahead or earlier.ahead
        riding = any(step < place[2] for place in self._anchors.values())
        if self._stays_in_view and not (redrawn or riding):
            ways = (self._ways[line] for line in self._lines[len(frame.legs) :])
            area.setTop(max(min(way.top_from(step) for way in ways) - _SWAY, area.top()))
        return area

    def paint_moving(self, canvas: Canvas) -> None:
        frame, anchors = self.frame, []
        if not frame.conceals:
            self._write(canvas, 28, self._gap(), self.theme.current)
        lines = self._lines[len(frame.legs) :]
        if frame.legs:
            canvas.marker(self._place(lines[0], np.zeros(1, int))[0], "ring", self.theme.current, 5)
        strides = [
            self._ways[line].stride(frame.step, line.last, partial(self._place, line))
            for line in lines
        ]
        for line, stride in zip(lines, strides, strict=True):
            if line in self._anchors:
                # A name rides with its ball until that has passed the place where it is to stay.
                ball, place = frame.between(*stride), self._anchors[line]
                passed = frame.step >= place[2] or ball[0] >= place[0]
                anchors.append(place[:2] if passed else ball)
        self.labels.paint_on_lines(canvas, anchors)
        for line, stride in zip(lines, strides, strict=True):
            self.paint_ball(canvas, line.runner, stride)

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
