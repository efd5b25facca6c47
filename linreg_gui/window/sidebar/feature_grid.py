"""One click for x, x², x³, √x or log x of any column, or for a category.

It is a view, so 2,000 columns cost nothing. Where they are many, those in use come first, and the
rest follow by how much each would help.
"""

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPalette, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from linreg_gui.app.editor import Editor
from linreg_gui.app.studies import MANY_COLUMNS
from linreg_gui.core.data.features import SHAPES, shaped
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import _
from linreg_gui.core.model.experiment import Experiment
from linreg_gui.plots.drawing.text import width_of
from linreg_gui.window.widgets.controls import named, tooltip
from linreg_gui.window.widgets.text_table import ROOT, Index, Role

_CHIPS = [name.removesuffix(" x") for name in SHAPES]
_CHIP_WIDTH, _CHIP_HEIGHT, _LIST_ROW, _LIST_HEIGHT = 30, 27, 22, 160
_NAME_WIDTH, _NAME_LINE = 78, 17


class _Features(QAbstractTableModel):
    """Each row is a column's name and then its shapes."""

    experiment: Experiment
    columns: tuple[int, ...] = ()

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.gains: dict[int, float] = {}

    @property
    def is_long(self) -> bool:
        return len(self.experiment.data.columns) > MANY_COLUMNS + 1

    def show(self, experiment: Experiment, gains: dict[int, float], search: str) -> bool:
        """Says whether the rows are others."""
        self.experiment, self.gains = experiment, gains
        names, used = experiment.data.names, set(experiment.inputs)
        columns = [column for column in range(len(names)) if column != experiment.target]
        if self.is_long:
            words = search.casefold().split()
            found = (c for c in columns if all(word in names[c].casefold() for word in words))
            rest = sorted((c for c in found if c not in used), key=lambda c: -gains.get(c, -1))
            columns = [*experiment.inputs, *rest]
        if tuple(columns) == self.columns:
            return False
        self.beginResetModel()
        self.columns = tuple(columns)
        self.endResetModel()
        return True

    def name(self, row: int) -> str:
        return one_line(self.experiment.data.columns[self.columns[row]].name)

    def is_category(self, row: int) -> bool:
        return self.experiment.data.columns[self.columns[row]].kind == "text"

    def is_used(self, row: int) -> bool:
        return self.columns[row] in self.experiment.inputs

    def source(self, index: Index) -> str:
        column = self.columns[index.row()]
        place = 0 if self.is_category(index.row()) else max(index.column() - 1, 0)
        shape = list(SHAPES.values())[place]
        return shaped(shape, self.experiment.data, column, self.experiment.origins.get(column, 0.0))

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1 + len(SHAPES)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        row, category = index.row(), self.is_category(index.row())
        if role == Role.DisplayRole:
            chip = _("as a category") if category else _CHIPS[index.column() - 1]
            return chip if index.column() else self.name(row)
        if role == Role.AccessibleTextRole:
            return self.source(index)
        if role == Role.ToolTipRole:
            return tooltip(_("Use {feature} as a feature", feature=self.source(index)))
        if role == Role.CheckStateRole and index.column():
            used = (
                self.is_used(row)
                if category
                else self.source(index) in self.experiment.settings.features
            )
            return Qt.CheckState.Checked if used else Qt.CheckState.Unchecked
        return None


class _Chips(QStyledItemDelegate):
    """A whole row is painted with each of its cells, which clip it."""

    def __init__(self, grid: "FeatureGrid", model: _Features) -> None:
        super().__init__(grid)
        self._grid, self._model = grid, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, model, row = self._grid, self._model, index.row()
        palette, cell = grid.window().palette(), QRectF(option.rect)
        whole = QRectF(0, cell.top(), grid.viewport().width(), cell.height())
        chips = whole.adjusted(
            whole.width() - _CHIP_WIDTH * len(SHAPES), max(cell.height() - _CHIP_HEIGHT, 0), 0, 0
        )
        open_row = grid.shows_chips(row)
        painter.save()
        painter.setClipRect(cell)
        stacked = cell.height() > _CHIP_HEIGHT
        if not (open_row and index.column() and not stacked):
            room = whole.width() - (0 if stacked else chips.width() if open_row else 44)
            name = option.fontMetrics.elidedText(
                model.name(row), Qt.TextElideMode.ElideMiddle, round(room)
            )
            painter.setPen(palette.text().color())
            line = QRectF(0, cell.top(), room, _NAME_LINE + 2 if stacked else cell.height())
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, name)
        if open_row and index.column():
            box = (
                chips
                if model.is_category(row)
                else QRectF(cell.left(), chips.top(), cell.width(), chips.height())
            )
            focused = (
                grid.hasFocus() and grid.currentIndex().row() == row and model.is_category(row)
            )
            focused |= bool(option.state & QStyle.StateFlag.State_HasFocus)
            _paint_chip(painter, box, index, palette, focused)
        elif not open_row and (gain := model.gains.get(model.columns[row], 0)) >= 0.005:
            painter.setPen(palette.placeholderText().color())
            side = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(whole.adjusted(0, 0, -3, 0), side, f"−{gain:.0%}")
        painter.restore()


