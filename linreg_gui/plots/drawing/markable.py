"""A plot that can be drawn on by hand. A subclass says what its places stand for."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from linreg_gui.core.arrays import Floats
from linreg_gui.core.lecture.marks import Ground, Kind, Mark, axes_of
from linreg_gui.core.limits import MAX_STROKE_POINTS
from linreg_gui.core.model.experiment import Experiment
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.guard import guarded
from linreg_gui.plots.drawing.ink import Ink
from linreg_gui.plots.drawing.labels import Label, Labels
from linreg_gui.plots.drawing.plot import Plot

_LEAST_MOVE = 1.5


class MarkablePlot(Plot):
    ground: ClassVar[Ground]
    inks: tuple[Ink, ...] = ()
    _stroke: tuple[tuple[float, float], ...] = ()

    def values_at(self, points: Floats) -> Floats:
        """What these points of the page stand for. In 3D, they lie at the depth of the first."""
        raise NotImplementedError

    def place_values(self, values: Floats) -> Floats:
        raise NotImplementedError

    @property
    def drawn_experiment(self) -> Experiment:
        return self.frame.analysis.experiment

    def _layout_key(self) -> object:
        return super()._layout_key(), self.frame.marks

    def _paint_still(self, canvas: Canvas) -> None:
        super()._paint_still(canvas)
        with canvas.clipped(self.area):
            for ink in self.inks:
                ink.paint_line(canvas)

    def _paint_moving(self, canvas: Canvas) -> None:
        super()._paint_moving(canvas)
        if self._message or not (self.inks or self._stroke):
            return
        with canvas.clipped(self.area):
            for ink in self.inks:
                ink.paint_rest(canvas)
            if self._stroke and self.frame.marker != "pen":
                self._latest_ink().paint_rest(canvas)

    def _latest_ink(self) -> Ink:
        return Ink(self._mark(self._stroke[-2:]), np.array(self._stroke[-2:]), self.area)

    def _paint_latest(self, canvas: Canvas) -> None:
        with canvas.clipped(self.area):
            self._latest_ink().paint_line(canvas)

    def new_labels(self, area: QRectF, obstacles: Iterable[Floats] = ()) -> Labels:
        """The marks are placed first, so that the plot's own labels keep off them."""
        marks = [mark for mark in self.frame.shown_marks if mark.plot == self.ground]
        self.inks = self._inks_of(marks, area) if marks else ()
        lines = (ink.outline[:: 1 + len(ink.points) // 100] for ink in self.inks)
        labels = super().new_labels(area, chain(obstacles, lines))
        for box in filter(QRectF.isValid, (ink.box for ink in self.inks)):
            labels.reserve((box.left(), box.top(), box.right(), box.bottom()))
        for ink in self.inks:
            if ink.mark.kind == "curve" and len(seen := ink.seen):
                labels.put_beside(Label(ink.mark.text, self.theme.muted), seen[-len(seen) // 12], 5)
        return labels

    def _inks_of(self, marks: list[Mark], area: QRectF) -> tuple[Ink, ...]:
        """Of those that were drawn on axes such as these."""
        axes = axes_of(self.ground, self.drawn_experiment)
        size = self.values_at(np.array([area.center().toTuple()])).shape[1]
        inks = []
        for mark in marks:
            if mark.axes == axes and all(len(point) == size for point in mark.points):
                with np.errstate(all="ignore"):
                    points = np.nan_to_num(self.place_values(np.array(mark.points)))
                inks.append(Ink(mark, points.clip(-1e9, 1e9), area))
        return tuple(inks)

    def _mark(self, points: tuple[tuple[float, float], ...]) -> Mark:
        marker, axes = self.frame.marker, axes_of(self.ground, self.drawn_experiment)
        values = self.values_at(np.array(points)).clip(-1e250, 1e250).tolist()
        kind: Kind = (
            "pen" if marker == "pen" else "arrow" if marker == "arrow" or values[1:] else "label"
        )
        return Mark(kind, self.ground, axes, tuple(map(tuple, values)))

    @guarded
    def mouseClickEvent(self, event: Any) -> None:
        if not self.frame.marker:
            super().mouseClickEvent(event)
            return
        event.accept()
        position = QPointF(event.pos()) / self.magnification
        if not (self.heeds_mouse() and self.area.contains(position)):
            return
        if event.button() == Qt.MouseButton.RightButton:
            if hits := [ink.mark for ink in self.inks if ink.is_at(position)]:
                self.gestures.unmarkRequested.emit(hits[-1])
        elif self.frame.marker == "label":
            self.gestures.labelRequested.emit(self._mark(((position.x(), position.y()),)))

    @guarded
    def mouseDragEvent(self, event: Any) -> None:
        marker = self.frame.marker
        if not marker or self._grabbed:
            self._stroke = ()
            super().mouseDragEvent(event)
            return
        event.accept()
        if (
            marker == "laser"
            or event.button() != Qt.MouseButton.LeftButton
            or not self.heeds_mouse()
        ):
            return
        first, now = (
            (at.x() / self.magnification, at.y() / self.magnification)
            for at in (event.buttonDownPos(), event.pos())
        )
        stroke = self._stroke or (first,)
        if marker != "pen":
            stroke = now, first
        elif np.hypot(*np.subtract(now, stroke[-1])) >= _LEAST_MOVE:
            stroke = (*(stroke if len(stroke) < MAX_STROKE_POINTS else stroke[::2]), now)
        self._stroke = () if event.isFinish() else stroke
        self.add_to_cache(None if event.isFinish() else self._paint_latest)
        if event.isFinish():
            finished = (
                self.gestures.labelRequested if marker == "label" else self.gestures.markRequested
            )
            finished.emit(self._mark(stroke))

    @guarded
    def hoverEvent(self, event: Any) -> None:
        if not self.frame.marker:
            super().hoverEvent(event)
