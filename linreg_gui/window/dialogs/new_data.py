"""Asking for an empty canvas, or for generated points."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.entry import typed_number
from linreg_gui.core.data.generator import SHAPES, empty_canvas, generate
from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_ROWS
from linreg_gui.core.messages import _
from linreg_gui.window.dialogs.dialog import Button, Dialog
from linreg_gui.window.widgets.controls import Choice, counter, label, named, row


class NewDataDialog(Dialog):
    chosen = Signal(object)  # a function that makes the data

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title, Button.Ok | Button.Cancel)
        self.form = QFormLayout()
        self.problem = label(role="warning", wrap=True)
        self.problem.hide()

    def maker(self) -> Callable[[], Dataset]:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.chosen.emit(self.maker())
        except InputError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        super().accept()


def _entry(text: str, name: str) -> QLineEdit:
    return named(QLineEdit(text), name, name, typed_in=True)


class CanvasDialog(NewDataDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, _("Empty canvas"))
        self.axes = []
        sides = {
            "x": (
                _("Across"),
                _("Name across"),
                _("Lowest value across"),
                _("Highest value across"),
            ),
            "y": (_("Up"), _("Name up"), _("Lowest value up"), _("Highest value up")),
        }
        for name, (side, *parts) in sides.items():
            title, low, high = map(_entry, (name, "0", "10"), parts)
            for end in (low, high):
                end.setFixedWidth(80)
            self.axes.append((title, low, high))
            self.form.addRow(side, row(title, label(_("Range")), low, label("–"), high))
        self.hold(
            label(_("Name the axes and give their ranges, in any units.")), self.form, self.problem
        )

    def maker(self) -> Callable[[], Dataset]:
        x, y = (
            (name.text(), (typed_number(low.text()), typed_number(high.text())))
            for name, low, high in self.axes
        )
        canvas = empty_canvas(*x, *y)
        return lambda: canvas


class GeneratorDialog(NewDataDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, _("Generate points"))
        self.shape = Choice(_("Shape"), _("The curve that the points scatter around"), self.update)
        self.shape.offer({name: _(name) for name in SHAPES}, "line")
        self.points = counter(_("Points"), _("How many points"), 2, MAX_ROWS, 50)
        self.noise = _entry("0.6", _("Noise"))
        self.outliers = counter(_("Outliers"), _("How many points lie far off"), 0, MAX_ROWS)
        self.seed = counter(_("Seed"), _("The same seed gives the same points"), 0, 999_999, 1)
        for control in (self.shape, self.points, self.noise, self.outliers, self.seed):
            self.form.addRow(control.accessibleName(), control)
        self.hold(
            label(_("Synthetic points, with x and y from 0 to about 10.")), self.form, self.problem
        )

    def maker(self) -> Callable[[], Dataset]:
        noise = typed_number(self.noise.text())
        if not 0 <= noise <= 1e6:
            raise InputError(_("The noise must be from 0 to 1,000,000."))
        counts = self.points.value(), noise, self.outliers.value(), self.seed.value()
        return partial(generate, self.shape.value, *counts)
