"""h across the plot: one curve, or one for each level of a category."""

import math
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Answer, Probe
from linreg_gui.core.model.uncertainty import margins
from linreg_gui.plots.drawing.axes import Axes

_SAMPLES, _BEYOND = 120, 8


class Curves:
    def __init__(self, fit: Fit, axes: Axes, x: Floats | None = None) -> None:
        """Across the whole of `axes`, unless `x` is given."""
        design, self._fit, self._axes = fit.design, fit, axes
        if x is None:
            x = np.array(axes.x.span) if design.is_flat else np.linspace(*axes.x.span, _SAMPLES)
        self.x = x
        self.levels = design.levels_in_use(design.categories[0]) if design.categories else [0]
        inputs = {design.quantities[0]: np.concatenate([x] * len(self.levels))}
        for column in design.categories:
            inputs[column] = np.repeat(np.array(self.levels, float), len(self.x))
        self.probe = Probe(fit, inputs)

    def heights(self, answer: Answer) -> Floats:
        """A row for each level."""
        return self.probe.heights(answer).reshape(len(self.levels), -1)

    def lines(self, answer: Answer) -> list[Floats]:
        """On the page. A straight one that is out of sight is empty."""
        return self._exact_lines if answer is self._fit.exact else self._lines(answer)

    @cached_property
    def _exact_lines(self) -> list[Floats]:
        return self._lines(self._fit.exact)

    def _lines(self, answer: Answer) -> list[Floats]:
        if len(self.x) > 2:
            return list(_in_sight(self._axes.curve(self.x, self.heights(answer)), self._axes.area))
        return [self._straight(*ends) for ends in self.heights(answer).tolist()]

    def _straight(self, first: float, last: float) -> Floats:
        """In plain numbers, which for two points are much quicker than arrays."""
        axes, (left, right) = self._axes, self.x.tolist()
        (x1, y1), (x2, y2) = axes.point(left, first), axes.point(right, last)
        top, bottom = axes.area.top() - _BEYOND, axes.area.bottom() + _BEYOND
        if math.isnan(y1 + y2) or max(y1, y2) < top or min(y1, y2) > bottom:
            return np.empty((0, 2))
        ends = []
        for x, y in ((x1, y1), (x2, y2)):
            seen = min(max(y, top), bottom)
            ends.append((x if seen == y else x1 + (x2 - x1) * (seen - y1) / (y2 - y1), seen))
        return np.array(ends)

    def band(self, level: int) -> Floats | None:
        """The outline of where 95% of that level's new rows will lie."""
        fine = Curves(self._fit, self._axes, np.linspace(*self._axes.x.span, _SAMPLES))
        reach = margins(self._fit, fine.probe)
        if reach is None:
            return None
        place = self.levels.index(level) if level in self.levels else 0
        middle, reach = (
            fine.heights(self._fit.exact)[place],
            reach.reshape(len(self.levels), -1)[place],
        )
        sides = self._axes.curve(fine.x, np.array([middle + reach, middle - reach]))
        sides = sides[:, np.isfinite(sides).all(axis=(0, 2))]
        return np.concatenate([sides[0], sides[1, ::-1]])


def _in_sight(lines: Floats, area: QRectF) -> Floats:
    """Qt would cut the rest off by itself, but start its dashes elsewhere at each repaint."""
    y = lines[..., 1]
    sides = np.sign(y - y.clip(area.top(), area.bottom()))
    if sides.any():
        padded = np.pad(sides, ((0, 0), (1, 1)), "edge")
        lines[(sides != 0) & (sides == padded[:, :-2]) & (sides == padded[:, 2:])] = np.nan
    return lines
