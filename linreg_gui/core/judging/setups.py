"""Finding the α, scaling, start and order of features with which a user's own run was made."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.descent.least_squares import LeastSquares
from linreg_gui.core.judging.readings import Reading, Trace
from linreg_gui.core.model.experiment import SCALINGS, ScalingName
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.scaling import Scaling, scaling_of

Cause = Literal["sequential", "no_mean", "wrong_sign", "sample_deviation", "no_half", "unknown"]
UsersScaling = ScalingName | Literal["sample", "min-max", "thousands"]

ROUND_ALPHAS = [
    float(f"{digits}e{power}")
    for digits in (1, 5, 3, 2, 4, 8, 6, 7, 9, 1.5, 2.5)
    for power in range(1, -17, -1)
]
_MOST_PARAMETERS, _FIRST_ROWS, _ENOUGH_ROWS = 12, 3, 100


class Mistake(NamedTuple):
    cause: Cause | None
    rate: float = 1
    cost: float = 1
    """The factors by which it changes each step, and the J that is printed."""
    in_turn: bool = False
    """It changes one θ at a time."""


IN_TURN = Mistake("sequential", in_turn=True)


def mistakes(m: int, rows_a_step: int) -> list[Mistake]:
    """Where two would print the same, the earlier is meant."""
    return [
        Mistake(None),
        Mistake("no_half", cost=2),
        Mistake("no_half", 2, 2),
        IN_TURN,
        Mistake("no_mean", rows_a_step),
        Mistake("no_mean", rows_a_step, m),
        Mistake("no_mean", cost=m),
        Mistake("wrong_sign", -1),
    ]


def users_scalings(fit: Fit) -> dict[UsersScaling, Scaling]:
    """The present one first."""
    names = (fit.settings.scaling, *SCALINGS)
    ours = {name: scaling_of(name, fit.reduction, fit.settings.intercept) for name in names}
    standard, m = ours["std"], fit.design.m
    others: dict[UsersScaling, Scaling] = {
        "sample": replace(standard, spread=standard.spread * math.sqrt(m / (m - 1))),
        "thousands": replace(fit.unscaled, spread=1000 * fit.unscaled.spread),
    }
    if fit.settings.intercept:
        others["min-max"] = replace(ours["range"], centre=fit.reduction.low[:-1])
    return dict([*ours.items(), *others.items()])


class Setup(Struct, frozen=True, eq=False):
    """A program of batch descent that prints the user's run."""

    cause: Cause | None
    alpha: float
    scaling: UsersScaling
    order: tuple[int, ...]
    """The places in this model's θ of the user's."""
    start: Floats | None
    """In the data's units and this model's order, if it is another."""
    reading: Reading
    thetas: Floats
    costs: Floats
    """Both at every step up to the last: θ in this fit's scaling, and J as it would print it."""
    climbs: bool


def find_setup(fit: Fit, readings: Sequence[Reading]) -> Setup | None:
    if fit.settings.parameters > _MOST_PARAMETERS:
        return None
    scalings, orders = users_scalings(fit), _orders(fit)
    usual = [_Search(fit, *s, order, readings) for order in orders for s in scalings.items()]
    started = [
        _Search(fit, fit.settings.scaling, fit.scaling, orders[0], [reading], own_start=True)
        for reading in readings
        if reading.thetas and reading.steps[0] == 0 and len(reading.steps) > 2
    ]
    for searches in (usual, started):
        for mistake, search in itertools.product(mistakes(fit.design.m, fit.design.m), searches):
            for alpha, reading in search.guesses(mistake):
                return search.confirmed(mistake, alpha, reading)
    return None


def _orders(fit: Fit) -> list[tuple[int, ...]]:
    """As they were chosen, as the table has them, and reversed."""
    first, features = int(fit.settings.intercept), fit.design.features
    chosen = list(range(len(features)))
    listed = sorted(chosen, key=lambda j: (features[j].columns, features[j].label))
    orders = ([first + j for j in order] for order in (chosen, listed, chosen[::-1]))
    return list(dict.fromkeys(tuple(fit.settings.for_each_theta(0, order)) for order in orders))


