"""Settle each column: its name, its kind, and the cells that could be read in two ways."""

import math
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import polars as pl

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.data.dataset import Column, Doubt, Kind
from linreg_gui.core.formatting import date
from linreg_gui.files.tables.body import Body
from linreg_gui.files.tables.dates import (
    YEAR_FIRST,
    in_one_span,
    parse_dates,
    swap_day_and_month,
    year_month_day,
)
from linreg_gui.files.tables.forms import Form, Forms
from linreg_gui.files.tables.reading import ReadOptions
from linreg_gui.files.tables.written import WrittenCells

_DATE_SAMPLE, _YEAR_SAMPLE = 10_000, 1_000
_BATCH = 200_000


def unique_names(written: list[str]) -> list[str]:
    reserved, given = set(written), set[str]()
    repeats: Counter[str] = Counter()
    names = []
    for place, original in enumerate(written, 1):
        name = stem = original or f"col{place}"
        while name in given or (name in reserved and name != original):
            repeats[stem] += 1
            name = f"{stem}_{repeats[stem] + 1}"
        given.add(name)
        names.append(name)
    return names


class Settler:
    """A column's own cells speak first, then the user's option, then the rest of the file."""

    def __init__(self, body: Body, options: ReadOptions) -> None:
        self._body, self._options = body, options
        self._rows = body.rows_without_totals()
        tally = body.tally
        self._numbers = tally[:, : Form.DATE].sum(axis=1)
        self._dates = tally[:, Form.DATE : Form.TEXT].sum(axis=1)
        # Beyond two words to each value, the values are codes among the words.
        self._valued = 2 * np.maximum(self._numbers, self._dates) > tally[:, Form.TEXT]
        self._file = tally[self._valued].sum(axis=0)
        self._points, self._commas = _decimal_evidence(self._file)
        commas = self._commas > self._points or (not self._points and options.separator == ";")
        commas &= bool(self._commas or self._file[Form.EITHER_COMMA])
        self.decimal = options.decimal or ("," if commas else ".")
        self.date_order = options.date_order
        self.unread_cells = 0

    def columns(self) -> Iterator[Column]:
        for place, name in enumerate(unique_names(self._body.layout.names)):
            yield self._column(place, name)

    def _column(self, place: int, name: str) -> Column:
        body, tally, size = self._body, self._body.tally[place], len(self._rows)
        gaps = np.broadcast_to(np.nan, size)
        plain = any(stretch.cells is None for stretch in body.stretches)
        text = WrittenCells(
            body.stretches, place, body.values[place] if plain else gaps, self._rows
        )
        if not self._valued[place]:
            return Column(name, gaps, "text", text)

        rows = slice(size) if isinstance(self._rows, range) else self._rows
        values, forms = body.values[place][rows], body.forms[place][rows]
        numbers, dates = self._numbers[place], self._dates[place]
        if numbers and dates:
            values[(forms < Form.DATE) == (dates > numbers)] = np.nan
        kind: Kind = "number"
        doubt, other = None, None
        if dates <= numbers:
            doubt, other = self._settle_numbers(values, forms, tally, text)
        elif 2 * tally[Form.SEASON] > dates:
            values = np.where(forms == Form.SEASON, year_month_day(values)[0], np.nan)
        else:
            kind, (doubt, other) = "date", self._settle_dates(values, forms, tally, text)
            if (year_first := self._year_first(values, text)) is not None:
                doubt, other = self._take_year_first(values, year_first, text)
                values = year_first
            for reading in [values] if other is None else [values, other]:
                _settle_years(reading, forms, text)
            if np.isnan(values).all():
                return Column(name, gaps, "text", text)
        if numbers + tally[Form.EMPTY] == size:
            return Column(name, values, kind, doubt=doubt, other_values=other)
        self.unread_cells += int((np.isnan(values) & (forms < Form.MISSING)).sum())
        return Column(name, values, kind, text, doubt=doubt, other_values=other)

    def _settle_numbers(
        self, values: Floats, forms: Forms, tally: Indices, text: WrittenCells
    ) -> tuple[Doubt | None, Floats | None]:
        decimal, sure = self._decimal_mark(tally)
        grouping = Form.EITHER_COMMA if decimal == "." else Form.EITHER_POINT
        either = tally[Form.EITHER_POINT] + tally[Form.EITHER_COMMA]
        if not either or (sure and not tally[grouping]):
            return None, None
        row = int(np.argmax((forms == Form.EITHER_POINT) | (forms == Form.EITHER_COMMA)))
        readings = [f"{values[row]:g}", f"{values[row] * 1000:.0f}"]
        taken, other = reversed(readings) if forms[row] == grouping else readings
        opposite = Form.EITHER_POINT if decimal == "." else Form.EITHER_COMMA
        others = None if sure else np.where(forms == opposite, np.rint(values * 1000), values)
        values[forms == grouping] = np.rint(values[forms == grouping] * 1000)
        return None if sure else Doubt("decimal", text[row] or "", taken, other, decimal), others

    def _decimal_mark(self, tally: Indices) -> tuple[str, bool]:
        """The column's decimal mark, and whether that is beyond reasonable doubt."""
        points, commas = _decimal_evidence(tally)
        separator = self._options.separator
        if bool(points) != bool(commas):
            return "." if points else ",", True
        if self._options.decimal:
            return self._options.decimal, True
        if points or (self._points and self._commas):
            grouped = self._file[Form.GROUPED_POINTS] and not points
            return "." if points >= commas and not grouped else ",", False
        if self._points:
            return ".", True
        if self._commas:
            return ",", bool(not tally[Form.EITHER_POINT] or self._file[Form.GROUPED_POINTS])
        # Nothing in the file shows its decimal mark, so only the separator is left to go by.
        if separator == ",":
            return ".", True
        if tally[Form.EITHER_COMMA]:
            return ("," if separator == ";" else "."), separator == ";"
        # 950 beside 1.200 is not how decimals are written.
        mixed = bool(tally[Form.PLAIN]) and separator in (";", "\t")
        return ("," if mixed else self.decimal), not mixed and separator != ";"

    def _settle_dates(
        self, values: Floats, forms: Forms, tally: Indices, text: WrittenCells
    ) -> tuple[Doubt | None, Floats | None]:
        rows = np.flatnonzero((forms == Form.EITHER_DATE) | (forms == Form.DOTTED_DATE))
        day_first, month_first = tally[Form.DAY_FIRST], tally[Form.MONTH_FIRST]
        if not (len(rows) or day_first or month_first):
            return None, None
        sure = True
        if bool(day_first) != bool(month_first):
            order = "dmy" if day_first else "mdy"
        elif self._options.date_order in ("dmy", "mdy"):
            order = self._options.date_order
        elif not day_first and not tally[Form.EITHER_DATE]:
            order = "dmy"
        else:
            order, sure = self._likelier_order(values[rows[:_DATE_SAMPLE]]), not len(rows)
        self.date_order = self.date_order or order
        if sure and order == "dmy":
            return None, None
        others = values.copy()
        for batch in np.split(rows, range(_BATCH, len(rows), _BATCH)):
            (values if order == "mdy" else others)[batch] = swap_day_and_month(values[batch])
        if sure:
            return None, None
        return _date_doubt(text, int(rows[0]), values, others, order), others

    def _year_first(self, values: Floats, text: WrittenCells) -> Floats | None:
        """24-03-01 as 1 March 2024, if that is asked for or the rows then follow more closely."""

        def read(count: int) -> Floats:
            return parse_dates(pl.Series(text[:count], dtype=pl.String), YEAR_FIRST)[0]

        if (asked := self._options.date_order) in ("dmy", "mdy"):
            return None
        rows = np.flatnonzero(np.isfinite(values[:_YEAR_SAMPLE]))
        days = read(_YEAR_SAMPLE)[rows]
        if np.isnan(days).any() or (days == values[rows]).all():
            return None
        monthly = any((year_month_day(values[rows] + n)[2] == 1).all() for n in (0, 1))
        closer = 1.5 * abs(np.diff(days)).sum() < abs(np.diff(values[rows])).sum()
        return read(len(text)) if asked or (closer and not monthly) else None

    def _take_year_first(
        self, usual: Floats, year_first: Floats, text: WrittenCells
    ) -> tuple[Doubt | None, Floats | None]:
        self.date_order = "ymd"
        if self._options.date_order:
            return None, None
        row = int(np.argmax(np.isfinite(usual) & (usual != year_first)))
        return _date_doubt(text, row, year_first, usual, "ymd"), usual

    def _likelier_order(self, day_first: Floats) -> str:
        month, day = year_month_day(day_first)[1:]
        clues = (
            self._file[Form.DAY_FIRST] - self._file[Form.MONTH_FIRST],
            int((day == 1).all()) - int((month == 1).all()),  # monthly figures
            int(_in_order(day_first)) - int(_in_order(swap_day_and_month(day_first))),
        )
        default = self.decimal == "," or self._options.separator == ";"
        return "dmy" if next((clue > 0 for clue in clues if clue), default) else "mdy"


