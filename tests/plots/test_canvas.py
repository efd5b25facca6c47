"""The canvas inks the pixels that it is told to. The tests of the marks rest on this."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.theme import LIGHT

A, B = np.array([20.0, 30]), np.array([80.0, 70])
STROKES = {
    "line": (lambda c: c.line(np.array([A, B]), "black", 2), (19, 29, 81, 71)),
    "segments": (lambda c: c.segments(np.array([*A, *B]), "black", 2), (19, 29, 81, 71)),
    "fill": (lambda c: c.fill(np.array([A, B, (20, 70)]), "black"), (20, 30, 80, 70)),
    "boxes": (lambda c: c.boxes(np.array([(*A, 60, 40)]), "black", "black"), (20, 30, 80, 70)),
    "dots": (lambda c: c.dots(np.array([A, B]), "black", 4), (16, 26, 84, 74)),
    "ball": (lambda c: c.marker(B, "ball", "black", 6), (74, 64, 86, 76)),
    "cross": (lambda c: c.marker(B, "cross", "black", 6), (73, 63, 87, 77)),
    "arrow": (lambda c: c.arrow(A, np.array([80.0, 30]), "black"), (19, 26, 80, 34)),
}


def inked(paint, device="image", scale=1):
    image = QImage(100 * scale, 100 * scale, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFF)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint(Canvas(painter, LIGHT, device))
    return np.array(image.constBits()).reshape(100 * scale, -1, 4)[..., 0] < 160


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("device", ["screen", "image", "vector"])
@pytest.mark.parametrize("stroke", STROKES)
def test_a_stroke_covers_its_place_and_no_more(stroke, device, scale):
    paint, bounds = STROKES[stroke]
    down, across = np.nonzero(inked(paint, device, scale))
    found = np.array([across.min(), down.min(), across.max() + 1, down.max() + 1]) / scale
    assert found == pytest.approx(bounds, abs=1.6)


def test_an_arrow_narrows_to_its_tip():
    thickness = inked(STROKES["arrow"][0]).sum(axis=0)
    assert thickness[71] > 2 * max(thickness[30], thickness[78])
