"""The cost as a bowl over two θ, with the ball rolling down it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.frame import Runner
from linreg_gui.core.explain.landscape import usual_excess
from linreg_gui.core.explain.level_sets import level_sets
from linreg_gui.core.messages import N_
from linreg_gui.plots.cost.bowl import BANDS, paint_bowl
from linreg_gui.plots.cost.cost_plot import CostPlot
from linreg_gui.plots.drawing.box import Box
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.marks import paint_ball, paint_minimum
from linreg_gui.plots.drawing.navigation import SolidPlot, nearest
from linreg_gui.plots.drawing.theme import faded
from linreg_gui.plots.drawing.ticks import Axis, from_zero, linear_ticks
from linreg_gui.plots.drawing.trail import Trail, clip_segments, landmarks, trail

_CLEARANCE = 0.25
"""How far the bowl hovers over its floor, so that the contours there can be seen."""


class SurfacePlot(CostPlot, SolidPlot):
    hint = N_("Drag to turn, scroll to zoom, click to choose the starting θ")
    watches = ("cost", "camera", "axes", "others", "compare", "guessing")
    _surveyed: object = None
    _top = 0.0
    _moving_start = False

    def arrange(self, bounds: QRectF) -> QRectF:
        fit, frame = self.fit, self.frame
        key = (frame.runners, frame.view.axes, self.dependencies())
        if key != self._surveyed:
            self._surveyed, held = key, self._held
            self._region = self.survey()
            self._runners = frame.runners_on(fit)
            if self._held is not held or self._top < fit.exact.cost / 100 or not self._top:
                starts = (runner.fit.excess(0) for runner in self._runners)
                self._top = max(1.2 * usual_excess(fit), 1.05 * max(starts))
            self._sets = level_sets(self.landscape, self._region, BANDS, 72, self._top)
        bottom = fit.exact.cost - _CLEARANCE * self._top
        z = Axis("J", (bottom, fit.exact.cost + self._top), from_zero(linear_ticks))
        self.box = Box(bounds, self.camera, *self.theta_axes(self._region), z)
        return bounds

    def _unit(self, points: Floats, excess: Floats) -> Floats:
        return self.box.unit(np.column_stack([points, self.fit.exact.cost + excess]))

    def _path(self, runner: Runner, steps: Indices) -> Floats:
        run = runner.fit.run
        return self._unit(run.thetas[steps][:, self.pair], run.excess[steps])

    def paint_backdrop(self, canvas: Canvas) -> None:
        with canvas.clipped(self.area):
            self.box.paint(canvas)
            heights = (self._sets.excess / self._top + _CLEARANCE) / (1 + _CLEARANCE)
            if heights.min() < 1:
                paint_bowl(canvas, self.box, self._sets, heights)
            lowest = self._unit(self.fit.minimum[None, self.pair], np.zeros(1))
            start = self.box.project(self._path(self._runners[0], np.zeros(1, int)))
            paint_minimum(canvas, self.frame, self.fit, self.box.project(lowest)[0])
            canvas.marker(start[0], "ring", self.theme.current, 6)

    def trails(self) -> list[Trail]:
        shadows, paths = [], []
        for runner in self._runners:
            steps = landmarks(runner.fit.run, self.landscape.axes)
            path = self._path(runner, steps)
            paths.append(trail(runner, steps, self.box.project(path), self.area))
            if runner.pin is None:
                over = np.append(((path[:, :2] < 0) | (path[:, :2] > 1)).any(axis=1), True).argmax()
                shadow = self.box.project(path[: max(over, 1)] * (1, 1, 0))
                shadows.append(trail(runner, steps[: len(shadow)], shadow, self.area, faint=True))
        return shadows + paths

    def paint_moving(self, canvas: Canvas) -> None:
        step, fit = self.frame.step, self.fit
        thetas = np.array([runner.fit.theta(step)[self.pair] for runner in self._runners])
        excess = [runner.fit.excess(step) for runner in self._runners]
        balls = self._unit(thetas, np.array(excess))
        if (np.abs(balls[0, :2] - 0.5) <= 0.5).all():
            below = self._unit(thetas[:1], self.landscape.excess(thetas[:1]))[0]
            ball, surface, floor = self.box.project(np.array([balls[0], below, below * (1, 1, 0)]))
            drop, seen = clip_segments(np.array([(*ball, *floor)]), self.area)
            canvas.segments(drop[seen], faded(self.theme.current, 0.7))
            canvas.dots(floor[None], self.theme.current, 3, 0.6)
            if fit.settings.parameters > 2 and self.area.contains(*surface):
                canvas.marker(surface, "ring", self.theme.current, 3)
        for runner, point in zip(self._runners, self.box.project(balls), strict=True):
            paint_ball(canvas, runner, point, self.area)

    def theta_at(self, position: QPointF) -> Floats | None:
        """Where the line of sight meets the inner wall, or else the floor."""
        floor = self.box.on_floor(position)
        reach = min(1 / self.box.toward[2], 3 + float(np.abs(floor).max()))
        ray = floor + np.linspace(0, reach, 1500)[:, None] * self.box.toward
        over_floor = (np.abs(ray[:, :2] - 0.5) <= 0.5).all(axis=1)
        points = self.box.values(ray)
        above = points[:, 2] - self.fit.exact.cost >= self.landscape.excess(points[:, :2])
        hits = np.flatnonzero(above[1:] & ~above[:-1] & over_floor[1:])
        if len(hits):
            return np.asarray(points[hits[0] : hits[0] + 2, :2].mean(axis=0))
        return points[0, :2] if over_floor[0] else None

    def grab_at(self, position: QPointF) -> None:
        start = self.box.project(self._path(self._runners[0], np.zeros(1, int)))
        self._moving_start = nearest(start, position) is not None

    def drag(self, position: QPointF, movement: QPointF) -> None:
        if self._moving_start:
            self.start_at(position)
        else:
            super().drag(position, movement)
