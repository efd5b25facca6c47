"""A table: shared read-only columns plus sparse edits, so that an edit copies no large array."""

import difflib
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self, cast

import numpy as np
from numpy.typing import ArrayLike

from linreg_gui.core.arrays import Floats, Indices, Mask
from linreg_gui.core.data.levels import Levels, levels_of
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import listed
from linreg_gui.core.messages import _

Kind = Literal["number", "date", "text"]
Span = tuple[float, float]


def is_drawable(span: Span) -> bool:
    """Whether doubles can still tell the pixels of such an axis apart."""
    low, high = span
    return 1e-220 < high - low < 1e220 and high - low > 1e-13 * abs(high)


@dataclass(frozen=True)
class Doubt:
    """A column's cells could be read in another way, which would change the fit."""

    option: Literal["decimal", "date_order", "missing"]
    """The reading option that settles it."""
    cell: str
    """An example, as it is written."""
    taken: str = ""
    other: str = ""
    """What it was read as, and what else it could be. Empty for a code that may mean a gap."""
    choice: str = ""
    """The value of the option that it was read with."""
    further_codes: tuple[str, ...] = ()
    """Codes that may mean a gap, which are asked about next."""

    @property
    def following(self) -> "Doubt | None":
        codes = self.further_codes
        return Doubt("missing", codes[0], further_codes=codes[1:]) if codes else None

    def sentence(self, column: str) -> str:
        if self.option == "missing":
            return _(
                "In column “{column}”, “{cell}” may be a code for a missing value. "
                "It was read as a number.",
                column=column,
                cell=self.cell,
            )
        return _(
            "In column “{column}”, “{cell}” could be {taken} or {other}. It was read as the first.",
            column=column,
            cell=self.cell,
            taken=self.taken,
            other=self.other,
        )


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Floats
    """NaN where a cell holds no number. Dates are days since 1970-01-01."""
    kind: Kind = "number"
    text: Sequence[str | None] | None = None
    """The cells as written, kept when some of them are not numbers."""
    span: Span | None = None
    """The axis range that the user chose for drawing points."""
    doubt: Doubt | None = None
    other_values: Floats | None = None
    """With a doubt about the decimal mark or the date order: as it would be read the other way."""

    def __post_init__(self) -> None:
        self.values.flags.writeable = False

    @cached_property
    def levels(self) -> Levels:
        """Of a column of text. It takes a look at every cell."""
        return levels_of(self.text or [None] * len(self.values))

    @property
    def numbers(self) -> Floats:
        """What a formula sees: the values, or for text the number of each row's level."""
        return cast(Floats, self.levels.codes) if self.kind == "text" else self.values

    @cached_property
    def extent(self) -> Span | None:
        low = float(np.fmin.reduce(self.values, initial=np.inf))
        high = float(np.fmax.reduce(self.values, initial=-np.inf))
        return (low, high) if low <= high else None

    @cached_property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.numbers).any())

    @cached_property
    def counts_rows(self) -> bool:
        """Whether this is 0, 1, 2, … or 1, 2, 3, …"""
        values = self.values
        return (
            len(values) > 2
            and values[0] in (0, 1)
            and values[-1] == values[0] + len(values) - 1
            and bool((np.diff(values) == 1).all())
        )


