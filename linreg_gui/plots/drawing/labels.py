"""Names on the lines, and a key for what has no line, each put where it covers least."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.scene import Pin
from linreg_gui.plots.drawing.canvas import Canvas, Shape
from linreg_gui.plots.drawing.text import SMALL, width_of, wrapped_by_phrase
from linreg_gui.plots.drawing.theme import Dashes

_LINE, _PAD, _GAP, _CLOSE = 15.0, 3.0, 6.0, 16.0
_LINE_SWATCH, _MARK_SWATCH = 26.0, 15.0
_MOST_LINES, _MOST_OBSTACLES = 3, 500
_CORNERS = np.array([(0, -1), (-1, -1), (0, 0), (-1, 0)])
_SIDES = np.array([(0.02, -0.5), (-1.02, -0.5), (-0.5, 0.1), (-0.5, -1.1), *_CORNERS])
_LEADS = np.array([(0, -0.5), (-1, -0.5), (0, -0.85), (-1, -0.15)])
_REACHES = (22, 48, 80, 115)
"""How far from its line a name may stand, at the end of a leader."""
_COVERED, _TALLEST_KEY = 1000, 0.55
_Size = tuple[float, float]


@dataclass(frozen=True)
class Label:
    text: str
    colour: str
    shape: Shape | None = None
    dashes: Dashes | None = None
    """A sample of the line stands before the text, unless this is None."""
    removes: Pin | None = None
    """A × stands after the text."""

    @property
    def swatch(self) -> float:
        if self.dashes is not None:
            return _LINE_SWATCH
        return _MARK_SWATCH if self.shape else 0


class _Plate:
    """A label, measured."""

    def __init__(self, label: Label, widest: float) -> None:
        self.label, self.box = label, QRectF()
        extra = label.swatch + 2 * _PAD + (_CLOSE if label.removes else 0)
        self.lines = wrapped_by_phrase(label.text, widest - extra, SMALL, _MOST_LINES)
        width = max((width_of(line, SMALL) for line in self.lines), default=0.0)
        self.size = width + extra, _LINE * len(self.lines) + 2

    def paint_leader(self, canvas: Canvas, anchor: Floats, area: QRectF) -> None:
        box, (x, y) = self.box, anchor.tolist()
        end = min(max(x, box.left()), box.right()), min(max(y, box.top() + 8), box.bottom() - 8)
        if math.dist((x, y), end) > 17 and area.contains(x, y):
            canvas.segments(np.array([(x, y, *end)]), self.label.colour, 1.0)

    def paint(self, canvas: Canvas, moving: bool = False) -> None:
        label, box = self.label, self.box
        x, y = box.left() + _PAD, box.top() + 1 + _LINE / 2
        canvas.patch(box, rounded=not moving)
        if label.dashes is not None:
            canvas.line(
                np.array([(x, y), (x + label.swatch - 5, y)]), label.colour, 2, label.dashes
            )
        if label.shape:
            radius = {"star": 7.0, "triangle": 6.0, "diamond": 6.0, "cross": 3.5}.get(
                label.shape, 4.0
            )
            canvas.marker((x + label.swatch / 2 - 2.5, y), label.shape, label.colour, radius)
        for index, line in enumerate(self.lines):
            canvas.text((x + label.swatch, y + index * _LINE), line, label.colour, SMALL)
        if label.removes:
            canvas.marker((box.right() - _CLOSE / 2, y), "cross", canvas.theme.muted, 3)


class Labels:
    """Of one plot. Places that `earlier` has chosen are kept, so that nothing hops in a drag."""

    def __init__(
        self, area: QRectF, obstacles: Iterable[Floats] = (), earlier: "Labels | None" = None
    ) -> None:
        self._area, self._obstacles = area, obstacles
        self._points: Floats | None = None
        self._choices: dict[object, int] = dict(earlier._choices) if earlier else {}
        self._taken: list[Sequence[float] | Floats] = []
        self._still: list[_Plate] = []
        self._moving: list[tuple[_Plate, Floats]] = []

    def put_key(self, labels: Sequence[Label]) -> None:
        """One under another, in a corner. In a low plot, a long key takes two columns."""
        plates = [_Plate(label, self._area.width() - 2 * _GAP) for label in labels]
        if not plates:
            return
        headings = (n for n, label in enumerate(labels) if n > 1 and not label.swatch)
        half = next(headings, (len(plates) + 1) // 2)
        columns = [plates[:half], plates[half:]]
        tall = len(plates) > 3 and _size_of([plates])[1] > _TALLEST_KEY * self._area.height()
        if not tall or _size_of(columns)[0] > 0.7 * self._area.width():
            columns = [plates]
        size = _size_of(columns)
        room = self._area.adjusted(_GAP, 2, -size[0] - 2, -size[1] - _GAP)
        corners = (room.topLeft(), room.topRight(), room.bottomRight(), room.bottomLeft())
        places = np.array([(corner.x(), corner.y()) for corner in corners])
        left, top = places[self._emptiest("key", places, size)].tolist()
        for column in columns:
            y = top
            for plate in column:
                plate.box = QRectF(left, y, *plate.size)
                y += plate.size[1]
            left += _size_of([column])[0]
        self._still += plates

    def put_beside(self, label: Label, points: Floats, gap: float) -> None:
        """Of a mark that stays where it is: a point, or any of several."""
        plate = _Plate(label, self._area.width())
        offsets = _SIDES * np.add(plate.size, 2 * gap) + gap
        places = (points[..., None, :] + offsets).reshape(-1, 2)
        left, top = places[self._emptiest(label.text, places, plate.size)]
        plate.box = QRectF(left, top, *plate.size)
        self._still.append(plate)

    def put_on_line(self, label: Label, anchors: Floats, side: float = 0) -> int:
        """By one of these points, and it says which. A positive `side` would have it below them."""
        plate = self._plate_for_line(label)
        offsets = _offsets(plate.size)
        places = (anchors[:, None] + offsets).reshape(-1, 2)
        distance = np.repeat(np.arange(len(_REACHES) + 1), len(_CORNERS))
        cost = distance / 5 + 3 * ((offsets[:, 1] + plate.size[1] / 2) * side < abs(side))
        choice = self._emptiest(len(self._moving), places, plate.size, np.tile(cost, len(anchors)))
        return self._ride(plate, choice)

    def keep_on_line(self, label: Label) -> int | None:
        """As `put_on_line`, if its place has been chosen already."""
        choice = self._choices.get(len(self._moving))
        return None if choice is None else self._ride(self._plate_for_line(label), choice)

    def _plate_for_line(self, label: Label) -> _Plate:
        widest = min(max(0.6 * self._area.width(), 170), self._area.width() - _GAP)
        return _Plate(replace(label, dashes=None), widest)

    def _ride(self, plate: _Plate, choice: int) -> int:
        offsets = _offsets(plate.size)
        anchor, offset = divmod(choice, len(offsets))
        self._moving.append((plate, offsets[offset]))
        return anchor

    def _emptiest(self, name: object, places: Floats, size: _Size, cost: Floats | float = 0) -> int:
        if self._choices.get(name, len(places)) >= len(places):
            area, boxes = self._area, np.hstack([places, places + size])
            low, high = (area.left(), area.top()), (area.right(), area.bottom())
            within = ((places >= low) & (places + size <= high)).all(axis=1)
            crowding = self.crowding(boxes) + 2 * _COVERED * ~within + cost
            self._choices[name] = int(crowding.argmin())
        x, y = places[self._choices[name]].tolist()
        self.reserve((x, y, x + size[0], y + size[1]))
        return self._choices[name]

    def reserve(self, box: Sequence[float] | Floats) -> None:
        """Boxes are left, top, right and bottom."""
        self._taken.append(box)

    def crowding(self, boxes: Floats, also_taken: Sequence[Floats] = ()) -> Floats:
        """How much each box would cover."""
        if self._points is None:
            parts = (part[:: 1 + len(part) // _MOST_OBSTACLES] for part in self._obstacles)
            self._points = np.vstack([np.empty((0, 2)), *parts])
        (x, y), taken = self._points.T, np.array([*self._taken, *also_taken]).reshape(-1, 4).T
        left, top, right, bottom = boxes.T[..., None]
        covered = (x > left - 4) & (x < right + 4) & (y > top - 4) & (y < bottom + 4)
        hit = (taken[2] > left) & (taken[0] < right) & (taken[3] > top) & (taken[1] < bottom)
        return np.asarray(covered.sum(axis=1) + _COVERED * hit.sum(axis=1), float)

    @property
    def key(self) -> list[Label]:
        return [plate.label for plate in self._still]

    @property
    def still_boxes(self) -> list[QRectF]:
        return [plate.box for plate in self._still]

    def paint_key(self, canvas: Canvas) -> None:
        for plate in self._still:
            plate.paint(canvas)

    def paint_on_lines(self, canvas: Canvas, anchors: Sequence[Floats]) -> None:
        """Each follows its anchor, and gives way where it would cover another or leave the plot."""
        area = self._area
        for (plate, offset), anchor in zip(self._moving, anchors, strict=True):
            (x, y), (width, height) = (anchor + offset).tolist(), plate.size
            if not area.top() - 40 < anchor[1] < area.bottom() + 40:
                if len(self._moving) == 1 and not plate.label.removes:
                    continue
                y = area.top() if anchor[1] < area.top() else area.bottom()
            elif not area.top() <= y <= area.bottom() - height:
                y = anchor[1] - offset[1] - height
            if not area.left() <= x <= area.right() - width:
                x = anchor[0] - offset[0] - width
            x = max(area.left() + 2, min(x, area.right() - width))
            y = max(area.top(), min(y, area.bottom() - height))
            plate.box = canvas.claim(QRectF(x, y, width, height), area)
            plate.paint_leader(canvas, anchor, area)
        for plate, _offset in self._moving:
            if plate.box in canvas.taken:
                plate.paint(canvas, moving=True)

    def pin_at(self, position: QPointF) -> Pin | None:
        """The one whose × is there."""
        for plate in (*self._still, *(plate for plate, _ in self._moving)):
            close = plate.box.adjusted(plate.box.width() - _CLOSE, 0, 2, 0)
            if plate.label.removes and close.contains(position):
                return plate.label.removes
        return None


def _size_of(columns: list[list[_Plate]]) -> _Size:
    width = sum(max(plate.size[0] for plate in column) for column in columns)
    return width, max(sum(plate.size[1] for plate in column) for column in columns)


@lru_cache(maxsize=64)
def _offsets(size: _Size) -> Floats:
    """From a point of a line to each place that its name could have."""
    near = _CORNERS * np.add(size, 2 * _GAP) + _GAP
    return np.vstack([near, *(_LEADS * np.add(size, 2 * lead) + lead for lead in _REACHES)])


def along(line: Floats, count: int = 150) -> Floats:
    """Points at even distances along a polyline. Further columns are carried along."""
    line = line[np.isfinite(line).all(axis=1)]
    if len(line) < 2:
        return line
    distances = np.append(0, np.hypot(*np.diff(line[:, :2], axis=0).T).cumsum())
    even = np.linspace(0, distances[-1], count)
    return np.column_stack([np.interp(even, distances, values) for values in line.T])
