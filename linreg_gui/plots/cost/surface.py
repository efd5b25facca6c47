"""The cost as a bowl over two axes, with the ball rolling down it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.frame import Frame, Runner
from linreg_gui.core.explain.view import Camera, ViewChanges
from linreg_gui.core.formatting import roughly
from linreg_gui.core.framing.level_sets import LevelSets, level_sets
from linreg_gui.core.messages import N_, _
from linreg_gui.plots.cost.bowl import BANDS, paint_bowl
from linreg_gui.plots.cost.cost_plot import CostPlot
from linreg_gui.plots.drawing.axes import inside
from linreg_gui.plots.drawing.box import Box
from linreg_gui.plots.drawing.canvas import REACH, Canvas
from linreg_gui.plots.drawing.labels import Label, along
from linreg_gui.plots.drawing.layers import Coat
from linreg_gui.plots.drawing.marks import paint_minimum
from linreg_gui.plots.drawing.names import minimum_label, run_labels_in
from linreg_gui.plots.drawing.navigation import GRIP, SolidPlot, nearest
from linreg_gui.plots.drawing.theme import faded
from linreg_gui.plots.drawing.ticks import Axis, from_zero, linear_ticks
from linreg_gui.plots.drawing.trail import Trail, Way, clipped_line, landmarks, trail

_CLEARANCE, _VALLEY_CLEARANCE = 0.25, 0.06
"""How far the bowl hovers over its floor, so that the contours there can be seen."""
_SWAY = 24.0
"""More than a ball's radius, and than a step strays from a path that has been thinned."""


