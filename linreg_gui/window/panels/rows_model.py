"""The data as a Qt table. Cells are read as they are shown, so any number of rows is quick."""

import math

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QGuiApplication

from linreg_gui.app.editor import Editor
from linreg_gui.app.session import Session
from linreg_gui.core.arrays import Indices
from linreg_gui.core.data.entry import editable, typed_cell
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import _
from linreg_gui.core.model.design import Design
from linreg_gui.plots.drawing.guard import guarded
from linreg_gui.window.widgets.controls import tooltip
from linreg_gui.window.widgets.text_table import LEFT, RIGHT, ROOT, Index, Role

_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
# Plain numbers, since the view asks for seven roles of every cell and enums compare slowly.
_DISPLAY, _EDIT, _ALIGN, _COLOUR, _CHECK = (
    role.value
    for role in (
        Role.DisplayRole,
        Role.EditRole,
        Role.TextAlignmentRole,
        Role.ForegroundRole,
        Role.CheckStateRole,
    )
)


class RowsModel(QAbstractTableModel):
    """The first column says whether a row is fitted; the data's columns follow."""

    def __init__(self, parent: QObject, session: Session, editor: Editor) -> None:
        super().__init__(parent)
        self._session, self._editor = session, editor
        self.design = session.frame.analysis.design
        self.rows: Indices = np.empty(0, np.intp)
        """The data's row number for each row of the table."""
        self._left_out_only: bool | None = None

    def show(self, design: Design, left_out_only: bool) -> bool:
        """Says whether the table had to start afresh."""
        old, data, rows = self.design.data, design.data, self.rows
        if design is self.design and left_out_only == self._left_out_only:
            return False
        same_rows = old.size == data.size and old.deleted is data.deleted
        if left_out_only:
            rows = np.sort(np.concatenate([design.missing, design.undefined, data.excluded]))
        elif self._left_out_only is not False or not same_rows:
            rows = data.present_rows()
        afresh = len(rows) != len(self.rows) or data.columns is not old.columns
        if afresh:
            self.beginResetModel()
        self.design, self.rows, self._left_out_only = design, rows, left_out_only
        if afresh:
            self.endResetModel()
        return afresh

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.design.data.columns) + 1

    @guarded
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if orientation == Qt.Orientation.Vertical:
            return (
                f"{self.rows[section] + 1:,}"
                if role == _DISPLAY and section < len(self.rows)
                else None
            )
        column = self.design.data.columns[section - 1] if 0 < section < self.columnCount() else None
        name = column.name if column else _("in the fit")
        if role == _ALIGN:
            return RIGHT if column and column.kind != "text" else LEFT
        if role == Role.ToolTipRole:
            return tooltip(name)
        return one_line(name) if role == _DISPLAY else None

    @guarded
    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.column() <= 0:
            return _SELECTABLE | Qt.ItemFlag.ItemIsUserCheckable
        is_text = self.design.data.columns[index.column() - 1].kind == "text"
        return _SELECTABLE if is_text else _SELECTABLE | Qt.ItemFlag.ItemIsEditable

    @guarded
    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role not in (_DISPLAY, _EDIT, _ALIGN, _COLOUR, _CHECK):
            return None
        data, row, column = self.design.data, int(self.rows[index.row()]), index.column() - 1
        if role == _COLOUR:
            return None if self.design.used[row] else QGuiApplication.palette().placeholderText()
        if column < 0:
            if role == _CHECK:
                excluded = _holds(data.excluded, row)
                return Qt.CheckState.Unchecked if excluded else Qt.CheckState.Checked
            return self._status(row) if role == _DISPLAY else None
        if role == _ALIGN:
            return LEFT if data.columns[column].kind == "text" else RIGHT
        if role == _CHECK:
            return None
        value = float(data.values(column, row, row + 1)[0])
        if math.isnan(value) and role == _DISPLAY:
            return one_line(data.text(column, row))
        return editable(value, data.columns[column])

    def _status(self, row: int) -> str:
        design = self.design
        if design.used[row]:
            return ""
        if _holds(design.data.excluded, row):
            return _("excluded")
        return _("lacks a number") if _holds(design.missing, row) else _("undefined feature")

    @guarded
    def setData(self, index: Index, value: object, role: int = _EDIT) -> bool:
        row, column = int(self.rows[index.row()]), index.column() - 1
        if role == _CHECK:
            self._editor.toggle_excluded([row])
        elif value != self.data(index, _EDIT):
            text = str(value).strip()
            try:
                cell = typed_cell(text, self.design.data.columns[column]) if text else math.nan
            except InputError as error:
                self._session.refuse(error)
                return False
            self._editor.set_cells(row, {column: cell})
        return True


def _holds(rows: Indices, row: int) -> bool:
    place = int(np.searchsorted(rows, row))
    return place < len(rows) and bool(rows[place] == row)
