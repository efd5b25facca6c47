"""The sheet of shortcuts, and About."""

from importlib.metadata import version

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFormLayout, QHeaderView, QWidget

from linreg_gui.app.commands import COMMANDS
from linreg_gui.core.messages import _, built_in
from linreg_gui.files.samples import SAMPLES
from linreg_gui.plots.cost.contour import ContourPlot
from linreg_gui.plots.cost.surface import SurfacePlot
from linreg_gui.plots.fit.point_editor import PointEditor
from linreg_gui.window.dialogs.dialog import Dialog
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import label, without_mnemonic
from linreg_gui.window.widgets.text_table import TextTable


class ShortcutSheet(Dialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, _("Keys and mouse"))
        native = QKeySequence.SequenceFormat.NativeText
        rows = [
            [
                without_mnemonic(_(command.title)),
                "   ".join(
                    keys.toString(native) for keys in actions[name].shortcuts()[: len(command.keys)]
                ),
            ]
            for name, command in COMMANDS.items()
            if command.keys
        ]
        half = -(-len(rows) // 2)
        pairs = zip(rows[:half], [*rows[half:], ["", ""]], strict=False)
        self.table = TextTable(_("Shortcuts"), _("What each key does"), text_columns=4)
        self.table.setObjectName("shortcuts")
        self.table.display([_("Command"), _("Key")] * 2, [left + right for left, right in pairs])
        plots = {_("Points"): PointEditor, _("3D cost"): SurfacePlot, _("Contour"): ContourPlot}
        mouse = "\n".join(
            _("{plot}: {hint}.", plot=name, hint=_(plot.hint)) for name, plot in plots.items()
        )
        self.hold(self.table, label(mouse, wrap=True))
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.ensurePolished()
        widths = map(self.table.sizeHintForColumn, range(header.count()))
        self.resize(sum(widths) + 5 * self.fontMetrics().height(), 640)


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, _("About linreg-gui"))
        purpose = _(
            "See linear regression learn. The notation is that of Andrew Ng’s machine learning "
            "course. Built with Qt for Python, pyqtgraph and NumPy."
        )
        credits = QFormLayout()
        for sample in SAMPLES.values():
            credits.addRow(label(built_in(sample.title)), label(built_in(sample.credit), "muted"))
        heading = label(f"linreg-gui {version('linreg-gui')}", "answer")
        self.hold(heading, label(purpose, wrap=True), label(_("SAMPLE DATA"), "section"), credits)
