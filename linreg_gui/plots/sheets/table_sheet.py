"""The open panel's numbers, for a page on which there are no widgets."""

import math

import numpy as np

from linreg_gui.core.data.entry import editable
from linreg_gui.core.explain.comparison import verdict
from linreg_gui.core.explain.listing import listed_rows
from linreg_gui.core.explain.tables import Cell, table_of
from linreg_gui.core.formatting import cut, in_a_row, number, one_line
from linreg_gui.core.messages import _
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import NORMAL, width_of, wrapped

_LEFT, _LINE, _GAP, _LONGEST = 12.0, 21.0, 22.0, 36


class TableSheet(Plot):
    watches = ("panel", "sort", "left_out_only", "query", "descent")
    glides = False

    def heading(self) -> str:
        frame, panel = self.frame, self.frame.view.panel
        if panel == "compare":
            return verdict(self.fit, frame.step)
        if panel == "predict" and frame.query:
            columns = self.fit.design.data.columns
            inputs = frame.query.inputs.items()
            return in_a_row(f"{columns[c].name} = {editable(v, columns[c])}" for c, v in inputs)
        if panel == "timing" and not frame.timings:
            return _("The timings are measured in the app.")
        return frame.study.verdict if panel == "models" and frame.study else ""

    def cells(self, lines: int) -> list[list[str]]:
        """Column by column. Lists of θ lie along the page, which is wide and low."""
        frame, panel = self.frame, self.frame.view.panel
        rows = listed_rows(frame)[:lines] if panel == "data" else frame.selection
        table = [list(map(_written, row)) for row in table_of(frame, panel, rows)]
        if panel == "models" and frame.study:
            for row, entry in zip(table[1:], frame.study.ranking, strict=False):
                row[0] = _written(entry.marked_name)
        if panel in ("compare", "errors", "predict"):
            return [row[:lines] for row in table]
        return [list(column) for column in zip(*table[:lines], strict=True)]

    def paint_moving(self, canvas: Canvas) -> None:
        theme, page = self.theme, self.page
        heading = wrapped(self.heading(), 0.9 * (page.width() - _LEFT), NORMAL, 2)
        for index, line in enumerate(heading):
            canvas.text((_LEFT, 14 + 18 * index), line, theme.ink, bold=True)
        top, x = 16 + 18 * len(heading), _LEFT
        columns = self.cells(int((page.height() - top) / _LINE + 0.5))
        for place, column in enumerate(columns):
            width = max(map(width_of, column), default=0)
            if x + width > page.width() - _LEFT / 2:
                canvas.text((x - _GAP / 2, top), "…", theme.muted)
                break
            for row, cell in enumerate(column):
                colour = theme.ink if row and place else theme.muted
                at = (x + width if place else x), top + _LINE * row
                canvas.text(at, cell, colour, align=bool(place))
            x += width + _GAP
        if columns:
            y = top + _LINE / 2
            canvas.segments(np.array([(_LEFT, y, x - _GAP, y)]), theme.rule)


def _written(cell: Cell) -> str:
    if isinstance(cell, str):
        return cut(one_line(cell), _LONGEST)
    return "" if math.isnan(cell) else number(cell, 5)
