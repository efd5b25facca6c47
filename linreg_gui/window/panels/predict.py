"""Predicting from typed values, by both methods."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFormLayout,
    QFrame,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from linreg_gui.app.session import Session
from linreg_gui.core.data.entry import editable, typed_cell
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.written import target_value
from linreg_gui.core.formatting import listed, number, one_line
from linreg_gui.core.limits import LARGEST_VALUE
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.hypothesis import query, query_inputs
from linreg_gui.window.panels.panel import MARGINS, Panel
from linreg_gui.window.widgets.controls import column, label, named, row


class PredictPanel(Panel):
    natural_height, grows = 112, False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.fields: dict[int, QLineEdit] = {}
        self._columns: object = None
        self._problem = ""
        self._inputs = QScrollArea(widgetResizable=True)
        self._inputs.setFrameShape(QFrame.Shape.NoFrame)
        self._inputs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.heading = label(role="heading")
        self.names = [label(role="muted") for place in range(3)]
        self.answers = [label(role="answer") for place in range(3)]
        self.note = label(role="warning", wrap=True)
        grid = QGridLayout()
        for place, parts in enumerate(zip(self.names, self.answers, strict=True)):
            for line, part in enumerate(parts):
                part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                grid.addWidget(part, line, place)
        layout = row(
            self._inputs, column(self.heading, grid, self.note, None), margins=MARGINS, gap=24
        )
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def refresh(self) -> None:
        fit = self.session.frame.fit
        design = self.session.frame.analysis.design
        columns = {index: design.data.columns[index] for index in design.inputs}
        if columns != self._columns:
            self._columns, self.fields = columns, {}
            page = QWidget()
            page.setObjectName("pages")
            form = QFormLayout(page)
            form.setContentsMargins(0, 0, 0, 0)
            for index, source in columns.items():
                tip = _("A value of {column}, in the data’s own units", column=source.name)
                field = self.fields[index] = named(QLineEdit(), source.name, tip, typed_in=True)
                field.textEdited.connect(self._read_fields)
                form.addRow(label(one_line(source.name)[:24]), field)
            self._inputs.setWidget(page)
        if fit and not any(field.hasFocus() and field.text() for field in self.fields.values()):
            self._problem = ""
            for index, value in query_inputs(fit, dict(self.session.frame.view.query)).items():
                self.fields[index].setText(editable(value, columns[index]))
        self.heading.setText(_("Predicted {target}", target=one_line(design.target_name)[:40]))
        self.show_frame()

    def _read_fields(self) -> None:
        columns = self.session.frame.analysis.design.data.columns
        try:
            values = {c: typed_cell(field.text(), columns[c]) for c, field in self.fields.items()}
            if max(map(abs, values.values())) > LARGEST_VALUE:
                raise InputError(
                    _("Values beyond {limit} are too large.", limit=number(LARGEST_VALUE))
                )
        except InputError as error:
            blank = not all(field.text().strip() for field in self.fields.values())
            self._problem = _("Give a value for every column.") if blank else str(error)
        else:
            self._problem = ""
            self.session.set_view(query=tuple(values.items()))
        self.show_frame()

    def show_frame(self) -> None:
        frame = self.session.frame
        fit, answers = frame.fit, ["—"] * 3
        note = self._problem if fit else frame.analysis.needs
        names = [
            _("Descent, at step {step}", step=f"{frame.step:,}"),
            ngettext("Descent, after {count} step", "Descent, after all {count} steps", fit.length)
            if fit
            else _("Descent, at its end"),
            _("Normal equation"),
        ]
        if fit and not note:
            try:
                point = frame.query or query(fit, query_inputs(fit, dict(frame.view.query)))
            except InputError as error:
                note = str(error)
            else:
                thetas = (fit.theta(frame.step), fit.theta(fit.run.last), fit.exact)
                answers = [target_value(fit, point.prediction(theta), 5) for theta in thetas]
                if fit.run.status in (None, "diverged"):
                    answers[1] = _("diverged") if fit.run.status else "…"
                if point.outside:
                    note = ngettext(
                        "This extrapolates: {features} lies outside the range of the data.",
                        "This extrapolates: {features} lie outside the range of the data.",
                        len(point.outside),
                        features=listed(point.outside),
                    )
        for part, text in zip(
            (*self.names, *self.answers, self.note), (*names, *answers, note), strict=True
        ):
            part.setText(text)
