"""The design matrix: which rows can be used, why the others cannot, and their reduction."""

from collections.abc import Iterable
from functools import cached_property
from itertools import compress

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices, Mask, fixed_choice
from linreg_gui.core.data.categories import level_test
from linreg_gui.core.data.dataset import Column, Span
from linreg_gui.core.data.expressions import Reference, columns_of
from linreg_gui.core.data.features import build, feature, grouped
from linreg_gui.core.data.targets import Inverse, inverse_of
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


class _Block(Struct, frozen=True, eq=False):
    used: Mask
    held: Mask
    """Rows that could be used, and are kept back."""
    wanted: Mask | None
    """Those that were to be kept back."""
    missing: Indices
    undefined: Indices
    gaps: Mask
    """Which of the needed columns lack a number in some row."""
    culprits: Mask
    """Which of the needed features are undefined in some row, and lastly whether y is."""
    reduction: Reduction | None
    in_basis: Reduction | None
    held_reduction: Reduction | None
    held_in_basis: Reduction | None


class Design:
    """X is never held whole: rows are built from the columns when they are wanted."""

    def __init__(
        self,
        experiment: Experiment,
        earlier: "Design | None" = None,
        progress: Progress = ignore_progress,
    ) -> None:
        self.data, self.table = experiment.data, experiment.table
        self.target = len(self.data.columns) if experiment.formula else experiment.target
        """The column of `table` that holds y."""
        self.target_tree, self._held = experiment.target_tree, experiment.held
        self._held_by = _held_by(experiment)
        self.sources = experiment.settings.features
        self.features, self.inputs = experiment.features, experiment.inputs
        self.trees = tuple(each.tree for each in self.features)
        self._model = _model_of(experiment)
        peers = (feature(text, self.data, experiment.target) for text in experiment.peers)
        self._needed = (*self.features, *peers)
        self._columns = tuple(
            dict.fromkeys(
                [c for f in self._needed for c in f.columns] + [*columns_of(self.target_tree)]
            )
        )
        self.basis = experiment.basis
        reusable = _reusable_blocks(experiment, earlier)
        self._extents: dict[int, Span] = {}
        self._levels: dict[int, list[int]] = {}
        self._blocks: list[_Block] = []
        for index, start in enumerate(range(0, self.data.size, BLOCK_ROWS)):
            progress(start / self.data.size)
            self._blocks.append(reusable.get(index) or self._reduce(start))
        self.reduction = _merged(block.reduction for block in self._blocks)
        self.in_basis = _merged(block.in_basis for block in self._blocks)
        self.held_reduction = _merged(block.held_reduction for block in self._blocks)
        self.held_in_basis = _merged(block.held_in_basis for block in self._blocks)
        self.m = self.reduction.m if self.reduction else 0
        self.m_held = self.held_reduction.m if self.held_reduction else 0
        if self.reduction:
            largest = self.reduction.largest
            self._refuse((largest > 0) & (largest < SMALLEST_VALUE), _TOO_SMALL, SMALLEST_VALUE)

    @property
    def labels(self) -> list[str]:
        return [feature.label for feature in self.features]

    @property
    def grouped_labels(self) -> list[str]:
        return grouped(self.features, lambda feature: feature.label)

    @cached_property
    def quantities(self) -> tuple[int, ...]:
        """The input columns that hold numbers."""
        return tuple(c for c in self.inputs if self.data.columns[c].kind != "text")

    @property
    def categories(self) -> tuple[int, ...]:
        return self.inputs[len(self.quantities) :]

    @cached_property
    def is_flat(self) -> bool:
        """Whether every feature is a plain column or a level, so that h is a line or a plane."""
        return all(isinstance(tree, Reference) or level_test(tree) for tree in self.trees)

    @property
    def target_column(self) -> Column:
        return self.table.columns[self.target]

    @property
    def inverse(self) -> Inverse | None:
        """From y to the units of its column, where y is a log or a root."""
        return inverse_of(self.target_tree)

    @property
    def original_name(self) -> str:
        return self.data.names[columns_of(self.target_tree)[0]]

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
    def held(self) -> Mask:
        return np.concatenate([np.empty(0, bool), *(block.held for block in self._blocks)])

    @cached_property
    def held_rows(self) -> Indices:
        return np.flatnonzero(self.held) if self.m_held else np.empty(0, np.intp)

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
        if len(self.undefined) and culprits[-1]:
            names = [each.label for each in compress(self._needed, culprits)]
            reasons.append(
                ngettext(
                    "Left out: {count} row where a formula is undefined ({formulas}).",
                    "Left out: {count} rows where a formula is undefined ({formulas}).",
                    len(self.undefined),
                    formulas=listed([self.target_name, *names]),
                )
            )
        elif count := len(self.undefined):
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
        return build(self.trees, columns.__getitem__), self.table.take(self.target, rows)

    def extent(self, column: int) -> Span:
        """The least and the greatest value of a column, over the rows in use or held out."""
        if column not in self._extents:
            values = self.table.values(column)
            values = (
                values if self.m + self.m_held == len(values) else values[self.used | self.held]
            )
            self._extents[column] = float(values.min()), float(values.max())
        return self._extents[column]

    def levels_in_use(self, column: int) -> list[int]:
        if column not in self._levels:
            codes = self.data.values(column)[self.used].astype(np.intp)
            self._levels[column] = np.flatnonzero(np.bincount(codes)).tolist()
        return self._levels[column]

    def sample(self, most: int) -> Indices:
        """The used rows, or a fixed random choice of them."""
        return self.rows[fixed_choice(self.m, most)]

    def serves(self, experiment: Experiment) -> bool:
        return (
            self.data is experiment.data
            and self._same_columns(experiment)
            and self._held_by == _held_by(experiment)
        )

    def _same_columns(self, experiment: Experiment) -> bool:
        return self._model == _model_of(experiment)

    def _reduce(self, start: int) -> _Block:
        stop = start + BLOCK_ROWS
        columns = {c: self.data.values(c, start, stop) for c in self._columns}
        included = self.data.included(start, stop)
        blank = np.array([np.isnan(values) for values in columns.values()])
        complete = included & ~blank.any(axis=0)
        X = build([f.tree for f in self._needed], columns.__getitem__).T.reshape(-1, len(included))
        y = self.table.values(self.target, start, stop)
        defined = np.vstack([np.isfinite(X), ~np.isnan(y)])
        usable = complete & defined.all(axis=0)
        wanted = None if self._held is None else self._held[start:stop]
        held = np.zeros_like(usable) if wanted is None else usable & wanted
        used = usable & ~held

        def reduced(features: Floats | None, rows: Mask) -> Reduction | None:
            if features is None or not rows.any():
                return None
            table = np.vstack([features, y])
            with np.errstate(all="ignore"):
                return reduce_rows(table if rows.all() else table.compress(rows, axis=1))

        own = X[: len(self.features)]
        reduction, held_reduction = reduced(own, used), reduced(own, held)
        for part in filter(None, (reduction, held_reduction)):
            self._refuse(part.largest > LARGEST_VALUE, _TOO_LARGE, LARGEST_VALUE)
        shifted = build(self.basis.trees, columns.__getitem__).T if self.basis else None
        missing = np.flatnonzero(included & ~complete)
        undefined = np.flatnonzero(complete & ~usable)
        return _Block(
            used=used,
            held=held,
            wanted=wanted,
            missing=start + missing,
            undefined=start + undefined,
            gaps=np.asarray(blank[:, missing].any(axis=1)),
            culprits=np.asarray(~defined[:, undefined].all(axis=1)),
            reduction=reduction,
            in_basis=reduced(shifted, used),
            held_reduction=held_reduction,
            held_in_basis=reduced(shifted, held),
        )

    def _refuse(self, beyond: Mask, message: str, limit: float) -> None:
        if beyond.any():
            name = [*self.labels, self.target_name][int(beyond.argmax())]
            raise InputError(_(message, table=self.data.name, name=name, limit=number(limit)))


def _merged(parts: Iterable[Reduction | None]) -> Reduction | None:
    present = [part for part in parts if part]
    return merge(present) if present else None


def _held_by(experiment: Experiment) -> object:
    holdout, seed = experiment.split.holdout, experiment.draw
    return holdout, isinstance(holdout, float) and (
        experiment.settings.seed if seed is None else seed
    )


def _model_of(experiment: Experiment) -> object:
    settings = experiment.settings
    columns = experiment.data.columns, experiment.target, experiment.formula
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
    held = experiment.held

    def holds_the_same(index: int, block: _Block) -> bool:
        if held is None or block.wanted is None:
            return held is block.wanted
        return np.array_equal(block.wanted, held[index * BLOCK_ROWS : (index + 1) * BLOCK_ROWS])

    blocks = enumerate(earlier._blocks)
    return {n: block for n, block in blocks if n not in stale and holds_the_same(n, block)}
