"""Gather the rows of data, a stretch at a time, into one array for each column."""

import numpy as np
import polars as pl

from linreg_gui.core.arrays import Floats, Indices, Mask
from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_ROWS, require_table_size
from linreg_gui.files.tables.cells import FLAGGED, cells_at, matches
from linreg_gui.files.tables.forms import Form, Forms
from linreg_gui.files.tables.layout import Layout
from linreg_gui.files.tables.omissions import Omissions, Reason
from linreg_gui.files.tables.rows import Grid, Rows
from linreg_gui.files.tables.sorting import later_table_start, lines_that_are_not_data
from linreg_gui.files.tables.totals import Label, find_totals, labels_in
from linreg_gui.files.tables.written import Stretch, stretch_of

_FOOTER_LINES = 100
_SAYS_NO_SCALE = r"^\d+:\d\d$|\p{Sc}"


class Body:
    def __init__(self, layout: Layout, line_count: int, codes: tuple[str, ...] | None) -> None:
        self.layout, self.width = layout, len(layout.names)
        capacity = max(line_count - layout.first_row + 1, 1)
        try:
            # The last lines may turn out not to be rows, so the exact check comes later.
            require_table_size(max(capacity - _FOOTER_LINES, 0), self.width)
        except InputError:
            require_table_size(capacity, self.width)
        self.size = 0
        self.values: list[Floats] = [np.empty(capacity) for _ in range(self.width)]
        self.forms: Forms = np.zeros((self.width, capacity), np.uint8)
        self.tally = np.zeros((self.width, len(Form)), np.intp)
        """How many cells of each form each column has."""
        self.stretches: list[Stretch] = []
        self.omissions = Omissions()
        self.short_rows = 0
        self._codes = sorted(set(codes or ()))
        self.units: dict[int, str] = {}
        """The usual unit of each column that has one."""
        self._labels: dict[int, Label] = {}
        self._ended = False

    @property
    def is_plain(self) -> bool:
        """Whether the table so far is numbers without commas, which Polars can read unaided."""
        commas = self.tally[:, [Form.COMMA, Form.GROUPED_POINTS, Form.EITHER_COMMA]]
        return bool(self.layout.numeric.all() and not commas.any() and not self._ended)

    def add_numbers(self, frame: pl.DataFrame, first_line: int, form: Form) -> bool:
        """Adds nothing, and says so, if one of them is NaN or infinite."""
        rows = self._reserve(frame.height)
        for values, column in zip(self.values, frame, strict=True):
            np.concatenate([chunk.to_numpy() for chunk in column.get_chunks()], out=values[rows])
            if not np.isfinite(values[rows]).all():
                return False
        self.tally[:, form] += frame.height
        self.stretches.append(Stretch(self.size, range(first_line, first_line + frame.height)))
        self.size = rows.stop
        return True

    def add(self, rows: Rows) -> None:
        grid = rows.grid(self.width + bool((rows.counts > self.width).any()))
        kept = np.flatnonzero(self._sift(grid))
        if not len(kept):
            return
        self._reject_odd_units(grid, kept)
        if self._codes:  # words, dates and the like; numbers wait for their decimal mark
            coded = grid.cells.is_in(self._codes).fill_null(False).to_numpy()
            coded = coded.reshape(grid.forms.shape) & (grid.forms >= Form.DATE)
            grid.values[coded], grid.forms[coded] = np.nan, Form.MISSING
        self.short_rows += int((rows.counts[kept] < self.width).sum())
        forms = grid.forms[kept, : self.width]
        place = self._reserve(len(kept))
        for values, column in zip(self.values, grid.values[kept].T, strict=False):
            values[place] = column
        self.forms[:, place] = forms.T
        self.tally += _tally(forms)

        cells = grid.cells
        if forms.size != len(cells):
            cells = cells_at(cells, (kept[:, None] * grid.width + np.arange(self.width)).ravel())
        self._labels |= labels_in(cells, forms, self.size)
        self.stretches.append(Stretch(self.size, rows.numbers[kept], cells))
        self.size = place.stop

    def rows_without_totals(self) -> Indices | range:
        columns = [values[: self.size] for values in self.values]
        totals = find_totals(columns, self.forms[:, : self.size], self.tally, self._labels)
        self.tally -= _tally(self.forms[:, totals].T)
        for row in totals.tolist():
            stretch = stretch_of(self.stretches, row)
            place = row - stretch.start
            assert stretch.cells is not None  # a row of plain numbers is never a totals row
            cells = stretch.cells.slice(place * self.width, self.width).fill_null("")
            line = pl.Series([" | ".join(cells)])
            self.omissions.add(Reason.TOTALS, np.array([stretch.numbers[place]]), line)
        count = self.size - len(totals)
        require_table_size(count, self.width)
        if not len(totals) or totals[0] == count:
            return range(count)
        return np.delete(np.arange(self.size), totals)

    def _sift(self, grid: Grid) -> Mask:
        """The rows that are data. The others go on record."""
        rows = grid.rows
        reasons = lines_that_are_not_data(grid, self.layout)
        end = 0 if self._ended else later_table_start(grid, self.layout, reasons)
        if end is not None:
            later = ~grid.blank & (np.arange(len(grid.blank)) >= end)
            reasons, self._ended = {Reason.LATER_TABLE: later} | reasons, True
        empty = grid.blank & (rows.lines.str.strip_chars() == "").to_numpy()
        kept: Mask = ~empty & (rows.numbers != self.layout.header_row)
        for reason, found in reasons.items():
            if len(places := np.flatnonzero(found & kept)):
                self.omissions.add(reason, rows.numbers[places], rows.lines.gather(places))
                kept[places] = False
        return kept

    def _reject_odd_units(self, grid: Grid, kept: Indices) -> None:
        """500 g among kilograms is not the number 500, so it becomes a gap."""
        if grid.units.is_empty():
            return
        row, column = pl.col("place") // grid.width, pl.col("place") % grid.width
        units = grid.units.filter(row.is_in(pl.Series(kept).implode())).with_columns(column=column)
        measured = units.filter(pl.col("unit") != FLAGGED)
        usage = measured.group_by("column", "unit").agg(pl.len(), pl.col("place").min())
        for place, unit, *_ in usage.sort("len", "place", descending=[True, False]).iter_rows():
            self.units.setdefault(place, unit)
        usual = pl.col("column").replace_strict(self.units, default=FLAGGED, return_dtype=pl.String)
        odd = units.filter(pl.col("unit") != usual)["place"].to_numpy()
        grid.values.flat[odd], grid.forms.flat[odd] = np.nan, Form.TEXT
        _reject_other_scales(grid, measured["place"].to_numpy(), kept)

    def _reserve(self, count: int) -> slice:
        stop = self.size + count
        if stop > self.forms.shape[1]:
            # Mixed line ends made the count of lines too low.
            require_table_size(stop - _FOOTER_LINES, self.width)
            more = min(stop, MAX_ROWS)
            self.values = [np.pad(values, (0, more)) for values in self.values]
            self.forms = np.pad(self.forms, ((0, 0), (0, more)))
        return slice(self.size, stop)


