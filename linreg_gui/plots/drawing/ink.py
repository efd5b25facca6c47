"""Drawing a lecturer's marks, from their places on the page."""

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.core.lecture.marks import Mark
from linreg_gui.plots.drawing.axes import inside
from linreg_gui.plots.drawing.canvas import REACH, Canvas
from linreg_gui.plots.drawing.text import shortened, width_of

_SIZE, _HALF_HEIGHT, _PADDING = 14, 10.0, 5.0
_TIP_GAP, _REACH = 7.0, 9.0
FROZEN_DASHES = (3.0, 2.2)


class Ink(Struct, frozen=True, eq=False):
    mark: Mark
    points: Floats
    area: QRectF

    @property
    def words(self) -> str:
        return shortened(self.mark.text, self.area.width() - 20, _SIZE, True)

    @property
    def seen(self) -> Floats:
        return self.points[inside(self.points, self.area, 1)]

    @property
    def box(self) -> QRectF:
        """Of its words, which stand behind an arrow's tail. Empty if it is out of sight."""
        area, half = self.area, width_of(self.words, _SIZE, True) / 2 + _PADDING
        if self.mark.kind == "curve" or not (self.mark.text and len(self.seen)):
            return QRectF()
        centre = self.points[-1]
        if self.mark.kind == "arrow" and (away := centre - self.points[0]).any():
            centre = centre + away / np.abs(away / (half, _HALF_HEIGHT)).max()
        low = area.left() + half, area.top() + _HALF_HEIGHT
        centre = centre.clip(low, (area.right() - half, area.bottom() - _HALF_HEIGHT))
        return QRectF(centre[0] - half, centre[1] - _HALF_HEIGHT, 2 * half, 2 * _HALF_HEIGHT)

    @property
    def outline(self) -> Floats:
        """Points close together, all along it."""
        if len(self.points) > 20:
            return self.points
        stretches = np.linspace(self.points[:-1], self.points[1:], 40).reshape(-1, 2)
        return np.vstack([self.points, stretches])

    def is_at(self, position: QPointF) -> bool:
        gaps = np.hypot(*(self.outline - position.toTuple()).T)
        return self.box.contains(position) or bool(gaps.min() <= _REACH)

    def paint_line(self, canvas: Canvas) -> None:
        points, theme = self.points.clip(-REACH, REACH), canvas.theme
        if self.mark.kind == "pen":
            canvas.line(points, theme.chalk, 2.6)
        elif self.mark.kind == "curve":
            near = self.area.adjusted(-400, -400, 400, 400)  # or it is too long to be dashed
            points = points.clip(near.topLeft().toTuple(), near.bottomRight().toTuple())
            canvas.line(points, theme.muted, 2.2, FROZEN_DASHES)

    def paint_rest(self, canvas: Canvas) -> None:
        """Arrows and words go over whatever moves."""
        theme, (tip, tail) = canvas.theme, self.points[[0, -1]].clip(-REACH, REACH)
        length = float(np.hypot(*(tip - tail)))
        if self.mark.kind == "arrow" and length > _TIP_GAP:
            canvas.arrow(tail, tip + (tail - tip) * _TIP_GAP / length, theme.chalk, 2.4)
        if not (box := self.box).isEmpty():
            canvas.patch(box)
            centre = box.center().x(), box.center().y()
            canvas.text(centre, self.words, theme.chalk, _SIZE, align=0.5, bold=True)
