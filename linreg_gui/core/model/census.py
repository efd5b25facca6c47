"""h(x) at every fitted row. That costs time with the rows, so what has been found is kept."""

from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.errors import Progress, ignore_progress
from linreg_gui.core.limits import MAX_PINS
from linreg_gui.core.model.design import BLOCK_ROWS, Design
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Answer, Examples
from linreg_gui.core.model.normal_equation import Solution

_QUICK_VALUES = 60_000
_WORST_SHARE, _MOST_WORST = 8, 2000


class Census(Struct, frozen=True, eq=False):
    y: Floats
    predictions: Floats

    @staticmethod
    def of(examples: Examples, answer: Answer) -> "Census":
        return Census(examples.y, examples.heights(answer))

    @property
    def residuals(self) -> Floats:
        """y − h(x)"""
        return self.y - self.predictions


_exact: WeakKeyDictionary[Design, dict[object, Census]] = WeakKeyDictionary()
_latest: WeakKeyDictionary[Fit, tuple[bytes, Census]] = WeakKeyDictionary()
_worst: WeakKeyDictionary[Solution, Indices] = WeakKeyDictionary()
_telling: WeakKeyDictionary[Design, dict[int, Indices]] = WeakKeyDictionary()


def census(fit: Fit, answer: Answer, progress: Progress = ignore_progress) -> Census:
    """In the order of `design.rows`."""
    if isinstance(answer, Solution):
        known = _exact.get(fit.design, {})
        if fit.settings.model not in known:
            known = dict(list(known.items())[-MAX_PINS:])
            known[fit.settings.model] = _taken(fit, answer, progress)
            _exact[fit.design] = known
        return known[fit.settings.model]
    kept = _latest.get(fit)
    if kept is None or kept[0] != answer.tobytes():
        kept = _latest[fit] = answer.tobytes(), _taken(fit, answer, progress)
    return kept[1]


def is_quick(fit: Fit) -> bool:
    return fit.design.m * fit.settings.parameters <= _QUICK_VALUES


def knows_exact(fit: Fit) -> bool:
    """Whether the exact solution's predictions can be had without a wait."""
    return is_quick(fit) or fit.settings.model in _exact.get(fit.design, {})


def telling_rows(fit: Fit, most: int) -> Indices:
    """A few rows to stand for all while they move: a random choice, and the worst if known."""
    design = fit.design
    if design.m <= most or not knows_exact(fit):
        return design.sample(most)
    known = _telling.setdefault(design, {})
    if most not in known:
        count = max(most // _WORST_SHARE, 1)
        known[most] = np.union1d(design.sample(most - count), worst_rows(fit, count))
    return known[most]


def worst_rows(fit: Fit, count: int) -> Indices:
    """Those that the exact solution misses by most, the worst first, up to `_MOST_WORST`."""
    if (rows := _worst.get(fit.exact)) is None:
        errors = census(fit, fit.exact).residuals
        most = min(_MOST_WORST, len(errors))
        places = np.argpartition(np.abs(errors, out=errors), -most)[-most:]
        rows = _worst[fit.exact] = fit.design.rows[places[np.argsort(-errors[places])]]
    return rows[:count]


def _taken(fit: Fit, answer: Answer, progress: Progress) -> Census:
    design = fit.design
    rows, predictions = design.rows, np.empty(design.m)
    for start in range(0, len(rows), BLOCK_ROWS):
        progress(start / len(rows))
        block = slice(start, start + BLOCK_ROWS)
        predictions[block] = Examples(fit, rows[block]).heights(answer)
    y = design.table.values(design.target)
    return Census(y if design.m == len(y) else y[design.used], predictions)
