"""What to predict: a column, its log or root, or a formula."""

from PySide6.QtWidgets import QWidget

from linreg_gui.app.editor import Editor
from linreg_gui.app.session import Session
from linreg_gui.core.data.features import shaped
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import _
from linreg_gui.window.widgets.controls import Choice, Field, button, column, label, row

_FORMULA = -1
_SHAPES = ("log({})", "sqrt({})")


class TargetControls(QWidget):
    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__()
        self._session, self._editor = session, editor
        self._columns: object = None
        self._typing = False
        self.target = Choice(_("Target"), _("The column to predict, y"), self._choose)
        self.shapes = [
            button("log", _("Predict its logarithm"), self._shape),
            button("√", _("Predict its square root"), self._shape),
        ]
        for shape in self.shapes:
            shape.setCheckable(True)
        tip = _("A formula of the columns to predict, such as price/size")
        self.formula = Field(_("Target formula"), tip, self._read_formula)
        self.question = label(role="question", wrap=True)
        self.confirm = button(_("Yes"), _("Keep this column as the target"), self._confirm)
        self.target.setMinimumContentsLength(4)
        target = row(label(_("Predict")), self.target, *self.shapes, gap=3)
        question = row(self.question, self.confirm)
        target.setStretch(1, 1)
        question.setStretch(0, 1)
        self.setLayout(column(target, self.formula, question, gap=4))
        session.workSettled.connect(self.refresh)
        session.viewChanged.connect(self._offer_shapes)
        self.refresh()

    def refresh(self) -> None:
        experiment = self._session.frame.analysis.experiment
        data, target = experiment.data, experiment.target
        if data.columns is not self._columns:
            self._columns, self._typing = data.columns, False
            self._targets = {index: data.columns[index].name for index in data.numeric}
            self._targets[_FORMULA] = _("A formula…")
        shapes = [shaped(shape, data, target) for shape in _SHAPES]
        for control, source in zip(self.shapes, shapes, strict=True):
            control.setChecked(experiment.formula == source)
        typed = self._typing or experiment.formula not in ("", *shapes)
        self.target.offer(self._targets, _FORMULA if typed else target)
        self.formula.setVisible(typed)
        self.formula.display(experiment.formula or shaped("{}", data, target))
        asking = self._session.workspace.guessed_target == (data.source, target)
        name = one_line(data.names[target])[:40]
        self.question.setText(_("Is {column} what you want to predict?", column=name))
        for part in (self.question, self.confirm):
            part.setVisible(asking)
        self._offer_shapes()

    def _offer_shapes(self) -> None:
        """The first screen does without them."""
        frame = self._session.frame
        experiment = frame.analysis.experiment
        wanted = not experiment.data.is_sketch or frame.judges or bool(experiment.formula)
        for control in self.shapes:
            control.setVisible(
                wanted and experiment.data.columns[experiment.target].kind == "number"
            )

    def _choose(self) -> None:
        self._typing = self.target.value == _FORMULA
        if self._typing:
            self.refresh()
            self.formula.setFocus()
        else:
            self._editor.set_target(self.target.value)
            self.refresh()

    def _confirm(self) -> None:
        experiment = self._session.workspace.experiment
        self._editor.set_target(experiment.target, experiment.formula)

    def _shape(self) -> None:
        experiment = self._session.workspace.experiment
        shape = next(
            s for s, control in zip(_SHAPES, self.shapes, strict=True) if control is self.sender()
        )
        source = shaped(shape, experiment.data, experiment.target)
        self._typing = False
        self._editor.set_target(experiment.target, "" if source == experiment.formula else source)
        self.refresh()

    def _read_formula(self) -> None:
        self._editor.type_target(self.formula.text())
        self.formula.setText(self.formula.shown)
