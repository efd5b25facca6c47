"""The data table, with its selection linked to the fit plot."""

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView, QSizePolicy, QTableView

from linreg_gui.app.editor import Editor
from linreg_gui.app.jobs import Jobs
from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.app.viewer import Viewer
from linreg_gui.core.arrays import Indices
from linreg_gui.core.messages import _
from linreg_gui.plots.drawing.canvas import stretches
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.panels.rows_model import RowsModel
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import action_button, button, column, named, row
from linreg_gui.window.widgets.one_stop import OneStop

_Select = QItemSelectionModel.SelectionFlag
_MOST_STRETCHES, _FEW_COLUMNS = 200, 8


class DataPanel(Panel):
    def __init__(
        self,
        session: Session,
        editor: Editor,
        viewer: Viewer,
        mode: Mode,
        jobs: Jobs,
        actions: Actions,
    ) -> None:
        super().__init__(session)
        self._editor, self._viewer, self._mode = editor, viewer, mode
        self.model = RowsModel(self, session, editor, jobs)
        self.model.orderFound.connect(self._show_order)
        self._syncing = self._adding = False
        tip = _("Type in a cell to change it. The source file is never changed")
        self.table = named(QTableView(wordWrap=False), _("Data table"), tip, True)
        self.table.setTabKeyNavigation(False)
        self.table.setModel(self.model)
        self.table.setCornerButtonEnabled(False)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        for header in (self.table.horizontalHeader(), self.table.verticalHeader()):
            header.setSectionsClickable(False)
            # Otherwise a header asks about every selected row each time that it is painted.
            header.setSelectionModel(QItemSelectionModel(self.model, header))
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.horizontalHeader().setSectionsClickable(True)
        self.table.horizontalHeader().sectionClicked.connect(self._sort)
        self.table.horizontalHeader().sectionPressed.disconnect()
        self.table.selectionModel().selectionChanged.connect(self._report_selection)
        self.add = button(_("Add row"), _("Add an empty row at the end"), self._add_row)
        tip = _("List only the rows that are not fitted")
        self.filter = named(QCheckBox(_("Only rows left out")), _("Only rows left out"), tip)
        self.filter.clicked.connect(self._set_filter)
        buttons = [
            self.add,
            *(
                action_button(actions[n], "outlined")
                for n in ("delete", "exclude", "hold selected", "rename")
            ),
        ]
        OneStop(self, buttons)
        self._controls = [*buttons, self.filter]
        for control in buttons:
            control.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self.setLayout(
            row(
                self.table,
                column(*buttons, self.filter, None, margins=(0, 4, 8, 0), gap=2),
                gap=10,
            )
        )
        self.session.selectionChanged.connect(self._show_selection)

    def refresh(self) -> None:
        frame, table = self.session.frame, self.table
        for control in self._controls:
            control.setVisible(not self._mode.presenting)
        self.filter.setChecked(frame.view.left_out_only)
        table.verticalHeader().setDefaultSectionSize(round(self.fontMetrics().height() * 1.45))
        scrolled, old = table.verticalScrollBar().value(), self.model.design.data
        self._syncing = True
        afresh = self.model.show(frame)
        self._syncing = False
        if afresh:
            self._place_predictions()
            longest = max(map(len, self.model.design.data.names))
            table.horizontalHeader().setDefaultSectionSize(min(max(8 * longest, 104), 200))
            same_table = old.columns is self.model.design.data.columns
            table.verticalScrollBar().setValue(scrolled if same_table else 0)
        design = frame.analysis.design
        table.setColumnWidth(0, 150 if design.left_out else 100 if design.m_held else 74)
        table.horizontalHeader().viewport().update()
        table.viewport().update()
        table.verticalHeader().viewport().update()
        self._show_selection()
        if self._adding and afresh:
            self._adding = False
            cell = self.model.index(
                int(self.model.rows.argmax()), self.model.design.data.numeric[0] + 1
            )
            table.setCurrentIndex(cell)
            table.scrollTo(cell)
            table.setFocus()

    def show_frame(self) -> None:
        if self.model.is_behind(self.session.frame):
            self.refresh()

    def _show_order(self, rows: Indices) -> None:
        if self.table.state() == QTableView.State.EditingState:
            self.model.reorder(None)  # or what is being typed would go to another row
        else:
            self.model.reorder(rows)
            self.refresh()

    def _place_predictions(self) -> None:
        """In a wide table they would be out of sight at its end."""
        header, count = self.table.horizontalHeader(), self.model.columnCount()
        for section in range(count):
            header.moveSection(header.visualIndex(section), section)
        for place in (1, 2) if count > _FEW_COLUMNS else ():
            header.moveSection(count - 3 + place, place)

    def _sort(self, section: int) -> None:
        if section:
            self._viewer.sort_by(self.model.key_of(section))
            self.table.scrollToTop()

    def _add_row(self) -> None:
        self._adding = True
        self._editor.add_points({})

    def _set_filter(self) -> None:
        self.session.set_view(left_out_only=self.filter.isChecked())
        self.refresh()

    def _selected(self) -> Indices:
        chosen = np.zeros(len(self.model.rows), bool)
        selection = self.table.selectionModel().selection()
        for span in map(selection.at, range(selection.count())):
            chosen[span.top() : span.bottom() + 1] = True
        return self.model.rows[chosen]

    def _report_selection(self) -> None:
        if not self._syncing:
            self.session.select(self._selected())

    def _show_selection(self) -> None:
        wanted, model = self.session.frame.selection, self.model
        if self.isHidden() or model.design is not self.session.frame.analysis.design:
            return
        if np.array_equal(wanted, self._selected()):
            return
        selection = QItemSelection()
        spans = stretches(np.isin(model.rows, wanted))[:_MOST_STRETCHES]
        for start, stop in spans:
            selection.select(model.index(start, 0), model.index(stop - 1, model.columnCount() - 1))
        self._syncing = True
        self.table.selectionModel().select(selection, _Select.ClearAndSelect)
        self._syncing = False
        if spans:
            self.table.scrollTo(model.index(spans[0][0], max(self.table.columnAt(0), 0)))
