"""A table as it stands in a `.linreg` file: edits baked in, and deleted rows gone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import msgspec
import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Column, Dataset, Doubt, Kind, Span
from linreg_gui.core.data.entry import editable, typed_number
from linreg_gui.core.data.generator import suits_a_canvas
from linreg_gui.core.errors import InputError, Progress
from linreg_gui.core.limits import MAX_ROWS, require_table_size
from linreg_gui.core.messages import _

READABLE_ROWS = 2_000
_PACKED = np.dtype("<f8")
_ROWS_AT_ONCE = 50_000
_Rows = tuple[Annotated[int, msgspec.Meta(ge=0, lt=MAX_ROWS)], ...]


class SavedColumn(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    kind: Kind = "number"
    span: Span | None = None
    values: list[float | None] | bytes | None = None
    """A list, or little-endian doubles in base64. A text column has none."""
    text: list[msgspec.Raw] | None = None
    """Lists of cells to be joined. Making a million strings at once would stall the window."""
    doubt: Doubt | None = None
    other_values: list[float | None] | bytes | None = None


class SavedTable(msgspec.Struct, forbid_unknown_fields=True):
    name: str = "Data"
    credit: str = ""
    excluded: _Rows = ()
    added: _Rows = ()
    changed: _Rows = ()
    held: _Rows = ()
    deleted: _Rows = ()
    columns: list[msgspec.Raw] = []
    """Each is a `SavedColumn`, converted on its own so that other threads get a turn between."""


def without_columns(data: Dataset) -> SavedTable:
    marked = (data.excluded, data.added, data.changed, data.held)
    excluded, added, changed, held = (
        tuple((r - np.searchsorted(data.deleted, r)).tolist()) for r in marked
    )
    name = data.name.encode(errors="replace").decode()  # a file's name need not be Unicode
    deleted = np.sort(np.append(data.deleted_before, data.numbers_of(data.deleted) - 1))
    return SavedTable(name, data.credit, excluded, added, changed, held, tuple(deleted.tolist()))


def saved_columns(data: Dataset, progress: Progress) -> Iterator[SavedColumn]:
    rows = data.present_rows()
    for index, column in enumerate(data.columns):
        saved = SavedColumn(column.name, column.kind, column.span, doubt=column.doubt)
        if column.kind != "text":
            saved.values = _packed(data.values(index)[rows])
        if column.other_values is not None:
            saved.other_values = _packed(data.settled(index, other=True).values(index)[rows])
        blocks, has_text = [], False
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            progress((index + start / len(rows)) / len(data.columns))
            if column.text is not None:
                cells = data.texts(index, rows[start : start + _ROWS_AT_ONCE])
                has_text = has_text or any(cells)
                blocks.append(msgspec.Raw(msgspec.json.encode(cells)))
        saved.text = blocks if has_text else None
        yield saved


def dataset_from(table: SavedTable, progress: Progress) -> Dataset:
    require_table_size(0, len(table.columns))
    columns = []
    for index, raw in enumerate(table.columns):
        progress(index / len(table.columns))
        columns.append(_column(msgspec.json.decode(raw, type=SavedColumn)))
    lengths = {len(column.values) for column in columns if column.kind != "text"}
    if not lengths:
        raise InputError(_("A table has no column of numbers."))
    if len(lengths | {len(column.text) for column in columns if column.text is not None}) > 1:
        raise InputError(_("The columns of a table differ in length."))
    if len({column.name for column in columns if column.name}) < len(columns):
        raise InputError(_("Each column of a table needs a name of its own."))
    rows = lengths.pop()
    require_table_size(rows, len(columns))
    if max((*table.excluded, *table.added, *table.changed, *table.held), default=-1) >= rows:
        raise InputError(_("An excluded, added, changed or held-out row is not in the table."))
    deleted = np.unique(np.array(table.deleted, np.intp))
    if max(table.deleted, default=-1) >= rows + len(deleted):
        raise InputError(_("A deleted row lies past the end of the table."))
    gaps = np.broadcast_to(np.nan, rows)
    filled = tuple(replace(c, values=gaps) if c.kind == "text" else c for c in columns)
    added, changed = (np.unique(np.array(each, np.intp)) for each in (table.added, table.changed))
    data = Dataset(table.name, filled, table.credit, added_before=added, changed_before=changed)
    return (
        replace(data, deleted_before=deleted)
        .with_excluded(table.excluded, True)
        .with_held(table.held)
    )


def _column(saved: SavedColumn) -> Column:
    span = saved.span
    if span and not suits_a_canvas(span):
        raise InputError(_("The axis range of column “{name}” cannot be drawn.", name=saved.name))
    text: list[str | None] = []
    for block in saved.text or ():
        text += msgspec.json.decode(block, type=list[str | None])
    values, doubt, others = _unpacked(saved.values, saved.name), saved.doubt, None
    if doubt:
        codes = tuple(editable(typed_number(code)) for code in doubt.further_codes)
        doubt = replace(doubt, further_codes=codes)
    if doubt and doubt.option == "missing":
        doubt = replace(doubt, cell=editable(typed_number(doubt.cell)))
    elif doubt:
        others = _unpacked(saved.other_values, saved.name)
        if len(others) != len(values):
            raise InputError(_("The columns of a table differ in length."))
    return Column(saved.name, values, saved.kind, text or None, span, doubt, others)


def _packed(values: Floats) -> list[float | None] | bytes:
    return (
        list(values.tolist()) if len(values) <= READABLE_ROWS else values.astype(_PACKED).tobytes()
    )


def _unpacked(values: list[float | None] | bytes | None, name: str) -> Floats:
    if not isinstance(values, bytes):
        return np.array(values or [], float)
    if len(values) % _PACKED.itemsize:
        raise InputError(_("The numbers of column “{name}” are cut short.", name=name))
    packed = np.frombuffer(values, _PACKED)
    return np.where(np.isfinite(packed), packed, np.nan)
