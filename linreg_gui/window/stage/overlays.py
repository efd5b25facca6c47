"""What lies over the plots: the black screen, the field for a label, and the marker's pointer."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QCursor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QRadialGradient,
)
from PySide6.QtWidgets import QLineEdit, QWidget

from linreg_gui.app.lecture.blackboard import Blackboard
from linreg_gui.app.mode import Mode
from linreg_gui.core.lecture.marks import Mark, Marker
from linreg_gui.core.limits import MAX_LABEL_CHARACTERS
from linreg_gui.core.messages import _
from linreg_gui.window.widgets.controls import named

_LASER_RADIUS = 15
_LASER = ((0.0, "#ffffffff"), (0.2, "#ffff1e1e"), (0.45, "#e0ff1e1e"), (1.0, "#00ff1e1e"))


class BlankScreen(QWidget):
    def __init__(self, window: QWidget, mode: Mode) -> None:
        super().__init__(window)
        self._window, self._mode = window, mode
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()
        mode.blankChanged.connect(self._follow)

    def _follow(self) -> None:
        self.resize(self._window.screen().virtualSize().expandedTo(self._window.size()))
        self.setVisible(self._mode.blank)
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._mode.set_blank(False)


class LabelField(QLineEdit):
    """It opens at the pointer. Enter or a click elsewhere keeps the words, and Esc does not."""

    def __init__(self, plots: QWidget, blackboard: Blackboard) -> None:
        super().__init__(plots, maxLength=MAX_LABEL_CHARACTERS, placeholderText=_("Label"))
        named(self, _("Label"), _("Type the words, then press Enter"), True)
        self._plots, self._blackboard = plots, blackboard
        self._mark: Mark | None = None
        self.hide()

    def ask_for(self, mark: Mark) -> None:
        self._mark = mark
        self.clear()
        self.resize(self.sizeHint())
        pointer, room = self._plots.mapFromGlobal(QCursor.pos()), self._plots.size() - self.size()
        self.move(
            max(min(pointer.x() - self.width() // 2, room.width()), 0),
            max(min(pointer.y() - self.height() // 2, room.height()), 0),
        )
        self.show()
        self.raise_()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._mark and event.reason() != Qt.FocusReason.PopupFocusReason:
            mark, self._mark = self._mark, None
            self.hide()
            self._blackboard.add_label(mark, self.text())


def pointer_for(marker: Marker, scale: float) -> QCursor:
    """The system moves a pointer, so a laser costs the plots nothing."""
    if marker != "laser":
        return QCursor(Qt.CursorShape.CrossCursor if marker else Qt.CursorShape.ArrowCursor)
    radius = round(_LASER_RADIUS * scale)
    glow, spot = QRadialGradient(QPointF(radius, radius), radius), QPixmap(2 * radius, 2 * radius)
    for place, colour in _LASER:
        glow.setColorAt(place, QColor(colour))
    spot.fill(Qt.GlobalColor.transparent)
    with QPainter(spot) as painter:
        painter.fillRect(spot.rect(), glow)
    return QCursor(spot)
