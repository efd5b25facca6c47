"""The α slider: logarithmic, with the zones that this data gives batch descent."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF
from PySide6.QtWidgets import QSizePolicy

from linreg_gui.app.editor import Editor
from linreg_gui.core.formatting import counted, number, roughly
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.drawing.text import font
from linreg_gui.window.widgets.controls import named, tooltip
from linreg_gui.window.widgets.jump_slider import RESOLUTION, JumpSlider

_COLOURS = {
    "crawls": "#8fa3bd",
    "smooth": "#3f9bd8",
    "oscillates": "#e9b424",
    "diverges": "#d8434e",
}
# The zone that oscillates is only a factor of two wide, so each zone has a scale of its own.
_ENDS = (0.0, 0.23, 0.49, 0.76, 1.0)
_TIP = "The learning rate α, on a log scale."


def forecast(fit: Fit) -> str:
    """What this α will do, said before the run is played."""
    run = fit.run
    if fit.settings.update == "batch" and fit.settings.tolerance:
        if fit.predicted_steps is not None:
            count = roughly(fit.predicted_steps)
            return f"needs about {count} step{'s' * (count != '1')}"
        if fit.unstable:
            return f"diverges: the limit is {number(fit.spectrum.limit, 3)}"
        return "never converges"
    steps = counted(run.last, "step")
    return {
        "converged": f"converges in {steps}",
        "stopped": f"stops after {steps}",
        "diverged": "diverges",
        None: "working out the run…",
    }[run.status]


class AlphaSlider(JumpSlider):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        named(self, "Learning rate slider", _TIP)
        self.setSingleStep(RESOLUTION // 50)
        self.setPageStep(RESOLUTION // 10)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._editor, self._session = editor, editor.session
        self._knots = [-4.0, -3, -2, -1, 0]
        """log₁₀ α at each of `_ENDS`."""
        self._fastest: float | None = None
        """None where the zones are not true of the chosen rule."""
        self.valueChanged.connect(self._choose)
        self.sliderPressed.connect(self._note_drag)
        self.sliderReleased.connect(self._note_drag)
        self._session.workChanged.connect(self.refresh)
        self.refresh()

    def sizeHint(self) -> QSize:
        return QSize(round(30 * self.radius), super().sizeHint().height() + round(2 * self.radius))

    def refresh(self) -> None:
        fit = self._session.frame.fit
        self.setEnabled(fit is not None)
        if fit is None or self.isSliderDown():
            return
        tip = _TIP
        if fit.settings.update == "batch":
            crawl, smooth, limit, _ = fit.spectrum.zone_ends.values()
            ends = [crawl / 30, crawl, smooth, limit, limit * 5]
            self._fastest = fit.spectrum.fastest
            tip += (
                f" Descent crawls up to {number(crawl, 3)}, oscillates above {number(smooth, 3)} "
                f"and diverges above 2/λmax = {number(limit, 3)}. "
                f"▲ marks the fastest, {number(self._fastest, 3)}."
            )
        else:
            ends = [fit.automatic_alpha * 10 ** (4.5 * end - 2.25) for end in _ENDS]
            self._fastest = None
        self._knots = [math.log10(end) for end in ends]
        self.setToolTip(tooltip(tip))
        self.place(self.fraction_of(fit.alpha))
        self.update()

    def nudge(self, notches: int) -> None:
        self.setValue(self.value() + notches * RESOLUTION // 16)

    def fraction_of(self, alpha: float) -> float:
        return float(np.interp(math.log10(alpha), self._knots, _ENDS))

    def _choose(self, value: int) -> None:
        alpha = 10 ** np.interp(value / RESOLUTION, _ENDS, self._knots)
        self._editor.set(alpha=float(f"{alpha:.3g}"))

    def _note_drag(self) -> None:
        self._session.set_dragging(self.isSliderDown())

    def paint_groove(self, painter: QPainter) -> None:
        if self._fastest is None or not self.isEnabled():
            super().paint_groove(painter)
            return
        groove, radius = self.groove, self.radius
        painter.setFont(font(round(max(min(radius * 1.45, groove.width() / 20), 8))))
        painter.setPen(self.palette().placeholderText().color())
        for (zone, colour), start, end in zip(_COLOURS.items(), _ENDS, _ENDS[1:], strict=False):
            left, width = self.x_of(start), self.x_of(end) - self.x_of(start)
            painter.fillRect(QRectF(left, groove.top(), width - 1, groove.height()), QColor(colour))
            words = QRectF(left - 20, 2 * radius + 6, width + 40, self.height())
            painter.drawText(words, Qt.AlignmentFlag.AlignHCenter, zone)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(self.palette().text())
        painter.setPen(Qt.PenStyle.NoPen)
        tip = QPointF(self.x_of(self.fraction_of(self._fastest)), groove.bottom() + 1)
        side = radius * 0.55
        corners = [tip, tip + QPointF(side, 1.7 * side), tip + QPointF(-side, 1.7 * side)]
        painter.drawPolygon(QPolygonF(corners))
