"""Keeping what has been painted, so that a frame paints only what has changed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPainterStateGuard

from linreg_gui.plots.drawing.canvas import Canvas, Device
from linreg_gui.plots.drawing.theme import Theme

Paint = Callable[[Canvas], None]


class Coat(NamedTuple):
    """A part of a backdrop. While its `look` stays equal, so does its picture."""

    look: object
    paint: Paint


class Medium(NamedTuple):
    """What the coats are painted on."""

    size: QSize
    ratio: float
    magnification: float
    theme: Theme
    device: Device

    def canvas(self, painter: QPainter) -> Canvas:
        painter.scale(self.magnification, self.magnification)
        return Canvas(painter, self.theme, self.device)


class Layers:
    """An image of the lowest coats, and over all of them one of the trails up to some step."""

    def __init__(self, medium: Medium) -> None:
        self.medium = medium
        self._seen: list[object] = []
        self._backdrop, self._coats_kept = QImage(), 0
        self._with_trails: tuple[QImage, int] | None = None

    def forget_trails(self) -> None:
        self._with_trails = None

    def add(self, paint: Paint) -> None:
        """To every image, until that is painted afresh."""
        images = [self._backdrop] if self._coats_kept else []
        for image in images + ([self._with_trails[0]] if self._with_trails else []):
            self._paint_on(image, paint)

    def show(
        self,
        painter: QPainter,
        coats: Sequence[Coat],
        trails: Callable[[Canvas, int], None] | None,
        step: int,
        dragged: bool,
    ) -> None:
        """`trails` paints from after the step that it is given.

        In a drag, a coat that has just changed will change again, and so is not kept.
        """
        looks = [coat.look for coat in coats]
        same = [a == b for a, b in zip(looks, self._seen, strict=False)]
        unchanged, self._seen = [*same, False].index(False), looks
        if unchanged < self._coats_kept:
            self._coats_kept, self._with_trails = 0, None
        lasting = unchanged if dragged else len(coats)
        self._keep(coats[:lasting])
        if lasting == len(coats):
            painter.drawImage(0, 0, self._trailed(trails, step) if trails else self._backdrop)
            return
        if lasting:
            painter.drawImage(0, 0, self._backdrop)
        else:
            painter.fillRect(QRect(QPoint(), self.medium.size), QColor(self.medium.theme.paper))
        with QPainterStateGuard(painter):
            canvas = self.medium.canvas(painter)
            for coat in coats[lasting:]:
                coat.paint(canvas)
            if trails:
                trails(canvas, -1)

    def _keep(self, coats: Sequence[Coat]) -> None:
        if len(coats) == self._coats_kept:
            return
        if self._backdrop.isNull():
            self._backdrop = QImage(
                self.medium.size * self.medium.ratio, QImage.Format.Format_RGB32
            )
            self._backdrop.setDevicePixelRatio(self.medium.ratio)
        if not self._coats_kept:
            self._backdrop.fill(QColor(self.medium.theme.paper))
        self._paint_on(self._backdrop, *(coat.paint for coat in coats[self._coats_kept :]))
        self._coats_kept, self._with_trails = len(coats), None

    def _trailed(self, trails: Callable[[Canvas, int], None], step: int) -> QImage:
        image, drawn = self._with_trails or (self._backdrop, -1)
        if drawn != step:
            if not 0 <= drawn < step:
                image, drawn = self._backdrop.copy(), -1
            self._paint_on(image, lambda canvas: trails(canvas, drawn))
            self._with_trails = image, step
        return image

    def _paint_on(self, image: QImage, *paints: Paint) -> None:
        with QPainter(image) as painter:
            canvas = self.medium.canvas(painter)
            for paint in paints:
                paint(canvas)
