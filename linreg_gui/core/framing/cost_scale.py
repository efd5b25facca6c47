"""How J is laid out on the axis of its chart."""

import math

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.framing.level_sets import round_costs

_DECADES = 1e-24
_LEAST_CRAWL = 0.2
"""The share of the axis that the fall after the plunge deserves."""
_EXACT_FIT = 1e-9


class CostScale(Struct, frozen=True):
    """J itself, or log₁₀(J − base). A base just under J_min stretches the end of the fall."""

    logarithmic: bool
    least: float
    """The lowest J that is told apart."""
    base: float = 0.0

    def heights(self, costs: ArrayLike, floored: bool = True) -> Floats:
        values = np.asarray(costs, float)
        if not self.logarithmic:
            return values
        above: Floats = np.maximum(values, self.least if floored else self.base) - self.base
        return np.log10(above)

    def costs(self, heights: Floats) -> Floats:
        return 10 ** heights.clip(-300, 300) + self.base if self.logarithmic else heights

    def round_ticks(self, high: float, most: int) -> list[float]:
        """Values of J, about evenly spaced on a stretched axis."""
        heights = np.linspace(float(self.heights(self.least)), high, max(most, 2) + 1)[1:]
        rises = 10 ** (heights - 0.25 * (heights[1] - heights[0])) + self.base - self.least
        top = 10**high + self.base - self.least
        return round_costs(self.least, top, (rises / top).tolist(), slack=0.4)


def cost_scale(frame: Frame, lowest: float) -> CostScale:
    """`lowest` is the least value on any line."""
    first = max(fit.cost(0) for fit in frame.fits) or 1.0
    least = max(min(lowest, *(fit.exact.cost for fit in frame.fits)), first * _DECADES, 1e-300)
    late = frame.late_fall
    if not frame.log_cost or least < _EXACT_FIT * first or not _EXACT_FIT * first < late < first:
        return CostScale(frame.log_cost, least)
    if math.log1p(late / least) > 0.6 * _LEAST_CRAWL * math.log(first / least):
        return CostScale(True, least)
    gap = late * (late / first) ** (_LEAST_CRAWL / (1 - _LEAST_CRAWL))
    return CostScale(True, least, max(least - max(gap, 1e-9 * least), 0.0))
