"""This step, in numbers and as a slice of J."""

from PySide6.QtWidgets import QToolButton

from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.core.framing.axis_names import theta_label
from linreg_gui.core.messages import _
from linreg_gui.plots.cost.parabola import SlicePlot
from linreg_gui.plots.drawing.gestures import Gestures
from linreg_gui.plots.sheets.step_sheet import StepSheet
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import Choice, action_button, column, row
from linreg_gui.window.widgets.one_stop import OneStop
from linreg_gui.window.widgets.plot_view import PlotView


class StepPanel(Panel):
    def __init__(
        self,
        session: Session,
        mode: Mode,
        actions: Actions,
        appearance: Appearance,
        gestures: Gestures,
    ) -> None:
        super().__init__(session)
        self._mode, self._appearance = mode, appearance
        self.sheet, self.slice = PlotView(gestures), PlotView(gestures)
        self.axis = Choice(_("Slice along"), _("The θ along which J is sliced"), self._choose_axis)
        names = ("gradient", "equal_axes", "residuals squares", "guess")
        self._switches = [
            self.axis,
            *(action_button(actions[n], "outlined") for n in names),
        ]
        OneStop(self, (each for each in self._switches if isinstance(each, QToolButton)))
        for switch in self._switches:
            switch.setFixedWidth(134)
        layout = row(
            self.sheet, self.slice, column(*self._switches, None, gap=4), margins=(0, 6, 10, 0)
        )
        layout.setStretch(0, 5)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    @property
    def height_in_a_talk(self) -> int:
        return StepSheet.height_for(self.session.frame) + 6

    def refresh(self) -> None:
        for switch in self._switches:
            switch.setVisible(not self._mode.presenting)
        self.show_frame()

    def show_frame(self) -> None:
        frame, theme, scale = self.session.frame, self._appearance.theme, self._appearance.scale
        fit = frame.fit
        count = fit.settings.parameters if fit else 0
        names = {index: theta_label(fit, index) for index in range(count) if fit}
        self.axis.offer(names, min(frame.view.slice_axis, count - 1))
        self.sheet.present(StepSheet, frame, theme, scale)
        # With one parameter the slice is the cost plot itself.
        self.slice.setVisible(count > 1 and frame.view.cost != "slice")
        self.slice.present(SlicePlot, frame, theme, scale)

    def _choose_axis(self) -> None:
        self.session.set_view(slice_axis=self.axis.value)
