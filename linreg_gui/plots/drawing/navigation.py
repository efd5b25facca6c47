"""Panning and zooming flat plots, and turning solid ones."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.view import Camera, Region, ViewChanges
from linreg_gui.plots.drawing.axes import Axes
from linreg_gui.plots.drawing.box import Box
from linreg_gui.plots.drawing.markable import MarkablePlot

GRIP = 11.0
"""How near the pointer must be to take hold of something."""


class FlatPlot(MarkablePlot):
    axes: Axes

    def values_at(self, points: Floats) -> Floats:
        return self.axes.values(points)

    def place_values(self, values: Floats) -> Floats:
        return self.axes.place(values)

    def looking_at(self, region: Region) -> ViewChanges:
        """The change of view that shows this region. None, for a plot that frames itself."""
        return {}

    def drag(self, position: QPointF, movement: QPointF) -> None:
        self.pan(movement)

    def pan(self, movement: QPointF) -> None:
        self._look_at(self.axes.area.translated(-movement))

    def zoom(self, position: QPointF, factor: float) -> None:
        area = self.axes.area
        self._look_at(QRectF(position + (area.topLeft() - position) / factor, area.size() / factor))

    def _look_at(self, area: QRectF) -> None:
        left, bottom = self.axes.values(area.bottomLeft()).tolist()
        right, top = self.axes.values(area.topRight()).tolist()
        region = Region(left, right, bottom, top)
        if region.drawable:
            self.gestures.viewRequested.emit(self.looking_at(region))

    def pointed_at(self, position: QPointF) -> Floats:
        """The values under the pointer, or at the edge if it has left the axes."""
        area = self.axes.area
        corners = (area.left(), area.top()), (area.right(), area.bottom())
        return self.axes.values(np.clip((position.x(), position.y()), *corners))


class SolidPlot(MarkablePlot):
    box: Box

    def thing_at(self, position: QPointF) -> Floats | None:
        """Where in the box the thing under the pointer is, if there is one."""
        raise NotImplementedError

    def values_at(self, points: Floats) -> Floats:
        thing = self.thing_at(QPointF(*points[0]))
        through = np.full(3, 0.5) if thing is None else thing
        offsets = (points - self.box.project(through)) @ np.linalg.pinv(self.box.screen)
        return self.box.values(through + offsets)

    def place_values(self, values: Floats) -> Floats:
        return self.box.project(self.box.unit(values))

    @property
    def camera(self) -> Camera:
        raise NotImplementedError

    def looking_from(self, camera: Camera) -> ViewChanges:
        raise NotImplementedError

    def drag(self, position: QPointF, movement: QPointF) -> None:
        self.pan(movement)

    def pan(self, movement: QPointF) -> None:
        turned = self.camera.moved(turn=-0.5 * movement.x(), tilt=0.4 * movement.y())
        self.gestures.viewRequested.emit(self.looking_from(turned))

    def zoom(self, position: QPointF, factor: float) -> None:
        self.gestures.viewRequested.emit(self.looking_from(self.camera.moved(magnify=factor)))


def nearest(points: Floats, position: QPointF) -> int | None:
    """Which of the points is within reach of the pointer."""
    distances = np.hypot(points[:, 0] - position.x(), points[:, 1] - position.y())
    close = np.flatnonzero(distances <= GRIP)
    return int(close[distances[close].argmin()]) if len(close) else None
