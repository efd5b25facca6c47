"""Marks that mean the same in every plot."""

import numpy as np
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.frame import Frame, Runner
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.names import minimum_label
from linreg_gui.plots.drawing.theme import style_of
from linreg_gui.plots.drawing.trail import TRAIL_WIDTH, Trail, clip_segments, clipped_line

STAR_RADIUS = 15.0  # its points show round a ball that has landed on it


def paint_ball(
    canvas: Canvas, frame: Frame, runner: Runner, stride: Floats, area: QRectF, trail: Trail | None
) -> None:
    """The current θ of a run. Once it has left `area`, an arrow at the edge points after it."""
    style, point = style_of(runner), frame.between(stride[0], stride[1])
    colour = style.colour(canvas.theme)
    if trail and frame.glide:
        so_far = clipped_line(np.array([stride[0], point]), area)
        canvas.line(so_far, colour, style.width * TRAIL_WIDTH, style.dashes)
    x, y = point.tolist()
    if area.contains(x, y):
        canvas.marker((x, y), "ball", colour, style.radius)
        return
    way_out = trail.way_out(frame.step + (frame.glide > 0)) if trail else None
    if way_out is None:
        centre = area.center()
        way_out = clip_segments(np.array([(centre.x(), centre.y(), *point)]), area, 0)[0][0]
    tip, heading = way_out[2:], way_out[2:] - way_out[:2]
    heading = heading / (np.hypot(*heading) or 1)
    canvas.arrow(tip - 28 * heading, tip - 2 * heading, colour, style.width + 0.6)
    if runner.pin is None and runner.role == "run":
        words = _("diverging") if runner.fit.run.status == "diverged" else _("out of view")
        canvas.tag(tip - 44 * heading, words, colour, area)


def paint_minimum(canvas: Canvas, frame: Frame, fit: Fit, point: Floats) -> None:
    """The exact solution's star; a plain cross until the user compares."""
    if (label := minimum_label(frame, fit, canvas.theme)) and label.shape:
        canvas.marker(point, label.shape, label.colour, STAR_RADIUS if frame.view.compares else 3.5)


def paint_absence(canvas: Canvas, area: QRectF, points: Floats, curve: bool = True) -> None:
    """Say where the points are, if all of them are past the top or the bottom."""
    y = points[~np.isnan(points[:, 1]), 1]
    above, below = (y < area.top()).all(), (y > area.bottom()).all()
    if above != below:
        if curve:
            words = _("↑ h(x) is above the view") if above else _("↓ h(x) is below the view")
        else:
            words = (
                _("↑ the points are above the view")
                if above
                else _("↓ the points are below the view")
            )
        edge = (area.center().x(), area.top() if above else area.bottom())
        canvas.tag(edge, words, canvas.theme.current, area)


def dot_radius(count: int) -> float:
    return 5.2 if count <= 25 else 4.2 if count <= 150 else 3.2 if count <= 600 else 2.2


def residual_width(count: int) -> float | None:
    """A few are to be seen from the back of a room. Many are hairlines, or they would merge."""
    return 1.8 if count <= 30 else 1.2 if count <= 100 else None
