"""Whether the user's own run is gradient descent, and if not, which known mistake makes it."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.descent.rules import ONE_AT_A_TIME, Rule
from linreg_gui.core.errors import InputError
from linreg_gui.core.judging.printout import Printed, printed_columns
from linreg_gui.core.limits import MAX_CHECKED_STEPS, MAX_RUN_VALUES, require_at_most
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.scaling import Scaling

Cause = Literal["sequential", "no_mean", "wrong_sign", "sample_deviation", "no_half", "unknown"]

_STEP = re.compile(r"(?i)(steps?|iter\w*|epochs?|[ikt])$")
_COST = re.compile(r"(?i)(j|cost|loss|mse)(?![a-z])")
_OTHER = re.compile(r"(?i)d_?j|grad|d[wb]$|alpha|α|lr$|rate|time")
_INTERCEPT = re.compile(r"(?i)(b|bias|intercept)$")
_FIRST_LOOK = 4


class Check(Struct, frozen=True, eq=False):
    step: int | None
    """The first that differs. None if they all agree."""
    cause: Cause | None
    steps: Indices
    thetas: Floats | None
    """In this fit's scaling, at every step up to the last. None if they cannot be known."""
    costs: Floats | None
    """As they were printed, for `steps`."""
    alpha: float | None = None
    """Another α with which the run would be right."""
    start: tuple[float, ...] | None = None
    """Where it starts, if that is elsewhere."""


class _Reading(Struct, frozen=True, eq=False):
    """One guess at what the columns are."""

    steps: Indices
    thetas: tuple[Printed, ...]
    cost: Printed | None
    scaled: bool
    lag: int
    """1 where J was worked out before the update whose θ stands beside it."""


@dataclass(frozen=True, eq=False)
class _Program:
    cause: Cause | None
    rule: Rule
    alpha: float
    scaling: Scaling
    cost_factor: float = 1.0


def check_run(fit: Fit, text: str) -> Check:
    readings = list(_readings(printed_columns(text), fit))
    right = _Program(None, fit.settings.rule, fit.alpha, fit.scaling)
    agreeing = _agreements(fit, right, readings)
    for program in _programs(fit, right):
        counts = agreeing if program is right else _agreements(fit, program, readings)
        for reading, count, shared in zip(readings, counts, agreeing, strict=True):
            if count == len(reading.steps):
                step = int(reading.steps[shared]) if shared < count else None
                known = program.scaling.convert(
                    _taken(fit, program, reading.steps[-1])[0], fit.scaling
                )
                alpha = program.alpha if program.cause == "unknown" else None
                return Check(step, program.cause, reading.steps, known, _costs(reading), alpha)

    def likeliness(pair: tuple[_Reading, int]) -> tuple[int, float]:
        thetas = _thetas(fit, pair[0])
        with np.errstate(all="ignore"):
            return pair[1], 0 if thetas is None else -round(math.log1p(fit.cost_of(thetas[-1])), 1)

    reading, count = max(zip(readings, agreeing, strict=True), key=likeliness)
    thetas, start = _thetas(fit, reading), None
    if thetas is not None:
        start = None if count else tuple(fit.in_data_units(thetas[0]).tolist())
        every = np.arange(reading.steps[-1] + 1)
        thetas = np.column_stack([np.interp(every, reading.steps, column) for column in thetas.T])
    return Check(
        int(reading.steps[count]), "unknown", reading.steps, thetas, _costs(reading), None, start
    )


def _programs(fit: Fit, right: _Program) -> Iterator[_Program]:
    yield right
    yield replace(right, cause="no_half", cost_factor=2)
    yield replace(right, cause="no_half", cost_factor=2, alpha=2 * fit.alpha)
    if fit.settings.rule.follows_spectrum:
        yield replace(right, cause="sequential", rule=ONE_AT_A_TIME)
    rows = fit.batches.size if fit.batches else fit.design.m
    for factor in (1, fit.design.m):
        yield replace(right, cause="no_mean", alpha=fit.alpha * rows, cost_factor=factor)
    yield replace(right, cause="no_mean", cost_factor=fit.design.m)
    yield replace(right, cause="wrong_sign", alpha=-fit.alpha)
    if fit.settings.scaling == "std":
        wider = fit.scaling.spread * math.sqrt(fit.design.m / (fit.design.m - 1))
        yield replace(right, cause="sample_deviation", scaling=replace(fit.scaling, spread=wider))
    yield replace(right, cause="no_half", alpha=2 * fit.alpha)
    top = math.floor(math.log10(fit.spectrum.limit)) + 1
    for power, digit in itertools.product(range(top, top - 6, -1), (5, 3, 2, 1)):
        yield replace(right, cause="unknown", alpha=float(f"{digit}e{power}"))


