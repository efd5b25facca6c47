"""Painting the bowl.

J is convex, so the parts of its inner wall that face the viewer never hide one another, and no
depth sorting is needed. Each band between two rings is one polygon, lit by a gradient; in exports
it reaches under the next, so that no seam shows. The near wall is glass, to keep the path in sight.
"""

import numpy as np
from PySide6.QtGui import QBrush, QColor, QLinearGradient

from linreg_gui.core.arrays import Floats, Mask
from linreg_gui.core.framing.level_sets import LevelSets
from linreg_gui.plots.drawing.box import Box
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.theme import Theme, faded

BANDS = 18
_STOPS = np.linspace(0, 1, 5)


def height_colours(theme: Theme, heights: Floats) -> Floats:
    """Rows of red, green and blue, for heights from 0 at the bottom to 1 at the rim."""
    stops = np.array([(c.red(), c.green(), c.blue()) for c in map(QColor, theme.bowl)])
    return np.column_stack([np.interp(heights, (0, 0.55, 1), channel) for channel in stops.T])


def paint_bowl(
    canvas: Canvas, box: Box, sets: LevelSets, heights: Floats, hovers: bool, lamp: int
) -> None:
    """`heights` are those of the level sets' points, in the box's coordinates.

    `lamp` is 1 to light the wall on the left, and −1 for the one on the right.
    """
    theme = canvas.theme
    page = box.project(np.dstack([sets.points, heights]))
    if hovers:
        shadow = sets.points[[*sets.contours, -1]] @ box.screen[:2] + box.project(np.zeros(3))
        canvas.fill(shadow[-1], faded(theme.ring, 0.07), outlined=True)
        for ring in shadow:
            canvas.line(ring, faded(theme.ring, 0.4))

    slopes = sets.slopes * float(heights.max() - heights.min())
    lean = box.toward[2] - slopes @ box.toward[:2]
    facing = lean > 0
    uncut = heights >= heights.max(axis=1, keepdims=True) - 1e-6
    inward = facing[:-1, :-1] | facing[:-1, 1:]
    thick = np.diff(heights, axis=0) > 1e-9
    thick = thick[:, :-1] | thick[:, 1:]
    colours = _lit(theme, box, lamp * slopes, sets.heights)
    if not uncut[-1].all():  # a valley's near wall has nothing behind it to show its extent
        for rays in _arcs(~facing[-1, :-1]):
            canvas.fill(page[-1, rays], faded(theme.bowl[1], 0.25), outlined=True)
    overlap = canvas.device != "screen"
    for band in reversed(range(len(page) - 1)):
        for rays in _arcs(inward[band] & thick[band]):
            outer, inner = page[band + 1, rays], page[max(band - overlap, 0), rays]
            brush = _gradient(outer[:, 0], colours[band + 1, rays])
            canvas.fill(np.concatenate([outer, inner[::-1]]), brush, outlined=True)

    edge, width = QColor(theme.ring), None if canvas.device == "screen" else 1.0
    canvas.line(_silhouette(page, lean, uncut), edge, width)
    for ring in sets.contours:
        for side, opacity in ((facing[ring], 0.42), (~facing[ring], 0.2)):
            shown = (side | np.append(side[-2], side[:-1])) & uncut[ring]
            canvas.line(np.where(shown[:, None], page[ring], np.nan), faded(theme.ring, opacity))
    canvas.line(page[-1], edge, width)


def _silhouette(page: Floats, lean: Floats, uncut: Mask) -> Floats:
    """Down one side of the bowl and up the other, through where each ring turns from the viewer."""
    sides = []
    for turning in (np.diff(np.sign(lean)) < 0, np.diff(np.sign(lean)) > 0):
        rings = np.flatnonzero(turning.any(axis=1))
        rays = turning[rings].argmax(axis=1)
        before, after = lean[rings, rays], lean[rings, rays + 1]
        share = (before / (before - after))[:, None]
        points = page[rings, rays] * (1 - share) + page[rings, rays + 1] * share
        sides.append(points[uncut[rings, rays] | np.append(True, uncut[rings, rays])[:-1]])
    return np.concatenate([sides[0][::-1], sides[1]])


def _arcs(faces: Mask) -> list[np.ndarray]:
    """The rays that bound each unbroken stretch of faces, round a closed ring."""
    count = len(faces)
    if faces.all():
        return [np.arange(count + 1)]
    edges = np.flatnonzero(faces != faces[np.arange(-1, count - 1)]).tolist()
    if edges and not faces[edges[0]]:
        edges = [*edges[1:], edges[0] + count]
    return [np.arange(a, b + 1) % count for a, b in zip(edges[::2], edges[1::2], strict=True)]


def _lit(theme: Theme, box: Box, slopes: Floats, heights: Floats) -> np.ndarray:
    """Packed colours, by height, under a lamp that stays beside the viewer."""
    steep = slopes * box.tall
    side = -(steep @ box.right) / np.sqrt(1 + (steep**2).sum(axis=-1))
    light = (side * 0.5 + 0.12 - 0.55 * side**2)[..., None]
    base = height_colours(theme, heights)[:, None]
    shade, shine = base[0] * 0.92, np.minimum(base[-1] * 1.5, 255)
    channels = base + (np.where(light > 0, shine, shade) - base) * np.abs(light)
    packed: np.ndarray = channels.clip(0, 255).astype(np.int64) @ (65536, 256, 1)
    return packed


def _gradient(x: Floats, colours: np.ndarray) -> QBrush:
    left, right = int(x.argmin()), int(x.argmax())
    start, width = float(x[left]), float(x[right] - x[left])
    if width < 1:
        return QBrush(QColor(int(colours[0])))
    # Rays run anticlockwise, so the far wall goes from the rightmost to the leftmost.
    rays = (right + np.rint(_STOPS * ((left - right) % len(x))).astype(int)) % len(x)
    gradient = QLinearGradient(start, 0, start + width, 0)
    for place, colour in zip(x[rays].tolist(), colours[rays].tolist(), strict=True):
        gradient.setColorAt((place - start) / width, QColor(colour))
    return QBrush(gradient)
