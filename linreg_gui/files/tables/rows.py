"""A stretch of a file or sheet, first as ragged rows of text and then as a parsed rectangle."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from linreg_gui.core.arrays import Floats, Indices, Mask
from linreg_gui.files.tables.cells import matches, parse_cells
from linreg_gui.files.tables.forms import Form, Forms

COMMENT_MARK = r"(?:#+|%+|//|```|@)"
_PROSE = r"^(?:[^\s;|]+ )*(?:\p{L}+[,.:]? ){4}[^\s;|]+(?: [^\s;|]+)* *$|^[\p{L} ]+: "
_RULE = r"^[-=_|+: \t]*(?:---|===)[-=_|+: \t]*$"


@dataclass(frozen=True)
class Rows:
    numbers: Indices
    """The line on which each row starts, counting from 1."""
    lines: pl.Series
    counts: Indices
    """How many of `cells` belong to each row."""
    cells: pl.Series
    """Row after row, trimmed and unquoted, and null where empty."""
    exact: Mask | None = None
    """The cells that a workbook stored as numbers."""

    @cached_property
    def marked(self) -> Mask:
        return matches(self.lines, rf"^\s*{COMMENT_MARK}")

    @cached_property
    def weights(self) -> Floats:
        """How much each row says about the table's shape: little, if it is a comment or prose."""
        prose = matches(self.lines, " ").any() and matches(self.lines, _PROSE)  # slow to compile
        return np.where(self.marked, 0.01, np.where(prose, 0.02, 1))

    @cached_property
    def parsed(self) -> tuple[Floats, Forms, pl.DataFrame]:
        return parse_cells(self.cells)

    def grid(self, width: int) -> "Grid":
        """Short rows are filled up with empty cells, and long ones are cut."""
        cells, exact = self.cells, self.exact
        if (self.counts != width).any():
            places = (np.cumsum(self.counts) - self.counts)[:, None] + np.arange(width)
            places[np.arange(width) >= self.counts[:, None]] = len(cells)
            cells = cells.extend_constant(None, 1).gather(places.ravel())
            exact = None if exact is None else np.append(exact, False)[places.ravel()]
        values, forms, units = self.parsed if cells is self.cells else parse_cells(cells)
        values, forms = values.copy(), forms.copy()  # a grid's may be changed
        if exact is not None:
            forms[exact & (forms < Form.TEXT)] = Form.PLAIN
        return Grid(self, cells, values.reshape(-1, width), forms.reshape(-1, width), units)


@dataclass(frozen=True)
class Grid:
    rows: Rows
    cells: pl.Series
    values: Floats
    forms: Forms
    units: pl.DataFrame

    @property
    def width(self) -> int:
        return int(self.forms.shape[1])

    @cached_property
    def has_value(self) -> Mask:
        return self.forms < Form.TEXT

    @cached_property
    def has_text(self) -> Mask:
        return np.equal(self.forms, Form.TEXT)

    @cached_property
    def filled(self) -> Mask:
        return self.forms < Form.EMPTY

    @cached_property
    def blank(self) -> Mask:
        """Rows that are empty or only a drawn line."""
        return np.asarray(~self.filled.any(axis=1) | matches(self.rows.lines, _RULE))

    @cached_property
    def marked(self) -> Mask:
        """Rows that start like a comment, and not with a spreadsheet's #N/A."""
        return np.asarray(self.rows.marked & (self.forms[:, 0] != Form.MISSING))

    def row(self, index: int) -> list[str]:
        return [cell or "" for cell in self.cells.slice(index * self.width, self.width)]