class _Search:
    """Tries every round α at once. A step is linear in (θ, 1), so many steps are a matrix power."""

    def __init__(
        self,
        fit: Fit,
        name: UsersScaling,
        scaling: Scaling,
        order: tuple[int, ...],
        readings: Sequence[Reading],
        own_start: bool = False,
    ) -> None:
        self._fit, self._name, self._scaling = fit, name, scaling
        self._order, self._back = list(order), np.argsort(order)
        self._readings, self._own_start = readings, own_start
        problem = fit.problem_under(scaling)
        self._problem = LeastSquares(problem.A[:, self._order], problem.z, problem.m)
        self._start = fit.scaling.convert(fit.start, scaling)
        if own_start:
            first = readings[0].theta_values[0]
            self._start = first if readings[0].scaled else fit.unscaled.convert(first, scaling)
        self._glimpses: dict[tuple[float, bool], Trace] = {}

    def guesses(self, mistake: Mistake) -> Iterator[tuple[float, Reading]]:
        """Each explains the start of the run."""
        alphas = np.array([self._fit.alpha, *ROUND_ALPHAS])
        key = rate, in_turn = mistake.rate, mistake.in_turn
        if key not in self._glimpses:
            steps = np.concatenate([each.steps_needed(_FIRST_ROWS) for each in self._readings])
            self._glimpses[key] = self._trace(alphas * rate, in_turn, steps)
        glimpse = self._glimpses[key].with_cost_times(mistake.cost)
        for reading in self._readings:
            hopeful = alphas[reading.agrees_with(glimpse, _FIRST_ROWS)]
            if len(hopeful):
                trace = self._trace(hopeful * rate, in_turn, reading.steps_needed(_ENOUGH_ROWS))
                good = reading.agrees_with(trace.with_cost_times(mistake.cost), _ENOUGH_ROWS)
                yield from ((alpha, reading) for alpha in hopeful[good].tolist())

    def confirmed(self, mistake: Mistake, alpha: float, reading: Reading) -> Setup | None:
        fit, rows = self._fit, len(reading.steps)
        rate = np.array(alpha * mistake.rate)
        trace = self._trace(rate, mistake.in_turn, reading.steps_needed(rows))
        if not reading.agrees_with(trace.with_cost_times(mistake.cost), rows):
            return None
        thetas = self._every_theta(rate, mistake.in_turn, int(reading.steps[-1]))
        return Setup(
            mistake.cause or ("sample_deviation" if self._name == "sample" else None),
            alpha,
            "std" if self._name == "sample" else self._name,
            tuple(self._order),
            self._scaling.convert(self._start, fit.unscaled) if self._own_start else None,
            reading,
            self._scaling.convert(thetas[:, self._back], fit.scaling),
            mistake.cost * self._problem.costs(thetas),
            climbs=bool(trace.costs[-1] > 2 * trace.costs[0]),
        )

    def _every_theta(self, rate: Floats, in_turn: bool, last: int) -> Floats:
        leap = _step_matrices(self._problem, rate, in_turn).T
        states = np.append(self._start[self._order], 1)[None]
        while len(states) <= last:
            states, leap = np.vstack([states, states @ leap]), leap @ leap
        return states[: last + 1, :-1]

    def _trace(self, rates: Floats, in_turn: bool, steps: Indices) -> Trace:
        steps, step = np.unique(steps), _step_matrices(self._problem, rates, in_turn)
        gaps = np.diff(steps, prepend=0).tolist()
        powers = {gap: np.linalg.matrix_power(step, gap) for gap in set(gaps)}
        state, states = np.append(self._start[self._order], 1)[:, None], []
        for gap in gaps:
            states.append(state := powers[gap] @ state)
        thetas = np.moveaxis(np.array(states)[..., :-1, 0], 0, -2)
        plain = self._scaling.convert(thetas[..., self._back], self._fit.unscaled)
        return Trace(steps, thetas, plain[..., self._order], self._problem.costs(thetas))


def _step_matrices(problem: LeastSquares, rates: Floats, in_turn: bool) -> Floats:
    """For each rate, the matrix that takes (θ, 1) to the next."""
    size = problem.A.shape[1] + 1
    slopes = problem.A.T @ np.column_stack([problem.A, -problem.z]) / problem.m
    step = np.broadcast_to(np.eye(size), (*rates.shape, size, size)).copy()
    if in_turn:
        for j, slope in enumerate(slopes):
            step[..., j, :] -= rates[..., None] * (slope @ step)
    else:
        step[..., :-1, :] -= rates[..., None, None] * slopes
    return step
