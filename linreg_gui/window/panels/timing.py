"""Timing both methods on this machine."""

from linreg_gui.app.jobs import Job
from linreg_gui.core.explain import timing
from linreg_gui.plots.sheets.timing_chart import TimingChart
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.widgets.controls import button, column, label, row
from linreg_gui.window.widgets.plot_view import PlotView


class TimingPanel(Panel):
    def build(self) -> None:
        self._job: Job | None = None
        self._timings: list[timing.Timing] = []
        self.chart = PlotView(self.editor.gestures)
        tip = "Takes about ten seconds, and leaves your experiment as it is"
        self.start = button("Time both methods", tip, self._toggle, "primary")
        self.conclusion = label(wrap=True)
        self.method = label(timing.METHOD, "muted", wrap=True)
        words = column(row(self.start, None), self.conclusion, self.method, None, gap=4)
        layout = row(words, self.chart, margins=(12, 6, 0, 0), gap=12)
        layout.setStretch(0, 6)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        self.session.jobs.changed.connect(self.refresh)

    @property
    def _running(self) -> bool:
        return self._job in self.session.jobs.running

    def _toggle(self) -> None:
        if self._job and self._running:
            self._job.cancel()
            return
        timings = self._timings = []
        self._job = self.session.jobs.start(
            "Timing", lambda progress: timing.measure(timings.append, progress)
        )

    def refresh(self) -> None:
        timings = tuple(self._timings)
        self.start.setText("Stop" if self._running else "Time both methods")
        self.conclusion.setText(timing.conclusion(timings) if timings else "")
        self.conclusion.setVisible(bool(timings))
        self.method.setVisible(not (timings and self.main.appearance.presenting))
        self.present(self.chart, TimingChart)
        assert isinstance(self.chart.plot, TimingChart)
        if self.chart.plot.timings != timings:
            self.chart.plot.timings = timings
            self.chart.plot.update()
