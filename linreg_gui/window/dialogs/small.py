"""Small windows that leave the main one usable: new data, the shortcuts, and About."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QWidget,
)

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.entry import typed_number
from linreg_gui.core.data.generator import SHAPES, empty_canvas, generate
from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_ROWS
from linreg_gui.files.samples import SAMPLES
from linreg_gui.plots.cost.contour import ContourPlot
from linreg_gui.plots.cost.surface import SurfacePlot
from linreg_gui.plots.fit.point_editor import PointEditor
from linreg_gui.window.actions import Actions
from linreg_gui.window.widgets.controls import Choice, column, counter, label, named, row
from linreg_gui.window.widgets.text_table import TextTable

_Button = QDialogButtonBox.StandardButton


class _Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, buttons: _Button = _Button.Close) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox(buttons)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def hold(self, *parts: QWidget | QFormLayout) -> None:
        self.setLayout(column(*parts, self.buttons, margins=(16, 14, 16, 12), gap=10))


class NewDataDialog(_Dialog):
    chosen = Signal(object)  # a function that makes the data

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title, _Button.Ok | _Button.Cancel)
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
        super().__init__(parent, "Empty canvas")
        self.axes = []
        for name, side in (("x", "Across"), ("y", "Up")):
            defaults = {"name": name, "lowest value": "0", "highest value": "10"}
            title, low, high = (_entry(text, f"{side}: {part}") for part, text in defaults.items())
            for end in (low, high):
                end.setFixedWidth(80)
            self.axes.append((title, low, high))
            self.form.addRow(side, row(title, label("from"), low, label("to"), high))
        self.hold(
            label("Name the axes and give their ranges, in any units."), self.form, self.problem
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
        super().__init__(parent, "Generate points")
        self.shape = Choice("Shape", "The curve that the points scatter around", self.update)
        self.shape.offer({name: name for name in SHAPES}, "line")
        self.points = counter("Points", "How many points", 2, MAX_ROWS, 50)
        self.noise = _entry("0.6", "Noise")
        self.outliers = counter("Outliers", "How many points lie far off", 0, MAX_ROWS)
        self.seed = counter("Seed", "The same seed gives the same points", 0, 999_999, 1)
        for control in (self.shape, self.points, self.noise, self.outliers, self.seed):
            self.form.addRow(control.accessibleName(), control)
        self.hold(
            label("Synthetic points, with x and y from 0 to about 10."), self.form, self.problem
        )

    def maker(self) -> Callable[[], Dataset]:
        noise = typed_number(self.noise.text())
        if not 0 <= noise <= 1e6:
            raise InputError("The noise must be from 0 to 1,000,000.")
        counts = self.points.value(), noise, self.outliers.value(), self.seed.value()
        return partial(generate, self.shape.value, *counts)


class ShortcutSheet(_Dialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, "Keys and mouse")
        native = QKeySequence.SequenceFormat.NativeText
        rows = [
            [command.title.replace("&", "").strip("…"), actions[name].shortcut().toString(native)]
            for name, command in actions.commands.items()
            if command.keys
        ]
        half = -(-len(rows) // 2)
        pairs = zip(rows[:half], [*rows[half:], ["", ""]], strict=False)
        self.table = TextTable("Shortcuts", "What each key does", text_columns=4)
        self.table.display(["Command", "Key"] * 2, [left + right for left, right in pairs])
        plots = {"Points": PointEditor, "3D cost": SurfacePlot, "Contour": ContourPlot}
        mouse = "\n".join(f"{name}: {plot.hint}." for name, plot in plots.items())
        self.hold(self.table, label(mouse, wrap=True))
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.resize(self.fontMetrics().height() * 48, 640)


class AboutDialog(_Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About linreg-gui")
        purpose = (
            "See linear regression learn. The notation is that of Andrew Ng’s machine learning "
            "course. Built with Qt for Python, pyqtgraph and NumPy."
        )
        credits = QFormLayout()
        for sample in SAMPLES.values():
            credits.addRow(label(sample.title), label(sample.credit, "muted"))
        heading = label(f"linreg-gui {version('linreg-gui')}", "answer")
        self.hold(heading, label(purpose, wrap=True), label("SAMPLE DATA", "section"), credits)