def _no_rows() -> Indices:
    return np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Dataset:
    """A row keeps its number for good: added rows follow the last, and deleted ones leave gaps."""

    name: str
    columns: tuple[Column, ...]
    credit: str = ""
    edited: Indices = field(default_factory=_no_rows)
    """The sorted numbers of changed and added rows."""
    edited_values: Floats = field(default_factory=lambda: np.empty((0, 0)))
    """One whole row for each of `edited`. In a column of text, NaN leaves the level as it was."""
    deleted: Indices = field(default_factory=_no_rows)
    excluded: Indices = field(default_factory=_no_rows)
    held: Indices = field(default_factory=_no_rows)
    """The rows that the user has picked to hold out."""
    deleted_before: Indices = field(default_factory=_no_rows)
    """The numbers of the rows that a saved file lacks."""
    added_before: Indices = field(default_factory=_no_rows)
    changed_before: Indices = field(default_factory=_no_rows)
    """Rows of the columns that were marked so in a saved file."""
    source: object = field(default_factory=object)
    """Shared by all the versions of one table."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def numeric(self) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.kind != "text"]

    @property
    def last_number_column(self) -> int:
        """A column of dates only if there is no other."""
        numbers = [index for index in self.numeric if self.columns[index].kind == "number"]
        return (numbers or self.numeric)[-1]

    @property
    def original_size(self) -> int:
        return len(self.columns[0].values)

    @property
    def size(self) -> int:
        """One more than the highest row number."""
        return max(self.original_size, int(self.edited[-1]) + 1 if len(self.edited) else 0)

    @property
    def row_count(self) -> int:
        return self.size - len(self.deleted)

    @property
    def is_edited(self) -> bool:
        """Whether `unedited` would differ."""
        same = np.array_equal(self.deleted, self.added_before)
        return bool(len(self.edited) or len(self.excluded) or not same)

    @property
    def is_sketch(self) -> bool:
        """A canvas, a sample or generated points, as opposed to a table of the user's own."""
        return bool(self.credit) or self.is_canvas

    @property
    def is_canvas(self) -> bool:
        return any(column.span for column in self.columns)

    @cached_property
    def added(self) -> Indices:
        """The rows that the user has added and not deleted. A canvas has no others, so none."""
        if self.is_canvas:
            return _no_rows()
        new = self.edited[self.edited >= self.original_size]
        return _difference(_union(self.added_before, new), self.deleted)

    @cached_property
    def changed(self) -> Indices:
        if self.is_canvas:
            return _no_rows()
        old = self.edited[self.edited < self.original_size]
        return _difference(_difference(_union(self.changed_before, old), self.added), self.deleted)

    def numbers_of(self, rows: Indices) -> Indices:
        """As the user knows them: from 1, and counting those that a saved file lacks."""
        gaps = self.deleted_before
        return rows + 1 + np.searchsorted(gaps - np.arange(len(gaps)), rows, side="right")

    def unedited(self) -> "Dataset":
        """As near to its file as it can get: a saved table lacks the former cells."""
        none, empty = _no_rows(), np.empty((0, 0))
        return replace(
            self, edited=none, edited_values=empty, deleted=self.added_before, excluded=none
        )

    def renamed(self, names: Mapping[int, str]) -> Self:
        wanted = [
            " ".join(names[n].split()) if n in names else old for n, old in enumerate(self.names)
        ]
        uses = Counter(wanted)
        for column in names:
            if not wanted[column]:
                raise InputError(_("Column “{name}” needs a name.", name=self.columns[column].name))
            if uses[wanted[column]] > 1:
                raise InputError(_("There is a column “{name}” already.", name=wanted[column]))
        pairs = zip(self.columns, wanted, strict=True)
        columns = (old if old.name == name else replace(old, name=name) for old, name in pairs)
        return self if wanted == self.names else replace(self, columns=tuple(columns))

    def settled(self, index: int, other: bool) -> Self:
        """Without that column's doubt. Cells that the user has typed over stay as they are."""
        old, edited_values = self.columns[index], self.edited_values.copy()
        values = old.values
        if other and old.doubt and old.doubt.option == "missing":
            values = np.where(values == float(old.doubt.cell), np.nan, values)
        elif other and old.other_values is not None:
            values = old.other_values
        if count := int(np.searchsorted(self.edited, self.original_size)):
            rows, cells = self.edited[:count], edited_values[:count, index]
            cells[:] = np.where(cells == old.values[rows], values[rows], cells)
        new = replace(
            old, values=values, doubt=old.doubt and old.doubt.following, other_values=None
        )
        columns = (*self.columns[:index], new, *self.columns[index + 1 :])
        return replace(self, columns=columns, edited_values=edited_values)

    def find(self, name: str) -> int | None:
        """The column called `name`, in any letter case, or at a position such as `col3`."""
        if name in self.names:
            return self.names.index(name)
        folded = [_fold(known) for known in self.names]
        if folded.count(_fold(name)) == 1:
            return folded.index(_fold(name))
        position = re.fullmatch(r"col([0-9]{1,6})", _fold(name))
        if position and 1 <= int(position[1]) <= len(self.columns):
            return int(position[1]) - 1
        return None

    def any_column(self, name: str) -> int:
        index = self.find(name)
        if index is None:
            raise InputError(self._no_such_column(name))
        return index

    def numeric_column(self, name: str) -> int:
        index = self.any_column(name)
        if self.columns[index].kind == "text":
            raise InputError(_("Column “{name}” holds no numbers.", name=self.columns[index].name))
        return index

    def _no_such_column(self, name: str) -> str:
        known = {_fold(known): known for known in self.names}
        close = difflib.get_close_matches(_fold(name), known, n=1, cutoff=0.5)
        if close:
            return _(
                "There is no column “{name}”. Did you mean “{other}”?",
                name=name,
                other=known[close[0]],
            )
        return _(
            "There is no column “{name}”. The columns are {names}.",
            name=name,
            names=listed(self.names, 9),
        )

    def values(self, column: int, start: int = 0, stop: int | None = None) -> Floats:
        """A stretch of one column with its edits, copied only if it has any."""
        stop = self.size if stop is None else min(stop, self.size)
        if self.columns[column].kind == "text":
            return self.take(column, np.arange(start, stop))
        original = self.columns[column].values[start:stop]
        first, last = np.searchsorted(self.edited, (start, stop))
        if first == last:
            return original
        values = np.empty(stop - start)
        values[: len(original)] = original
        values[self.edited[first:last] - start] = self.edited_values[first:last, column]
        return values

    def take(self, column: int, rows: Indices) -> Floats:
        if rows.max(initial=-1) < self.original_size:
            return self._with_edits(column, rows, self.columns[column].numbers.take(rows))
        values = np.full(len(rows), np.nan)
        original = rows < self.original_size
        values[original] = self.columns[column].numbers[rows[original]]
        return self._with_edits(column, rows, values)

    def _with_edits(self, column: int, rows: Indices, values: Floats) -> Floats:
        if len(self.edited):
            places = np.searchsorted(self.edited, rows).clip(max=len(self.edited) - 1)
            changed = self.edited[places] == rows
            if self.columns[column].kind == "text":
                changed &= ~np.isnan(self.edited_values[places, column])
            values[changed] = self.edited_values[places[changed], column]
        return values

    def cells(self, column: int, rows: Indices) -> Floats:
        """As `edited_values` holds them, which needs no look at the levels of a column of text."""
        if self.columns[column].kind == "text":
            return self._with_edits(column, rows, np.full(len(rows), np.nan))
        return self.take(column, rows)

    def whole_rows(self, rows: ArrayLike) -> Floats:
        numbers = np.asarray(rows, np.intp)
        return np.column_stack([self.cells(index, numbers) for index in range(len(self.columns))])

    def text(self, column: int, row: int) -> str:
        """What the file had in a cell that holds no number."""
        return self.texts(column, np.array([row]))[0] or ""

    def texts(self, column: int, rows: Indices) -> list[str | None]:
        """The same for rows in rising order. A cell that holds or held a number has None."""
        cells, values = self.columns[column].text, self.columns[column].values
        texts = np.full(len(rows), None, object)
        numbers = self.cells(column, rows)
        if self.columns[column].kind == "text":
            for place in np.flatnonzero(~np.isnan(numbers)).tolist():
                texts[place] = self.columns[column].levels.names[int(numbers[place])]
        places = np.flatnonzero(np.isnan(numbers) & (rows < len(values)))
        places = places[np.isnan(values[rows[places]])]
        if cells is not None and len(places):
            first, last = rows[places[[0, -1]]].tolist()
            texts[places] = np.array(cells[first : last + 1], object)[rows[places] - first]
        return list(texts)

    def least(self, column: int) -> float:
        """No more than any value of the column. NaN if it may have a gap."""
        original = self.columns[column]
        least = math.nan if original.has_gaps else (original.extent or (math.inf,))[0]
        if original.kind == "text":
            return math.nan if original.has_gaps or self.size > self.original_size else 0.0
        return (
            float(self.edited_values[:, column].min(initial=least)) if len(self.edited) else least
        )

    def remaining(self, rows: Indices) -> Indices:
        """Those of them that are not deleted."""
        return _difference(rows, self.deleted)

    def present_rows(self) -> Indices:
        rows = np.arange(self.size)
        return np.delete(rows, self.deleted) if len(self.deleted) else rows

    def included(self, start: int, stop: int) -> Mask:
        """Which rows of a stretch are neither deleted nor excluded."""
        mask = np.ones(min(stop, self.size) - start, bool)
        for rows in (self.deleted, self.excluded):
            first, last = np.searchsorted(rows, (start, stop))
            mask[rows[first:last] - start] = False
        return mask

    def rows_changed_since(self, earlier: "Dataset") -> Indices:
        """The rows in which two versions of the same columns differ."""
        shared, here, there = np.intersect1d(
            self.edited, earlier.edited, assume_unique=True, return_indices=True
        )
        if len(shared):
            shared = shared[(self.edited_values[here] != earlier.edited_values[there]).any(axis=1)]
        pairs = [
            (self.edited, earlier.edited),
            (self.deleted, earlier.deleted),
            (self.excluded, earlier.excluded),
        ]
        differing = [np.setxor1d(a, b, assume_unique=True) for a, b in pairs if a is not b]
        return np.concatenate([shared, *differing])

    def with_rows(self, rows: ArrayLike, values: ArrayLike) -> Self:
        numbers = np.concatenate([np.asarray(rows, np.intp), self.edited])
        width = len(self.columns)
        table = np.vstack([np.reshape(values, (-1, width)), self.edited_values.reshape(-1, width)])
        edited, newest = np.unique(numbers, return_index=True)
        return replace(self, edited=edited, edited_values=table[newest].astype(float))

    def with_cells(self, row: int, cells: dict[int, float]) -> Self:
        values = self.whole_rows([row])
        values[0, list(cells)] = list(cells.values())
        return self.with_rows([row], values)

    def with_added(self, values: ArrayLike) -> Self:
        return self.with_rows(self.size + np.arange(len(np.atleast_2d(values))), values)

    def without(self, rows: ArrayLike) -> Self:
        deleted = _union(self.deleted, rows)
        excluded, held = (_difference(marked, deleted) for marked in (self.excluded, self.held))
        return replace(self, deleted=deleted, excluded=excluded, held=held)

    def with_held(self, rows: ArrayLike) -> Self:
        """In place of those that were held out."""
        held = _difference(_union(_no_rows(), rows), self.deleted)
        return self if np.array_equal(held, self.held) else replace(self, held=held)

    def with_excluded(self, rows: ArrayLike, excluded: bool) -> Self:
        combine = _union if excluded else _difference
        return replace(self, excluded=_difference(combine(self.excluded, rows), self.deleted))


def _union(rows: Indices, more: ArrayLike) -> Indices:
    # A stable sort merges sorted stretches in linear time, which np.union1d does not.
    merged = np.sort(np.concatenate([rows, np.asarray(more, np.intp)]), kind="stable")
    return merged[np.diff(merged, prepend=-1) > 0]


def _difference(rows: Indices, fewer: ArrayLike) -> Indices:
    if not np.size(fewer):
        return rows
    gone = np.isin(rows, np.asarray(fewer, np.intp))
    return rows[~gone] if gone.any() else rows


def _fold(name: str) -> str:
    return " ".join(name.split()).casefold()


def dataset_of(name: str, columns: dict[str, ArrayLike], credit: str = "") -> Dataset:
    built = tuple(Column(title, np.array(values, float)) for title, values in columns.items())
    return Dataset(name, built, credit)
