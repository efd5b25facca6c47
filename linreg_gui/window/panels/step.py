"""This step, in numbers and as a slice of J."""

from linreg_gui.plots.cost.cost_plot import theta_label
from linreg_gui.plots.cost.parabola import SlicePlot
from linreg_gui.plots.sheets.step_sheet import StepSheet
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.widgets.controls import Choice, action_button, column, row
from linreg_gui.window.widgets.plot_view import PlotView


class StepPanel(Panel):
    def build(self) -> None:
        self.sheet, self.slice = PlotView(self.editor.gestures), PlotView(self.editor.gestures)
        self.axis = Choice("Slice along", "The θ along which J is sliced", self._choose_axis)
        names = ("gradient", "equal_axes", "residuals squares", "guess")
        self._switches = [
            self.axis,
            *(action_button(self.main.commands[n], "outlined") for n in names),
        ]
        for switch in self._switches:
            switch.setFixedWidth(134)
        layout = row(
            self.sheet, self.slice, column(*self._switches, None, gap=4), margins=(0, 6, 10, 0)
        )
        layout.setStretch(0, 5)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def refresh(self) -> None:
        for switch in self._switches:
            switch.setVisible(not self.main.appearance.presenting)
        self.show_frame()

    def show_frame(self) -> None:
        fit = self.session.frame.fit
        count = fit.settings.parameters if fit else 0
        names = {index: theta_label(fit, index) for index in range(count) if fit}
        self.axis.offer(names, min(self.session.view.slice_axis, count - 1))
        self.present(self.sheet, StepSheet)
        # With one parameter the slice is the cost plot itself.
        self.slice.setVisible(count > 1 and self.session.view.cost != "slice")
        self.present(self.slice, SlicePlot)

    def _choose_axis(self) -> None:
        self.session.look(slice_axis=self.axis.value)
