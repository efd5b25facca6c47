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

from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.core.data.dataset import Column
from linreg_gui.core.data.entry import editable, typed_cell
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.written import target_value
from linreg_gui.core.formatting import listed, number, one_line
from linreg_gui.core.limits import LARGEST_VALUE
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Query, query, query_inputs
from linreg_gui.core.model.uncertainty import margins, why_unsure
from linreg_gui.window.panels.panel import MARGINS, Panel
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import Choice, action_button, column, label, named, row


class PredictPanel(Panel):
    natural_height, grows = 124, False

    def __init__(self, session: Session, mode: Mode, actions: Actions) -> None:
        super().__init__(session)
        self._mode = mode
        self.levels: dict[int, Choice] = {}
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
        self.interval, self.band = label(), action_button(actions["band"], "outlined")
        self.interval.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        interval = row(self.interval, self.band)
        interval.setStretch(0, 1)
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for place, parts in enumerate(zip(self.names, self.answers, strict=True)):
            for line, part in enumerate(parts):
                part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                grid.addWidget(part, line, place)
        for place, share in enumerate((9, 10, 7)):
            grid.setColumnStretch(place, share)
        layout = row(
            self._inputs,
            column(self.heading, grid, interval, self.note, None, gap=1),
            margins=MARGINS,
            gap=24,
        )
        layout.setStretch(0, 2)
        layout.setStretch(1, 5)
        self.setLayout(layout)

    def refresh(self) -> None:
        fit = self.session.frame.fit
        design = self.session.frame.analysis.design
        columns = {index: design.data.columns[index] for index in design.inputs}
        if columns != self._columns:
            self._columns, self.fields, self.levels = columns, {}, {}
            page = QWidget()
            page.setObjectName("pages")
            form = QFormLayout(page)
            form.setContentsMargins(0, 0, 0, 0)
            for index, source in columns.items():
                form.addRow(label(one_line(source.name)[:24]), self._input_for(index, source))
            self._inputs.setWidget(page)
        if fit and not any(field.hasFocus() and field.text() for field in self.fields.values()):
            self._problem = ""
            for index, value in query_inputs(fit, dict(self.session.frame.view.query)).items():
                if index in self.fields:
                    self.fields[index].setText(editable(value, columns[index]))
                else:
                    names = columns[index].levels.names
                    self.levels[index].offer(
                        {n: names[n] for n in design.levels_in_use(index)}, int(value)
                    )
        self.band.setVisible(not self._mode.presenting and self.session.frame.has_curve)
        self.show_frame()

    def _input_for(self, index: int, source: Column) -> QWidget:
        if source.kind == "text":
            tip = _("A level of {column}", column=source.name)
            self.levels[index] = Choice(source.name, tip, self._read_fields)
            return self.levels[index]
        tip = _("A value of {column}, in the data’s own units", column=source.name)
        field = self.fields[index] = named(QLineEdit(), source.name, tip, typed_in=True)
        field.textEdited.connect(self._read_fields)
        return field

    def _read_fields(self) -> None:
        columns = self.session.frame.analysis.design.data.columns
        try:
            values = {c: typed_cell(field.text(), columns[c]) for c, field in self.fields.items()}
            values |= {
                c: float(choice.value)
                for c, choice in self.levels.items()
                if choice.currentIndex() >= 0
            }
            if max(map(abs, values.values()), default=0) > LARGEST_VALUE:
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
        fit, answers, interval = frame.fit, ["—"] * 3, ""
        design = frame.analysis.design
        heading = _("Predicted {target}", target=one_line(design.target_name)[:40])
        note = self._problem if fit else frame.analysis.needs
        names = [
            _("Descent, at step {step}", step=f"{frame.step:,}"),
            ngettext("Descent, after {count} step", "Descent, after {count} steps", fit.length)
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
                answers = [_written(fit, point.prediction(theta)) for theta in thetas]
                interval = _interval(fit, point)
                if design.inverse:
                    heading = _(
                        "Predicted {column}, from {target} = {value}",
                        column=one_line(design.original_name)[:40],
                        target=one_line(design.target_name)[:40],
                        value=target_value(fit, point.prediction(fit.exact), 5),
                    )
                if fit.run.status in (None, "diverged"):
                    answers[1] = _("diverged") if fit.run.status else "…"
                if point.outside:
                    note = ngettext(
                        "This extrapolates: {features} lies outside the range of the data.",
                        "This extrapolates: {features} lie outside the range of the data.",
                        len(point.outside),
                        features=listed(point.outside),
                    )
        parts = (self.heading, *self.names, *self.answers, self.interval, self.note)
        for part, text in zip(parts, (heading, *names, *answers, interval, note), strict=True):
            part.setText(text)


def _written(fit: Fit, value: float, digits: int = 5) -> str:
    """In the units of the column, where the target is its log or root."""
    inverse = fit.design.inverse
    return number(float(inverse(value)), digits) if inverse else target_value(fit, value, digits)


def _interval(fit: Fit, point: Query) -> str:
    reach, middle = margins(fit, point.probe), point.prediction(fit.exact)
    if reach is None:
        return why_unsure(fit)
    low, high = (_written(fit, middle + side * float(reach[0]), 4) for side in (-1, 1))
    return _("95% of such rows lie from {low} to {high}.", low=low, high=high)
