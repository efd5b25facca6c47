"""The normal equation with its real numbers, in the data's units."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.descent.spectrum import Spectrum
from linreg_gui.core.formatting import number
from linreg_gui.core.model.scaling import scaling_of
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import NORMAL, SMALL, shortened, width_of

_LINE, _GAP, _TOP = 19.0, 26.0, 62.0


@dataclass(frozen=True)
class _Matrix:
    name: str
    values: Floats
    """All of it, or its first rows and its last."""
    rows: int

    def cells(self, most_rows: int, most_columns: int) -> list[list[str]]:
        """Column by column, with dots for what is left out."""
        rows = _elided(self.rows, most_rows)
        return [
            [
                "⋱"
                if i is j is None
                else "⋮"
                if i is None
                else "…"
                if j is None
                else number(self.values[i, j])
                for i in rows
            ]
            for j in _elided(self.values.shape[1], most_columns)
        ]


def _elided(count: int, most: int) -> list[int | None]:
    return list(range(count)) if count <= most else [*range(most - 2), None, -1]


class EquationSheet(Plot):
    title = "The normal equation"
    moves = False

    def matrices(self) -> list[_Matrix]:
        fit, design = self.fit, self.fit.design
        unscaled = scaling_of("none", fit.reduction, fit.settings.intercept)
        problem, count = unscaled.problem(fit.reduction), fit.settings.parameters
        features, y = design.examples(np.append(design.rows[:-1][:30], design.rows[-1]))
        return [
            _Matrix("X", unscaled.apply(features), design.m),
            _Matrix("y", y[:, None], design.m),
            _Matrix("XᵀX", problem.A.T @ problem.A, count),
            _Matrix("Xᵀy", (problem.z @ problem.A)[:, None], count),
            _Matrix("θ", fit.exact_in_data_units[:, None], count),
        ]

    def summary(self) -> str:
        fit = self.fit
        rank = f"XᵀX has rank {fit.exact.rank} of {fit.settings.parameters}"
        if fit.exact.singular:
            return f"{rank}, so no inverse. Of many best θ, this is the least after scaling."
        raw, scaled = (
            Spectrum(
                scaling_of(name, fit.reduction, fit.settings.intercept).problem(fit.reduction),
                fit.exact.rank,
            )
            for name in ("none", "std")
        )
        # Beyond this, doubles cannot tell the smallest eigenvalue from rounding.
        size = "above 10³⁰" if raw.condition > 1e30 else number(raw.condition, 3)
        return f"{rank}; condition number {size} ({number(scaled.condition, 3)} after std scaling)."

    def paint_backdrop(self, canvas: Canvas) -> None:
        theme, page = self.theme, self.page
        equation = "XᵀX θ = Xᵀy" if self.fit.exact.singular else "θ = (XᵀX)⁻¹ Xᵀy"
        canvas.text((12, 14), equation, theme.exact, 15, bold=True)
        left = 32 + width_of(equation, 15, True)
        canvas.text((left, 14), shortened(self.summary(), page.width() - left - 8), theme.ink)
        matrices = self.matrices()
        most_rows = min(max(int((page.height() - _TOP + 4) / _LINE), 3), 30)
        for most_columns in range(8, 2, -1):
            cells = [matrix.cells(most_rows, most_columns) for matrix in matrices]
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
        matrix: _Matrix,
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
