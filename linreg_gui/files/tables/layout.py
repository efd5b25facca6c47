"""Find the column names and the first row of data among the first rows."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from linreg_gui.core.arrays import Mask
from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_COLUMNS, require_at_most
from linreg_gui.core.messages import _
from linreg_gui.files.tables.cells import UNIT, matches
from linreg_gui.files.tables.forms import Form
from linreg_gui.files.tables.rows import COMMENT_MARK, Rows

_UNIT_CELL = (
    rf"^(?:[(\[].*[)\]]|(?:in )?(?:{UNIT}|[VANJKCF]|deg ?[CF]?|mol|(?i:units?|count|percent))"
    r"(?:\^?[23]|[/·*].{1,6})?)$"
)
_SETTING = r'^[^,;\t]*[:：=]"?(?:[,;\t]|$)|^"?sep='
_LONGEST_PREAMBLE = 40


class NoNumbers(InputError):
    def __init__(self) -> None:
        super().__init__(_("It holds no rows of numbers."))


@dataclass(frozen=True)
class Layout:
    names: list[str]
    """As written, and empty where a column has none."""
    header_row: int
    header_line: str | None
    first_row: int
    """The line on which the data starts."""
    numeric: Mask
    textual: Mask


@np.errstate(over="ignore", invalid="ignore")  # steps between numbers near 10³⁰⁸
def find_layout(rows: Rows, header_row: int | None, aligned: bool) -> Layout:
    head = _Head(rows, header_row or 0, aligned)
    if header_row:
        header: int | None = int(np.searchsorted(rows.numbers, header_row, "right")) - 1
    else:
        header = head.find_header()
    if header is not None and header_row != 0:
        return head.layout(header, head.start_below(header))
    return head.layout(None, head.start_without_header() if header is None else header)


class _Head:
    """The first rows, each measured against the columns that mostly hold numbers."""

    def __init__(self, rows: Rows, header_row: int, aligned: bool) -> None:
        if header_row and not rows.numbers[0] <= header_row < rows.numbers[-1]:
            raise InputError(
                _("Row {row} cannot be the header: no table starts there.", row=f"{header_row:,}")
            )
        self.rows, self.aligned = rows, aligned
        self.grid = grid = rows.grid(int(np.clip(rows.counts.max(initial=1), 1, MAX_COLUMNS + 1)))
        value_counts = grid.has_value.sum(axis=1) * (rows.numbers > header_row)
        self.aside = grid.marked | (matches(rows.lines, _SETTING) & (value_counts < 2))
        self.live = (value_counts > 0) & ~self.aside
        if not self.live.any():
            self.live = value_counts > 0
        if not self.live.any():
            raise NoNumbers
        self.width = int(np.bincount(rows.counts, value_counts * self.live).argmax())
        require_at_most(self.width, MAX_COLUMNS, _("Columns"))

        self.typical = self.live & (rows.counts == self.width)
        values, texts = grid.has_value[self.typical].sum(0), grid.has_text[self.typical].sum(0)
        self.numeric = (values > 0) & (values >= texts)
        self.textual = (values == 0) & (texts > 0)
        self.used = values + texts > 0
        self.hits = (grid.has_value & self.numeric).sum(axis=1)
        # Beside real numbers, <0.1 or “about 5” is a failed number and not a name.
        failed = matches(grid.cells, r"(?:^|[\s<>~≈])\d").reshape(grid.forms.shape)
        self.words = grid.has_text & self.numeric & ~(failed & (self.hits > 0)[:, None])
        self.misses = self.words.sum(axis=1)
        self.filled = (grid.filled & self.used).sum(axis=1)
        self.data = np.flatnonzero(self.live & (2 * self.hits > np.median(self.hits[self.typical])))
        if not len(self.data):
            raise NoNumbers

    def find_header(self) -> int | None:
        first = self._first_data_row()
        above = [row for row in range(first) if not self.grid.blank[row]][-_LONGEST_PREAMBLE:]
        candidates = [row for row in above if self._could_name(row)]
        complete = any(self.filled[row] == self.used.sum() for row in candidates[-3:])
        if not complete and self._labels_columns(first, strict=bool(candidates)):
            return first
        if candidates:
            return self._best_of(candidates)
        for row in reversed(above[-3:]):
            names = self._names(row)
            fits = len(names) == self.width and not re.search(r"[:=] ", self.rows.lines[row])
            wordy = not self.grid.has_value[row].any()
            if self.grid.marked[row] and fits and wordy and "`" not in names[0]:
                return row
        if above and re.fullmatch(r"[^\d,]+(?:,[^\d\s,][^,]*)+", self.rows.lines[above[-1]]):
            names, line = self.rows.counts[above[-1]], self.rows.numbers[above[-1]]
            if 1 < names < self.width and not self.aside[above[-1]]:
                raise InputError(
                    _(
                        "Line {line} has {names} names but the rows have {cells} cells. "
                        "Put quotes around numbers that hold commas, or set the header row.",
                        line=line,
                        names=names,
                        cells=self.width,
                    )
                )
        return None

    def start_below(self, header: int) -> int:
        start = header + 1
        while start < self.data[-1] and (self.grid.blank[start] or self._describes_columns(start)):
            start += 1
        return start

    def start_without_header(self) -> int:
        full = self.rows.counts[: self.data[0]] >= self.width
        gappy = (self.misses == 0) & (self.live | (self.grid.forms == Form.MISSING).any(axis=1))
        return int(np.argmax([*(full & gappy[: self.data[0]]), True]))

    def layout(self, header: int | None, start: int) -> Layout:
        names = [] if header is None else self._names(header)
        if header is not None and self._has_row_names(len(names), header):
            names = ["", *names]
        elif header and self.filled[header - 1] > 1 and not self.aligned:
            # A name merged over two header rows is stored in the upper one.
            upper = self.grid.row(header - 1) if self._could_name(header - 1) else []
            names[: len(upper)] = [name or over for name, over in zip(names, upper, strict=False)]
        width = self.width
        if names and self._rows_match(len(names), start):
            width = len(names)
        elif not self.aligned:
            width = max(width, len(names))
        return Layout(
            names=(names + [""] * width)[:width],
            header_row=0 if header is None else int(self.rows.numbers[header]),
            header_line=None if header is None else self.rows.lines[header],
            first_row=int(self.rows.numbers[min(start, len(self.rows.numbers) - 1)]),
            numeric=self.numeric[:width],
            textual=self.textual[:width],
        )

    def _first_data_row(self) -> int:
        """Passes over settings such as “Samples,20” that stand above the real header."""
        headings = (self.misses == self.numeric.sum()) & (self.filled == self.used.sum())
        headings &= ~self.aside
        named = headings[: self.data[0]].any()
        for row in np.flatnonzero(headings).tolist():
            before = self.data[self.data < row]
            if not 0 < len(before) <= _LONGEST_PREAMBLE or len(before) == len(self.data):
                continue
            unlike = (self.filled[before] < self.filled[row]) | (self.misses[before] > 0)
            apart = self.grid.blank[row - 1] and 2 * len(before) < len(self.data)
            if not named and (apart or unlike.all()) and self._could_name(row):
                return int(self.data[len(before)])
        return int(self.data[0])

    def _could_name(self, row: int) -> bool:
        if self.aside[row] and not self._is_marked_name(row):
            return False
        count = len(self._names(row))
        if not (self.misses[row] or self._labels_columns(row, strict=True)):
            return False
        if self._has_row_names(count, row):
            return True
        if self.aligned:
            return count == self.width or (count > 1 and self._rows_match(count, row))
        if self.numeric[count:].any() and not (count > 1 and self._rows_match(count, row)):
            return False
        alone_at_left = self.filled[row] == 1 and self.grid.filled[row, self.used.argmax()]
        return bool(self.used.sum() == 1 or not alone_at_left)

    def _is_marked_name(self, row: int) -> bool:
        """Whether a row that starts like a comment or a setting names every column all the same."""
        full = self.rows.counts[row] == self.width and self.filled[row] == self.used.sum()
        cells = [cell for cell in self.grid.row(row) if cell]
        if not self.grid.marked[row]:
            return bool(full and (len(cells) > 2 or all(cell.endswith(":") for cell in cells)))
        pattern = r"#$|%\w" if self.aligned else r"[#%]$|# ?of |% ?\w"
        return bool(full and re.match(pattern, cells[0]) and not self.hits[row])

    def _best_of(self, candidates: list[int]) -> int:
        """The row with the most distinct names, which beats a row of groups or of units."""
        last = candidates[-1]
        near = [row for row in candidates if row > last - 3 and not self.grid.blank[row:last].any()]
        named = [row for row in near if not self._is_units(row)] or near
        variety = {row: self._variety(row) for row in named}
        best = [row for row in named if variety[row] == max(variety.values())]
        # Of two equals, the second describes the first, unless the first is a sentence.
        prose = self.aligned or any(
            self.rows.lines[best[0]].count(mark) > self.rows.lines[best[-1]].count(mark)
            for mark in (", ", ": ")
        )
        return best[0] if len(best) == 2 and not prose else best[-1]

    def _variety(self, row: int) -> float:
        cells = {cell for cell, used in zip(self.grid.row(row), self.used, strict=True) if used}
        return float(len(cells - {""}) - self.hits[row] / 2)

    def _is_units(self, row: int) -> bool:
        cells = pl.Series(self.grid.row(row)).filter(self.grid.has_text[row])
        return bool(not self.hits[row] and 2 * matches(cells, _UNIT_CELL).sum() > len(cells))

    def _describes_columns(self, row: int) -> bool:
        if self.grid.has_value[row].any() or self.aside[row]:
            return False
        if set(self.grid.row(row)) <= {"-", ""}:
            return True
        unlabelled = not (self.grid.filled[row] & self.textual).any()
        return self._is_units(row) or bool(unlabelled and 2 * self.misses[row] > self.numeric.sum())

    def _labels_columns(self, row: int, strict: bool) -> bool:
        """Whether a row with numbers in it is a header all the same, as 2019, 2020, 2021 is."""
        grid, below = self.grid, self.data[self.data > row]
        places = np.flatnonzero(grid.has_value[row] & self.numeric)
        if not len(below) or not len(places):
            return False
        labels, forms = grid.values[row, places], grid.forms[row, places]
        values, steps = grid.values[np.ix_(below, places)], np.diff(labels)
        if (forms >= Form.DATE).all():
            return bool((grid.forms[np.ix_(below, places)] < Form.DATE).mean() > 0.5)
        whole = len(places) > 1 and (forms == Form.PLAIN).all() and (labels % 1 == 0).all()
        if whole and (abs(labels - 1950) <= 150).all():
            in_order = abs(np.sign(steps).sum()) == len(steps) and abs(steps).max() <= 10
            return bool(in_order and (abs(values - 1950) <= 150).mean() < 0.5)
        if strict:
            return False
        if whole and steps[0] > 0 and (steps == steps[0]).all():
            # 0, 1, 2 as pandas writes them, or a series such as 10, 20, 30 after a word.
            counted = labels[0] == 0 and steps[0] == 1
            index = not grid.filled[row, 0] and grid.filled[below, 0].all()
            unlike = len(places) > 2 and (values % 1 > 0).mean() > 0.8
            if (counted and index) or (unlike and (counted or grid.has_text[row, 0])):
                return True
        # 10 mg and 20 mg above bare numbers.
        with_units = grid.units["place"].to_numpy() // grid.width
        if (with_units == row).sum() == len(places) > 1 and not np.isin(with_units, below).any():
            return True
        return bool((self.words[row] & ~grid.has_text[below[:-1]].any(axis=0)).any())

    def _rows_match(self, count: int, start: int) -> bool:
        return bool((self.rows.counts[self.data[self.data >= start]] == count).any())

    def _has_row_names(self, count: int, header: int) -> bool:
        """R and pandas leave out the name of a first column that labels the rows."""
        below = np.flatnonzero(self.typical & (np.arange(len(self.typical)) > header))
        if count != self.width - 1 or not self.used[count] or self._rows_match(count, header):
            return False
        labels = self.grid.cells.gather(below * self.grid.width)
        values = self.grid.values[below, 0]
        quoted = matches(self.rows.lines.gather([header, *below]), '^"').all()
        counted = (np.diff(values) == 1).all() and (values[:1] % 1 == 0).all()
        worded = self.grid.forms[below, 0].min(initial=Form.TEXT) >= Form.DATE
        # An unquoted 1,200 on every row also makes one cell too many.
        split = matches(self.rows.lines.gather(below), r"[0-9],[0-9]{3}(?:[,.]|$)").all()
        named = quoted or (count > 1 and not split)
        return bool(named and labels.is_unique().all() and (quoted or counted or worded))

    def _names(self, row: int) -> list[str]:
        line = self.rows.lines[row]
        names = self.grid.row(row)[: self.rows.counts[row]]
        mark = rf"^\s*{COMMENT_MARK}\s*"
        if self.grid.marked[row] and not self._is_marked_name(row):
            line, names[0] = re.sub(mark, "", line), re.sub(mark, "", names[0])
            names = names[1:] if self.aligned and not names[0] else names
        if self.aligned and len(names) > self.width:
            # Names of several words: set apart by wider gaps, or followed by a bracketed unit.
            for gap in (r"\s{2,}|\t", r"\s+(?![(\[/])(?<!/ )(?![^(\[]*[)\]])"):
                if len(phrases := re.split(gap, line.strip())) == self.width:
                    return phrases
        return names