class SurfacePlot(CostPlot, SolidPlot):
    ground = "surface"
    hint = N_("Drag to turn, scroll to zoom, click to choose the starting θ")
    watches = ("cost", "camera", "axes", "others", "compare", "guessing", "plots", "descent")
    _levelled: object = None
    _boxed: object = None
    _sets: LevelSets
    _z: Axis
    _moving_start = False

    @property
    def camera(self) -> Camera:
        return self.frame.view.camera or self.survey.camera

    def looking_from(self, camera: Camera) -> ViewChanges:
        return {"camera": camera}

    def prepare(self) -> None:
        """Turning the bowl changes nothing here."""
        frame = self.frame
        key = (frame.runners, frame.view.axes, frame.view.others, self.dependencies())
        if key == self._levelled:
            return
        super().prepare()
        least, region = self.fit.exact.cost, self.survey.box
        top = max(self.survey.top, least * 1e-12)
        held = frame.editing and self._levelled and self._sets.region == region
        if not (held and self._sets.serve(self.landscape, least, top)):
            self._sets = level_sets(self.landscape, region, least, 72, BANDS, top)
        self._levelled, self._top = key, top

    def arrange(self, bounds: QRectF) -> QRectF:
        least = self.fit.exact.cost
        clearance = _VALLEY_CLEARANCE if self.survey.is_valley else _CLEARANCE
        span = least - clearance * self._top, least + self._top
        z = Axis("J", span, from_zero(linear_ticks))
        if not (self.frame.editing and self.area and self._z.is_nearly(z)):
            self._z = z
        look = bounds, self.camera, *self.theta_axes(self.survey.box), self._z
        if look != self._boxed:
            self.box, self._boxed = Box(*look), look
        self.place_ridge_way(self._on_surface)
        low, high = self._z.span
        self._heights = (self._sets.excess + (self._sets.least - low)) / (high - low)
        self.labels = self.new_labels(bounds, self._obstacles(bounds))
        names = run_labels_in("cost", self.frame, self.theme).values()
        self.labels.put_key([*names, *self._minimum_labels()])
        return bounds

    def _obstacles(self, bounds: QRectF) -> Iterator[Floats]:
        yield self.box.obstacles()
        yield along(self.box.project(np.column_stack([self._sets.points[-1], self._heights[-1]])))
        for runner in self.frame.runners_on(self.fit):
            if runner.fit.run.status == "diverged":  # any other path stays in the bowl
                path = self.box.project(self._path(runner, landmarks(runner.fit.run)))
                yield along(clipped_line(path, bounds))

    def _minimum_labels(self) -> list[Label]:
        label = minimum_label(self.frame, self.fit, self.theme)
        if label and self.survey.further:
            times = roughly(round(self.survey.further))
            words = _("{minimum}: {times} times as far", minimum=label.text, times=times)
            label = replace(label, text=words)
        return [label] if label else []

    def _unit(self, points: Floats, excess: Floats) -> Floats:
        return self.box.unit(np.column_stack([points, self.fit.exact.cost + excess]))

    def _path(self, runner: Runner, steps: Indices) -> Floats:
        run = runner.fit.run
        return self._unit(self.points_of(run.thetas[steps]), run.excess[steps])

    def undercoats(self) -> list[Coat]:
        look = self._sets, self.survey.is_valley, self.survey.starts_on_the_right
        return [*self.box.coats, Coat(look, self._paint_bowl)]

    def _paint_bowl(self, canvas: Canvas) -> None:
        if self._heights.min() < 1:
            hovers, lamp = not self.survey.is_valley, -1 if self.survey.starts_on_the_right else 1
            with canvas.clipped(self.area):
                paint_bowl(canvas, self.box, self._sets, self._heights, hovers, lamp)

    def paint_backdrop(self, canvas: Canvas) -> None:
        with canvas.clipped(self.area):
            self.paint_ridge_way(canvas)
            self._paint_minimum(canvas)
            start = self.box.project(self._ways[self.runners[0]].points[0])
            canvas.marker(start, "ring", self.theme.current, 6)

    def _on_surface(self, points: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            excess = np.fmin(self.landscape.excess(points), 1e300)
        return self.box.project(self._unit(points, excess))

    def _paint_minimum(self, canvas: Canvas) -> None:
        """One that is far down the valley is shown at the end of the box."""
        frame, fit = self.frame, self.fit
        lowest = self._unit(self.points_of(fit.minimum[None]), np.zeros(1))[0]
        point, label = self.box.project(lowest), minimum_label(frame, fit, self.theme)
        if label and self.survey.further:
            end = np.append(self._sets.points[0, 0], self._heights[0, 0])
            point, heading = self.box.project(end), (lowest - end)[:2] @ self.box.screen[:2]
            heading /= np.hypot(*heading) or 1
            canvas.arrow(point - 46 * heading, point - 16 * heading, label.colour, 1.6)
        paint_minimum(canvas, frame, fit, point)

    def trails(self) -> list[Trail]:
        shadows, paths, lines = [], [], []
        self._ways: dict[Runner, Way] = {}
        for runner in (*self.frame.legs, *self.runners):
            steps = landmarks(runner.fit.run, self.landscape.onto)
            path = self._path(runner, steps)
            self._ways[runner] = Way(steps, path)
            lines.append(self.box.project(path))
            paths.append(trail(runner, steps, lines[-1], self.area))
            if runner.pin is None and not self.survey.is_valley:
                over = np.append(((path[:, :2] < 0) | (path[:, :2] > 1)).any(axis=1), True).argmax()
                shadow = self.box.project(path[: max(over, 1)] * (1, 1, 0))
                shadows.append(trail(runner, steps[: len(shadow)], shadow, self.area, faint=True))
        self._swept = self.area
        if self.frame.has_final_runs and inside(every := np.vstack(lines), self.area).all():
            (left, top), right = every.min(axis=0).tolist(), float(every[:, 0].max())
            corners = QPointF(left - _SWAY, top - _SWAY), QPointF(right + _SWAY, self.area.bottom())
            self._swept = QRectF(*corners)
        return shadows + paths

    def range_of_motion(self, earlier: Frame) -> QRectF:
        """Round the paths, and down to the floor."""
        return self._swept

    def range_of_drag(self) -> tuple[object, QRectF]:
        """Round the bowl and its shadow, where nothing that changes can lie elsewhere."""
        fit, survey, whole = self.fit, self.survey, super().range_of_drag()
        if self.inks or survey.is_valley or survey.further or fit.settings.parameters > 2:
            return whole
        rim = np.column_stack([self._sets.points[-1], self._heights[-1]])
        units = np.concatenate([rim, *(way.points for way in self._ways.values())])
        page = self.box.project(np.concatenate([units, units * (1, 1, 0)]))
        if (way := self.ridge_way) is not None:
            page = np.concatenate([page, way, np.add(way[:1], (2 * _SWAY, 0))])  # and its name
        (left, right), (top, bottom) = ((float(v.min()), float(v.max())) for v in page.T)
        box = QRectF(left, top, right - left, bottom - top).adjusted(-_SWAY, -_SWAY, _SWAY, _SWAY)
        return ((self.box, self.labels.key), box) if self.area.contains(box) else whole

    def paint_moving(self, canvas: Canvas) -> None:
        frame = self.frame
        strides = [
            self._ways[runner].stride(frame.step, runner.fit.run.last, partial(self._path, runner))
            for runner in self.runners
        ]
        ball = frame.between(strides[0][0], strides[0][1])
        if 0 <= ball[0] <= 1 and 0 <= ball[1] <= 1:
            self._paint_plumb_line(canvas, ball)
        for runner, stride in zip(self.runners, strides, strict=True):
            self.paint_ball(canvas, runner, self.box.project(stride))

    def _paint_plumb_line(self, canvas: Canvas, ball: Floats) -> None:
        """Down to the floor under a bowl. In a valley it ends on the wall."""
        colour, below = self.theme.current, ball
        floats = self.fit.settings.parameters > 2
        if floats:
            point = self.box.values(ball)[None, :2]
            below = self._unit(point, self.landscape.excess(point))[0]
        places = np.array([ball, below, below])
        places[2, 2] = 0
        top, surface, floor = self.box.project(places).tolist()
        foot = surface if self.survey.is_valley else floor
        if foot[1] > top[1] + 4 and self.area.left() < foot[0] < self.area.right():
            ends = (
                foot[0],
                max(top[1], self.area.top()),
                foot[0],
                min(foot[1], self.area.bottom()),
            )
            canvas.segments(np.array([ends]), faded(colour, 0.7))
            canvas.dots(np.array([(foot[0], min(foot[1], REACH))]), colour, 3, 0.6)
        if floats and not self.survey.is_valley and self.area.contains(*surface):
            canvas.marker(surface, "ring", colour, 3)

    def point_at(self, position: QPointF) -> Floats | None:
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

    def thing_at(self, position: QPointF) -> Floats | None:
        point = self.point_at(position)
        if point is None:
            return None
        on_wall = self._unit(point[None], self.landscape.excess(point[None]))[0]
        seen = np.hypot(*(self.box.project(on_wall) - position.toTuple())) < GRIP
        return on_wall if seen else self.box.on_floor(position)

    def grab_at(self, position: QPointF) -> None:
        start = self.box.project(self._path(self.runners[0], np.zeros(1, int)))
        self._moving_start = nearest(start, position) is not None

    def drag(self, position: QPointF, movement: QPointF) -> None:
        if self._moving_start:
            self.start_at(position)
        else:
            super().drag(position, movement)
