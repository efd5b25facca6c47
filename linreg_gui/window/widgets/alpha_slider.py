"""The α slider: logarithmic, with the zones that this data gives batch descent."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF
from PySide6.QtWidgets import QSizePolicy

from linreg_gui.app.editor import Editor
from linreg_gui.app.session import Session
from linreg_gui.core.explain.alpha_scale import ZONE_EDGES, AlphaScale
from linreg_gui.core.formatting import number, sentences
from linreg_gui.core.messages import N_, _
from linreg_gui.plots.drawing.text import font, width_of
from linreg_gui.window.widgets.controls import named, tooltip
from linreg_gui.window.widgets.jump_slider import RESOLUTION, JumpSlider

_ZONES = {
    N_("crawls"): "#8fa3bd",
    N_("smooth"): "#3f9bd8",
    N_("oscillates"): "#e9b424",
    N_("diverges"): "#d8434e",
}
_TIP = N_("The learning rate α, on a log scale.")


class AlphaSlider(JumpSlider):
    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__()
        named(self, _("Learning rate slider"), _(_TIP))
        self.setSingleStep(RESOLUTION // 50)
        self.setPageStep(RESOLUTION // 10)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._editor, self._session = editor, session
        self._scale: AlphaScale | None = None
        self._fastest: float | None = None
        """Where the fastest α lies. None if the zones are not true of the chosen rule."""
        self.valueChanged.connect(self._choose)
        self.sliderPressed.connect(self._note_drag)
        self.sliderReleased.connect(self._note_drag)
        session.workChanged.connect(self.refresh)
        session.workSettled.connect(self.refresh)
        session.workSettled.connect(self._describe)
        self.refresh()
        self._describe()

    def sizeHint(self) -> QSize:
        return QSize(round(30 * self.radius), super().sizeHint().height() + round(2 * self.radius))

    def refresh(self) -> None:
        fit = self._session.frame.fit
        self.setEnabled(fit is not None)
        if fit is None or self.isSliderDown():
            return
        self._scale = scale = AlphaScale(fit)
        handle = scale.fraction_of(fit.alpha)
        fastest = round(scale.fraction_of(fit.spectrum.fastest), 3) if scale.zoned else None
        moves = handle - self.value() / RESOLUTION, (fastest or 0) - (self._fastest or 0)
        if self._session.frame.editing and max(map(abs, moves)) * self.width() < 1:
            return  # until the other drag ends, or has moved it by a whole pixel
        self.place(handle)
        if fastest != self._fastest:
            self._fastest = fastest
            self.update()

    def _describe(self) -> None:
        fit, zones = self._session.frame.fit, ""
        if fit and fit.settings.rule.follows_spectrum:
            ends = fit.spectrum.zone_ends
            zones = _(
                "Descent crawls up to {crawl}, oscillates above {smooth} and diverges above "
                "2/λmax = {limit}. ▲ marks the fastest, {fastest}.",
                crawl=number(ends["crawls"], 3),
                smooth=number(ends["smooth"], 3),
                limit=number(ends["oscillates"], 3),
                fastest=number(fit.spectrum.fastest, 3),
            )
        self.setToolTip(tooltip(sentences(_(_TIP), zones)))

    def _choose(self, value: int) -> None:
        if self._scale:
            self._editor.set(alpha=self._scale.alpha_at(value / RESOLUTION))

    def _note_drag(self) -> None:
        self._session.set_dragging(self.isSliderDown())

    def paint_groove(self, painter: QPainter) -> None:
        if self._fastest is None or not self.isEnabled():
            super().paint_groove(painter)
            return
        groove, radius = self.groove, self.radius
        size = round(max(min(radius * 1.45, groove.width() / 20), 8))
        painter.setFont(font(size))
        painter.setPen(self.palette().placeholderText().color())
        for (zone, colour), (start, end) in zip(_ZONES.items(), pairwise(ZONE_EDGES), strict=True):
            left, width = groove.left() + start * groove.width(), (end - start) * groove.width()
            painter.fillRect(QRectF(left, groove.top(), width - 1, groove.height()), QColor(colour))
            spare = width - width_of(_(zone), size)
            baseline = self.height() - round(0.22 * size)
            painter.drawText(QPointF(left + spare / 2, baseline), _(zone))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(self.palette().text())
        painter.setPen(Qt.PenStyle.NoPen)
        tip = QPointF(self.x_of(self._fastest), groove.bottom() + 1)
        side = radius * 0.55
        corners = [tip, tip + QPointF(side, 1.7 * side), tip + QPointF(-side, 1.7 * side)]
        painter.drawPolygon(QPolygonF(corners))