def _date_doubt(text: WrittenCells, row: int, taken: Floats, other: Floats, order: str) -> Doubt:
    first, second = (date(math.floor(days[row])) for days in (taken, other))
    return Doubt("date_order", text[row] or "", first, second, order)


def _settle_years(values: Floats, forms: Forms, text: WrittenCells) -> None:
    """Among months, 2009-10 is October but 2012-13 is nothing. Two-digit years get a century."""
    seasons = np.flatnonzero(forms == Form.SEASON)
    year, month = year_month_day(values[seasons])[:2]
    values[seasons[month != (year + 1) % 100]] = np.nan
    rows = np.flatnonzero(~np.isnan(values))
    first = [text[row] or "" for row in rows[:1].tolist() + rows[-1:].tolist()]
    if not first or any(re.match(r"[^:]*\d{4}", cell) for cell in first):
        return
    year, month = year_month_day(values[rows])[:2]
    # Jan-30, Jan-31, Feb-01 are days of a year that is not given.
    daily = np.ptp(month) and 2 * ((np.diff(month) == 0) & (np.diff(year) != 0)).sum() >= len(rows)
    monthly = re.fullmatch(r"\D+\d\d", first[0])
    values[rows] = np.nan if daily and monthly else in_one_span(values[rows])


def _decimal_evidence(tally: Indices) -> tuple[int, int]:
    return int(tally[Form.POINT]), int(tally[Form.COMMA] + tally[Form.GROUPED_POINTS])


def _in_order(days: Floats) -> bool:
    steps = np.diff(days)
    return bool((steps >= 0).all() or (steps <= 0).all())
