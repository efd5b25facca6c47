"""Find the column names and the first row of data among the first rows."""

import re

import numpy as np
import polars as pl
from msgspec import Struct

from linreg_gui.core.arrays import Mask
from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_COLUMNS, require_at_most
from linreg_gui.core.messages import N_, _
from linreg_gui.files.tables.cells import FLAGGED, matches
from linreg_gui.files.tables.forms import Form
from linreg_gui.files.tables.names import SETTING, UNIT_CELL, attribute_names, is_prose, names_in
from linreg_gui.files.tables.rows import Rows

_LONGEST_PREAMBLE = 40
_RDB_WIDTHS = r"(?:\d+s\t)+(?:\d+[sdn]\t)*\d+[dn](?:\t\d+[sdn])*"
_YEAR, _DATE, _UNIT = 1, 2, 3  # the kinds of value that can be the name of a column
_SPLIT_NUMBERS = N_(
    "Line {line} has {names} names but the rows have {cells} cells. "
    "Put quotes around numbers that hold commas, or set the header row."
)


class NoNumbers(InputError):
    def __init__(self) -> None:
        super().__init__(_("It holds no rows of numbers."))


class Layout(Struct, frozen=True):
    names: list[str]
    """As written, and empty where a column has none."""
    header_row: int
    header_line: str | None
    first_row: int
    """The line on which the data starts."""
    numeric: Mask
    textual: Mask
    aligned: bool
    titles: list[str]
    """The lines above the data."""


