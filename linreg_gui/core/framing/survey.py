"""Which part of which landscape shows the runs, and from which side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.core.arrays import Floats, spread_steps
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.view import Camera, CostView, Region, View
from linreg_gui.core.framing.landscape import (
    Landscape,
    chosen_axes,
    lowest_landscape,
    plane_landscape,
    usual_excess,
)
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.phases import Phases, phases_from, phases_of
from linreg_gui.core.model.ridge import way_of_minimum

_VALLEY = 8
"""How many times steeper J is across than along, for the bowl to be framed as a valley."""
_MUCH = 0.3
"""The share of the predictions' error, off the plane, at which the plane misses much of a path."""
_STUCK, _CRAWL_SHOWN = 0.08, 0.62
_WAY_SHOWN = 2.5
"""How much further than the start the frame may reach, for where the minimum is without ridge."""
_NEAR_WALL, _ROOM = 0.62, 0.16
_ASIDE, _ABOVE, _OFF_AXIS = 24.0, 36.0, 20.0


@dataclass(frozen=True, eq=False)
class Survey:
    landscape: Landscape
    region: Region
    """For the contours. It holds the runs and the minimum."""
    box: Region
    """For the surface. Where the runs hardly move along a valley, it holds only their end of it."""
    whole: Region
    """For comparing shapes. It has the minimum in the middle."""
    top: float
    """The highest J − J_min in the box."""
    camera: Camera
    is_valley: bool
    starts_on_the_right: bool = False
    """As the valley is seen by that camera."""
    misses_path: bool = False
    further: float = 0.0
    """How many times the length of the crawl lies between it and a minimum outside the box."""

    def region_for(self, view: CostView) -> Region:
        return {"surface": self.box, "scalings": self.whole}.get(view, self.region)

    @property
    def suits_equal_axes(self) -> bool:
        """Whether one scale for both axes leaves the run enough of the plot."""
        narrow, wide = sorted(self.region.size)
        if not self.is_valley:
            return wide < 4 * narrow
        return self.landscape.axes is not None and wide < 2.5 * narrow


_known: WeakKeyDictionary[Fit, tuple[object, Survey]] = WeakKeyDictionary()


def survey_of(frame: Frame, fit: Fit) -> Survey:
    """Of the runs that share the axes of `fit`, which has two parameters or more."""
    fits = [each for each in frame.fits if each.shares_axes_with(fit)]
    # Not the fits themselves, which would then never be freed.
    key = [(each.settings, each.run.status) for each in fits], frame.view.axes, frame.view.others
    if fit not in _known or _known[fit][0] != key:
        _known[fit] = key, _survey(fit, fits, frame.view)
    return _known[fit][1]


def camera_of(frame: Frame) -> Camera:
    fit = frame.fit
    if frame.view.camera or fit is None or fit.settings.parameters < 2:
        return frame.view.camera or Camera()
    return survey_of(frame, fit).camera


def axes_are_equal(frame: Frame, fit: Fit | None) -> bool:
    if frame.view.equal_axes is not None or fit is None or fit.settings.parameters < 2:
        return bool(frame.view.equal_axes)
    return survey_of(frame, fit).suits_equal_axes


def _survey(fit: Fit, fits: Sequence[Fit], view: View) -> Survey:
    """The way from θ = 0 is always in view, so that a click for another start moves nothing."""
    zero = np.zeros_like(fit.minimum)
    paths = [_path(each) for each in fits]
    axes = chosen_axes(fit, view)
    landscape = lowest_landscape(fit, axes) if axes else _plane(fit, zero, fits)
    starts = np.array([zero, *(each.start for each in fits)])
    highest = max(float(fit.problem.rise(fit.minimum)), *(each.start_excess for each in fits))
    flattest, steepest = np.linalg.eigvalsh(landscape.H)
    points = [landscape.point(path) for path in paths]
    way, reach = (
        landscape.point(way_of_minimum(fit)),
        np.abs(landscape.point(starts) - landscape.centre),
    )
    points.append(
        way[(np.abs(way - landscape.centre) <= _WAY_SHOWN * reach.max(axis=0)).all(axis=1)]
    )
    if steepest > _VALLEY * flattest and steepest > 0:
        ends = [_end(each) for each in fits]
        known = [landscape.point(end) for end in ends if end is not None]
        stops = np.array(known) if len(known) == len(ends) else None
        survey = _valley(fit, landscape, landscape.point(starts), points, stops, highest)
    else:
        seen = np.vstack([landscape.point(starts), *points])
        region, box = (_round_bowl(fit, landscape, seen, close) for close in (True, False))
        top = max(1.2 * usual_excess(fit), 1.05 * highest)
        survey = Survey(landscape, region, box, region, top, Camera(), is_valley=False)
    missed = not axes and any(_off_plane(fit, landscape, path) > _MUCH for path in paths)
    return replace(survey, misses_path=missed)


def _path(fit: Fit) -> Floats:
    """Enough of it to frame. A run that flies off is not followed."""
    flies = fit.unstable or fit.run.status == "diverged"
    steps = spread_steps(0 if flies else fit.run.last)
    return fit.run.thetas[steps[fit.run.excess[steps] <= 4 * fit.excess(0)]]


