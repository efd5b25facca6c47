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
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_CELLS, MAX_COLUMNS, require_at_most
from linreg_gui.core.messages import _
from linreg_gui.files.tables.rows import Rows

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
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.start is None or sheet.end is None:
            return 0, iter(())
        width = sheet.end[1] + 1
        require_at_most(width, MAX_COLUMNS, _("Columns"))
        return sheet.end[0] + 1, _batches(sheet.iter_rows(preserve_errors=True), width)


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


def _batches(source: Iterator[Sequence[object]], width: int) -> Iterator[Rows]:
    first = 1
    while batch := list(islice(source, max(_BATCH_CELLS // width, _FEWEST_BATCH_ROWS))):
        # The library leaves out the empty columns on the left.
        stored = [cell for row in batch for cell in [*[""] * (width - len(row)), *row]]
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
