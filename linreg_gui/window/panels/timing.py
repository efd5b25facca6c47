"""Timing both methods on this machine."""

from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.app.stopwatch import Stopwatch
from linreg_gui.core.explain import timing
from linreg_gui.core.messages import _
from linreg_gui.plots.drawing.gestures import Gestures
from linreg_gui.plots.sheets.timing_chart import TimingChart
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.controls import button, column, label, row
from linreg_gui.window.widgets.plot_view import PlotView


class TimingPanel(Panel):
    def __init__(
        self,
        session: Session,
        mode: Mode,
        stopwatch: Stopwatch,
        appearance: Appearance,
        gestures: Gestures,
    ) -> None:
        super().__init__(session)
        self._mode, self._stopwatch, self._appearance = mode, stopwatch, appearance
        self.chart = PlotView(gestures)
        tip = _("Takes about ten seconds, and leaves your experiment as it is")
        self.start = button(_("Time both methods"), tip, stopwatch.toggle, "primary")
        self.conclusion = label(wrap=True)
        self.method = label(timing.description(), "muted", wrap=True)
        words = column(row(self.start, None), self.conclusion, self.method, None, gap=4)
        layout = row(words, self.chart, margins=(12, 6, 0, 0), gap=12)
        layout.setStretch(0, 6)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        stopwatch.changed.connect(self.refresh)

    def refresh(self) -> None:
        frame, appearance = self.session.frame, self._appearance
        self.start.setText(_("Stop") if self._stopwatch.running else _("Time both methods"))
        self.conclusion.setText(timing.conclusion(frame.timings) if frame.timings else "")
        self.conclusion.setVisible(bool(frame.timings))
        self.method.setVisible(not (frame.timings and self._mode.presenting))
        self.chart.present(TimingChart, frame, appearance.theme, appearance.scale)