def _taken(fit: Fit, program: _Program, last: int) -> tuple[Floats, Floats]:
    """θ and J at each step."""
    start, problem = (
        fit.scaling.convert(fit.start, program.scaling),
        fit.problem_under(program.scaling),
    )
    steps = fit.steps_of(program.rule, start, program.alpha, program.scaling)
    with np.errstate(all="ignore"):
        thetas = np.array([start, *itertools.islice(steps, int(last))])
        return thetas, program.cost_factor * problem.costs(thetas)


def _agreements(fit: Fit, program: _Program, readings: list[_Reading]) -> list[int]:
    """For each reading, how many of its rows this program gives. Most fail on the first few."""
    for rows in (_FIRST_LOOK, len(readings[0].steps)):
        thetas, costs = _taken(fit, program, max(reading.steps[:rows][-1] for reading in readings))
        counts = []
        with np.errstate(all="ignore"):
            plain = program.scaling.convert(thetas, fit.unscaled)
            for reading in readings:
                steps = reading.steps[:rows]
                pairs = list(
                    zip(
                        reading.thetas, (thetas if reading.scaled else plain)[steps].T, strict=False
                    )
                )
                pairs += [(reading.cost, costs[steps - reading.lag])] if reading.cost else []
                near = [np.abs(c.values[:rows] - true) <= c.slack[:rows] for c, true in pairs]
                counts.append(int(np.append(~np.all(near, axis=0), True).argmax()))
        if max(counts) < rows:
            break
    return counts


def _costs(reading: _Reading) -> Floats | None:
    return reading.cost.values if reading.cost and not reading.lag else None


def _thetas(fit: Fit, reading: _Reading) -> Floats | None:
    if not reading.thetas:
        return None
    thetas = np.column_stack([column.values for column in reading.thetas])
    with np.errstate(all="ignore"):
        return thetas if reading.scaled else fit.unscaled.convert(thetas, fit.scaling)


def _readings(columns: tuple[Printed, ...], fit: Fit) -> Iterator[_Reading]:
    count, rows = fit.settings.parameters, len(columns[0].values)
    kept = [column for column in columns if not _OTHER.match(column.name)] or list(columns)
    first, steps = kept[0], np.arange(rows)
    counts_up = (first.values == np.rint(first.values)).all() and (np.diff(first.values) > 0).all()
    unnamed = not first.name and len(kept) - 1 in (1, count, count + 1) and first.values[0] <= 1
    if (
        len(kept) > 1
        and counts_up
        and first.values[0] >= 0
        and (_STEP.match(first.name) or unnamed)
    ):
        require_at_most(int(first.values[-1]), MAX_CHECKED_STEPS, _("Steps in a run to check"))
        steps = kept.pop(0).values.astype(np.intp)
    require_at_most(int(steps[-1]) * count, MAX_RUN_VALUES // 10, _("Values (steps × parameters)"))
    if len(kept) == 2 * count + 1:  # as this app exports them, in both units
        kept = kept[: count + 1]
    named = [column for column in kept if _COST.match(column.name)]
    costs: list[Printed | None] = [*named[:1]] or [None, kept[-1], kept[0]]
    found = False
    for cost in costs:
        thetas = sorted(
            (c for c in kept if c is not cost), key=lambda c: not _INTERCEPT.match(c.name)
        )
        if len(thetas) not in (0, count):
            continue
        found = True
        for late, lag in ((0, 0), (1, 0), (1, 1))[: 3 if cost and thetas else 2]:
            for scaled in (True, False)[: 2 if thetas and fit.settings.scaling != "none" else 1]:
                yield _Reading(steps + late, tuple(thetas), cost, scaled, lag)
    if not found:
        raise InputError(
            _(
                "Each line of the run has {found} numbers, and this model has {count} θ. "
                "Give the θ, J or both, for the same features.",
                found=len(kept),
                count=count,
            )
        )
