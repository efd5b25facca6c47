"""The rows that stochastic rules see: shuffled once, then taken in turn, round and round."""

import itertools
from collections.abc import Iterator

import numpy as np

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.descent.least_squares import LeastSquares
from linreg_gui.core.model.design import Design
from linreg_gui.core.model.experiment import Settings
from linreg_gui.core.model.scaling import Scaling

_ROWS_A_FETCH = 512


class Batches:
    def __init__(self, design: Design, settings: Settings) -> None:
        self._design, self._settings = design, settings
        self.size = 1 if settings.rule.rows == "one" else min(settings.batch_size, design.m)
        # Only as much of the shuffle as the run can reach: the rest would cost time for nothing.
        self.reach = min(design.m, (settings.step_limit + 1) * self.size)
        order = np.random.default_rng(settings.seed).choice(design.m, self.reach, replace=False)
        self._order = design.rows[order]

    def rows(self, step: int, steps: int = 1) -> Indices:
        """The rows used to move on from `step`."""
        return self._order[np.arange(step * self.size, (step + steps) * self.size) % self.reach]

    def problems(self, scaling: Scaling) -> Iterator[LeastSquares]:
        steps = max(1, _ROWS_A_FETCH // self.size)
        for step in itertools.count(0, steps):
            features, y = self._design.examples(self.rows(step, steps))
            X = scaling.apply(features)
            for start in range(0, len(y), self.size):
                stop = start + self.size
                yield self.problem(X[start:stop], y[start:stop])

    def problem(self, X: Floats, y: Floats) -> LeastSquares:
        """These rows bear their share of ridge's penalty."""
        share = self._settings.ridge * self.size / self._design.m
        return LeastSquares(X, y, self.size).penalised(share, self._settings.intercept)
