"""The playback controls. In a talk they fade while the pointer rests, and leave one quiet line."""

from PySide6.QtCore import QEvent, QObject, QPointF, QPropertyAnimation, Qt, QTimer
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.core.explain.pins import settings_in_words
from linreg_gui.core.messages import _
from linreg_gui.plots.catalogue import SLIDE_EDGE
from linreg_gui.plots.typeset.words import MARGIN
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.controls import row

REST_MS = 2000
_FADE_MS = 350


class Footer(QWidget):
    def __init__(
        self, session: Session, mode: Mode, appearance: Appearance, controls: QWidget
    ) -> None:
        super().__init__()
        self.setObjectName("footer")
        self._session, self._mode, self._appearance = session, mode, appearance
        self._controls, self._pointer = controls, QPointF()
        self._effect = QGraphicsOpacityEffect(self, opacity=1.0)
        self._effect.setEnabled(False)
        controls.setGraphicsEffect(self._effect)
        self._fade = QPropertyAnimation(self._effect, b"opacity", self)
        self._fade.setDuration(_FADE_MS)
        self._fade.setEndValue(0.0)
        self._fade.finished.connect(self.update)
        self._rest = QTimer(self, interval=REST_MS, singleShot=True)
        self._rest.timeout.connect(self._fade_unless_used)
        self.setLayout(row(controls))
        mode.presentingChanged.connect(self._follow_mode)
        session.frameChanged.connect(self._show_frame)

    @property
    def faded(self) -> bool:
        return self._effect.opacity() == 0

    def lines(self) -> tuple[str, str]:
        """On the left, the step and any setting that a key has changed. On the right, the page."""
        frame, document = self._session.frame, self._session.workspace.document
        chosen, left = document.chosen, []
        if frame.counts_steps:
            left.append(
                _("step {step} / {length}", step=f"{frame.step:,}", length=f"{frame.length:,}")
            )
        changed = chosen is None or chosen.experiment.settings != frame.analysis.experiment.settings
        if frame.fit and frame.shows_numbers and changed and not frame.view.guessing:
            left.append(settings_in_words(frame.fit))
        page = "" if document.page is None else f"{document.page + 1} / {len(document.scenes)}"
        return " · ".join(left), page

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, margin = (
            self._appearance.theme,
            round((SLIDE_EDGE + MARGIN) * self._appearance.scale),
        )
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.paper))
            if self.faded:
                painter.setPen(QColor(theme.muted))
                room, middle = (
                    self.rect().adjusted(margin, 0, -margin, 0),
                    Qt.AlignmentFlag.AlignVCenter,
                )
                left, right = self.lines()
                width = room.width() - self.fontMetrics().horizontalAdvance(right) - margin
                left = self.fontMetrics().elidedText(left, Qt.TextElideMode.ElideRight, width)
                painter.drawText(room, middle, left)
                painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, right)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Of the window itself, which hears the pointer whatever widget it is over."""
        if isinstance(event, QMouseEvent) and event.globalPosition() != self._pointer:
            self._pointer = event.globalPosition()
            self._wake()
        return False

    def _follow_mode(self) -> None:
        self._wake()
        self._pointer = QPointF(QCursor.pos())
        if window := self.window().windowHandle():
            (window.installEventFilter if self._mode.presenting else window.removeEventFilter)(self)

    def _wake(self) -> None:
        self._fade.stop()
        self._effect.setOpacity(1)
        self._effect.setEnabled(False)  # it would paint through an image at every frame
        self._rest.start()
        self.update()

    def _fade_unless_used(self) -> None:
        if self._controls.underMouse() or self.isAncestorOf(self.window().focusWidget()):
            self._rest.start()
        elif self._mode.presenting:
            self._effect.setEnabled(True)
            self._fade.start()

    def _show_frame(self) -> None:
        if self.faded:
            self.update()
