"""Where the parts of a figure go, and how large its type is. Lengths are in page units."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF

TITLE_HEIGHT = 24.0
_MARGIN, _GAP = 6.0, 4.0
# At 3½ inches across, this width makes the smallest type 7 points.
_SMALLEST_PAGE = (432, 480)
_SMALLEST_PLOT = (310, 236)
_SHRINK = 0.99


@dataclass(frozen=True)
class Layout:
    magnification: float
    boxes: list[QRect]
    """In pixels: the plots, each with room for a title above it, and then the footers."""


def lay_out(
    size: tuple[int, int], shares: Sequence[int], footer_heights: Callable[[float], list[float]]
) -> Layout:
    """The largest type at which every plot has room, in a row, a stack or a grid."""
    scale = min(side / least for side, least in zip(size, _SMALLEST_PAGE, strict=True))
    while True:
        width, height = (side / scale - 2 * _MARGIN for side in size)
        # A pixel short, so that rounding to pixels cannot wrap a footer onto another line.
        heights = footer_heights(width - 1 / scale)
        room = QRectF(_MARGIN, _MARGIN, width, height - sum(heights) - _GAP * len(heights))
        for columns in range(len(shares), 0, -1):
            boxes = _grid(room, shares, columns)
            if all(map(_has_room, boxes)):
                top = room.bottom()
                for footer in heights:
                    boxes.append(QRectF(_MARGIN, top + _GAP, width, footer))
                    top += _GAP + footer
                return Layout(scale, [_in_pixels(box, scale) for box in boxes])
        scale *= _SHRINK


def _grid(room: QRectF, shares: Sequence[int], columns: int) -> list[QRectF]:
    rows = [shares[start : start + columns] for start in range(0, len(shares), columns)]
    height, boxes = room.height() / len(rows), []
    for index, row in enumerate(rows):
        left, top = room.left(), room.top() + index * height + TITLE_HEIGHT
        spare = room.width() - len(row) * _SMALLEST_PLOT[0] / 2
        for share in row:
            # Type takes the same room in every plot, so the shares divide only the rest.
            width = _SMALLEST_PLOT[0] / 2 + spare * share / sum(row)
            boxes.append(QRectF(left, top, width, height - TITLE_HEIGHT))
            left += width
    return boxes


def _has_room(box: QRectF) -> bool:
    return box.width() >= _SMALLEST_PLOT[0] and box.height() >= _SMALLEST_PLOT[1]


def _in_pixels(box: QRectF, scale: float) -> QRect:
    edges = (box.left(), box.top(), box.right(), box.bottom())
    left, top, right, bottom = (round(edge * scale) for edge in edges)
    return QRect(left, top, right - left, bottom - top)
