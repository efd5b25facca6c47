"""Gradient descent beside the normal equation."""

import math
from itertools import accumulate

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView

from linreg_gui.app.session import Session
from linreg_gui.core.explain.comparison import verdict
from linreg_gui.core.explain.tables import Cell, compared_values, comparison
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
        """As at step 0. A frame writes only the cells that differ from step to step."""
        self.setLayout(column(self.verdict, self.table, margins=(10, 4, 8, 0), gap=0))

    def refresh(self) -> None:
        """Digits give way before θ do, and no column is cut in half."""
        fit, self._widths, self._columns = self.session.frame.fit, [], []
        if fit:
            self._lay_out(fit)
            self._columns = [*self._numbers(fit), *_methods(fit)][: len(self._widths)]
        self.show_frame()
        self.verdict.setFixedSize(max(self.width() - 18, 1), self.verdict.sizeHint().height())
        for place, width in enumerate(self._widths):
            self.table.setColumnWidth(place, width)
        parts = self.verdict, self.table.horizontalHeader()
        rows = self.table.verticalHeader().length()
        self.setMinimumHeight(sum(part.sizeHint().height() for part in parts) + rows + 6)

    def _lay_out(self, fit: Fit) -> None:
        measure = self.fontMetrics().horizontalAdvance
        self._type_scale = self.fontInfo().pixelSize() / NORMAL
        facts = [max(map(measure, cells)) + 16 for cells in _methods(fit, fit.length)]
        long = [_("Gradient descent"), _("Normal equation"), _("Difference")]
        short = [_("Descent"), _("Exact"), _("Difference")]
        for self._digits, names, spare in (
            *((digits, long, sum(facts)) for digits in (7, 6)),
            *((digits, long, 0) for digits in (7, 5)),
            *((digits, short, 0) for digits in (5, 4, 3)),
        ):
            room = self.width() - 34 - max(map(measure, names))
            widths = [
                max(min(measure(name), _LONGEST_NAME), measure(exact + "0"), _NARROWEST) + 12
                for name, found, exact, gap in self._numbers(fit)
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

    def _numbers(self, fit: Fit) -> list[tuple[str, ...]]:
        rows = comparison(fit, 0)[1:]
        rooms = [*self._widths, *[math.inf] * (len(rows) - len(self._widths))]
        return [
            (str(name), self._cell(a, room), self._cell(b, room), self._cell(gap, room, 3))
            for (name, a, b, gap), room in zip(rows, rooms, strict=False)
        ]

    def _cell(self, value: Cell, room: float, most: int = 7) -> str:
        """A value on its way may be longer than the one it ends at, and then loses digits."""
        for digits in range(min(most, self._digits), 0, -1):
            text = number(float(value), digits, steady=most > 3)
            if width_of(text) * self._type_scale <= room - 8:
                break
        return text


def _steps(fit: Fit, step: int) -> str:
    return f"{min(step, fit.run.last):,}"


def _methods(fit: Fit, step: int = 0) -> list[tuple[str, ...]]:
    work = "O(kmn)" if fit.batches is None else f"O({fit.batches.size}·kn)"
    return [
        (_("Needs α"), number(fit.alpha), _("no"), ""),
        (_("Steps k"), _steps(fit, step), _("none"), ""),
        (_("Work"), work, "O(mn² + n³)", ""),
        (_("Large n"), _("works well"), _("slows down"), ""),
    ]