def _paint_chip(
    painter: QPainter, box: QRectF, index: Index, palette: QPalette, focused: bool
) -> None:
    used = index.data(Role.CheckStateRole) == Qt.CheckState.Checked
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(
        QPen(palette.text() if focused else palette.highlight() if used else palette.mid(), 1)
    )
    painter.setBrush(palette.highlight() if used else palette.base())
    margin = 2.5 if box.height() >= _CHIP_HEIGHT else 1.5
    painter.drawRoundedRect(box.adjusted(1.5, margin, -1.5, -margin), 4, 4)
    painter.setPen((palette.highlightedText() if used else palette.text()).color())
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, index.data())


class FeatureGrid(QTableView):
    def __init__(self, editor: Editor) -> None:
        super().__init__(showGrid=False)
        self.setMouseTracking(True)
        named(self, _("Features"), _("Switch features of each column on and off"))
        self.setTabKeyNavigation(False)
        self.setObjectName("features")
        self._editor, self._model = editor, _Features(self)
        self._pointed = -1
        self.setModel(self._model)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Chips(self, self._model))
        for header, size in (
            (self.horizontalHeader(), _CHIP_WIDTH),
            (self.verticalHeader(), _LIST_ROW),
        ):
            header.hide()
            header.setMinimumSectionSize(size)
            header.setDefaultSectionSize(size)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_experiment(self, experiment: Experiment, gains: dict[int, float], search: str) -> None:
        model, current = self._model, self.currentIndex()
        focused = model.columns[current.row()] if current.isValid() else None
        if model.show(experiment, gains, search):
            self._pointed = -1
            if focused in model.columns:
                self.setCurrentIndex(model.index(model.columns.index(focused), current.column()))
            self.scrollToTop()
        full = range(len(experiment.inputs) if model.is_long else len(model.columns))
        # Long names tend to differ only at the end, so they get a line of their own.
        room = _NAME_WIDTH - 14 * model.is_long
        stacked = [width_of(model.name(row)) > room for row in full]
        heights = [
            _CHIP_HEIGHT + _NAME_LINE * (long if model.is_long else any(stacked))
            for long in stacked
        ]
        for row in range(len(model.columns)):
            height = heights[row] if row < len(heights) else _LIST_ROW
            if self.rowHeight(row) == height == _LIST_ROW:
                break
            self.setRowHeight(row, height)
        self.viewport().update()
        if model.is_long:  # it takes what room the sidebar has to spare
            self.setMinimumHeight(_LIST_HEIGHT)
            self.setMaximumHeight(3 * _LIST_HEIGHT)
        else:
            self.setFixedHeight(sum(heights))

    def shows_chips(self, row: int) -> bool:
        model, current = self._model, self.hasFocus() and self.currentIndex().row() == row
        return not model.is_long or model.is_used(row) or row == self._pointed or current

    def sizeHint(self) -> QSize:
        return QSize(_CHIP_WIDTH * (len(SHAPES) + 2), self.minimumHeight())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.rowAt(round(event.position().y())))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(-1)

    def _point_at(self, row: int) -> None:
        if row != self._pointed:
            self._pointed = row
            self.viewport().update()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.toggle(self.indexAt(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # In a long list, another column has moved under the pointer since the first click.
        if not self._model.is_long:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self.toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def toggle(self, index: QModelIndex) -> None:
        if index.isValid() and self._model.is_category(index.row()):
            self._editor.toggle_category(self._model.columns[index.row()])
        elif index.isValid():
            self._editor.toggle_feature(self._model.source(index))
