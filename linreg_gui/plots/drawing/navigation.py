"""Panning and zooming flat plots, and turning solid ones."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.scene import Camera, Region
from linreg_gui.plots.drawing.axes import Axes
from linreg_gui.plots.drawing.plot import Plot

GRIP = 11.0
"""How near the pointer must be to take hold of something."""


class FlatPlot(Plot):
    region_field = ""
    """The field of the view that holds the user's own choice of region."""
    axes: Axes

    def drag(self, position: QPointF, movement: QPointF) -> None:
        self._look_at(self.axes.area.translated(-movement))

    def zoom(self, position: QPointF, factor: float) -> None:
        area = self.axes.area
        self._look_at(QRectF(position + (area.topLeft() - position) / factor, area.size() / factor))

    def _look_at(self, area: QRectF) -> None:
        left, bottom = self.axes.values(area.bottomLeft()).tolist()
        right, top = self.axes.values(area.topRight()).tolist()
        region = Region(left, right, bottom, top)
        if self.region_field and region.drawable:
            self.gestures.viewRequested.emit({self.region_field: region})

    def pointed_at(self, position: QPointF) -> Floats:
        """The values under the pointer, or at the edge if it has left the axes."""
        area = self.axes.area
        corners = (area.left(), area.top()), (area.right(), area.bottom())
        return self.axes.values(np.clip((position.x(), position.y()), *corners))


class SolidPlot(Plot):
    camera_field = "camera"

    @property
    def camera(self) -> Camera:
        camera: Camera = getattr(self.frame.view, self.camera_field)
        return camera

    def drag(self, position: QPointF, movement: QPointF) -> None:
        turned = self.camera.moved(turn=-0.5 * movement.x(), tilt=0.4 * movement.y())
        self.gestures.viewRequested.emit({self.camera_field: turned})

    def zoom(self, position: QPointF, factor: float) -> None:
        self.gestures.viewRequested.emit({self.camera_field: self.camera.moved(magnify=factor)})


def nearest(points: Floats, position: QPointF) -> int | None:
    """Which of the points is within reach of the pointer."""
    distances = np.hypot(points[:, 0] - position.x(), points[:, 1] - position.y())
    close = np.flatnonzero(distances <= GRIP)
    return int(close[distances[close].argmin()]) if len(close) else None
