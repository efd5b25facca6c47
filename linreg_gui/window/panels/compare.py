"""Gradient descent beside the normal equation."""

from itertools import accumulate

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView

from linreg_gui.app.session import Session
from linreg_gui.core.explain.comparison import verdict
from linreg_gui.core.explain.tables import compared_values, comparison
from linreg_gui.core.formatting import number
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.drawing.text import NORMAL, width_of
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.widgets.controls import LiveLabel, column
from linreg_gui.window.widgets.text_table import TextTable

_NARROWEST, _LONGEST_NAME = 64, 130
_STEPS = 1
"""The place of the count of steps among `_methods`."""


class ComparePanel(Panel):
    """A column for each θ, since the drawer is wide and low. Then J, and what else fits."""

    natural_height, grows = 126, False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.verdict = LiveLabel("heading")
        self.table = TextTable(_("Both methods"), _("θ from each method, in the data’s units"), 0)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.setHorizontalScrollMode(TextTable.ScrollMode.ScrollPerItem)
        self._digits, self._type_scale = 7, 1.0
        self._widths: list[int] = []
        self._columns: list[tuple[str, ...]] = []
        """What holds at every step. A frame fills in the blanks."""
        self.setLayout(column(self.verdict, self.table, margins=(10, 4, 8, 0), gap=0))

    def refresh(self) -> None:
        """Digits give way before θ do, and no column is cut in half."""
        fit, self._widths, self._columns = self.session.frame.fit, [], []
        if fit:
            exact = [(str(name), float(value)) for name, _a, value, _b in comparison(fit, 0)[1:]]
            self._lay_out(fit, exact)
            numbers = [
                (name, "", self._cell(value, room), "")
                for (name, value), room in zip(exact, self._widths, strict=False)
            ]
            self._columns = [*numbers, *_methods(fit)][: len(self._widths)]
        self.show_frame()
        self.verdict.setFixedSize(max(self.width() - 18, 1), self.verdict.sizeHint().height())
        for place, width in enumerate(self._widths):
            self.table.setColumnWidth(place, width)
        parts = self.verdict, self.table.horizontalHeader()
        rows = self.table.verticalHeader().length()
        self.setMinimumHeight(sum(part.sizeHint().height() for part in parts) + rows + 6)

    def _lay_out(self, fit: Fit, exact: list[tuple[str, float]]) -> None:
        measure = self.fontMetrics().horizontalAdvance
        self._type_scale = self.fontInfo().pixelSize() / NORMAL
        facts = [max(map(measure, cells)) + 16 for cells in _methods(fit, _steps(fit, fit.length))]
        least = [max(min(measure(name), _LONGEST_NAME), _NARROWEST) for name, _value in exact]
        long = [_("Gradient descent"), _("Normal equation"), _("Difference")]
        short = [_("Descent"), _("Exact"), _("Difference")]
        for self._digits, names, spare in (
            *((digits, long, sum(facts)) for digits in (7, 6)),
            *((digits, long, 0) for digits in (7, 5)),
            *((digits, short, 0) for digits in (5, 4, 3)),
        ):
            room = self.width() - 34 - max(map(measure, names))
            widths = [
                max(width, measure(number(value, self._digits, steady=True) + "0")) + 12
                for width, (_name, value) in zip(least, exact, strict=True)
            ]
            if sum(widths) + spare <= room:
                break
        self.table.name_rows(names)
        every = widths + facts
        seen = max(sum(end <= room for end in accumulate(every)), 1)
        extra = min(max(room - sum(every[:seen]), 0) // seen, 24 if seen >= len(widths) else room)
        self._widths = [width + extra for width in every[: max(seen, len(widths))]]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def show_frame(self) -> None:
        frame = self.session.frame
        fit, step = frame.fit, frame.step
        self.verdict.setText(verdict(fit, step) if fit else frame.analysis.needs)
        header, *rows = [list(cells) for cells in zip(*self._columns, strict=True)] or [[]]
        if fit and rows:
            found, _exact, gaps = compared_values(fit, step)
            for place, room in enumerate(self._widths[: len(found)]):
                rows[0][place] = self._cell(found[place], room)
                rows[2][place] = self._cell(gaps[place], room, 3)
            if len(header) > (steps := len(found) + _STEPS):
                rows[0][steps] = _steps(fit, step)
        self.table.display(header, rows)

    def _cell(self, value: float, room: float, most: int = 7) -> str:
        """A value on its way may be longer than the one it ends at, and then loses digits."""
        for digits in range(min(most, self._digits), 0, -1):
            text = number(value, digits, steady=most > 3)
            if width_of(text) * self._type_scale <= room - 8:
                break
        return text


def _steps(fit: Fit, step: int) -> str:
    return f"{min(step, fit.run.last):,}"


def _methods(fit: Fit, steps: str = "") -> list[tuple[str, ...]]:
    work = "O(kmn)" if fit.batches is None else f"O({fit.batches.size}·kn)"
    return [
        (_("Needs α"), number(fit.alpha), _("no"), ""),
        (_("Steps k"), steps, _("none"), ""),
        (_("Work"), work, "O(mn² + n³)", ""),
        (_("Large n"), _("works well"), _("slows down"), ""),
    ]
