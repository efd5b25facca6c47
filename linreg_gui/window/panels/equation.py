"""The normal equation, opened up."""

from linreg_gui.plots.sheets.equation_sheet import EquationSheet
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.widgets.controls import row
from linreg_gui.window.widgets.plot_view import PlotView


class EquationPanel(Panel):
    def build(self) -> None:
        self.sheet = PlotView(self.editor.gestures)
        self.setLayout(row(self.sheet, margins=(0, 4, 0, 0)))

    def refresh(self) -> None:
        self.present(self.sheet, EquationSheet)
