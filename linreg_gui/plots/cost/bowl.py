"""Painting the bowl.

J is convex, so the parts of its inner wall that face the viewer never hide one another, and no
depth sorting is needed. Each band between two rings is one polygon, lit by a gradient; in exports
it reaches under the next, so that no seam shows. The near wall is glass, to keep the path in sight.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QBrush, QColor, QLinearGradient

from linreg_gui.core.arrays import Floats, Indices, Mask
from linreg_gui.core.framing.level_sets import LevelSets
from linreg_gui.plots.drawing.box import Box
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.theme import Theme, faded

Arc = tuple[int, slice]
"""A ring, and the rays that bound a stretch of it."""

BANDS = 18
_STOPS = (0, 0.25, 0.5, 0.75, 1)
_colour = lru_cache(maxsize=4096)(QColor.fromRgb)


def height_colours(theme: Theme, heights: Floats) -> Floats:
    """Rows of red, green and blue, for heights from 0 at the bottom to 1 at the rim."""
    channels = zip(*((c.red(), c.green(), c.blue()) for c in map(QColor, theme.bowl)), strict=True)
    return np.array([np.interp(heights, (0, 0.55, 1), channel) for channel in channels]).T


def paint_bowl(
    canvas: Canvas, box: Box, sets: LevelSets, heights: Floats, hovers: bool, lamp: int
) -> None:
    """`heights` are those of the level sets' points, in the box's coordinates.

    `lamp` is 1 to light the wall on the left, and −1 for the one on the right.
    """
    theme = canvas.theme
    floor = box.project(np.zeros(3)) + sets.points @ box.screen[:2]
    page = floor.copy()
    page[..., 1] += heights * box.screen[2, 1]
    if hovers:
        shadow = floor[[*sets.contours, -1]]
        canvas.fill(shadow[-1], faded(theme.ring, 0.07), outlined=True)
        colour = faded(theme.ring, 0.4)
        for ring in shadow:
            canvas.line(ring, colour)

    slopes = sets.slopes * float(heights.max() - heights.min())
    lean = box.toward[2] - slopes @ box.toward[:2]
    facing = lean > 0
    uncut = heights >= heights.max(axis=1, keepdims=True) - 1e-6
    inward = facing[:-1, :-1] | facing[:-1, 1:]
    thick = np.diff(heights, axis=0) > 1e-9
    thick = thick[:, :-1] | thick[:, 1:]
    # Twice round, so that every arc is a slice.
    twice = np.concatenate([page[:, :-1], page], axis=1)
    if not uncut[-1].all():  # a valley's near wall has nothing behind it to show its extent
        for _ring, rays in _arcs(~facing[-1:, :-1]):
            canvas.fill(twice[-1, rays], faded(theme.bowl[1], 0.25), outlined=True)
    arcs, overlap = _arcs(inward & thick)[::-1], canvas.device != "screen"
    brushes = _brushes(theme, box, twice, arcs, lamp * slopes, sets.heights)
    for (band, rays), brush in zip(arcs, brushes, strict=True):
        outer, inner = twice[band + 1, rays], twice[max(band - overlap, 0), rays]
        canvas.fill(np.concatenate([outer, inner[::-1]]), brush, outlined=True)

    edge, width = QColor(theme.ring), None if canvas.device == "screen" else 1.0
    canvas.line(_silhouette(page, lean, uncut), edge, width)
    rings = list(sets.contours)
    near, whole = facing[rings, :-1], uncut[rings, :-1] & uncut[rings, 1:]
    colours = faded(theme.ring, 0.42), faded(theme.ring, 0.2)
    for place, rays in _arcs(np.concatenate([near & whole, ~near & whole])):
        side, ring = divmod(place, len(rings))
        canvas.line(twice[rings[ring], rays], colours[side])
    canvas.line(page[-1], edge, width)


def _silhouette(page: Floats, lean: Floats, uncut: Mask) -> Floats:
    """Down one side of the bowl and up the other, through where each ring turns from the viewer."""
    sides, signs = [], np.sign(lean)
    for turning in (signs[:, 1:] < signs[:, :-1], signs[:, 1:] > signs[:, :-1]):
        rings = np.flatnonzero(turning.any(axis=1))
        rays = turning[rings].argmax(axis=1)
        before, after = lean[rings, rays], lean[rings, rays + 1]
        share = (before / (before - after))[:, None]
        points = page[rings, rays] * (1 - share) + page[rings, rays + 1] * share
        shown = uncut[rings, rays]
        shown[1:] |= shown[:-1].copy()
        shown[:1] = True
        sides.append(points[shown])
    return np.concatenate([sides[0][::-1], sides[1]])


def _arcs(faces: Mask) -> list[Arc]:
    """Each unbroken stretch of faces round these closed rings."""
    count = faces.shape[1]
    changes = faces != np.concatenate([faces[:, -1:], faces[:, :-1]], axis=1)
    edges: list[list[int]] = [[] for _ring in faces]
    for place in np.flatnonzero(changes).tolist():
        edges[place // count].append(place % count)
    arcs = []
    for ring, (rays, wraps) in enumerate(zip(edges, faces[:, -1].tolist(), strict=True)):
        if wraps:
            rays = [*rays[1:], rays[0] + count] if rays else [0, count]
        arcs += [(ring, slice(a, b + 1)) for a, b in zip(rays[::2], rays[1::2], strict=True)]
    return arcs


def _brushes(
    theme: Theme, box: Box, twice: Floats, arcs: list[Arc], slopes: Floats, heights: Floats
) -> Iterator[QBrush]:
    """A gradient from side to side for each arc of a band."""
    stops = []
    for band, rays in arcs:
        x = twice[band + 1, rays, 0]
        left, right, count = int(x.argmin()), int(x.argmax()), len(x)
        # Rays run anticlockwise, so the far wall goes from the rightmost to the leftmost.
        reach = (left - right) % count
        stops.append([rays.start + (right + round(at * reach)) % count for at in _STOPS])
    rings = np.array([band + 1 for band, _rays in arcs], int)[:, None]
    lit = np.array(stops, int).reshape(-1, len(_STOPS)) % (slopes.shape[1] - 1)
    colours = _lit(theme, box, slopes[rings, lit], heights, rings)
    for places, packed in zip(twice[rings, lit, 0].tolist(), colours.tolist(), strict=True):
        start, width = places[-1], max(places[0] - places[-1], 1)
        gradient = QLinearGradient(start, 0, start + width, 0)
        for place, colour in zip(places, packed, strict=True):
            gradient.setColorAt((place - start) / width, _colour(colour))
        yield QBrush(gradient)


def _lit(theme: Theme, box: Box, slopes: Floats, heights: Floats, rings: Indices) -> np.ndarray:
    """Packed colours, by height, under a lamp that stays beside the viewer."""
    steep = slopes * box.tall
    side = -(steep @ box.right) / np.sqrt(1 + (steep**2).sum(axis=-1))
    light = (side * 0.5 + 0.12 - 0.55 * side**2)[..., None]
    every = height_colours(theme, heights)
    base, shade, shine = every[rings], every[0] * 0.92, np.minimum(every[-1] * 1.5, 255)
    channels = base + (np.where(light > 0, shine, shade) - base) * np.abs(light)
    packed: np.ndarray = channels.clip(0, 255).astype(np.int64) @ (65536, 256, 1)
    return packed
