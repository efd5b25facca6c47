"""Which step is shown at which moment, for playback and for video alike.

Steps have fractions here, since a long one is shown as a glide.
"""

import math
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices, spread_steps
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.framing.survey import survey_of
from linreg_gui.core.model.fit import Fit

PLAYBACK_SECONDS = 10.0
_TAIL_SECONDS = 0.5
_LONGEST_STEP_SECONDS = 2.5
_FIRST_STEPS_A_SECOND = 4.0
_INVISIBLE = 0.01
"""The share of all the movement that is left when there is nothing more to see."""
_CURVE_WEIGHT, _HELD_WEIGHT = 0.3, 0.25
_EASING = 0.8
"""Below 1, so that shorter steps are also seen to be slower."""


class Pace(Struct, frozen=True, eq=False):
    steps: Floats
    seconds: Floats
    """When each of those steps is reached. Between them the speed is constant."""

    @property
    def duration(self) -> float:
        return float(self.seconds[-1])

    def step_at(self, seconds: float) -> float:
        return float(np.interp(seconds, self.seconds, self.steps))

    def seconds_at(self, step: float) -> float:
        return float(np.interp(step, self.steps, self.seconds))


_known: WeakKeyDictionary[Fit, tuple[object, dict[int | None, Pace]]] = WeakKeyDictionary()


def pace_of(frame: Frame) -> Pace:
    """One for all the runs on show, so that a slow one looks slow."""
    if rate := frame.view.steps_per_second:
        return Pace(np.array([0, frame.length]), np.array([0, frame.length / rate]))
    return pace_by_sight(frame, frame.view.pace_steps)


def pace_by_sight(frame: Frame, as_if_length: int | None = None) -> Pace:
    """Either way, the end of a run in which nothing is seen to change passes in a moment."""
    if frame.fit is None:
        return Pace(np.zeros(1), np.zeros(1))
    runs = [(runner.fit.settings, runner.fit.run.status) for runner in frame.runners]
    key = runs, frame.length, frame.reached.bit_length(), frame.cost_view, frame.view.axes
    if frame.fit not in _known or _known[frame.fit][0] != key:
        _known[frame.fit] = key, {}
    paces = _known[frame.fit][1]
    if as_if_length not in paces:
        paces[as_if_length] = _new_pace(frame, as_if_length)
    return paces[as_if_length]


def _new_pace(frame: Frame, as_if_length: int | None) -> Pace:
    steps = spread_steps(frame.reached)
    movement = np.max([_movement(frame, runner.fit, steps) for runner in frame.runners], axis=0)
    left = np.append(movement[::-1].cumsum()[::-1], 0)
    visible = int((left > _INVISIBLE * left[0]).sum())
    steps, weights = steps[: visible + 1], movement[:visible] ** _EASING + 1e-9
    if as_if_length:
        seconds = _shared_seconds(steps, as_if_length)
    else:
        spans = weights / (weights.sum() or 1) * (PLAYBACK_SECONDS - _TAIL_SECONDS)
        seconds = np.append(0, np.minimum(spans, _LONGEST_STEP_SECONDS * np.diff(steps)).cumsum())
    if steps[-1] < frame.length:
        steps, seconds = (
            np.append(steps, frame.length),
            np.append(seconds, seconds[-1] + _TAIL_SECONDS),
        )
    return Pace(steps.astype(float), seconds)


def _movement(frame: Frame, fit: Fit, steps: Indices) -> Floats:
    """How far the ball and the curve go between these steps, as a share of their plots."""
    first, last = steps[:-1], steps[1:]
    # Two steps in a row show an oscillation that the ends of a stretch may hide.
    looks = np.array([first, first + 1, (first + last) // 2, last]).clip(max=fit.run.last)
    thetas, spread = fit.run.thetas[looks], math.sqrt(2 * max(fit.start_excess, 1e-300))
    with np.errstate(all="ignore"):
        curve = np.sqrt(2 * fit.problem.rise(thetas - thetas[0])).max(axis=0) / spread
        ball = curve
        if frame.cost_view != "slice" and fit.settings.parameters > 1:
            survey = survey_of(frame, fit)
            region = survey.region_for(frame.cost_view)
            moves = survey.landscape.point(thetas) - survey.landscape.point(thetas[0])
            ball = np.linalg.norm(moves / region.size, axis=-1).max(axis=0)
        if fit.held_problem:  # it turns up late, when the ball has nearly stopped
            held = np.log(fit.held_problem.costs(thetas[[0, -1]]) + 1e-12 * fit.cost(0))
            ball = ball + _HELD_WEIGHT * np.abs(held[1] - held[0])
        # Once a run has flown out of sight, only its numbers are left to watch.
        gone = ~(fit.run.excess[looks[0]] <= 16 * fit.start_excess)
        movement = np.fmin(ball + _CURVE_WEIGHT * curve, 1.5)
    return np.asarray(np.where(gone, np.fmin(movement, 0.1), movement))


def _shared_seconds(steps: Indices, length: int) -> Floats:
    """The pace of a run of this length, whatever is on show: it speeds up as the steps go by."""
    if length <= _FIRST_STEPS_A_SECOND * PLAYBACK_SECONDS:
        return steps / max(1.0, length / PLAYBACK_SECONDS)
    growth = 1.0
    for _ in range(40):
        growth = math.log1p(length * growth / _FIRST_STEPS_A_SECOND) / PLAYBACK_SECONDS
    return np.asarray(np.log1p(steps * growth / _FIRST_STEPS_A_SECOND) / growth)
