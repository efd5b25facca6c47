"""Look at a plot as a reader does: note each mark that it paints, and measure it by the ticks."""

import inspect
import re
from contextlib import ExitStack
from dataclasses import dataclass
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.labels import _Plate
from linreg_gui.plots.drawing.text import SMALL
from linreg_gui.plots.drawing.theme import LIGHT

STROKES = ("line", "segments", "fill", "boxes", "dots", "marker", "arrow", "text", "tag")
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--", ",")


def value_of(label):
    """A number as the app writes it."""
    label = re.sub("^10(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁻])", "1e", label).replace("×10", "e")
    return float(label.translate(_PLAIN).replace("k", "e3").replace("M", "e6").replace("B", "e9"))


def numbers_in(text):
    found = re.findall(r"(?<![\w.])(?:− ?)?\d[\d,]*(?:\.\d+)?(?:×10[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)?", text)
    return [value_of(number.replace(" ", "")) for number in found]


@dataclass
class Sight:
    marks: list
    area: object
    swatches: list
    """The samples of marks, and the crosses, in names and keys."""

    def all(self, stroke, colour=None, **details):
        return [
            mark
            for mark in self.marks
            if mark.stroke == stroke
            and colour in (None, mark.colour)
            and all(getattr(mark, name) == value for name, value in details.items())
        ]

    def one(self, stroke, colour=None, **details):
        [mark] = self.all(stroke, colour, **details)
        return mark

    @property
    def words(self):
        return [mark.text for mark in self.marks if mark.stroke in ("text", "tag")]

    def _ticks(self, align):
        labels = self.all("text", LIGHT.muted, size=SMALL, align=align)
        return [mark for mark in labels if re.match(r"−?\d", mark.text)]

    def read(self, points, across=lambda value: value, up=lambda value: value):
        """Page points on flat axes, as values. Give a function for an axis that is not linear."""
        points, values = np.reshape(points, (-1, 2)), []
        for axis, (align, scale) in enumerate(((0.5, across), (1, up))):
            ticks = self._ticks(align)[:2]
            places = [tick.point[axis] for tick in ticks]
            line = np.polyfit(places, [scale(value_of(tick.text)) for tick in ticks], 1)
            values.append(np.polyval(line, points[:, axis]))
        return np.column_stack(values)

    def project(self, values):
        """Where the ticks of a 3D box say that these rows of x, y and z belong on the page."""
        labels, lines = iter(self._ticks(0.5)), []
        for ticks in self.all("segments", LIGHT.muted):
            known = [value_of(next(labels).text) for _ in ticks.ends]
            lines.append(np.polyfit(known, ticks.ends[:, :2], 1))
        (along_x, zero_x), (along_y, zero_y) = lines
        # The two labelled edges meet at a corner of the floor.
        x, y = np.linalg.solve(np.column_stack([along_x, -along_y]), zero_y - zero_x)
        heights = self._ticks(1)
        rise, level = np.polyfit(
            [value_of(tick.text) for tick in heights], [tick.point[1] for tick in heights], 1
        )
        floor = self.one("fill", LIGHT.panel).points
        foot = floor[np.abs(floor[:, 0] - heights[0].point[0] - 6).argmin()]
        offsets = np.reshape(values, (-1, 3)) - (x, y, (foot[1] - level) / rise)
        return zero_x + x * along_x + offsets @ np.array([along_x, along_y, (0, rise)])


def look(plot, frame=None, size=(560, 520), device="image"):
    """Of a kind of plot and a frame, or of a plot that is on show in a window."""
    if frame:
        plot = plot()
        plot.resize(*size)
        plot.present(frame, LIGHT)
    marks, swatches, depth, naming = [], [], [], []
    paint_plate = _Plate.paint

    def note_plate(plate, *arguments, **options):
        naming.append(plate)
        paint_plate(plate, *arguments, **options)
        naming.pop()

    def noting(name):
        paint = getattr(Canvas, name)

        def note(*arguments, **options):
            if not depth:
                given = inspect.signature(paint).bind(*arguments, **options)
                given.apply_defaults()
                mark = SimpleNamespace(stroke=name, **given.arguments)
                mark.colour = QColor(mark.outline if name == "boxes" else mark.colour).name()
                (swatches if naming and name != "text" else marks).append(mark)
            depth.append(name)
            paint(*arguments, **options)
            depth.pop()

        return note

    image = QImage(plot.size().toSize(), QImage.Format.Format_RGB32)
    with ExitStack() as stack:
        for name in STROKES:
            stack.enter_context(patch.object(Canvas, name, noting(name)))
        stack.enter_context(patch.object(_Plate, "paint", note_plate))
        plot.draw(stack.enter_context(QPainter(image)), device)
    return Sight(marks, plot.area, swatches)


def arithmetic(seen):
    """For each θ of “This step”: the old value, α, what α multiplies, and the new value."""
    lines = []
    for new in seen.all("text", LIGHT.current):
        pieces = [mark.text for mark in seen.all("text") if mark.point[1] == new.point[1]]
        old, alpha, direction, result = numbers_in(" ".join(pieces))
        lines.append((old, abs(alpha), direction, result))
    return np.array(lines)
