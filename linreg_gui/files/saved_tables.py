"""A table as it stands in a `.linreg` file: edits baked in, and deleted rows gone."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
import numpy as np

from linreg_gui.core.data import Column, Dataset, Kind, Span
from linreg_gui.core.errors import InputError, Progress
from linreg_gui.core.limits import LARGEST_VALUE, MAX_ROWS, require_table_size
from linreg_gui.core.scene import Region

READABLE_ROWS = 2_000
_PACKED = np.dtype("<f8")
_ROWS_AT_ONCE = 50_000


class SavedColumn(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    kind: Kind = "number"
    span: Span | None = None
    values: list[float | None] | bytes | None = None
    """A list, or little-endian doubles in base64. A text column has none."""
    text: list[str | None] | None = None


class SavedTable(msgspec.Struct, forbid_unknown_fields=True):
    name: str = "Data"
    credit: str = ""
    excluded: tuple[Annotated[int, msgspec.Meta(ge=0, lt=MAX_ROWS)], ...] = ()
    columns: list[msgspec.Raw] = []
    """Each is a `SavedColumn`, converted on its own so that other threads get a turn between."""


def without_columns(data: Dataset) -> SavedTable:
    excluded = np.setdiff1d(data.excluded, data.deleted, assume_unique=True)
    renumbered = excluded - np.searchsorted(data.deleted, excluded)
    name = data.name.encode(errors="replace").decode()  # a file's name need not be Unicode
    return SavedTable(name, data.credit, tuple(renumbered.tolist()))


def saved_columns(data: Dataset, progress: Progress) -> Iterator[SavedColumn]:
    rows = data.present_rows()
    for index, column in enumerate(data.columns):
        saved = SavedColumn(column.name, column.kind, column.span)
        if column.kind != "text":
            values = data.values(index)[rows]
            small = len(rows) <= READABLE_ROWS
            saved.values = values.tolist() if small else values.astype(_PACKED).tobytes()
        text: list[str | None] = []
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            progress((index + start / len(rows)) / len(data.columns))
            if column.text is not None:
                text += data.texts(index, rows[start : start + _ROWS_AT_ONCE])
        saved.text = text if any(text) else None
        yield saved


def dataset_from(table: SavedTable, progress: Progress) -> Dataset:
    require_table_size(0, len(table.columns))
    saved = []
    for index, raw in enumerate(table.columns):
        progress(index / len(table.columns))
        saved.append(msgspec.json.decode(raw, type=SavedColumn))
    lengths = {_length(column) for column in saved if column.kind != "text"}
    if not lengths:
        raise InputError("A table has no column of numbers.")
    if len(lengths | {len(column.text) for column in saved if column.text is not None}) > 1:
        raise InputError("The columns of a table differ in length.")
    if len({column.name for column in saved}) < len(saved) or not all(c.name for c in saved):
        raise InputError("Each column of a table needs a name of its own.")
    rows = lengths.pop()
    require_table_size(rows, len(saved))
    if max(table.excluded, default=-1) >= rows:
        raise InputError("An excluded row is not in the table.")
    data = Dataset(table.name, tuple(_column(column, rows) for column in saved), table.credit)
    return data.with_excluded(table.excluded, True)


def _length(column: SavedColumn) -> int:
    if not isinstance(column.values, bytes):
        return len(column.values or ())
    if len(column.values) % _PACKED.itemsize:
        raise InputError(f"The numbers of column “{column.name}” are cut short.")
    return len(column.values) // _PACKED.itemsize


def _column(saved: SavedColumn, rows: int) -> Column:
    span = saved.span
    if span and not (Region(*span, *span).drawable and max(map(abs, span)) <= LARGEST_VALUE):
        raise InputError(f"The axis range of column “{saved.name}” cannot be drawn.")
    if saved.kind == "text":
        values = np.broadcast_to(np.nan, rows)
    elif isinstance(saved.values, bytes):
        packed = np.frombuffer(saved.values, _PACKED)
        values = np.where(np.isfinite(packed), packed, np.nan)
    else:
        values = np.array(saved.values or [], float)
    return Column(saved.name, values, saved.kind, saved.text, span)
