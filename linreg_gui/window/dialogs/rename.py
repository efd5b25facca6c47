"""Naming the columns."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.entry import editable
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import _
from linreg_gui.window.dialogs.dialog import Button, Dialog
from linreg_gui.window.keyboard import finish_typing
from linreg_gui.window.widgets.controls import label, named

_EXAMPLES = 3


class RenameDialog(Dialog):
    chosen = Signal(object, object)  # the table, and {column: name}

    def __init__(self, parent: QWidget, data: Dataset) -> None:
        super().__init__(parent, _("Rename columns"), Button.Ok | Button.Cancel)
        self._data = data
        self.names = table = QTableWidget(len(data.columns), 2)
        table.setWordWrap(False)
        named(table, _("Column names"), _("Type a name, and press Tab for the next"), typed_in=True)
        table.setHorizontalHeaderLabels([_("Name"), _("First values")])
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        for index, column in enumerate(data.columns):
            values = QTableWidgetItem(_first_values(data, index))
            values.setFlags(Qt.ItemFlag.NoItemFlags)
            table.setItem(index, 0, QTableWidgetItem(column.name))
            table.setItem(index, 1, values)
        table.itemDelegate().closeEditor.connect(self._leave_cell)
        self.problem = label(role="warning", wrap=True)
        self.problem.hide()
        self.hold(label(_("The file itself is not changed.")), table, self.problem)
        self.resize(460, 170 + 30 * min(len(data.columns), 12))

    def show(self) -> None:
        super().show()
        self.names.setFocus()
        self.names.setCurrentCell(0, 0)

    def _leave_cell(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """A cell is always being edited, so Enter and Esc are meant for the dialog."""
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self.accept()
        elif hint == QAbstractItemDelegate.EndEditHint.RevertModelCache:
            self.reject()

    def accept(self) -> None:
        finish_typing(self.focusWidget())
        model = self.names.model()
        typed = {n: str(model.index(n, 0).data()) for n in range(model.rowCount())}
        names = {n: name for n, name in typed.items() if name != self._data.columns[n].name}
        try:
            self._data.renamed(names)
        except InputError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        self.chosen.emit(self._data, names)
        super().accept()


def _first_values(data: Dataset, index: int) -> str:
    column = data.columns[index]
    if column.text is not None and column.kind == "text":
        return one_line("; ".join(cell or "" for cell in column.text[:_EXAMPLES]))
    return "; ".join(editable(value, column) for value in data.values(index, 0, _EXAMPLES).tolist())
