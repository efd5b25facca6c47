"""A read-only table of plain text."""

from itertools import product

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
)
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QHeaderView, QTableView

from linreg_gui.plots.drawing.theme import faded
from linreg_gui.window.widgets.controls import Scribe, named, tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_PADDING = 3


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView, text_columns: int) -> None:
        super().__init__(parent)
        self.text_columns = text_columns
        self.header: list[str] = []
        self.rows: list[list[str]] = []
        self.row_names: list[str] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.header)

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        return LEFT if column < self.text_columns else RIGHT

    def _cell(self, text: str, column: int, role: int) -> object:
        if role == Role.TextAlignmentRole:
            return self.alignment(column)
        return text if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        return self._cell(self.rows[index.row()][index.column()], index.column(), role)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical:
            return self._cell(self.row_names[section], -1, role) if self.row_names else None
        if role == Role.ToolTipRole:
            return tooltip(self.header[section])
        return self._cell(self.header[section], section, role)


class TextTable(QTableView):
    """The first `text_columns` are aligned left, and the rest right, as numbers are."""

    marked: int | None = None

    def __init__(self, name: str, tip: str, text_columns: int = 1) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        named(self, name, tip)
        self.setTabKeyNavigation(False)
        self.cells = _Cells(self, text_columns)
        self.setModel(self.cells)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._size_rows()

    def name_rows(self, names: list[str]) -> None:
        """In a header, which stays in view when the table is scrolled sideways."""
        self.cells.row_names = names
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setFixedWidth(
            max(map(self.fontMetrics().horizontalAdvance, names)) + 14
        )
        self.verticalHeader().viewport().update()
        self.verticalHeader().show()

    def mark_row(self, row: int | None) -> None:
        if row != self.marked:
            self.marked = row
            self.viewport().update()

    def display(self, header: list[str], rows: list[list[str]]) -> None:
        cells = self.cells
        if (header, len(rows)) != (cells.header, len(cells.rows)):
            cells.beginResetModel()
            cells.header, cells.rows = header, rows
            cells.endResetModel()
        elif rows != cells.rows:
            old, cells.rows = cells.rows, rows
            changed = QRegion()
            for row, pair in enumerate(zip(old, rows, strict=True)):
                for column, (before, after) in enumerate(zip(*pair, strict=True)):
                    if before != after:
                        changed += self._box(row, column)
            self.viewport().update(changed)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._size_rows()

    def _size_rows(self) -> None:
        # Some fonts have much of that room in their own height already.
        height = max(self.fontMetrics().height() + 2, round(1.62 * self.fontInfo().pixelSize()))
        self.verticalHeader().setDefaultSectionSize(height)

    def _box(self, row: int, column: int) -> QRect:
        left, top = self.columnViewportPosition(column), self.rowViewportPosition(row)
        return QRect(left, top, self.columnWidth(column), self.rowHeight(row))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would ask the model seven questions for each cell, at every frame of playback."""
        cells, palette = self.cells, self.palette()
        area, region = event.rect(), event.region()
        rows = _between(self.rowAt(area.top()), self.rowAt(area.bottom()), len(cells.rows))
        left, right = self.columnAt(area.left()), self.columnAt(area.right())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, palette.base())
            scribe = Scribe(painter, self)
            columns = _between(left, right, len(cells.header))
            across = [(n, self.columnViewportPosition(n), self.columnWidth(n)) for n in columns]
            down = [(n, self.rowViewportPosition(n), self.rowHeight(n)) for n in rows]
            for (row, y, height), (column, x, width) in product(down, across):
                text, box = cells.rows[row][column], QRect(x, y, width, height)
                if not region.intersects(box):
                    continue
                if row == self.marked:
                    painter.fillRect(box, faded(palette.highlight().color().name(), 0.16))
                right_aligned = column >= cells.text_columns
                scribe.write(text, x + _PADDING, y, width - 2 * _PADDING, height, right_aligned)
            if self.hasFocus() and (current := self.currentIndex()).isValid():
                painter.setPen(palette.highlight().color())
                painter.drawRect(self._box(current.row(), current.column()).adjusted(0, 0, -1, -1))


def _between(first: int, last: int, count: int) -> range:
    """Qt gives −1 for a place beyond the last row or column."""
    return range(count if first < 0 else first, count if last < 0 else last + 1)
