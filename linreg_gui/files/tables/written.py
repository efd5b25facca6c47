"""The cells as the file had them, turned into Python strings only when they are asked for."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np
import polars as pl
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.formatting import in_full

_BATCH = 20_000


class Stretch(Struct, frozen=True):
    """Consecutive rows of the table."""

    start: int
    """How many rows come before these."""
    numbers: Indices | range
    """Their lines in the file."""
    cells: pl.Series | None = None
    """Row after row. Not kept where all are plain numbers."""

    def texts(self, rows: Indices, column: int, values: Floats) -> list[str | None]:
        if self.cells is None:
            return [in_full(value) for value in values[rows].tolist()]
        width = len(self.cells) // len(self.numbers)
        return self.cells.gather((rows - self.start) * width + column).to_list()


def stretch_of(stretches: list[Stretch], row: int) -> Stretch:
    return stretches[bisect_right(stretches, row, key=lambda stretch: stretch.start) - 1]


@dataclass(frozen=True, eq=False, repr=False)
class WrittenCells(Sequence[str | None]):
    stretches: list[Stretch]
    column: int
    values: Floats
    """The column's numbers, counted like the stretches' rows."""
    rows: Indices | range
    """Which of those rows are in the table."""

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> str | None: ...
    @overload
    def __getitem__(self, index: slice) -> list[str | None]: ...
    def __getitem__(self, index: int | slice) -> str | list[str | None] | None:
        if isinstance(index, slice):
            return list(self._texts(self.rows[index]))
        return next(self._texts(np.array([self.rows[index]])))

    def __iter__(self) -> Iterator[str | None]:
        return self._texts(self.rows)

    def _texts(self, rows: Indices | range) -> Iterator[str | None]:
        starts = [stretch.start for stretch in self.stretches]
        for first in range(0, len(rows), _BATCH):
            batch = np.asarray(rows[first : first + _BATCH])
            borders = np.flatnonzero(np.diff(np.searchsorted(starts, batch, "right"))) + 1
            for part in np.split(batch, borders):
                stretch = stretch_of(self.stretches, part[0])
                yield from stretch.texts(part, self.column, self.values)