def _reject_other_scales(grid: Grid, with_units: Indices, kept: Indices) -> None:
    """Of 0.55 and 60%, 750 and 1 L, or 9:00 and 9:30:15, the rarer kind become gaps."""
    stated = np.zeros(grid.forms.shape, bool)
    stated.flat[with_units] = ~matches(grid.cells.gather(with_units), _SAYS_NO_SCALE)
    rows = kept[1:]  # a unit is often written in the first row alone
    sure = (grid.forms[rows] < Form.EITHER_POINT) & (grid.values[rows] != 0)
    kinds = sure & stated[rows], sure & ~stated[rows]
    for place in np.flatnonzero(kinds[0].any(axis=0) & kinds[1].any(axis=0)):
        first, second = (abs(grid.values[rows, place][kind[:, place]]) for kind in kinds)
        if abs(np.log10(np.median(first)) - np.log10(np.median(second))) > 1.5:
            odd = grid.has_value[:, place] & (stated[:, place] == (len(first) <= len(second)))
            grid.values[odd, place], grid.forms[odd, place] = np.nan, Form.TEXT


def _tally(forms: Forms) -> Indices:
    width = forms.shape[1]
    codes = forms + np.arange(width) * len(Form)
    return np.bincount(codes.ravel(), minlength=width * len(Form)).reshape(width, len(Form))
