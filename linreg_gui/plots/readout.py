"""The current hypothesis with its numbers, and how well it fits."""

import math

from linreg_gui.core.arrays import Floats
from linreg_gui.core.formatting import number
from linreg_gui.core.hypothesis import formula
from linreg_gui.plots.canvas import Canvas
from linreg_gui.plots.plot import Plot
from linreg_gui.plots.text import LARGE, NORMAL, SMALL, shortened, width_of

_MARGIN, _ROW, _MEASURE = 12.0, 46.0, 92.0
_NARROW = 700
_MOST_TERMS = 10


class Readout(Plot):
    hint = "The hypothesis in the data’s own units"
    watches = ("compare",)

    def obstacle(self) -> str:
        return ""

    @staticmethod
    def height_for(width: float) -> float:
        return _ROW * (2 if width < _NARROW else 1)

    def measures(self) -> dict[str, str]:
        cost = self.fit.cost(self.frame.step)
        r_squared = self.fit.r_squared(cost)
        share = "—" if r_squared is None else f"{r_squared:.4f}".replace("-", "−")
        return {
            "J": number(cost, steady=True),
            "R²": number(r_squared, 3) if r_squared and r_squared < -10 else share,
            "RMSE": number(math.sqrt(2 * cost), steady=True),
        }

    def hypothesis(self) -> str:
        return "h(x) = " + self._formula(self.fit.in_data_units(self.fit.theta(self.frame.step)))

    def _formula(self, theta: Floats) -> str:
        return formula(self.fit, theta, most=_MOST_TERMS)

    def details(self) -> str:
        fit = self.fit
        if self.frame.view.compare:
            return "exact: " + self._formula(fit.exact_in_data_units)
        if fit.settings.scaling == "none":
            return "features are not scaled"
        theta = fit.theta(self.frame.step).tolist()
        values = [number(value, steady=True) for value in theta[:5]] + ["…"] * (len(theta) > 5)
        return f"scaled θ = ({', '.join(values)})"

    def _columns(self) -> tuple[list[float], float, float]:
        """Where the measures start, how far down they are, and the room left for the formula."""
        width = self.page.width() - 2 * _MARGIN
        if self.page.width() < _NARROW:
            return [_MARGIN + width * k / 4 for k in range(4)], _ROW, width
        wide = max(_MEASURE, width_of(number(self.fit.cost(0), steady=True), LARGE) + 22)
        room = width - wide - 2 * _MEASURE - 84
        return [_MARGIN + room + x for x in (0, 84, 84 + wide, 84 + wide + _MEASURE)], 0, room - 14

    def paint_backdrop(self, canvas: Canvas) -> None:
        if self.frame.fit:
            self._layout = lefts, top, room = self._columns()
            for left, name in zip(lefts, ("α", *self.measures()), strict=True):
                canvas.text((left, top + 10), name, self.theme.muted, SMALL)
            alpha = number(self.fit.alpha, 3)
            size = LARGE if width_of(alpha, LARGE) < lefts[1] - lefts[0] - 8 else NORMAL
            canvas.text((lefts[0], top + 30), alpha, self.theme.ink, size)
            # Sized once for the longest it will be, so that the type does not pulse during a run.
            longest = width_of(
                "h(x) = −" + self._formula(self.fit.exact_in_data_units), LARGE, True
            )
            self._size = max(NORMAL - 1, min(LARGE, int(LARGE * room / (1.06 * longest))))

    def paint_moving(self, canvas: Canvas) -> None:
        if not self.frame.fit:
            return
        theme, (lefts, top, room) = self.theme, self._layout
        text = shortened(self.hypothesis(), room, self._size, True)
        canvas.text((_MARGIN, 13), text, theme.current, self._size, bold=True)
        colour = theme.exact if self.frame.view.compare else theme.muted
        canvas.text((_MARGIN, 35), shortened(self.details(), room), colour)
        for left, value in zip(lefts[1:], self.measures().values(), strict=True):
            canvas.text((left, top + 30), value, theme.ink, LARGE if len(value) < 10 else NORMAL)
