"""The settings beside the plots: the data, its features, and descent."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from linreg_gui.app.editor import Editor
from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.core.formatting import one_line, sentences
from linreg_gui.core.messages import _
from linreg_gui.plots.drawing.text import shortened
from linreg_gui.window.sidebar.descent_controls import DescentControls
from linreg_gui.window.sidebar.feature_controls import FeatureControls
from linreg_gui.window.widgets.controls import Choice, button, column, label, row

_WIDTH = 268


class Sidebar(QScrollArea):
    def __init__(self, session: Session, editor: Editor, mode: Mode) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("sidebar")
        self.setFixedWidth(_WIDTH)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._session, self._editor, self._mode = session, editor, mode
        self._columns: object = None
        self.name = label(role="heading", wrap=True)
        self.summary = label(role="muted", wrap=True)
        self.left_out = label(role="warning", wrap=True)
        tip = _("See the lines that were left out, or correct how the file was read")
        self.details = button(_("How it was read…"), tip, self._show_reading, "link")
        self.see_rows = button(
            _("See those rows…"), _("List the rows left out"), self._show_rows, "link"
        )
        self.target = Choice(_("Target"), _("The column to predict, y"), self._set_target)
        self.features = FeatureControls(session, editor)
        self.descent = DescentControls(session, editor)

        target = row(label(_("Predict")), self.target, gap=10)
        target.setStretch(1, 1)
        data = column(
            self.name,
            self.summary,
            row(self.details, None),
            self.left_out,
            row(self.see_rows, None),
            target,
            gap=4,
        )
        features = column(label(_("FEATURES"), "section"), self.features, gap=4)
        descent = column(label(_("GRADIENT DESCENT"), "section"), self.descent, gap=4)
        content = QWidget()
        content.setLayout(column(data, features, descent, None, margins=(12, 10, 12, 8), gap=16))
        self.setWidget(content)
        self._session.workChanged.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        origin, design = self._session.workspace.origin, self._session.frame.analysis.design
        data = design.data
        self.name.setText(shortened(one_line(data.name), _WIDTH - 44, 14, bold=True))
        reading = origin.reading if origin else None
        self.summary.setText(reading.summary if reading else data.credit)
        self.summary.setVisible(bool(self.summary.text()))
        self.details.setVisible(reading is not None)
        used = (data.columns[column] for column in (*design.inputs, design.target))
        doubts = [column.doubt.sentence(column.name) for column in used if column.doubt]
        self.details.setText(_("Choose how it is read…") if any(doubts) else _("How it was read…"))
        left_out = design.left_out
        notes = sentences(*left_out, *doubts[:1])
        self.left_out.setText(notes)
        self.left_out.setVisible(bool(notes))
        self.see_rows.setVisible(bool(left_out))
        if data.columns is not self._columns:
            self._columns = data.columns
            self._targets = {index: data.columns[index].name for index in data.numeric}
        self.target.offer(self._targets, design.target)

    def _set_target(self) -> None:
        self._editor.set_target(self.target.value)

    def _show_reading(self) -> None:
        self._mode.show_panel("file")

    def _show_rows(self) -> None:
        self._session.set_view(left_out_only=True)
        self._mode.show_panel("data")
