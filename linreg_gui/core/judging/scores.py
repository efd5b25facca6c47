"""Models of one design's rows, scored by cross-validation."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.data.expressions import Node, columns_of, evaluate
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.judging.folds import Model, Validator
from linreg_gui.core.judging.rivals import highest_degree, of_degree
from linreg_gui.core.messages import N_, _
from linreg_gui.core.model.analysis import Analysis
from linreg_gui.core.model.experiment import Experiment, Settings
from linreg_gui.core.model.ridge import RidgePath

Sweep = Literal["degree", "ridge", "rows"]
SWEEP_TITLES: dict[Sweep, str] = {
    "degree": N_("Degree"),
    "ridge": N_("Ridge λ"),
    "rows": N_("Rows"),
}

_FEW_ROWS, _USUAL_FOLDS, _CURVE_FOLDS = 100, 5, 10
_SLIGHT, _PLAIN, _STANDARD_ERRORS = 1.01, 1.5, 2


class Score(Struct, frozen=True, eq=False):
    experiment: Experiment
    training: float
    validation: float
    held: float | None
    """Each is an RMSE."""
    original: float | None
    """The validation error in the units of the column, where the target is a log or a root."""
    misses: Floats
    """Of the same rows for every model."""

    @property
    def settings(self) -> Settings:
        return self.experiment.settings

    def is_really_worse(self, other: "Score", rows: int, slight: float = _SLIGHT) -> bool:
        """By more than chance, row for row. A few wild misses widen that, and need no test."""
        noise = 1e-9 * float(np.abs(self.misses).max())
        if not self.validation > slight * other.validation + noise:
            return False
        unit = self.validation
        spread = float(((self.misses / unit) ** 2 - (other.misses / unit) ** 2).std())
        gap = 1 - (other.validation / unit) ** 2
        return unit > _PLAIN * other.validation or gap > _STANDARD_ERRORS * spread / math.sqrt(
            rows - 1
        )


class Curve(Struct, frozen=True, eq=False):
    sweep: Sweep
    values: list[float]
    training: Floats
    validation: Floats

    @property
    def points(self) -> list[tuple[float, float, float]]:
        return list(zip(self.values, self.training.tolist(), self.validation.tolist(), strict=True))

    @property
    def best(self) -> float:
        return self.values[int(self.validation.argmin())]


class _Powers(NamedTuple):
    column: int
    origin: float
    highest: int


_validators: WeakKeyDictionary[object, dict[object, Validator]] = WeakKeyDictionary()


class Judge:
    """Only the fitted rows have a say. The held-out ones are just reported on."""

    def __init__(self, analysis: Analysis, progress: Progress = ignore_progress) -> None:
        assert analysis.fit
        self._experiment, self._fit = analysis.experiment, analysis.fit
        self._design = analysis.design
        self._ranked: tuple[Node, ...] = ()
        self._shared: Validator | None = None
        self._progress, m, asked = progress, analysis.design.m, analysis.experiment.split.folds
        if m < 3:
            raise InputError(_("Cross-validation needs at least three rows."))
        if isinstance(asked, int) and asked > m:
            raise InputError(
                _("There are only {rows} rows for {folds} folds.", rows=m, folds=asked)
            )
        folds = (m if m <= _FEW_ROWS else _USUAL_FOLDS) if asked is None else asked
        self.folds = m if folds == "all" else folds
        """As many as there are rows, if each is left out in turn."""

    def scores(self, models: Sequence[Settings]) -> list[Score]:
        """Another model that is a degree of the sweep needs no columns of its own."""
        own = self._experiment
        rivals = [own if each == own.settings else replace(own, settings=each) for each in models]
        pairs = [(rival, 0 if rival is own else self._degree_of(rival)) for rival in rivals]
        needed = (tree for rival, degree in pairs if not degree for tree in _trees(rival))
        self._covering(tuple(dict.fromkeys(needed)))
        return [
            self._score(rival, *(self._of_degree(n) if n else self._covering(_trees(rival))))
            for rival, n in pairs
        ]

    def _degree_of(self, rival: Experiment) -> int:
        """0 if it is none of the sweep's."""
        if powers := self._powers:
            degree = sum(each.columns == (powers.column,) for each in rival.features)
            swept = of_degree(self._experiment, powers.column, degree)
            if 0 < degree <= powers.highest and swept.model == rival.settings.model:
                return degree
        return 0

    def _score(self, rival: Experiment, validator: Validator, places: Sequence[int]) -> Score:
        model, inverse = _model(rival.settings, places), self._design.inverse
        errors = validator.errors(model, self._progress)
        y, misses = validator.sampled_misses(model)
        original = _rms(inverse(y) - inverse(y - misses)) if inverse else None
        held = None if errors.held is None else float(errors.held[0])
        training, validation = float(errors.training[0]), float(errors.validation[0])
        return Score(rival, training, validation, held, original, misses)

    def curve(self, sweep: Sweep) -> Curve:
        return {"degree": self._degrees, "ridge": self._ridges, "rows": self._rows}[sweep]()

    @cached_property
    def _powers(self) -> _Powers | None:
        experiment, design, settings = self._experiment, self._design, self._experiment.settings
        if not (highest := highest_degree(experiment, design)):
            return None
        column = design.quantities[0]
        low, high = design.extent(column)
        # Any origin gives the same polynomials, unless their θ are penalised or θ₀ is absent.
        free = settings.intercept and not settings.ridge
        origin = low / 2 + high / 2 if free else experiment.origins.get(column, 0.0)
        return _Powers(column, origin, highest)

    def _of_degree(self, degree: int) -> tuple[Validator, list[int]]:
        alone = self._design.quantities[:1]
        others = tuple(each.tree for each in self._experiment.features if each.columns != alone)
        validator, places = self._covering(others)
        return validator, [*places, *range(len(self._ranked), len(self._ranked) + degree)]

    def _degrees(self) -> Curve:
        assert self._powers
        degrees, settings = range(1, self._powers.highest + 1), self._experiment.settings
        found = [
            validator.errors(_model(settings, places), self._progress)
            for validator, places in map(self._of_degree, degrees)
        ]
        training, validation = np.array([(e.training[0], e.validation[0]) for e in found]).T
        return Curve("degree", list(degrees), training, validation)

    def _ridges(self) -> Curve:
        return self.ridge_curve(RidgePath(self._fit).ladder()[1:])

    def ridge_curve(self, ridges: Sequence[float]) -> Curve:
        """For λ = 0 and then these."""
        settings, trees = self._experiment.settings, self._design.trees
        ladder, [free] = [0.0, *ridges], self.scores([settings.but(ridge=0.0)])
        validator, places = self._covering(trees)
        model = replace(_model(settings, places), ridges=tuple(ridges))
        errors = validator.errors(model, self._progress)
        training = np.append(free.training, errors.training)
        return Curve("ridge", ladder, training, np.append(free.validation, errors.validation))

    def _rows(self) -> Curve:
        settings, m = self._experiment.settings, self._design.m
        trees, folds = _trees(self._experiment), min(self.folds, _CURVE_FOLDS, m)
        validator = self._validator(trees, folds=folds)
        points = validator.learning_curve(_model(settings, range(len(trees))), self._progress)
        rows, training, validation = np.array(list({p[0]: p for p in points}.values())).T
        return Curve("rows", rows.astype(int).tolist(), training, validation)

    @np.errstate(all="ignore")
    def fold_of_each_row(self) -> Indices:
        places = np.arange(self._design.m)
        return (
            places
            if self.folds == len(places)
            else self._validator(self._design.trees).labels(places)
        )

    def _covering(self, trees: tuple[Node, ...]) -> tuple[Validator, list[int]]:
        """One that has these among its columns, and where. The powers follow all such columns."""
        if self._shared is None or not all(tree in self._ranked for tree in trees):
            self._ranked, self._shared = trees, self._validator(trees, self._powers)
        return self._shared, [self._ranked.index(tree) for tree in trees]

    def _validator(
        self, trees: tuple[Node, ...], powers: _Powers | None = None, folds: int = 0
    ) -> Validator:
        design, seed = self._design, self._experiment.settings.seed
        table, target = design.table, design.target
        inputs = {c for tree in trees for c in columns_of(tree)} | set(powers[:1] if powers else ())

        def columns(rows: Indices) -> Floats:
            values = {int(column): table.take(int(column), rows) for column in inputs}
            result = np.empty((len(trees) + (powers.highest if powers else 0) + 1, len(rows)))
            with np.errstate(all="ignore"):
                for place, tree in enumerate(trees):
                    result[place] = evaluate(tree, values.__getitem__)
                if powers:
                    result[len(trees)] = values[powers.column] - powers.origin
                    for place in range(len(trees) + 1, len(result) - 1):
                        np.multiply(result[place - 1], result[len(trees)], out=result[place])
            result[-1] = table.take(target, rows)
            return result

        count = folds or (None if self.folds == design.m else self.folds)
        known, key = _validators.get(design, {}), (trees, powers, count, seed)
        if key not in known:
            made = Validator(columns, design.rows, count, seed, design.held_rows, self._progress)
            known = _validators[design] = dict(list(known.items())[-5:]) | {key: made}
        return known[key]


def _trees(experiment: Experiment) -> tuple[Node, ...]:
    """Those that the exact solution would be found in."""
    if not experiment.settings.ridge and experiment.basis:
        return experiment.basis.trees
    return tuple(each.tree for each in experiment.features)


def _model(settings: Settings, places: Sequence[int]) -> Model:
    return Model(tuple(places), settings.intercept, settings.scaling, (settings.ridge,))


def _rms(values: Floats) -> float:
    size = float(np.abs(values).max()) or 1.0
    return size * math.sqrt(float(((values / size) ** 2).mean()))