@np.errstate(over="ignore", invalid="ignore")  # steps between numbers near 10³⁰⁸
def find_layout(rows: Rows, header_row: int | None, aligned: bool) -> Layout:
    if header_row and not rows.numbers[0] <= header_row < rows.numbers[-1]:
        raise InputError(
            _("Row {row} cannot be the header: no table starts there.", row=header_row)
        )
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
        self.rows, self.aligned = rows, aligned
        self.grid = grid = rows.grid(int(np.clip(rows.counts.max(initial=1), 1, MAX_COLUMNS + 1)))
        value_counts = grid.has_value.sum(axis=1) * (rows.numbers > header_row)
        self.aside = grid.marked | (matches(rows.lines, SETTING) & (value_counts < 2))
        self.live = (value_counts > 0) & ~self.aside
        if not self.live.any():
            self.live = value_counts > 0
        if not self.live.any():
            raise NoNumbers
        self.width = int(np.bincount(rows.counts, value_counts * self.live * rows.weights).argmax())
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
        ragged = (rows.counts != self.width) & (self.misses > 0)
        short = aligned & (rows.counts < self.width)
        enough = 2 * self.hits > np.median(self.hits[self.typical])
        self.data = np.flatnonzero(self.live & enough & ~ragged & ~short)
        if not len(self.data):
            raise NoNumbers
        if aligned:  # where spaces split prose too, a row with words is data only next to others
            clean = self.data[np.argmax(self.misses[self.data] == 0)]
            prose = np.flatnonzero((~grid.blank & ~self.typical)[:clean])
            self.data = self.data[self.data > prose.max(initial=-1)]
        self.sample: str = rows.lines[int(self.data[-1])]

        self.kinds = _YEAR * ((abs(grid.values - 1900) <= 200) & (grid.values % 1 == 0))
        self.kinds[grid.has_value & (grid.forms >= Form.DATE)] = _DATE
        self.kinds.flat[grid.units.filter(pl.col("unit") != FLAGGED)["place"].to_numpy()] = _UNIT

    def find_header(self) -> int | None:
        first = self._first_data_row()
        gappy = self.typical & (self.misses == 0) & (np.arange(len(self.live)) < first - 3)
        above = np.flatnonzero(~(self.grid.blank | gappy)[:first])[-_LONGEST_PREAMBLE:].tolist()
        candidates = [row for row in above if self._could_name(row) and self._adjoins(row, first)]
        complete = any(self._variety(row) >= self.used.sum() for row in candidates[-3:])
        if not complete and self._has_labels(first):
            return first
        if candidates:
            return self._best_of(candidates)
        if self._is_unlike_the_rest(first):
            return first
        if above and re.fullmatch(r"[^\d,]+(?:,[^\d\s,][^,]*)+", self.rows.lines[above[-1]]):
            names, line = self.rows.counts[above[-1]], self.rows.numbers[above[-1]]
            if 1 < names < self.width and self.numeric[names:].any() and not self.aside[above[-1]]:
                raise InputError(_(_SPLIT_NUMBERS, line=line, names=names, cells=self.width))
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
        names = [] if header is None else self._placed_names(header) or self._names(header)
        if header and self.filled[header - 1] > 1 and not self.aligned:
            # A name merged over two header rows is stored in the upper one.
            upper = self.grid.row(header - 1) if self._could_name(header - 1) else []
            names[: len(upper)] = [name or over for name, over in zip(names, upper, strict=False)]
        width = self.width
        if names and self._rows_match(len(names), start):
            width = len(names)
        elif not self.aligned:
            width = max(width, len(names))
        titles = self.rows.lines.head(start).to_list()
        if len(declared := attribute_names(titles)) == width and not names:
            names = declared
        return Layout(
            names=(names + [""] * width)[:width],
            header_row=0 if header is None else int(self.rows.numbers[header]),
            header_line=None if header is None else self.rows.lines[header],
            first_row=int(self.rows.numbers[min(start, len(self.rows.numbers) - 1)]),
            numeric=self.numeric[:width],
            textual=self.textual[:width],
            aligned=self.aligned,
            titles=titles,
        )

    def _first_data_row(self) -> int:
        """Passes over settings such as “Samples,20” that stand above the real header."""
        headings = (self.misses == self.numeric.sum()) & (self.filled == self.used.sum())
        for row in np.flatnonzero(headings & ~self.grid.marked).tolist():
            before = self.data[self.data < row]
            if len(before) > _LONGEST_PREAMBLE or len(before) == len(self.data):
                break
            if not self._could_name(row):
                continue
            unlike = (self.filled[before] < self.filled[row]) | (self.misses[before] > 0)
            apart = self.grid.blank[row - 1] and 2 * len(before) < len(self.data)
            if not len(before) or apart or unlike.all() or self._has_labels(before[-1]):
                return int(self.data[len(before)])
        return int(self.data[0])

    def _could_name(self, row: int) -> bool:
        grid, line = self.grid, self.rows.lines[row]
        # Beside a number, the word of a comment or of “Samples,20” is no name.
        remark = grid.marked[row] or (self.used.sum() == 2 and not self.kinds[row].any())
        worded = self.misses[row] and not (remark and grid.has_value[row].any())
        if not (worded or self._has_labels(row)) or line.startswith("@"):
            return False
        names = self._placed_names(row)
        if not names or is_prose(line, names, self.sample, self.aligned):
            return False
        if grid.marked[row]:
            return len(names) == self.width
        if self.aside[row]:
            full = self.filled[row] == self.used.sum()
            return bool(full and (self.used.sum() > 2 or all(n.endswith(":") for n in names)))
        alone_at_left = self.filled[row] == 1 and grid.filled[row, self.used.argmax()]
        return bool(self.aligned or self.used.sum() == 1 or not alone_at_left)

    def _adjoins(self, row: int, first: int) -> bool:
        """Any line of a preamble may have the right number of words, so words need to be near."""
        between = np.arange(row + 1, first)
        between = between[self.grid.has_text[between].any(axis=1) & ~self.typical[between]]
        if self.grid.marked[row]:
            counts = {len(self._names(other)) for other in between if not self._is_units(other)}
            return len(between) < 4 and counts <= {0, self.width}
        between = between[~self.grid.marked[between]]
        return bool(len(between) < 3 if self.aligned else self.aside[between].sum() < 2)

    def _best_of(self, candidates: list[int]) -> int:
        """The row with the most distinct names, which beats a row of groups or of units."""
        last = candidates[-1]
        near = [row for row in candidates if row > last - 3 and not self.grid.blank[row:last].any()]
        named = [row for row in near if not self._is_units(row)] or near
        variety = {row: self._variety(row) - self.aside[row] / 4 for row in named}
        best = [row for row in named if variety[row] == max(variety.values())]
        # Of two equals, the second describes the first, unless the first is spaced like a title.
        title = self.rows.lines[best[0]].count(", ") > self.rows.lines[best[-1]].count(", ")
        return best[0] if len(best) == 2 and not (title or self.aligned) else best[-1]

    def _variety(self, row: int) -> float:
        names = {name for name, used in zip(self._names(row), self.used, strict=False) if used}
        return float(len(names - {""}) + self.grid.marked[row] * ("" in names) - self.hits[row] / 2)

    def _is_units(self, row: int) -> bool:
        cells = pl.Series(self.grid.row(row)).filter(self.grid.has_text[row].tolist())
        return bool(not self.hits[row] and 2 * matches(cells, UNIT_CELL).sum() > len(cells))

    def _describes_columns(self, row: int) -> bool:
        if re.fullmatch(_RDB_WIDTHS, self.rows.lines[row]):
            return True
        if self.grid.has_value[row].any() or self.aside[row]:
            return False
        if set(self.grid.row(row)) <= {"-", ""}:
            return True
        unlabelled = not (self.grid.filled[row] & self.textual).any()
        wordy = 2 * self.misses[row] >= self.numeric.sum()
        return self._is_units(row) or bool(unlabelled and wordy)

    def _has_labels(self, row: int) -> bool:
        """Whether a row has years, dates, times or doses such as 10 mg above other numbers."""
        places = np.flatnonzero(self.grid.has_value[row] & self.numeric)
        kinds, steps = self.kinds[row, places], np.diff(self.grid.values[row, places])
        if len(set(kinds)) != 1 or not kinds[0] or not (steps.any() or kinds[0] == _DATE):
            return False
        repeats = (self.rows.lines == self.rows.lines[int(row)]).to_numpy()
        below = self.kinds[np.ix_(self.data[(self.data > row) & ~repeats[self.data]], places)]
        share = (below == kinds[0]).mean() if below.size else 1
        in_order = (steps >= 0).all() or (steps <= 0).all()
        if kinds[0] == _DATE or (
            kinds[0] == _YEAR and in_order and (len(steps) > 1 or abs(steps[0]) <= 10)
        ):
            return bool(share < 0.5)
        # Numbers far apart or in no order may be near 2000 by chance.
        return bool(share < 0.1 and (kinds[0] == _UNIT or len(steps) > 1 or places[0] > 0))

    def _is_unlike_the_rest(self, row: int) -> bool:
        """Whether a row has a word above numbers, or 0, 1, 2 as pandas writes, or a like series."""
        grid, below = self.grid, self.data[self.data > row]
        places = np.flatnonzero(grid.has_value[row] & self.numeric)
        if not len(below):
            return False
        labels, steps = grid.values[row, places], np.diff(grid.values[row, places])
        if len(set(steps)) == 1 and steps[0] > 0 and not (labels % 1).any():
            counted = labels[0] == 0 and steps[0] == 1
            index = not grid.filled[row, 0] and grid.filled[below, 0].all()
            unlike = len(places) > 2 and (grid.values[np.ix_(below, places)] % 1 > 0).mean() > 0.8
            if (counted and index) or (unlike and (counted or grid.has_text[row, 0])):
                return True
        return bool((self.words[row] & ~grid.has_text[below[:-1]].any(axis=0)).any())

    def _rows_match(self, count: int, start: int) -> bool:
        return bool((self.rows.counts[self.data[self.data >= start]] == count).any())

    def _placed_names(self, row: int) -> list[str] | None:
        """A row's names from the first column on, unless it is unclear which columns they name."""
        names = self._names(row)
        indent = len(re.split(r"[^ #%]", self.rows.lines[int(row)])[0]) if self.aligned else 0
        passed = sum(cell.end() < indent for cell in re.finditer(r"\S+", self.sample))
        count, below = len(names), self.data[self.data > row]
        if passed > 1 and self.grid.marked[row]:
            return None
        if count == self.width or (count > 1 and self._rows_match(count, row)):
            return names
        if count != self.width - 1 or not self.used[count] or not len(below):
            return None if self.aligned or self.numeric[count:].any() else names

        # One name is lacking: that of R's and pandas' row labels, or that of a closing remark.
        lines = self.rows.lines.gather(below)
        labels, last = (self.grid.cells.gather(below * self.grid.width + at) for at in (0, count))
        numbers = self.grid.values[below, 0]
        counted = numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
        if labels.is_unique().all():
            quoted = matches(lines, '^"').all() and self.rows.lines[int(row)].startswith('"')
            worded = self.grid.forms[below, 0].min() >= Form.DATE
            # An unquoted 1,200 on every row makes one cell too many as well.
            split = matches(lines, r"[0-9],[0-9]{3}(?:[,.]|$)").all()
            labelled = (worded or counted) and not (split or self.textual[count])
            if quoted or (count > 1 and (labelled or (passed == 1 and not self.grid.marked[row]))):
                return ["", *names]
        remark = count > 1 and self.textual[count] and (last.n_unique() == 1 or not counted)
        return names if remark and not self.grid.has_value[row].any() else None

    def _names(self, row: int) -> list[str]:
        cells = self.grid.row(row)[: self.rows.counts[row]]
        return names_in(self.rows.lines[int(row)], cells, self.width, self.aligned)
