"""One click for x, x², x³, √x or log x of any column. A view, so 2,000 columns cost nothing."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from linreg_gui.app.editor import Editor
from linreg_gui.core.data.features import SHAPES, shaped
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import _
from linreg_gui.core.model.experiment import Experiment
from linreg_gui.plots.drawing.text import width_of
from linreg_gui.window.widgets.controls import named, tooltip
from linreg_gui.window.widgets.text_table import ROOT, Index, Role

_CHIPS = [name.removesuffix(" x") for name in SHAPES]
_CHIP_WIDTH, _ROW_HEIGHT, _MOST_ROWS = 30, 27, 6
_NAME_WIDTH, _NAME_LINE = 78, 17


class _Features(QAbstractTableModel):
    """Each row is a column's name and then its shapes."""

    experiment: Experiment
    columns: tuple[int, ...] = ()

    def show(self, experiment: Experiment) -> None:
        columns = tuple(column for column in experiment.data.numeric if column != experiment.target)
        if columns == self.columns:
            self.experiment = experiment
            self.dataChanged.emit(self.index(0, 0), self.index(len(columns) - 1, len(SHAPES)))
        else:
            self.beginResetModel()
            self.experiment, self.columns = experiment, columns
            self.endResetModel()

    def source(self, index: Index) -> str:
        shape = list(SHAPES.values())[max(index.column() - 1, 0)]
        column = self.columns[index.row()]
        return shaped(shape, self.experiment.data, column, self.experiment.origins.get(column, 0.0))

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1 + len(SHAPES)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        name = self.experiment.data.columns[self.columns[index.row()]].name
        if role == Role.DisplayRole:
            return _CHIPS[index.column() - 1] if index.column() else one_line(name)
        if role == Role.AccessibleTextRole:
            return self.source(index)
        if role == Role.ToolTipRole:
            return tooltip(
                _("Use {feature} as a feature", feature=self.source(index))
                if index.column()
                else name
            )
        if role == Role.CheckStateRole and index.column():
            used = self.source(index) in self.experiment.settings.features
            return Qt.CheckState.Checked if used else Qt.CheckState.Unchecked
        return None


class _Chips(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        palette, cell = option.widget.window().palette(), QRectF(option.rect)
        chips = cell.adjusted(0, cell.height() - _ROW_HEIGHT, 0, 0)
        painter.save()
        if index.column():
            used = index.data(Role.CheckStateRole) == Qt.CheckState.Checked
            focused = option.state & QStyle.StateFlag.State_HasFocus
            edge = palette.text() if focused else palette.highlight() if used else palette.mid()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(edge, 1))
            painter.setBrush(palette.highlight() if used else palette.base())
            painter.drawRoundedRect(chips.adjusted(1.5, 2.5, -1.5, -2.5), 4, 4)
            painter.setPen((palette.highlightedText() if used else palette.text()).color())
            painter.drawText(chips, Qt.AlignmentFlag.AlignCenter, index.data())
        else:
            if chips != cell:
                cell.setSize(QSizeF(cell.width() + _CHIP_WIDTH * len(SHAPES), _NAME_LINE + 2))
            middle = Qt.TextElideMode.ElideMiddle
            name = option.fontMetrics.elidedText(index.data(), middle, round(cell.width()))
            painter.setPen(palette.text().color())
            painter.drawText(cell, Qt.AlignmentFlag.AlignVCenter, name)
        painter.restore()


class FeatureGrid(QTableView):
    def __init__(self, editor: Editor) -> None:
        super().__init__(showGrid=False)
        named(self, _("Features"), _("Switch features of each column on and off"))
        self.setTabKeyNavigation(False)
        self.setObjectName("features")
        self._editor, self._model = editor, _Features(self)
        self.setModel(self._model)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Chips(self))
        for header, size in (
            (self.horizontalHeader(), _CHIP_WIDTH),
            (self.verticalHeader(), _ROW_HEIGHT),
        ):
            header.hide()
            header.setMinimumSectionSize(size)
            header.setDefaultSectionSize(size)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_experiment(self, experiment: Experiment) -> None:
        self._model.show(experiment)
        # Long names tend to differ only at the end, so they get a line of their own.
        names = (experiment.data.columns[column].name for column in self._model.columns)
        stacked = any(width_of(name) > _NAME_WIDTH for name in names)
        height = _ROW_HEIGHT + _NAME_LINE * stacked
        self.verticalHeader().setDefaultSectionSize(height)
        self.viewport().update()
        self.setFixedHeight(height * min(self._model.rowCount(), _MOST_ROWS - 2 * stacked))

    def sizeHint(self) -> QSize:
        return QSize(_CHIP_WIDTH * (len(SHAPES) + 2), self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._toggle(self.indexAt(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            self._editor.toggle_feature(self._model.source(index))
