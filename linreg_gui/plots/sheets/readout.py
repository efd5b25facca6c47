"""The current hypothesis with its numbers, and how well it fits."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from weakref import WeakKeyDictionary

from msgspec import Struct
from PySide6.QtCore import QRectF

from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.written import Style, formula, tidy_cost, tidy_theta, units_of_dates
from linreg_gui.core.formatting import number, numbers
from linreg_gui.core.messages import N_, _
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.layers import Coat
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import LARGE, NORMAL, SMALL, shortened, width_of

_MARGIN, _ROW, _LINE = 12.0, 46.0, 18.0
_COLUMNS = {"α": 80.0, "J": 112.0, "R²": 84.0, N_("RMSE"): 84.0}
_NARROW, _LEAST_DETAILS = 700, 120
_MOST_TERMS, _SMALLEST = 15, 10
_REGULAR = 1.1
"""Lines are broken as for bold type, which is about a tenth wider."""
_Cell = tuple[float, float, float]
"""Left, top and width."""


class _Plan(Struct, frozen=True):
    """Made for the longest that the formula will be, so that nothing pulses during a run."""

    room: float
    size: int
    lines: int
    units: str
    """What dates are counted in. It ends the line of details."""
    detail_lines: int
    stacked: bool
    """The measures are under the formula, not beside it."""

    @property
    def formula_height(self) -> float:
        return _ROW + _LINE * (self.lines + self.detail_lines - 2)


_plans: WeakKeyDictionary[Fit, dict[object, tuple[float, _Plan]]] = WeakKeyDictionary()


def _columns(fit: Fit) -> dict[str, float]:
    return _COLUMNS | ({N_("held out"): 84.0} if fit.design.m_held else {})


def _plan(frame: Frame, width: float, rows: int) -> _Plan:
    assert frame.fit
    known, key = _plans.setdefault(frame.fit, {}), (rows, frame.view.compares)
    if key not in known or known[key][0] != width:
        known[key] = width, _new_plan(frame.fit, width, *key)
    return known[key][1]


def _new_plan(fit: Fit, width: float, rows: int, compares: bool) -> _Plan:
    stacked = width < _NARROW
    room = width - 2 * _MARGIN - (0 if stacked else sum(_columns(fit).values()) + 14)
    # The exact fit has about as many digits as descent will reach, and two more are spared.
    style = Style(write=lambda value, digits: "0" * max(len(number(value, digits)) + 1, 7))
    longest = "h(x) = " + formula(fit, fit.exact, style, _MOST_TERMS)
    size = max(NORMAL, min(LARGE, int(LARGE * room / width_of(longest, LARGE, True))))
    units = units_of_dates(fit)
    lines = len(_broken(longest, room, size, min(rows - bool(units), 3)))
    details = min(rows - lines, 1)
    if compares and rows - lines > 1:
        spare = _REGULAR * _beside(units, room)
        details = len(_broken(_exact_formula(fit), spare, NORMAL, rows - lines))
    return _Plan(room, size, lines, units, details, stacked)


def _beside(units: str, room: float) -> float:
    return room - (width_of(units, SMALL) + 12 if units else 0)


def _exact_formula(fit: Fit) -> str:
    return _("exact: {formula}", formula=formula(fit, fit.exact, most=_MOST_TERMS))


def _broken(text: str, room: float, size: int, most: int) -> list[str]:
    """In lines that start at a term. What does not fit is left out in whole terms."""
    if width_of(text, size, True) <= room:
        return [text]
    first, *terms = re.split(r"(?= [+−] [0-9…][^)]*?(?:·|$))", text)
    tail = " + …" if most == 1 else ""
    while terms and width_of(first + terms[0] + tail, size, True) <= room:
        first += terms.pop(0)
    rest = _broken("   " + "".join(terms)[1:], room, size, most - 1) if terms and not tail else []
    return [shortened(first + tail, room, size, True), *rest]


def _fitted(text: str, room: float, size: int, most: int) -> tuple[list[str], int]:
    """Smaller type comes before leaving anything out."""
    for smaller in range(size, _SMALLEST - 1, -1):
        lines = _broken(text, room, smaller, most)
        if text.endswith("…") or not lines[-1].endswith("…"):
            return lines, smaller
    return _broken(text, room, size, most), size


class Readout(Plot):
    title = N_("Hypothesis")
    hint = N_("The hypothesis in the data’s own units")
    watches = ("compare", "descent", "guessing")
    glides = False
    most_rows = 6
    _exact = ""
    _cells: Sequence[_Cell] = ()

    def obstacle(self) -> str:
        return ""

    def dependencies(self) -> object:
        return self.frame.editing  # through a drag, the plan holds still

    @classmethod
    def height_for(cls, frame: Frame, width: float) -> float:
        if frame.fit is None:
            return _ROW * (1 + (width < _NARROW))
        plan = _plan(frame, width, cls.most_rows)
        return plan.formula_height + _ROW * plan.stacked

    def measures(self) -> list[str]:
        """In the order of the columns."""
        fit, step = self.fit, self.frame.step if self.frame.view.descent else None
        cost, misfit = (
            fit.exact.cost if step is None else fit.cost(step),
            tidy_cost(fit, fit.misfit(step)),
        )
        r_squared, held = fit.r_squared(misfit), fit.held_cost(step)
        return [
            number(fit.settings.ridge if step is None else fit.alpha),
            number(tidy_cost(fit, cost), steady=True),
            # A line that is worse than the mean explains no share of anything.
            "—" if r_squared is None or r_squared < -5e-5 else f"{r_squared:z.4f}",
            number(fit.rmse(misfit), steady=True),
            *([] if held is None else [number(fit.rmse(tidy_cost(fit, held)), steady=True)]),
        ]

    def _shows(self, column: str) -> bool:
        view = self.frame.view
        if column == "α":
            return view.plays or not view.descent
        return view.shows("quality") or column not in ("R²", "RMSE")

    def hypothesis(self) -> str:
        answer = self.frame.at(self.frame.step).answer(self.fit)
        return "h(x) = " + formula(self.fit, answer, most=_MOST_TERMS)

    def details(self) -> str:
        fit = self.fit
        if not self.frame.view.descent:
            return _("the exact fit, by the normal equation")
        if self.frame.view.compares:
            self._exact = self._exact or _exact_formula(fit)
            return self._exact
        if not self.frame.view.shows("quality"):
            return ""  # a scene that leaves that out is not about scaled θ either
        if fit.settings.scaling == "none":
            return _("features are not scaled")
        theta = tidy_theta(fit, fit.theta(self.frame.step), scaled=True).tolist()
        values = numbers(theta[:5], steady=True) + ("; …" if theta[5:] else "")
        return _("scaled θ = ({values})", values=values)

    def arrange(self, bounds: QRectF) -> QRectF:
        fit, self._exact = self.frame.fit, ""
        held = self.frame.editing and bounds == self.area
        if fit and not (held and len(self._cells) == len(_columns(fit))):
            plan = self._plan = _plan(self.frame, bounds.width(), self.most_rows)
            stretch = plan.room / sum(_columns(self.fit).values()) if plan.stacked else 1.0
            left, top = (_MARGIN, plan.formula_height) if plan.stacked else (plan.room + 26, 0.0)
            widths = [width * stretch for width in _columns(self.fit).values()]
            lefts = accumulate(widths, initial=left)
            self._cells = [(x, top, width) for x, width in zip(lefts, widths, strict=False)]
        return bounds

    def undercoats(self) -> list[Coat]:
        if not (self.frame.fit and self.frame.shows_numbers):
            return []
        cells = zip(self._cells, _columns(self.fit), strict=True)
        headings = [(cell, self._heading(name)) for cell, name in cells if self._shows(name)]
        return [Coat((headings, self._plan), partial(self._paint_headings, headings))]

    def _heading(self, column: str) -> str:
        if column == "R²" and not self.fit.settings.intercept:
            return _("R² (about 0)")
        return "λ" if column == "α" and not self.frame.view.descent else _(column)

    def _paint_headings(self, headings: list[tuple[_Cell, str]], canvas: Canvas) -> None:
        plan, colour = self._plan, self.theme.muted
        if plan.units:
            corner = _MARGIN + plan.room, plan.formula_height - 11
            canvas.text(corner, plan.units, colour, SMALL, align=1)
        for (left, top, _width), heading in headings:
            canvas.text((left, top + 10), heading, colour, SMALL)

    def paint_moving(self, canvas: Canvas) -> None:
        if not (self.frame.fit and self.frame.shows_numbers):
            return
        theme, plan = self.theme, self._plan
        ink = theme.current if self.frame.view.descent else theme.exact
        lines, size = _fitted(self.hypothesis(), plan.room, plan.size, plan.lines)
        for index, line in enumerate(lines):
            canvas.text((_MARGIN, 13 + index * _LINE), line, ink, size, bold=True)
        room = _beside(plan.units, plan.room)
        if plan.detail_lines and room > _LEAST_DETAILS:
            colour = theme.exact if self.frame.shows_exact else theme.muted
            lines, size = _fitted(self.details(), _REGULAR * room, NORMAL, plan.detail_lines)
            for index, line in enumerate(lines, 1 - plan.detail_lines):
                y = plan.formula_height - 11 + index * _LINE
                canvas.text((_MARGIN, y), shortened(line, room, size), colour, size)
        cells = zip(self._cells, _columns(self.fit), self.measures(), strict=True)
        for (left, top, width), _name, value in (cell for cell in cells if self._shows(cell[1])):
            ink = theme.held if left > self._cells[3][0] else theme.ink
            size = int(LARGE * min((width - 14) / width_of(value, LARGE), 1))
            canvas.text((left, top + 30), value, ink, max(size, 8))


class ShortReadout(Readout):
    """For the window, where a long hypothesis must not take room from the plots."""

    most_rows = 2
