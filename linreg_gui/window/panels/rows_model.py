"""The data as a Qt table. Cells are read as they are shown, so any number of rows is quick."""

import math

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from linreg_gui.app.editor import Editor
from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.app.session import Session
from linreg_gui.core.arrays import Indices
from linreg_gui.core.data.entry import editable, typed_cell
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.listing import listed_rows
from linreg_gui.core.explain.view import Sort, SortKey
from linreg_gui.core.explain.written import target_value, tidy_cost
from linreg_gui.core.formatting import number, one_line
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Examples
from linreg_gui.plots.drawing.guard import guarded
from linreg_gui.window.widgets.controls import tooltip
from linreg_gui.window.widgets.text_table import LEFT, RIGHT, ROOT, Index, Role

_SORTED_AT_ONCE = 200_000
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
    """The first column says whether a row is fitted; the data's follow, then h(x) and y − h(x)."""

    orderFound = Signal(object)
    """The sorted rows of a long table, for `reorder`."""

    def __init__(self, parent: QObject, session: Session, editor: Editor, jobs: Jobs) -> None:
        super().__init__(parent)
        self._session, self._editor, self._jobs = session, editor, jobs
        self._sorting: Job | None = None
        self.design = session.frame.analysis.design
        self.rows: Indices = np.empty(0, np.intp)
        """The data's row number for each row of the table."""
        self._fit: Fit | None = None
        self._listing: tuple[bool, Sort | None] | None = None
        self._postponed = False
        self._predicted: tuple[int, list[str]] | None = None

    def is_behind(self, frame: Frame) -> bool:
        listing = frame.view.left_out_only, frame.view.sort
        return listing != self._listing or (self._postponed and not frame.editing)

    def show(self, frame: Frame) -> bool:
        """Says whether the table had to start afresh."""
        design, old, rows = frame.analysis.design, self.design.data, self.rows
        if design is self.design and frame.fit is self._fit and not self.is_behind(frame):
            return False
        data, listing = design.data, (frame.view.left_out_only, frame.view.sort)
        same_rows = (
            old.size == data.size and old.deleted is data.deleted and old.source is data.source
        )
        # Rows hold their places through a drag.
        self._postponed = same_rows and listing == self._listing and frame.editing
        if not (self._postponed or (same_rows and listing == self._listing == (False, None))):
            rows = self._listed(frame, same_rows)
        afresh = len(rows) != len(self.rows) or data.columns is not old.columns
        if afresh:
            self.beginResetModel()
        self.design, self._fit, self.rows, self._listing = design, frame.fit, rows, listing
        self._predicted = None
        if afresh:
            self.endResetModel()
        return afresh

    def _listed(self, frame: Frame, same_rows: bool) -> Indices:
        """A long table is sorted on a worker, and meanwhile keeps the order that it had."""
        if self._sorting:
            self._sorting.cancel()
        if frame.view.sort is None or frame.analysis.design.data.size <= _SORTED_AT_ONCE:
            return listed_rows(frame)
        self._sorting = self._jobs.start(
            "", lambda progress: listed_rows(frame), self.orderFound.emit
        )
        unfiltered = (
            same_rows and self._listing and not (self._listing[0] or frame.view.left_out_only)
        )
        return self.rows if unfiltered else listed_rows(frame.with_view(frame.view.but(sort=None)))

    def reorder(self, rows: Indices | None) -> None:
        """None leaves it until the next frame."""
        self.rows, self._postponed = self.rows if rows is None else rows, rows is None

    def key_of(self, section: int) -> SortKey:
        count = len(self.design.data.columns)
        if section <= count:
            return section - 1
        return "prediction" if section == count + 1 else "residual"

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.design.data.columns) + 3

    @guarded
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        data = self.design.data
        if orientation == Qt.Orientation.Vertical:
            shown = role == _DISPLAY and section < len(self.rows)
            return f"{data.numbers_of(self.rows[section : section + 1])[0]:,}" if shown else None
        key = self.key_of(section)
        column = data.columns[key] if isinstance(key, int) and key >= 0 else None
        name = (
            column.name
            if column
            else {"prediction": "h(x)", "residual": _("residual")}.get(str(key), _("in the fit"))
        )
        if role == _ALIGN:
            return LEFT if not section or (column and column.kind == "text") else RIGHT
        if role == Role.ToolTipRole:
            tip = _("By the normal equation. Click to sort; residuals sort by their size")
            return tooltip(tip if isinstance(key, str) else name)
        sort = self._listing[1] if self._listing else None
        arrow = (" ▾" if sort[1] else " ▴") if sort and sort[0] == key else ""
        return one_line(name) + arrow if role == _DISPLAY else None

    @guarded
    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.column() <= 0:
            return _SELECTABLE | Qt.ItemFlag.ItemIsUserCheckable
        computed = index.column() > len(self.design.data.columns)
        return _SELECTABLE if computed else _SELECTABLE | Qt.ItemFlag.ItemIsEditable

    @guarded
    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role not in (_DISPLAY, _EDIT, _ALIGN, _COLOUR, _CHECK):
            return None
        data, row, column = self.design.data, int(self.rows[index.row()]), index.column() - 1
        if role == _COLOUR:
            plain = self.design.used[row] or self.design.held[row]
            return None if plain else QGuiApplication.palette().placeholderText()
        if column >= len(data.columns):
            if role == _DISPLAY:
                return self._predictions(row)[column - len(data.columns)]
            return RIGHT if role == _ALIGN else None
        if column < 0:
            if role == _CHECK:
                excluded = _holds(data.excluded, row)
                return Qt.CheckState.Unchecked if excluded else Qt.CheckState.Checked
            return self._status(row) if role == _DISPLAY else None
        if role == _ALIGN:
            return LEFT if data.columns[column].kind == "text" else RIGHT
        if role == _CHECK:
            return None
        if data.columns[column].kind == "text":
            return one_line(data.text(column, row))
        value = float(data.values(column, row, row + 1)[0])
        if math.isnan(value) and role == _DISPLAY:
            return one_line(data.text(column, row))
        return editable(value, data.columns[column])

    def _predictions(self, row: int) -> list[str]:
        fit = self._fit
        if fit is None:
            return ["", ""]
        if self._predicted is None or self._predicted[0] != row:
            example = Examples(fit, np.array([row]))
            height, miss = (
                float(v[0]) for v in (example.heights(fit.exact), example.residuals(fit.exact))
            )
            missed = number(miss if tidy_cost(fit, miss * miss) else 0, steady=True)
            self._predicted = (
                row,
                [
                    target_value(fit, height, 5) if math.isfinite(height) else "",
                    missed if math.isfinite(miss) else "",
                ],
            )
        return self._predicted[1]

    def _status(self, row: int) -> str:
        design = self.design
        if design.used[row]:
            return ""
        if design.held[row]:
            return _("held out")
        if _holds(design.data.excluded, row):
            return _("excluded")
        return _("lacks a number") if _holds(design.missing, row) else _("undefined feature")

    @guarded
    def setData(self, index: Index, value: object, role: int = _EDIT) -> bool:
        row, column = int(self.rows[index.row()]), index.column() - 1
        if role == _CHECK:
            self._editor.toggle_excluded([row])
        elif value != self.data(index, _EDIT):
            text, source = str(value).strip(), self.design.data.columns[column]
            try:
                cell = typed_cell(text, source) if text or source.kind == "text" else math.nan
            except InputError as error:
                self._session.refuse(error)
                return False
            self._editor.set_cells(row, {column: cell})
        return True


def _holds(rows: Indices, row: int) -> bool:
    place = int(np.searchsorted(rows, row))
    return place < len(rows) and bool(rows[place] == row)
