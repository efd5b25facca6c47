"""The guesses at what a printed run's columns are, and how far each agrees with a real run."""

import re
from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices, Mask
from linreg_gui.core.errors import InputError
from linreg_gui.core.judging.printout import COST_NAME, STEP_NAME, Printed
from linreg_gui.core.limits import MAX_CHECKED_STEPS, MAX_RUN_VALUES, require_at_most
from linreg_gui.core.messages import _

_OTHER = re.compile(r"(?i)d_?j|grad|d[wb]$|alpha|α|lr$|rate|time|scaled theta|J held out")
"""The last two are among the steps that this app exports."""
_INTERCEPT = re.compile(r"(?i)(b|bias|intercept)$")


class Trace(Struct, frozen=True, eq=False):
    """What a program would print at some steps. Any leading axes stand for several programs."""

    steps: Indices
    scaled: Floats
    plain: Floats
    """θ in the data's units."""
    costs: Floats

    def with_cost_times(self, factor: float) -> "Trace":
        return Trace(self.steps, self.scaled, self.plain, factor * self.costs)


class Reading(Struct, frozen=True, eq=False):
    steps: Indices
    thetas: tuple[Printed, ...]
    cost: Printed | None
    scaled: bool
    lag: int
    """1 where J was worked out before the update whose θ stands beside it."""

    @property
    def theta_values(self) -> Floats:
        return np.column_stack([column.values for column in self.thetas])

    def steps_needed(self, rows: int) -> Indices:
        return np.append(self.steps[:rows], self.steps[:rows] - self.lag)

    def columns_beside(self, trace: Trace, rows: int) -> list[tuple[Printed, Floats]]:
        """Each θ and then J, with what the program would print in the first rows."""
        at, cost_at = np.searchsorted(trace.steps, self.steps_needed(rows)).reshape(2, -1)
        thetas = trace.scaled if self.scaled else trace.plain
        pairs = [(column, thetas[..., at, j]) for j, column in enumerate(self.thetas)]
        return [*pairs, (self.cost, trace.costs[..., cost_at])] if self.cost else pairs

    def rows_agreeing(self, trace: Trace, rows: int) -> Indices:
        """How many come before the first that differs."""
        near = [
            np.abs(column.values[:rows] - true) <= column.slack[:rows]
            for column, true in self.columns_beside(trace, rows)
        ]
        count: Indices = np.logical_and.accumulate(np.all(near, axis=0), axis=-1).sum(axis=-1)
        return count

    def agrees_with(self, trace: Trace, rows: int) -> Mask:
        agrees: Mask = self.rows_agreeing(trace, rows) == min(rows, len(self.steps))
        return agrees


def readings_of(columns: tuple[Printed, ...], parameters: int) -> list[Reading]:
    steps, kept = _steps_and_values(columns, parameters)
    named = [column for column in kept if COST_NAME.match(column.name)]
    readings: list[Reading] = []
    for cost in named[:1] or (None, kept[-1], kept[0]):
        thetas = sorted(
            (c for c in kept if c is not cost), key=lambda c: not _INTERCEPT.match(c.name)
        )
        if len(thetas) in (0, parameters):
            readings += _timings(steps, tuple(thetas), cost)
    if readings:
        return readings
    if named:
        message = _(
            "Your run has {found} θ, and this model has {count}. Choose the same features.",
            found=len(kept) - 1,
            count=parameters,
        )
    else:
        message = _(
            "Each line of your run has {found} numbers, and this model has {count} θ. "
            "Print the θ, J or both, and choose the same features.",
            found=len(kept),
            count=parameters,
        )
    raise InputError(message)


def _steps_and_values(
    columns: tuple[Printed, ...], parameters: int
) -> tuple[Indices, list[Printed]]:
    kept = [column for column in columns if not _OTHER.match(column.name)] or list(columns)
    first, steps = kept[0].values, np.arange(len(kept[0].values))
    counts_up = first[0] >= 0 and (first == np.rint(first)).all() and (np.diff(first) > 0).all()
    unnamed = not kept[0].name and first[0] <= 1 and (len(first) > 2 or len(kept) > parameters)
    if len(kept) > 1 and counts_up and (STEP_NAME.match(kept[0].name) or unnamed):
        require_at_most(int(first[-1]), MAX_CHECKED_STEPS, _("Steps in a run to check"))
        steps = kept.pop(0).values.astype(np.intp)
    values = int(steps[-1]) * parameters
    require_at_most(values, MAX_RUN_VALUES // 10, _("Values (steps × parameters)"))
    return steps, kept


def _timings(
    steps: Indices, thetas: tuple[Printed, ...], cost: Printed | None
) -> Iterator[Reading]:
    """A line may be printed before its update or after it, and counted from 0 or from 1."""
    for late, lag in ((0, 0), (1, 0), (-1, 0), (0, 1), (1, 1)):
        if steps[0] + late - lag >= 0 and (not lag or (cost and thetas)):
            for scaled in (True, False) if thetas else (True,):
                yield Reading(steps + late, thetas, cost, scaled, lag)
