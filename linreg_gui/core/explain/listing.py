"""The rows of the Data panel, in their order, and what each row is called."""

from weakref import WeakKeyDictionary

import numpy as np

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.data.dataset import Column, Dataset
from linreg_gui.core.data.entry import editable
from linreg_gui.core.data.roles import label_column
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.view import SortKey
from linreg_gui.core.formatting import cut, one_line
from linreg_gui.core.messages import _
from linreg_gui.core.model.census import census
from linreg_gui.core.model.hypothesis import Examples

_labels: WeakKeyDictionary[Column, int | None] = WeakKeyDictionary()


def listed_rows(frame: Frame) -> Indices:
    """Rows without a value to sort by come last. Residuals are sorted by their size."""
    design, view = frame.analysis.design, frame.view
    rows = design.data.present_rows()
    if view.left_out_only:
        rows = np.sort(np.concatenate([design.missing, design.undefined, design.data.excluded]))
    values = _values(frame, view.sort[0]) if view.sort else None
    if view.sort is None or values is None:
        return rows
    return rows[_order_of(-values[rows] if view.sort[1] else values[rows])]


def _order_of(values: Floats) -> Indices:
    """Equal values keep their order. Two quick sorts take less than NumPy's one stable sort."""
    values = np.nan_to_num(values, nan=np.inf)
    order = values.argsort()
    rising = values[order]
    ranks = np.append(0, rising[1:] != rising[:-1]).cumsum()[: len(order)]
    return np.asarray(np.sort(ranks << 32 | order) & 0xFFFFFFFF)


def _values(frame: Frame, key: SortKey) -> Floats | None:
    design, fit = frame.analysis.design, frame.fit
    if isinstance(key, int):
        return design.data.values(key) if key < len(design.data.columns) else None
    if fit is None:
        return None
    values = np.full(design.data.size, np.nan)
    values[design.rows] = census(fit, fit.exact).predictions
    for others in (design.held_rows, design.data.excluded):
        values[others] = Examples(fit, others).heights(fit.exact)
    return np.abs(design.table.values(design.target) - values) if key == "residual" else values


def naming_column(data: Dataset) -> int | None:
    if data.columns[0] not in _labels:
        _labels[data.columns[0]] = label_column(data)
    return _labels[data.columns[0]]


def row_name(data: Dataset, row: int) -> str:
    rows, column = np.array([row]), naming_column(data)
    number = f"{data.numbers_of(rows)[0]:,}"
    if column is None:
        return _("row {number}", number=number)
    label = data.text(column, row) or editable(float(data.cells(column, rows)[0]))
    if label and data.columns[column].kind != "text":
        label = f"{cut(one_line(data.names[column]), 16)} {label}"
    if not label:
        return _("row {number}", number=number)
    return _("row {number}: {label}", number=number, label=cut(one_line(label), 40))
