"""The sheets of an xlsx, xls or ods file as rows of text, so that one set of rules reads all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO

import numpy as np
import polars as pl
from python_calamine import (
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_CELLS, MAX_COLUMNS, require_at_most
from linreg_gui.core.messages import _
from linreg_gui.files.tables.rows import Rows

_Corner = tuple[int, int]
_BATCH_CELLS = 40_000
_FEWEST_BATCH_ROWS = 50


class Workbook:
    def __init__(self, stream: BinaryIO) -> None:
        with _plain_errors():
            self._book = CalamineWorkbook.from_filelike(stream)
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.hidden = {sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible}

    def load(self, name: str) -> tuple[int, Iterator[Rows]]:
        """The number of rows, and the rows in batches. Both count from cell A1."""
        with _plain_errors():
            try:
                sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
                merged = sheet.merged_cell_ranges
            except MergedCellsNotSupported:
                sheet, merged = self._book.get_sheet_by_name(name, load_merged_cells=False), []
        if sheet.start is None or sheet.end is None:
            return 0, iter(())
        width = sheet.end[1] + 1
        require_at_most(width, MAX_COLUMNS, _("Columns"))
        rows = _filled(sheet.iter_rows(preserve_errors=True), width, merged)
        return sheet.end[0] + 1, _batches(rows, width)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise InputError(_("The workbook is protected by a password.")) from None
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in the Rust library is not an Exception
        if "limit exceeded" in str(error):
            message = _("A sheet spans more than {limit} cells.", limit=f"{MAX_CELLS:,}")
            raise InputError(message) from error
        raise InputError(_("It is damaged, cut short or not a workbook.")) from error


def _filled(
    rows: Iterator[Sequence[object]], width: int, merged: list[tuple[_Corner, _Corner]]
) -> Iterator[list[object]]:
    """Whole rows, with the value of a merged cell all over its range."""
    waiting = sorted(merged, reverse=True)
    open_ranges: list[tuple[int, range, object]] = []
    for number, stored in enumerate(rows):
        row = [*[""] * (width - len(stored)), *stored]  # the library leaves out empty columns
        while waiting and waiting[-1][0][0] <= number:
            (_top, left), (bottom, right) = waiting.pop()
            # A title or a note that is merged across the table is no row of it.
            if left < width and (left == right or row.count("") < width - 1):
                open_ranges.append((bottom, range(width)[left : right + 1], row[left]))
        open_ranges = [merge for merge in open_ranges if merge[0] >= number]
        for _bottom, places, value in open_ranges:
            row[places.start : places.stop] = [value] * len(places)
        yield row


def _batches(source: Iterator[Sequence[object]], width: int) -> Iterator[Rows]:
    first = 1
    while batch := list(islice(source, max(_BATCH_CELLS // width, _FEWEST_BATCH_ROWS))):
        stored = [cell for row in batch for cell in row]
        exact = np.array([type(cell) in (float, int) for cell in stored])
        cells = pl.Series([_as_text(cell) for cell in stored], dtype=pl.String).str.strip_chars()
        lines = cells.reshape((-1, width)).arr.join("\t").str.strip_chars_end()
        numbers, counts = np.arange(first, first + len(batch)), np.full(len(batch), width)
        yield Rows(numbers, lines, counts, cells.set(cells == "", None), exact)
        first += len(batch)


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return cell.value if isinstance(cell, CellError) else str(cell)
