"""Cross-validation from one triangle for each fold: the rows are touched once for any models.

A model is a choice among the columns. Its θ is for [1, X − origin], and predicts y − origin.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import EPSILON, Floats, Indices, fixed_choice
from linreg_gui.core.errors import Progress, ignore_progress
from linreg_gui.core.model.design import BLOCK_ROWS
from linreg_gui.core.model.experiment import ScalingName
from linreg_gui.core.model.reduction import Reduction, merge, reduce_rows

Columns = Callable[[Indices], Floats]
"""For some rows of the table: each feature's values, and then y's."""

MOST_SAMPLED = 20_000
_ALONE = 1e-6
"""A row whose leverage is this near 1 has a θ of its own, and must really be left out."""


@dataclass(frozen=True)
class Model:
    places: tuple[int, ...]
    intercept: bool = True
    scaling: ScalingName = "std"
    ridges: tuple[float, ...] = (0.0,)


class Errors(Struct, frozen=True, eq=False):
    """RMSE, for each of a model's λ."""

    training: Floats
    validation: Floats
    held: Floats | None


class _Solved(Struct, frozen=True, eq=False):
    """For each set of rows."""

    thetas: Floats
    """Of shape (sets, λ, 1 + features)."""
    centre: Floats
    turn: Floats
    """From centred features to the singular directions."""
    gains: Floats
    """1 / (s² + λ), of shape (sets, λ, directions)."""


class _Sets:
    """Sets of rows, about one origin, on all of which a model is solved at once."""

    def __init__(self, parts: Sequence[Reduction], origin: Floats) -> None:
        self.R, self._origin = np.array([part.about(origin) for part in parts]), origin
        self.counts = np.array([part.m for part in parts])
        self._latest: tuple[Model, _Solved] | None = None
        low, high = np.array([p.low for p in parts]), np.array([p.high for p in parts])
        size = np.maximum(np.abs(low), np.abs(high))
        deviation = np.hypot.reduce(self.R[:, 1:, 1:], axis=1) / np.sqrt(self.counts)[:, None]
        self._constant = constant = (high - low <= 4 * EPSILON * size) | (deviation == 0)
        size = np.where(size > 0, size, 1.0)
        self._spreads = {
            "none": np.ones_like(size),
            "max": size,
            "range": np.where(constant, size, high - low),
            "std": np.where(constant, size, deviation),
        }
        self._coarseness = size / self._spreads["std"]

    def squares(self, model: Model, thetas: Floats) -> Floats:
        """Σ (h − y)² over all the sets, each with its own θ, for each λ."""
        X = self.R.take([0, *(place + 1 for place in model.places)], axis=2)
        return np.asarray(((X @ thetas.mT - self.R[:, :, -1:]) ** 2).sum(axis=(0, 1)))

    def solved(self, model: Model) -> _Solved:
        latest = self._latest  # a worker may be at it too
        if latest is None or latest[0] != model:
            latest = self._latest = model, self._solve(model)
        return latest[1]

    def _solve(self, model: Model) -> _Solved:
        places, ridges = list(model.places), np.array(model.ridges)
        R = self.R.take([*(place + 1 for place in places), -1], axis=2)
        origin, constant = self._origin[[*places, -1]], self._constant.take(places, axis=1)
        spread = self._spreads[model.scaling if any(model.ridges) else "std"].take(places, axis=1)
        means = R[:, 0] / self.R[:, :1, 0]
        if model.intercept:
            R[:, 0] = 0
            R[:, :, :-1] *= ~constant[:, None]
        else:
            R[:, 0] += self.R[:, :1, 0] * origin
        U, sizes, directions = np.linalg.svd(R[:, :, :-1] / spread[:, None], full_matrices=False)
        coarseness = self._coarseness.take(places, axis=1).max(axis=1)
        real = sizes > 64 * EPSILON * (coarseness * sizes[:, 0])[:, None]
        gains = 1 / (sizes[:, None] ** 2 + ridges[:, None])
        gains = np.where(real[:, None] & np.isfinite(gains), gains, 0)
        turn = directions.mT / spread[:, :, None]
        slopes = (gains * (sizes[:, None] * (R[:, None, :, -1] @ U))) @ turn.mT
        centre = means if model.intercept else np.broadcast_to(-origin, means.shape)
        first = centre[:, None, -1:] - slopes @ centre[:, :-1, None]
        return _Solved(np.concatenate([first, slopes], axis=-1), centre[:, :-1], turn, gains)


