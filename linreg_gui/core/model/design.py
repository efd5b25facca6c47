"""The design matrix: which rows can be used, why the others cannot, and their reduction."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from linreg_gui.core.arrays import Floats, Indices, Mask, fixed_choice
from linreg_gui.core.data.dataset import Column, Span
from linreg_gui.core.data.expressions import Reference
from linreg_gui.core.data.features import build, feature
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.formatting import listed, number, one_line
from linreg_gui.core.limits import LARGEST_VALUE, SMALLEST_VALUE
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.core.model.experiment import Experiment
from linreg_gui.core.model.reduction import Reduction, merge, reduce_rows

BLOCK_ROWS = 16_384
_TOO_LARGE = N_(
    "In {table}, the values of “{name}” are too large to be squared safely "
    "(the limit is {limit}). Express them in other units."
)
_TOO_SMALL = N_(
    "In {table}, the values of “{name}” are too small to be squared safely "
    "(the limit is {limit}). Express them in other units."
)


@dataclass(frozen=True, eq=False)
class _Block:
    used: Mask
    missing: Indices
    undefined: Indices
    gaps: Mask
    """Which of the needed columns lack a number in some row."""
    culprits: Mask
    """Which of the needed features are undefined in some row."""
    reduction: Reduction | None
    in_basis: Reduction | None


class Design:
    """X is never held whole: rows are built from the columns when they are wanted."""

    def __init__(
        self,
        experiment: Experiment,
        earlier: "Design | None" = None,
        progress: Progress = ignore_progress,
    ) -> None:
        self.data, self.target = experiment.data, experiment.target
        self.sources = experiment.settings.features
        self.features, self.inputs = experiment.features, experiment.inputs
        self.trees = tuple(each.tree for each in self.features)
        self._model = _model_of(experiment)
        peers = (feature(text, self.data, self.target) for text in experiment.peers)
        self._needed = (*self.features, *peers)
        self._columns = tuple(
            dict.fromkeys([c for f in self._needed for c in f.columns] + [self.target])
        )
        self.basis = experiment.basis
        reusable = _reusable_blocks(experiment, earlier)
        self._extents: dict[int, Span] = {}
        self._blocks: list[_Block] = []
        for index, start in enumerate(range(0, self.data.size, BLOCK_ROWS)):
            progress(start / self.data.size)
            self._blocks.append(reusable.get(index) or self._reduce(start))
        parts = [block.reduction for block in self._blocks if block.reduction]
        self.reduction = merge(parts) if parts else None
        parts_in_basis = [block.in_basis for block in self._blocks if block.in_basis]
        self.in_basis = merge(parts_in_basis) if parts_in_basis else None
        self.m = sum(part.m for part in parts)
        if self.reduction:
            largest = self.reduction.largest
            self._refuse((largest > 0) & (largest < SMALLEST_VALUE), _TOO_SMALL, SMALLEST_VALUE)

    @property
    def labels(self) -> list[str]:
        return [feature.label for feature in self.features]

    @property
    def is_flat(self) -> bool:
        """Whether every feature is a plain column, so that h is a line or a plane."""
        return all(isinstance(feature.tree, Reference) for feature in self.features)

    @property
    def target_column(self) -> Column:
        return self.data.columns[self.target]

    @property
    def target_name(self) -> str:
        return self.target_column.name

    @cached_property
    def used(self) -> Mask:
        return np.concatenate([np.empty(0, bool), *(block.used for block in self._blocks)])

    @cached_property
    def rows(self) -> Indices:
        return np.flatnonzero(self.used)

    @cached_property
    def missing(self) -> Indices:
        """Rows in which a column in use has no number."""
        return np.concatenate([np.empty(0, np.intp), *(b.missing for b in self._blocks)])

    @cached_property
    def undefined(self) -> Indices:
        """Rows in which a feature has no value, such as √ of a negative."""
        return np.concatenate([np.empty(0, np.intp), *(b.undefined for b in self._blocks)])

    @cached_property
    def added_rows(self) -> Indices:
        """The fitted rows that the user has made up. On a canvas that goes without saying."""
        return self.data.added[self.used[self.data.added]]

    @cached_property
    def changed_rows(self) -> Indices:
        return self.data.changed[self.used[self.data.changed]]

    @property
    def left_out(self) -> list[str]:
        """A sentence for each reason why rows are not fitted."""
        gaps = np.any([block.gaps for block in self._blocks], axis=0)
        culprits = np.any([block.culprits for block in self._blocks], axis=0)
        reasons = []
        if count := len(self.missing):
            reasons.append(
                ngettext(
                    "Left out: {count} row without a number ({columns}).",
                    "Left out: {count} rows without a number ({columns}).",
                    count,
                    columns=listed(
                        [one_line(self.data.names[c]) for c in compress(self._columns, gaps)]
                    ),
                )
            )
        if count := len(self.undefined):
            reasons.append(
                ngettext(
                    "Left out: {count} row where a feature is undefined ({features}).",
                    "Left out: {count} rows where a feature is undefined ({features}).",
                    count,
                    features=listed([each.label for each in compress(self._needed, culprits)]),
                )
            )
        if count := len(self.data.excluded):
            reasons.append(
                ngettext(
                    "Left out: {count} excluded row.", "Left out: {count} excluded rows.", count
                )
            )
        return reasons

    def examples(self, rows: Indices) -> tuple[Floats, Floats]:
        """The unscaled features and the target of these rows."""
        columns = {column: self.data.take(column, rows) for column in self.inputs}
        return build(self.trees, columns.__getitem__), self.data.take(self.target, rows)

    def extent(self, column: int) -> Span:
        """The least and the greatest value of a column, over the rows in use."""
        if column not in self._extents:
            values = self.data.values(column)
            values = values if self.m == len(values) else values[self.used]
            self._extents[column] = float(values.min()), float(values.max())
        return self._extents[column]

    def sample(self, most: int) -> Indices:
        """The used rows, or a fixed random choice of them."""
        return self.rows[fixed_choice(self.m, most)]

    def serves(self, experiment: Experiment) -> bool:
        return self.data is experiment.data and self._same_columns(experiment)

    def _same_columns(self, experiment: Experiment) -> bool:
        return self._model == _model_of(experiment)

    def _reduce(self, start: int) -> _Block:
        stop = start + BLOCK_ROWS
        columns = {c: self.data.values(c, start, stop) for c in self._columns}
        included, blank = self.data.included(start, stop), np.isnan(list(columns.values()))
        complete = included & ~blank.any(axis=0)
        X = build([f.tree for f in self._needed], columns.__getitem__).T.reshape(-1, len(included))
        defined = np.isfinite(X)
        used = complete & defined.all(axis=0)

        def reduced(features: Floats) -> Reduction:
            table = np.vstack([features, columns[self.target]])
            with np.errstate(all="ignore"):
                return reduce_rows(table if used.all() else table.compress(used, axis=1))

        reduction = in_basis = None
        if used.any():
            reduction = reduced(X[: len(self.features)])
            self._refuse(reduction.largest > LARGEST_VALUE, _TOO_LARGE, LARGEST_VALUE)
            if self.basis:
                in_basis = reduced(build(self.basis.trees, columns.__getitem__).T)
        missing, undefined = np.flatnonzero(included & ~complete), np.flatnonzero(complete & ~used)
        gaps, culprits = blank[:, missing].any(axis=1), ~defined[:, undefined].all(axis=1)
        return _Block(
            used,
            start + missing,
            start + undefined,
            np.asarray(gaps),
            np.asarray(culprits),
            reduction,
            in_basis,
        )

    def _refuse(self, beyond: Mask, message: str, limit: float) -> None:
        if beyond.any():
            name = [*self.labels, self.target_name][int(beyond.argmax())]
            raise InputError(_(message, table=self.data.name, name=name, limit=number(limit)))


def _model_of(experiment: Experiment) -> object:
    settings = experiment.settings
    columns = experiment.data.columns, experiment.target
    return columns, settings.features, settings.intercept, experiment.peers


def design_work(experiment: Experiment, earlier: Design | None) -> int:
    """Roughly how many nanoseconds a new design will take."""
    if earlier and earlier.serves(experiment):
        return 0
    reused = len(_reusable_blocks(experiment, earlier))
    width = len(experiment.settings.features) + 2
    rows = max(0, experiment.data.size - reused * BLOCK_ROWS) + reused * width
    return rows * width * (20 + width // 4)


def _reusable_blocks(experiment: Experiment, earlier: Design | None) -> dict[int, _Block]:
    if earlier is None or not earlier._same_columns(experiment):
        return {}
    if earlier.basis is not experiment.basis:
        return {}
    stale = set(np.unique(experiment.data.rows_changed_since(earlier.data) // BLOCK_ROWS).tolist())
    return {index: block for index, block in enumerate(earlier._blocks) if index not in stale}
