"""Small icons, drawn in the theme's colours so that they need no font or file."""

from functools import cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.theme import LIGHT

_Outline = list[tuple[float, float]]


def _bar(left: float, width: float = 2) -> _Outline:
    return [(left, 3), (left + width, 3), (left + width, 13), (left, 13)]


def _wedge(base: float, tip: float) -> _Outline:
    return [(base, 3), (tip, 8), (base, 13)]


def _dot(x: float, y: float, radius: float) -> _Outline:
    return [(x + radius * np.cos(a), y + radius * np.sin(a)) for a in np.arange(0, 6.2, 0.4)]


_SHAPES: dict[str, list[_Outline]] = {
    "play": [[(4, 2), (14, 8), (4, 14)]],
    "pause": [_bar(3.5, 3.3), _bar(9.2, 3.3)],
    "first": [_bar(1), _wedge(9, 3), _wedge(15, 9)],
    "last": [_bar(13), _wedge(7, 13), _wedge(1, 7)],
    "back": [_bar(11), _wedge(9.5, 2.5)],
    "forward": [_bar(3), _wedge(6.5, 13.5)],
    "points": [[(4, 1), (13, 9.5), (9, 10), (11, 14), (9, 15), (7, 11), (4, 13.5)]],
    "sidebar": [
        [(1, 2), (6, 2), (6, 14), (1, 14)],
        [(6, 2), (15, 2), (15, 14), (6, 14), (6, 12.7), (13.7, 12.7), (13.7, 3.3), (6, 3.3)],
    ],
    "add": [_bar(7), [(3, 7), (13, 7), (13, 9), (3, 9)]],
    "spray": [
        _dot(x, y, 1.4) for x, y in ((8, 8), (3, 6), (7, 3), (12, 4), (13, 9), (9, 13), (4, 11))
    ],
    "eraser": [
        [(9.5, 1.5), (15, 7), (10.5, 11.5), (5, 6)],
        [(4, 7), (9.5, 12.5), (7.5, 14.5), (4, 14.5), (0.5, 10.5)],
    ],
}


@cache
def icon(name: str, colour: str) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.scale(4, 4)
        canvas = Canvas(painter, LIGHT, "image")
        for outline in _SHAPES[name]:
            canvas.fill(np.array(outline, float), colour)
    return QIcon(pixmap)
