"""A read-only table of plain text."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHeaderView, QTableView

from linreg_gui.window.widgets.controls import named, tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView, text_columns: int) -> None:
        super().__init__(parent)
        self._text_columns = text_columns
        self.header: list[str] = []
        self.rows: list[list[str]] = []
        self.row_names: list[str] = []
        self.marked: int | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.header)

    def _cell(self, text: str, column: int, role: int) -> object:
        if role == Role.TextAlignmentRole:
            return LEFT if column < self._text_columns else RIGHT
        return text if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if index.row() == self.marked and role == Role.BackgroundRole:
            colour = QGuiApplication.palette().highlight().color()
            colour.setAlphaF(0.16)
            return colour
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

    def __init__(self, name: str, tip: str, text_columns: int = 1) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        named(self, name, tip)
        self.setTabKeyNavigation(False)
        self.cells = _Cells(self, text_columns)
        self.setModel(self.cells)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)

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
        self.cells.marked = row
        self.viewport().update()

    def display(self, header: list[str], rows: list[list[str]]) -> None:
        cells = self.cells
        # Some fonts have much of that room in their own height already.
        height = max(self.fontMetrics().height() + 2, round(1.62 * self.fontInfo().pixelSize()))
        self.verticalHeader().setDefaultSectionSize(height)
        if (header, len(rows)) != (cells.header, len(cells.rows)):
            cells.beginResetModel()
            cells.header, cells.rows = header, rows
            cells.endResetModel()
        elif rows != cells.rows:
            old, cells.rows = cells.rows, rows
            # Painting a cell asks the model seven questions, so the unchanged ones are spared.
            for row, pair in enumerate(zip(old, rows, strict=True)):
                for column, (before, after) in enumerate(zip(*pair, strict=True)):
                    if before != after:
                        self.update(cells.index(row, column))
