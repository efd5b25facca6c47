"""Painting the bowl.

J is convex, so the parts of its inner wall that face the viewer never hide one another, and no
depth sorting is needed. Each band between two rings is one polygon, lit by a gradient; in exports
it reaches under the next, so that no seam shows. The near wall is glass, to keep the path in sight.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from PySide6.QtGui import QColor, QLinearGradient

from linreg_gui.core.arrays import Floats, Indices, Mask
from linreg_gui.core.framing.level_sets import LevelSets
from linreg_gui.plots.drawing.box import Box
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.theme import Theme, faded

Arc = tuple[int, slice]
"""A ring, and the rays that bound a stretch of it."""

BANDS = 18
_STOPS = np.linspace(0, 1, 5)
_SHADED = np.array([0, 0.55, 1])
"""The heights of the theme's three colours."""
_colour = lru_cache(maxsize=4096)(QColor.fromRgb)


def height_colours(theme: Theme, heights: Floats) -> Floats:
    """Rows of red, green and blue, for heights from 0 at the bottom to 1 at the rim."""
    return np.array([np.interp(heights, _SHADED, channel) for channel in _channels(theme.bowl)]).T


@cache
def _channels(colours: tuple[str, ...]) -> Floats:
    return np.array([(c.red(), c.green(), c.blue()) for c in map(QColor, colours)], float).T.copy()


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
        canvas.hairlines(shadow, faded(theme.ring, 0.4))

    slopes = sets.slopes * float(heights.max() - heights.min())
    lean = box.toward[2] - slopes @ box.toward[:2]
    facing = lean > 0
    uncut = heights >= heights.max(axis=1, keepdims=True) - 1e-6
    inward = facing[:-1, :-1] | facing[:-1, 1:]
    thick = heights[1:] - heights[:-1] > 1e-9
    thick = thick[:, :-1] | thick[:, 1:]
    # Twice round, so that every arc is a slice.
    twice = np.concatenate([page[:, :-1], page], axis=1)
    if not uncut[-1].all():  # a valley's near wall has nothing behind it to show its extent
        for _ring, rays in _arcs(~facing[-1:, :-1]):
            canvas.fill(twice[-1, rays], faded(theme.bowl[1], 0.25), outlined=True)
    arcs, overlap = _arcs(inward & thick)[::-1], canvas.device != "screen"
    bands = (
        np.concatenate([twice[band + 1, rays], twice[max(band - overlap, 0), rays][::-1]])
        for band, rays in arcs
    )
    gradients = _gradients(theme, box, twice, arcs, lamp * slopes, sets.heights)
    canvas.fill_each(zip(bands, gradients, strict=True), outlined=True)

    edge, width = QColor(theme.ring), None if canvas.device == "screen" else 1.0
    canvas.line(_silhouette(page, lean, uncut), edge, width)
    rings = list(sets.contours)
    near, whole = facing[rings, :-1], uncut[rings, :-1] & uncut[rings, 1:]
    sides: tuple[list[Floats], list[Floats]] = [], []
    for place, rays in _arcs(np.concatenate([near & whole, ~near & whole])):
        side, ring = divmod(place, len(rings))
        sides[side].append(twice[rings[ring], rays])
    for lines, opacity in zip(sides, (0.42, 0.2), strict=True):
        canvas.hairlines(lines, faded(theme.ring, opacity))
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


def _gradients(
    theme: Theme, box: Box, twice: Floats, arcs: list[Arc], slopes: Floats, heights: Floats
) -> Iterator[QLinearGradient]:
    """From side to side for each arc of a band."""
    extents = []
    for band, rays in arcs:
        x = twice[band + 1, rays, 0]
        extents.append((band + 1, rays.start, len(x), x.argmin(), x.argmax()))
    rings, first, count, left, right = np.array(extents, int).reshape(-1, 5).T[..., None]
    # Rays run anticlockwise, so the far wall goes from the rightmost to the leftmost.
    onward = np.rint(_STOPS * ((left - right) % count)).astype(int)
    lit = (first + (right + onward) % count) % (slopes.shape[1] - 1)
    colours = _lit(theme, box, slopes[rings, lit], heights, rings)
    for places, packed in zip(twice[rings, lit, 0].tolist(), colours.tolist(), strict=True):
        start, width = places[-1], max(places[0] - places[-1], 1)
        gradient = QLinearGradient(start, 0, start + width, 0)
        for place, colour in zip(places, packed, strict=True):
            gradient.setColorAt((place - start) / width, _colour(colour))
        yield gradient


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
