"""Whether the user's own run is gradient descent, and if not, which known mistake makes it."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.descent.rules import ONE_AT_A_TIME
from linreg_gui.core.errors import InputError
from linreg_gui.core.judging.printout import printed_columns
from linreg_gui.core.judging.readings import Reading, Trace, readings_of
from linreg_gui.core.judging.setups import (
    IN_TURN,
    Cause,
    Mistake,
    Setup,
    find_setup,
    mistakes,
    users_scalings,
)
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit

_FIRST_LOOK = 4
_RIGHT = Mistake(None)


class Gap(NamedTuple):
    symbol: str
    printed: float
    true: float


class KnownCosts(NamedTuple):
    steps: Indices
    values: Floats


class Check(Struct, frozen=True, eq=False):
    step: int | None
    """The first that differs. None if they all agree."""
    cause: Cause | None
    """Under this fit's settings."""
    reading: Reading
    thetas: Floats | None
    """In this fit's scaling, at every step up to the last. None if they cannot be known."""
    costs: KnownCosts | None
    """At every step if a known program prints this run, and otherwise only at those printed."""
    setup: Setup | None = None
    """Other settings that explain the run."""
    gap: Gap | None = None
    """The first number that differs, unless other settings explain it."""
    hides_sequential: bool = False
    """It agrees, but so would a run that changed one θ at a time."""

    @property
    def steps(self) -> Indices:
        return self.reading.steps


@np.errstate(all="ignore")
def check_run(fit: Fit, text: str) -> Check:
    readings = readings_of(printed_columns(text), fit.settings.parameters)
    rows, agreeing = len(readings[0].steps), _agreements(fit, _RIGHT, readings)
    for mistake in _mistakes(fit):
        counts = agreeing if mistake == _RIGHT else _agreements(fit, mistake, readings)
        if rows in counts:
            place = counts.index(rows)
            return _explained(fit, mistake, readings[place], agreeing[place])
    if rows == fit.settings.parameters and not readings[0].thetas:
        raise InputError(_("This looks like a single θ. Print θ, J or both as the steps go by."))
    if setup := find_setup(fit, readings):
        reading = setup.reading
        step = int(reading.steps[agreeing[readings.index(reading)]])
        costs = _known(setup.costs if reading.cost else fit.problem.costs(setup.thetas))
        return Check(step, "unknown", reading, setup.thetas, costs, setup)
    return _unexplained(fit, readings, agreeing)


def _mistakes(fit: Fit) -> Iterator[Mistake]:
    for mistake in mistakes(fit.design.m, fit.batches.size if fit.batches else fit.design.m):
        if not mistake.in_turn or fit.settings.rule.follows_spectrum:
            yield mistake
    if fit.settings.scaling == "std":
        yield Mistake("sample_deviation")
    yield Mistake("no_half", 2)


def _explained(fit: Fit, mistake: Mistake, reading: Reading, shared: int) -> Check:
    steps, trace = reading.steps, _trace(fit, mistake, reading.steps[-1])
    thetas = fit.unscaled.convert(trace.plain, fit.scaling)
    costs = _known(trace.costs if reading.cost else fit.problem.costs(thetas))
    if shared < len(steps):
        gap = _gaps(fit, _trace(fit, _RIGHT, steps[shared]), reading, shared)[0]
        return Check(int(steps[shared]), mistake.cause, reading, thetas, costs, gap=gap)
    hidden = (
        fit.settings.parameters > 1
        and fit.settings.rule.simultaneous
        and IN_TURN in _mistakes(fit)
        and _agreements(fit, IN_TURN, [reading]) == [shared]
    )
    return Check(None, None, reading, thetas, costs, hides_sequential=hidden)


def _unexplained(fit: Fit, readings: list[Reading], agreeing: list[int]) -> Check:
    def thetas_of(reading: Reading) -> Floats:
        values = reading.theta_values
        return values if reading.scaled else fit.unscaled.convert(values, fit.scaling)

    pairs = list(zip(readings, agreeing, strict=True))
    right = _trace(fit, _RIGHT, max(reading.steps[count] for reading, count in pairs))

    def likeliness(pair: tuple[Reading, int]) -> tuple[int, int, float]:
        reading, count = pair
        cost = fit.cost_of(thetas_of(reading)[-1]) if reading.thetas else 0
        return count, -len(_gaps(fit, right, reading, count)), -round(math.log1p(cost), 1)

    reading, count = max(pairs, key=likeliness)
    steps = reading.steps
    thetas = _filled(steps, thetas_of(reading)) if reading.thetas else None
    values = reading.cost.values if reading.cost else fit.problem.costs(thetas_of(reading))
    costs, gap = _known(values, steps - reading.lag), _gaps(fit, right, reading, count)[0]
    return Check(int(steps[count]), "unknown", reading, thetas, costs, gap=gap)


def _gaps(fit: Fit, right: Trace, reading: Reading, row: int) -> list[Gap]:
    columns = reading.columns_beside(right, row + 1)
    symbols = [*fit.symbols, "J"] if reading.thetas else ["J"]
    return [
        Gap(symbol, float(column.values[row]), float(true[row]))
        for symbol, (column, true) in zip(symbols, columns, strict=False)
        if not abs(column.values[row] - true[row]) <= column.slack[row]
    ]


def _known(values: Floats, steps: Indices | None = None) -> KnownCosts | None:
    """Up to where it overflows. Without `steps`, there is a value for each."""
    count = int(np.append(np.isfinite(values), False).argmin())
    steps = np.arange(count) if steps is None else steps[:count]
    return KnownCosts(steps, values[:count].clip(0, 1e300)) if count else None


def _filled(steps: Indices, thetas: Floats) -> Floats:
    every = np.arange(steps[-1] + 1)
    return np.column_stack([np.interp(every, steps, column) for column in thetas.T])


def _trace(fit: Fit, mistake: Mistake, last: int) -> Trace:
    """Of every step, really taken with this fit's settings."""
    rule = ONE_AT_A_TIME if mistake.in_turn else fit.settings.rule
    scaling = users_scalings(fit)["sample"] if mistake.cause == "sample_deviation" else fit.scaling
    start = fit.scaling.convert(fit.start, scaling)
    steps = fit.steps_of(rule, start, fit.alpha * mistake.rate, scaling)
    thetas = np.array([start, *itertools.islice(steps, int(last))])
    costs = mistake.cost * fit.problem_under(scaling).costs(thetas)
    return Trace(np.arange(len(thetas)), thetas, scaling.convert(thetas, fit.unscaled), costs)


def _agreements(fit: Fit, mistake: Mistake, readings: list[Reading]) -> list[int]:
    """For each reading, how many of its rows this program gives. Most fail on the first few."""
    for rows in (_FIRST_LOOK, len(readings[0].steps)):
        trace = _trace(fit, mistake, max(reading.steps[:rows][-1] for reading in readings))
        counts = [int(reading.rows_agreeing(trace, rows)) for reading in readings]
        if max(counts) < rows:
            break
    return counts
