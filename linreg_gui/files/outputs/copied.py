"""A table for the clipboard: cells for a spreadsheet, or a LaTeX tabular."""

import csv
import io
import math
import re

from linreg_gui.core.explain.tables import Cell, Table
from linreg_gui.core.formatting import in_full, one_line
from linreg_gui.files.outputs.formula import latex_number, latex_text

FORMULA_START = r"^(\s*[-+=@]|[\t\r])"
"""A spreadsheet would run such a cell, unless it has an apostrophe in front."""


def as_cells(table: Table) -> str:
    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            return re.sub(FORMULA_START, r"'\1", one_line(cell))
        return in_full(cell) if math.isfinite(cell) else ""

    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(written, row) for row in table)
    return text.getvalue()


def as_tabular(table: Table) -> str:
    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            # After \\, a bracket or a star would be taken as an argument.
            return re.sub(r"^(?=[\[*])", "{}", latex_text(cell))
        return f"${latex_number(cell)}$" if math.isfinite(cell) else ""

    header, *rows = (" & ".join(map(written, row)) + r" \\" for row in table)
    sides = "".join("l" if isinstance(cell, str) else "r" for cell in table[-1])
    lines = [rf"\begin{{tabular}}{{{sides}}}", r"\hline", header, r"\hline", *rows, r"\hline"]
    return "\n".join([*lines, r"\end{tabular}", ""])