class Validator:
    def __init__(
        self,
        columns: Columns,
        rows: Indices,
        folds: int | None,
        seed: int,
        held_rows: Indices,
        progress: Progress = ignore_progress,
    ) -> None:
        """Without `folds`, each row is left out in turn."""
        self._columns, self._rows, self._folds = columns, rows, folds
        (self._order, self._ranks), self._seed = _shuffle(min(len(rows), BLOCK_ROWS), seed), seed
        parts = self._reduced(progress)
        whole = merge(parts)
        self._origin, self._whole = whole.origin, _Sets([whole], whole.origin)
        self._tests = _Sets(parts, whole.origin)
        self._trains = _Sets([whole, *(_without_each(parts) if folds else ())], whole.origin)
        self._held = _Sets([self._merged(held_rows)], whole.origin) if len(held_rows) else None
        self._sample = fixed_choice(len(rows), MOST_SAMPLED)
        self._sampled: Floats | None = None

    def errors(self, model: Model, progress: Progress = ignore_progress) -> Errors:
        solved, m = self._trains.solved(model), len(self._rows)
        whole, held = solved.thetas[:1], self._held
        if self._folds:
            missed = self._tests.squares(model, solved.thetas[1:])
        else:
            stretches = self._stretches(progress)
            missed = np.sum(
                [(self._misses(model, solved, p) ** 2).sum(0) for p in stretches], axis=0
            )
        return Errors(
            _rmse(self._whole.squares(model, whole), m),
            _rmse(missed, m),
            _rmse(held.squares(model, whole), held.counts[0]) if held else None,
        )

    def sampled_misses(self, model: Model) -> tuple[Floats, Floats]:
        """y, and y − h(x) by the fit without that row's fold, for up to `MOST_SAMPLED` rows."""
        misses = self._misses(model, self._trains.solved(model), self._sample)
        misses = np.where(np.isnan(misses), 0, misses)[:, 0].clip(-1e150, 1e150)
        return self._table(self._sample)[:, -1] + self._origin[-1], misses

    def learning_curve(
        self, model: Model, progress: Progress
    ) -> Iterator[tuple[int, float, float]]:
        """The rows fitted, and both errors, as each fold's fit is given more of the other rows."""
        assert self._folds
        m, folds = len(self._rows), self._folds
        order = (
            self._order
            if m == len(self._order)
            else np.random.default_rng(self._seed).permutation(m)
        )
        fewest = min(max(math.ceil((len(model.places) + 3) * folds / (folds - 1)), folds), m)
        ends = sorted({round(end) for end in np.geomspace(fewest, m, 10)})
        so_far: dict[int, Reduction] = {}
        for start, end in zip([0, *ends], ends, strict=False):
            progress(start / m)
            places = np.sort(order[start:end])
            labels = self.labels(places)
            for fold in np.unique(labels).tolist():
                part = self._merged(self._rows[places[labels == fold]])
                so_far[fold] = merge([so_far[fold], part]) if fold in so_far else part
            if len(so_far) == folds:
                trains = _Sets(_without_each([so_far[fold] for fold in range(folds)]), self._origin)
                thetas, fitted = trains.solved(model).thetas, int(trains.counts.sum())
                training = float(_rmse(trains.squares(model, thetas), fitted)[0])
                yield (
                    round(fitted / folds),
                    training,
                    float(_rmse(self._tests.squares(model, thetas), m)[0]),
                )

    def labels(self, places: Indices) -> Indices:
        """The fold of each of these rows. One shuffle serves for every block of them."""
        ranks = self._ranks
        return np.asarray((ranks[places % len(ranks)] + places // len(ranks)) % (self._folds or 1))

    def _reduced(self, progress: Progress) -> list[Reduction]:
        pieces: list[list[Reduction]] = [[] for _ in range(self._folds or 1)]

        @cache
        def grouped(length: int) -> tuple[Indices, Indices]:
            labels = self.labels(np.arange(length))
            return labels.argsort(kind="stable"), np.bincount(labels).cumsum()

        for block, start in enumerate(range(0, len(self._rows), BLOCK_ROWS)):
            progress(start / len(self._rows))
            rows = self._rows[start : start + BLOCK_ROWS]
            order, ends = grouped(len(rows))
            table = self._columns(rows.take(order))
            for label, part in enumerate(np.split(table, ends[:-1], axis=1)):
                if part.size:
                    pieces[(label + block) % len(pieces)].append(reduce_rows(part))
        return list(map(merge, pieces))

    def _merged(self, rows: Indices) -> Reduction:
        starts = range(0, len(rows), BLOCK_ROWS)
        return merge([reduce_rows(self._columns(rows[n : n + BLOCK_ROWS])) for n in starts])

    def _stretches(self, progress: Progress) -> Iterator[Indices]:
        m = len(self._rows)
        for start in range(0, m, BLOCK_ROWS):
            progress(start / m)
            yield np.arange(start, min(start + BLOCK_ROWS, m))

    def _table(self, places: Indices) -> Floats:
        """About the origin. The sample is kept, and on a small table that is every row."""
        if places is not self._sample and not np.array_equal(places, self._sample):
            return self._columns(self._rows[places]).T - self._origin
        if self._sampled is None:
            self._sampled = self._columns(self._rows[places]).T - self._origin
        return self._sampled

    def _misses(self, model: Model, solved: _Solved, places: Indices) -> Floats:
        """For each of these rows and each λ."""
        table = self._table(places)
        X, y = table[:, model.places], table[:, -1:]
        if self._folds:
            thetas = solved.thetas[1:, 0].take(self.labels(places), axis=0)
            return np.asarray(y - thetas[:, :1] - np.einsum("ij,ij->i", X, thetas[:, 1:])[:, None])
        thetas = solved.thetas[0]
        leverages = ((X - solved.centre[0]) @ solved.turn[0]) ** 2 @ solved.gains[0].T
        rest = 1 - leverages - model.intercept / len(self._rows)
        misses: Floats = (y - thetas[:, 0] - X @ thetas[:, 1:].T) / np.maximum(rest, _ALONE)
        alone = np.flatnonzero((rest < _ALONE).any(axis=1))
        if len(alone):
            parts = [self._merged(self._rows[[place]]) for place in places[alone]]
            if len(others := np.delete(self._rows, places[alone])):
                parts.append(self._merged(others))
            thetas = _Sets(_without_each(parts)[: len(alone)], self._origin).solved(model).thetas
            misses[alone] = (
                y[alone] - thetas[..., 0] - (thetas[..., 1:] * X[alone, None]).sum(axis=-1)
            )
        return misses


@lru_cache(maxsize=2)
def _shuffle(count: int, seed: int) -> tuple[Indices, Indices]:
    """An order, and the place of each row in it."""
    order = np.random.default_rng(seed).permutation(count)
    return order, order.argsort()


def _rmse(squares: Floats, count: int) -> Floats:
    """An overflow counts as the worst there is."""
    return np.sqrt(np.fmin(squares / count, 1e300))


def _without_each(parts: Sequence[Reduction]) -> list[Reduction]:
    if len(parts) <= 10:
        return [merge([*parts[:n], *parts[n + 1 :]]) for n in range(len(parts))]

    def joined(first: Reduction, second: Reduction) -> Reduction:
        return merge([first, second])

    before = list(accumulate(parts[:-1], joined))
    after = list(accumulate(parts[:0:-1], joined))[::-1]
    return [after[0], *map(joined, before[:-1], after[1:]), before[-1]]
