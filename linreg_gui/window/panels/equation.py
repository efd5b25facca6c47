"""The normal equation, opened up."""

from linreg_gui.app.session import Session
from linreg_gui.plots.drawing.gestures import Gestures
from linreg_gui.plots.sheets.equation_sheet import EquationSheet
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.controls import row
from linreg_gui.window.widgets.plot_view import PlotView


class EquationPanel(Panel):
    def __init__(self, session: Session, appearance: Appearance, gestures: Gestures) -> None:
        super().__init__(session)
        self._appearance = appearance
        self.sheet = PlotView(gestures)
        self.setLayout(row(self.sheet, margins=(0, 4, 0, 0)))

    def refresh(self) -> None:
        appearance = self._appearance
        self.sheet.present(EquationSheet, self.session.frame, appearance.theme, appearance.scale)
