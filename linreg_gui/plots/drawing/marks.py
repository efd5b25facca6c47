"""Marks that mean the same in every plot."""

import numpy as np
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.frame import Frame, Runner
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.drawing.canvas import Canvas, Point
from linreg_gui.plots.drawing.theme import style_of

STAR_RADIUS = 15.0  # its points show round a ball that has landed on it


def paint_ball(
    canvas: Canvas, runner: Runner, point: Floats, area: QRectF, tail: Point | None = None
) -> None:
    """The current θ of a run. Once it has left `area`, an arrow at the edge points after it."""
    colour = style_of(runner).colour(canvas.theme)
    if area.contains(point[0], point[1]):
        canvas.marker(point, "ball", colour, style_of(runner).radius)
        return
    start = np.array([area.center().x(), area.center().y()] if tail is None else tail)
    heading = point - start
    corners = np.array([(area.left(), area.top()), (area.right(), area.bottom())])
    walls = np.where(heading < 0, corners[0], corners[1]) - start
    tip = start + heading * (np.abs(walls) / np.maximum(np.abs(heading), 1e-9))[heading != 0].min()
    heading /= np.hypot(*heading)
    canvas.arrow(tip - 28 * heading, tip - 2 * heading, colour, style_of(runner).width + 0.6)
    if runner.pin is None:
        words = _("diverging") if runner.fit.run.status == "diverged" else _("out of view")
        canvas.tag(tip - 44 * heading, words, colour, area)


def paint_minimum(canvas: Canvas, frame: Frame, fit: Fit, point: Floats) -> None:
    """The exact solution's star; a plain cross until the user compares."""
    if fit.shortfall:
        return
    if frame.view.compare:
        canvas.marker(point, "star", canvas.theme.exact, STAR_RADIUS)
    elif not frame.conceals:
        canvas.marker(point, "cross", canvas.theme.ink, 3.5)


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
    return 4.2 if count <= 150 else 3.2 if count <= 600 else 2.2
