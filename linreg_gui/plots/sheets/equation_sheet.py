"""The normal equation with its real numbers, in the data's units."""

import numpy as np

from linreg_gui.core.explain.arithmetic import MOST_ROWS, Matrix, normal_matrices, spectrum_under
from linreg_gui.core.formatting import number
from linreg_gui.core.messages import N_, _
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import NORMAL, SMALL, shortened, width_of
from linreg_gui.plots.typeset.formulas import formula
from linreg_gui.plots.typeset.paragraph import Display

_LINE, _GAP, _TOP = 19.0, 26.0, 62.0


def _cells(matrix: Matrix, most_rows: int, most_columns: int) -> list[list[str]]:
    """Column by column, with dots for what is left out."""

    def cell(i: int | None, j: int | None) -> str:
        if i is None:
            return "⋱" if j is None else "⋮"
        return "…" if j is None else number(matrix.values[i, j])

    rows = _elided(matrix.rows, most_rows)
    return [[cell(i, j) for i in rows] for j in _elided(matrix.values.shape[1], most_columns)]


def _elided(count: int, most: int) -> list[int | None]:
    return list(range(count)) if count <= most else [*range(most - 2), None, -1]


class EquationSheet(Plot):
    title = N_("The normal equation")
    moves = False

    def summary(self) -> str:
        fit = self.fit
        if fit.settings.ridge:
            return _(
                "In scaled θ, with λ = {ridge} and L = I but for θ₀; condition number {condition}.",
                ridge=number(fit.settings.ridge),
                condition=number(spectrum_under(fit, fit.settings.scaling).condition, 3),
            )
        if fit.exact.singular:
            return _(
                "XᵀX has rank {rank} of {size}, so no inverse. "
                "Of many best θ, this is the least after scaling.",
                rank=fit.exact.rank,
                size=fit.settings.parameters,
            )
        raw, scaled = spectrum_under(fit, "none").condition, spectrum_under(fit, "std").condition
        return _(
            "XᵀX has rank {rank} of {size}; condition number {raw} ({scaled} after std scaling).",
            rank=fit.exact.rank,
            size=fit.settings.parameters,
            # Beyond this, doubles cannot tell the smallest eigenvalue from rounding.
            raw="> 10³⁰" if raw > 1e30 else number(raw, 3),
            scaled=number(scaled, 3),
        )

    def equation(self) -> str:
        """In TeX."""
        if self.fit.settings.ridge:
            return r"\theta = (X^T X + \lambda L)^{-1} X^T y"
        return (
            r"X^T X \theta = X^T y" if self.fit.exact.singular else r"\theta = (X^T X)^{-1} X^T y"
        )

    def paint_backdrop(self, canvas: Canvas) -> None:
        theme, page = self.theme, self.page
        known = formula(self.equation())
        assert known
        equation = Display(known, 16, page.width() / 2)
        equation.paint(canvas.painter, 12, 13 - equation.height / 2, theme.exact)
        left = 32 + equation.width
        canvas.text((left, 14), shortened(self.summary(), page.width() - left - 8), theme.ink)
        matrices = normal_matrices(self.fit)
        most_rows = min(max(int((page.height() - _TOP + 4) / _LINE), 3), MOST_ROWS)
        for most_columns in range(8, 2, -1):
            cells = [_cells(matrix, most_rows, most_columns) for matrix in matrices]
            widths = [[max(map(width_of, column)) + 14 for column in matrix] for matrix in cells]
            total = sum(map(sum, widths)) + _GAP * len(matrices) + 12
            if total <= page.width():
                break
        squeeze = min(page.width() / total, 1)
        canvas.painter.translate(0, 30 * (1 - squeeze))
        canvas.painter.scale(squeeze, squeeze)
        x = 14.0
        for matrix, columns, sizes in zip(matrices, cells, widths, strict=True):
            self._paint_matrix(canvas, matrix, columns, sizes, x)
            x += sum(sizes) + _GAP

    def _paint_matrix(
        self,
        canvas: Canvas,
        matrix: Matrix,
        columns: list[list[str]],
        widths: list[float],
        left: float,
    ) -> None:
        theme, right = self.theme, left + sum(widths)
        name = (
            f"{matrix.name}  {matrix.rows:,}×{matrix.values.shape[1]}"
            if len(columns) > 1
            else matrix.name
        )
        canvas.text(((left + right) / 2, _TOP - 22), name, theme.muted, SMALL + 1, align=0.5)
        top, bottom = _TOP - 10, _TOP + _LINE * (len(columns[0]) - 1) + 10
        for x, inward in ((left, 4), (right, -4)):
            bracket = [(x + inward, top), (x, top), (x, bottom), (x + inward, bottom)]
            canvas.line(np.array(bracket), theme.muted, 1.1)
        colour = theme.exact if matrix.name == "θ" else theme.ink
        for column, edge in zip(columns, left + np.cumsum(widths), strict=True):
            for row, cell in enumerate(column):
                canvas.text((edge - 7, _TOP + row * _LINE), cell, colour, NORMAL, align=1)
