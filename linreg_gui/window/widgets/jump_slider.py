"""A slider that jumps to the pointer and is quick to repaint: the base of the timeline and of α."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

RESOLUTION = 10_000
_RADIUS = 0.48
"""Of the handle, in lines of text."""


class JumpSlider(QAbstractSlider):
    def __init__(self) -> None:
        super().__init__()
        self.radius = self.fontMetrics().height() * _RADIUS
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setRange(0, RESOLUTION)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        self.radius = self.fontMetrics().height() * _RADIUS

    @property
    def groove(self) -> QRectF:
        radius = self.radius
        return QRectF(radius + 2, 0.6 * radius + 2, self.width() - 2 * radius - 4, 0.8 * radius)

    def sizeHint(self) -> QSize:
        return QSize(160, round(2 * self.radius + 4))

    def place(self, fraction: float) -> None:
        """Move the handle without telling anyone."""
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(round(min(max(fraction, 0), 1) * RESOLUTION))
            self.blockSignals(False)

    def x_of(self, fraction: float) -> float:
        groove = self.groove
        return groove.left() + fraction * groove.width()

    def paint_groove(self, painter: QPainter) -> None:
        groove = self.groove
        painter.fillRect(groove, self.palette().mid())
        groove.setRight(self.x_of(self.value() / RESOLUTION))
        painter.fillRect(groove, self.palette().highlight())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_groove(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            palette = self.palette()
            edge: QColor = (palette.text() if self.hasFocus() else palette.highlight()).color()
            painter.setPen(QPen(edge if self.isEnabled() else palette.mid().color(), 2.5))
            painter.setBrush(palette.base())
            radius = self.radius
            centre = QPointF(self.x_of(self.value() / RESOLUTION), radius + 2)
            painter.drawEllipse(centre, radius - 1, radius - 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            fraction = (event.position().x() - self.groove.left()) / self.groove.width()
            self.setValue(round(fraction * RESOLUTION))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
