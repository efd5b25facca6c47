"""The cost seen from above."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.frame import Runner
from linreg_gui.core.explain.view import Region, ViewChanges
from linreg_gui.core.framing.level_sets import level_sets
from linreg_gui.core.messages import N_, _
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.cost.bowl import height_colours
from linreg_gui.plots.cost.cost_plot import CostPlot
from linreg_gui.plots.cost.ring_labels import ring_labels
from linreg_gui.plots.drawing.axes import Axes
from linreg_gui.plots.drawing.canvas import REACH, Canvas
from linreg_gui.plots.drawing.labels import along
from linreg_gui.plots.drawing.marks import paint_minimum
from linreg_gui.plots.drawing.names import minimum_label, run_labels_in
from linreg_gui.plots.drawing.navigation import FlatPlot
from linreg_gui.plots.drawing.text import SMALL
from linreg_gui.plots.drawing.theme import faded, style_of
from linreg_gui.plots.drawing.trail import Trail, clipped_line, landmarks, trail

_ARROW = 62.0


class ContourPlot(CostPlot, FlatPlot):
    ground = "contour"
    hint = N_("Click or drag to choose the starting θ, scroll to zoom")
    watches = (
        "cost",
        "cost_region",
        "axes",
        "others",
        "equal_axes",
        "compare",
        "guessing",
        "plots",
        "descent",
    )

    @property
    def chosen_region(self) -> Region | None:
        return self.frame.view.cost_region

    def looking_at(self, region: Region) -> ViewChanges:
        return {} if self.landscape.overflows(region, self._equal) else {"cost_region": region}

    def notes(self) -> list[str]:
        return super().notes() if self._equal else [*super().notes(), _("axes stretched")]

    def prepare(self) -> None:
        super().prepare()
        survey, region, chosen = self.survey, self.chosen_region, self.frame.view.equal_axes
        if region is None or self.landscape.overflows(region, equal=False):
            region = survey.whole if self.frame.cost_view == "scalings" else survey.region
        wanted = survey.suits_equal_axes if chosen is None else chosen
        self._equal = wanted and not self.landscape.overflows(region, equal=True)
        self._region = region

    def arrange(self, bounds: QRectF) -> QRectF:
        self.axes = Axes(bounds, *self.theta_axes(self._region), equal=self._equal)
        self.place_ridge_way(self.axes.place)
        area, frame, fit = self.axes.area, self.frame, self.fit
        lowest = self._place(fit.minimum)
        self.labels = self.new_labels(area, self._obstacles(lowest))
        if fit is frame.fit:
            self.labels.put_key(list(run_labels_in("cost", frame, self.theme).values()))
        if (name := minimum_label(frame, fit, self.theme)) and area.contains(*lowest):
            self.labels.put_beside(
                replace(name, shape=None), lowest, 11 if frame.view.compares else 7
            )
        return area

    def _obstacles(self, lowest: Floats) -> Iterator[Floats]:
        yield lowest + np.array([(0, 0), (6, 6), (6, -6), (-6, 6), (-6, -6)])
        area = self.axes.area
        if self.ridge_way is not None:
            yield along(self.ridge_way.clip(-REACH, REACH))
        for runner in self._every_runner:
            run = runner.fit.run
            path = self._place(run.thetas[landmarks(run, self.landscape.onto)])
            yield np.vstack([path[:1], along(clipped_line(path, area), 400)])

    @property
    def _every_runner(self) -> list[Runner]:
        return [*(self.frame.legs if self.fit is self.frame.fit else ()), *self.runners]

    def _place(self, thetas: Floats) -> Floats:
        return self.axes.place(self.points_of(thetas))

    def paint_backdrop(self, canvas: Canvas) -> None:
        area, theme = self.area, self.theme
        sets = level_sets(self.landscape, self.axes.region, self.fit.exact.cost, 120)
        rings = sets.points * (area.width(), -area.height()) + (area.left(), area.bottom())
        shades = height_colours(theme, np.linspace(0, 1, len(rings) - 1)).astype(int).tolist()
        # They would hop about in a drag, and slow it down.
        names = [] if self.frame.editing else ring_labels(rings, sets.contours, area, self.labels)
        with canvas.clipped(area):
            for ring, shade in zip(rings[:0:-1], shades[::-1], strict=True):
                canvas.fill(ring, QColor(*shade), outlined=True)
            lines = dict(enumerate(rings[1:-1], 1))
            lines |= {name.ring: name.parting(rings[name.ring]) for name in names}
            for line in lines.values():
                canvas.line(line, faded(theme.ring, 0.5))
            for name in names:
                canvas.text(name.point, name.text, theme.ink, SMALL, align=0.5, angle=name.angle)
            self.paint_ridge_way(canvas)
            paint_minimum(canvas, self.frame, self.fit, self._place(self.fit.minimum))
            start, colour = self._place(self.fit.start), style_of(self.runners[0]).colour(theme)
            canvas.marker(start, "ring", colour, 6)
        self.axes.paint_labels(canvas)

    def trails(self) -> list[Trail]:
        return [self._trail(runner) for runner in self._every_runner]

    def _trail(self, runner: Runner) -> Trail:
        steps = landmarks(runner.fit.run, self.landscape.onto)
        return trail(runner, steps, self._place(runner.fit.run.thetas[steps]), self.area)

    def paint_moving(self, canvas: Canvas) -> None:
        frame = self.frame
        if frame.view.gradient:
            self._paint_gradient(canvas, frame.step)
        for runner in self.runners:
            stride = runner.fit.run.thetas[frame.stride(runner.fit)]
            self.paint_ball(canvas, runner, self._place(stride))

    def _paint_gradient(self, canvas: Canvas, step: int) -> None:
        ball = self._place(self.fit.theta(step))
        downhill = -self.fit.gradient(step) @ self.landscape.onto
        settled = self.fit.has_arrived(step)
        if downhill.any() and not settled and self.area.contains(*ball):
            heading = downhill / np.abs(downhill).max() * self.axes.scale
            heading /= np.hypot(*heading)
            canvas.arrow(ball, ball + _ARROW * heading, self.theme.ink)
            canvas.tag(ball + (_ARROW + 22) * heading, "−∇J", self.theme.ink, self.area)

    def point_at(self, position: QPointF) -> Floats | None:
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

    def point_at(self, position: QPointF) -> None:
        return None