def _end(fit: Fit) -> Floats | None:
    """Where a run stops short of the minimum, if that is known."""
    if fit.settings.rule.follows_spectrum and not fit.unstable:
        offset = fit.start - fit.minimum
        return fit.minimum + fit.spectrum.offset_after(fit.length, fit.alpha, offset)
    return fit.theta(fit.length) if fit.run.status == "stopped" else None


def _plane(fit: Fit, zero: Floats, fits: Sequence[Fit]) -> Landscape:
    def through(phases: Phases) -> Landscape:
        return plane_landscape(fit, np.column_stack([-phases.steep, phases.flat]))

    def miss(landscape: Landscape) -> float:
        return max(_off_plane(fit, landscape, each.start[None]) for each in fits)

    if not any(each.start.any() for each in fits):
        return through(phases_of(fit))
    usual = through(phases_from(fit, zero))
    return usual if miss(usual) <= _MUCH else min(usual, through(phases_of(fit)), key=miss)


def _off_plane(fit: Fit, landscape: Landscape, thetas: Floats) -> float:
    off = fit.problem.rise(thetas - landscape.theta(landscape.point(thetas)))
    return math.sqrt(float(off.max()) / (float(fit.problem.rise(thetas - fit.minimum).max()) or 1))


def _round_bowl(fit: Fit, landscape: Landscape, points: Floats, close: bool) -> Region:
    """All of it up to the height of θ = 0. `close` gives up the rim for a larger path."""
    centre, H = landscape.centre, landscape.H
    height = 1.2 * usual_excess(fit)
    spread = np.diag(np.linalg.inv(H)) if H.any() else np.ones(2)
    half = np.full(2, math.sqrt(2 * height) * math.sqrt(spread.max()))
    distances = np.abs(points - centre)
    if close:
        half *= min(1.0, max(1.3 * float((distances[0] / half).max()), 0.45))
    half = np.where(distances.max(axis=0) > half, 1.15 * distances.max(axis=0), half)
    return _region(np.array([centre - half, centre + half]), 0)


def _valley(
    fit: Fit,
    landscape: Landscape,
    starts: Floats,
    paths: list[Floats],
    stops: Floats | None,
    highest: float,
) -> Survey:
    """Worked out along the valley and across it, both counted toward the first start."""
    centre = landscape.centre
    curvatures, turn = np.linalg.eigh(landscape.H)
    turn = turn * np.where((starts[0] - centre) @ turn < 0, -1, 1)
    seen = (np.vstack([starts, *paths]) - centre) @ turn
    along, across = seen.T
    # Walls that rise well above the floor make it read as a valley, wherever the run begins.
    flatness, steepness = np.sqrt(curvatures.clip(0)).tolist()
    # Rounding can leave the smaller curvature far too large.
    floor_rise = min(flatness * float(np.abs(along).max()), math.sqrt(8 * highest)) ** 2 / 2
    least_rise = max(3 * floor_rise, highest / 4) or usual_excess(fit)
    wall = max(float(np.abs(across).max()), math.sqrt(2 * least_rise) / steepness)
    walls = min(across.min(), -_NEAR_WALL * wall), wall
    low, high = min(along.min(), 0), max(along.max(), 0)
    if high - low < 1e-6 * wall:
        low, high = -wall, wall

    def framed(near: float, far: float, width: float) -> Region:
        room = _ROOM * (far - near)
        corners = [(near - room, side * width) for side in walls]
        corners += [(far + room, side) for side in walls]
        return _region(centre + np.array([*corners, *seen[along >= near]]) @ turn.T, 0.05)

    region = box = framed(low, high, 1 if landscape.axes is None else 0.5)
    further = 0.0
    if stops is not None and high > 0:
        left, fall = ((stops - centre) @ turn).T
        crawled = high - left.min()
        if 1e-9 * high < crawled < _STUCK * high and np.abs(fall).max() < wall / 4:
            box, further = framed(high - crawled / _CRAWL_SHOWN, high, 1), left.min() / crawled
    top = max(1.3 * highest, 0.65 * (steepness * wall) ** 2)
    aside = _ASIDE / 3 if landscape.axes else _ASIDE  # a slanting valley is narrower in its box
    right = bool(np.linalg.det(turn) < 0)
    camera = _facing(turn[:, 0] / box.size, -aside if right else aside)
    reach = np.array([1.1 * max(high, -low), 1.3 * wall]) * [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    whole = _region(centre + reach @ turn.T, 0.03)
    return Survey(landscape, region, box, whole, top, camera, True, right, further=float(further))


def _facing(along: Floats, aside: float) -> Camera:
    """Up the valley from the minimum, turned a little toward the wall that the run goes down."""
    azimuth = math.degrees(math.atan2(-along[0], along[1])) + aside
    # An axis that is seen end on has no room for its labels.
    quarter, angle = divmod(azimuth, 90)
    angle = min(max(angle, _OFF_AXIS), 90 - _OFF_AXIS)
    return Camera(0, _ABOVE).moved(round(90 * quarter + angle))


def _region(points: Floats, margin: float) -> Region:
    low, high = points.min(axis=0), points.max(axis=0)
    room = np.maximum(margin * (high - low), 1e-9 * np.abs(high))
    (left, bottom), (right, top) = (low - room).tolist(), (high + room).tolist()
    return Region(left, right, bottom, top)
