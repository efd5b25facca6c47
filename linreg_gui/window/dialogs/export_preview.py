"""The export dialog's preview: the same figure, painted at the size of the widget."""

import time
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QHideEvent,
    QImage,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.messages import _
from linreg_gui.export.encoders import GIF_RATE
from linreg_gui.export.figure import SHORTEST_SIDE, FigureSpec
from linreg_gui.export.slice_timer import SliceTimer, Steps
from linreg_gui.export.stills import image_over, paint_image
from linreg_gui.export.video import Motion, pictures

_CHEQUER = 8


class ExportPreview(QWidget):
    """An animation plays once after each change."""

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.image: QImage | None = None
        self._frame = frame
        self._wanted: tuple[FigureSpec, Motion | None] | None = None
        self._steps: Steps | None = None
        self.setMinimumSize(320, 240)

    def sizeHint(self) -> QSize:
        return QSize(720, 460)

    def present(self, spec: FigureSpec, motion: Motion | None) -> None:
        self._wanted = spec, motion
        self._restart()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restart()

    def showEvent(self, event: QShowEvent) -> None:
        self._restart()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image is None:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, _("Computing the run…"))
                return
            area = QRectF(0, 0, *self._fitted(self.image.width(), self.image.height()))
            area.moveCenter(QRectF(self.rect()).center())
            target = area.toRect()
            painter.fillRect(target.adjusted(-1, -1, 1, 1), self.palette().mid())
            painter.fillRect(target, _chequers())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(target, self.image)

    def _fitted(self, width: int, height: int) -> tuple[float, float]:
        room = QSizeF(self.size() - QSize(2, 2))
        size = QSizeF(width, height).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        return size.width(), size.height()

    def _stop(self) -> None:
        if self._steps:
            self._steps.close()

    def _restart(self) -> None:
        self._stop()
        if self._wanted and self.isVisible():
            spec, motion = self._wanted
            short = max(
                SHORTEST_SIDE, int(min(self._fitted(*spec.size)) * self.devicePixelRatioF())
            )
            width, height = (side * short // min(spec.size) for side in spec.size)
            spec = replace(spec, size=(width, height))
            self._steps = self._play(spec, motion) if motion else self._paint(spec)
            SliceTimer(self, self._steps)

    def _paint(self, spec: FigureSpec) -> Steps:
        self.image = yield from paint_image(self._frame, spec)
        self.update()

    def _play(self, spec: FigureSpec, motion: Motion) -> Steps:
        shown = None
        for pixels in pictures(self._frame, spec, motion, _moments_by_the_clock(motion.seconds)):
            if pixels is not None and pixels is not shown:
                shown, self.image = pixels, image_over(pixels)
                self.update()
            yield pixels is None


def _moments_by_the_clock(seconds: float) -> Iterator[float]:
    start = time.monotonic()
    while (moment := time.monotonic() - start) < seconds:
        yield int(moment * GIF_RATE) / GIF_RATE
    yield seconds


def _chequers() -> QBrush:
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(QColor("white"))
    for corner in (0, 1):
        tile.setPixelColor(corner, corner, QColor("#e6e6e6"))
    return QBrush(tile.scaled(2 * _CHEQUER, 2 * _CHEQUER))
