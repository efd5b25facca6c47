"""Where the parts of a figure go, and how large its type is. Lengths are in page units."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from PySide6.QtCore import QRect, QRectF

from linreg_gui.plots.catalogue import share_of_width
from linreg_gui.plots.drawing.navigation import SolidPlot
from linreg_gui.plots.drawing.plot import Plot

Kinds = Sequence[type[Plot]]
NoteHeights = Callable[[float], list[float]]
"""How tall the lines of numbers are at a given width."""

TITLE_HEIGHT = 24.0
_MARGIN, _GAP = 6.0, 4.0
# At 3½ inches across, this width makes the smallest type 7 points.
_SMALLEST_PAGE = (432, 500)
_NARROWEST_PLOT, _LOWEST_PLOT, _LOWEST_SOLID = 310, 205, 330
_NOTES_WIDTH = 380
_WIDE, _NARROW = 1.45, 0.6
_SHRINK = 0.99


class Layout(Struct, frozen=True):
    magnification: float
    boxes: list[QRect]
    """In pixels: the plots, each with room for a title above it, and then the notes."""


def lay_out(size: tuple[int, int], kinds: Kinds, note_heights: NoteHeights) -> Layout:
    """The largest type at which every plot has room."""
    scale = min(side / least for side, least in zip(size, _SMALLEST_PAGE, strict=True))
    while True:
        page = QRectF(_MARGIN, _MARGIN, *(side / scale - 2 * _MARGIN for side in size))
        for plots, notes in _arrangements(page, kinds, note_heights, 1 / scale):
            if all(map(_has_room, kinds, plots)):
                return Layout(scale, [in_pixels(box, scale) for box in plots + notes])
        scale *= _SHRINK


def _arrangements(
    page: QRectF, kinds: Kinds, note_heights: NoteHeights, pixel: float
) -> Iterator[tuple[list[QRectF], list[QRectF]]]:
    """The boxes of the plots and of the notes, best first."""

    def notes(width: float, depth: float) -> list[QRectF]:
        # A pixel short, so that rounding to pixels cannot wrap a note onto another line.
        heights = note_heights(width - pixel)
        top = page.top() + depth * (page.height() - sum(heights) - _GAP * len(heights))
        boxes = []
        for height in heights:
            boxes.append(QRectF(page.right() - width, top + _GAP, width, height))
            top = boxes[-1].bottom()
        return boxes

    if len(kinds) == 1 and issubclass(kinds[0], SolidPlot):
        # A 3D view cannot use a wide page, so it takes all the height and has its notes beside it.
        room, beside = page.adjusted(0, 0, -_NOTES_WIDTH, 0), notes(_NOTES_WIDTH, 0.5)
        if room.width() > 0.8 * room.height() and beside[0].top() > page.top():
            yield _grid(room, kinds, 1), beside
    below = notes(page.width(), 1)
    room = page.adjusted(0, 0, 0, below[0].top() - _GAP - page.bottom())
    shape = page.width() / page.height()
    yield _grid(room, kinds, len(kinds) if shape > _WIDE else 1 if shape < _NARROW else 2), below


def _grid(room: QRectF, kinds: Kinds, columns: int) -> list[QRectF]:
    rows = [kinds[start : start + columns] for start in range(0, len(kinds), columns)]
    needs = [max(map(_least_height, row)) for row in rows]
    stretch = (room.height() - TITLE_HEIGHT * len(rows)) / sum(needs)
    boxes, top = [], room.top()
    for row, need in zip(rows, needs, strict=True):
        left, top = room.left(), top + TITLE_HEIGHT
        # Type takes the same room in every plot, so the shares divide only the rest.
        fixed = _NARROWEST_PLOT / 2
        unit = (room.width() - len(row) * fixed) / sum(map(share_of_width, row))
        for kind in row:
            boxes.append(QRectF(left, top, fixed + unit * share_of_width(kind), need * stretch))
            left = boxes[-1].right()
        top += need * stretch
    return boxes


def _least_height(kind: type[Plot]) -> int:
    return _LOWEST_SOLID if issubclass(kind, SolidPlot) else _LOWEST_PLOT


def _has_room(kind: type[Plot], box: QRectF) -> bool:
    return box.width() >= _NARROWEST_PLOT and box.height() >= _least_height(kind)


def in_pixels(box: QRectF, scale: float) -> QRect:
    edges = (box.left(), box.top(), box.right(), box.bottom())
    left, top, right, bottom = (round(edge * scale) for edge in edges)
    return QRect(left, top, right - left, bottom - top)
