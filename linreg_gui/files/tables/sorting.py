"""Tell the rows of data from the other lines that a table holds."""

import numpy as np

from linreg_gui.core.arrays import Mask
from linreg_gui.files.tables.cells import matches
from linreg_gui.files.tables.layout import Layout
from linreg_gui.files.tables.omissions import Reason
from linreg_gui.files.tables.rows import COMMENT_MARK, Grid

_CREDIT = (
    r'(?i)^"?\s*(?:(?:notes?|(?:data )?sources?|quelle|fuente|fonte|注|数据来源|来源)\s*[:：]|©)'
)
_SENTENCE = r'[:：]|^"?[*†]|(?:\w+ +){4}\w'


def lines_that_are_not_data(grid: Grid, layout: Layout, aligned: bool) -> dict[Reason, Mask]:
    """Where a row has several reasons the first holds. `grid` may have one column to spare."""
    rows, width = grid.rows, len(layout.names)
    value, text = grid.has_value[:, :width], grid.has_text[:, :width]
    valueless = ~value.any(axis=1)
    misses = (text & layout.numeric).any(axis=1)
    short, long = rows.counts < width, rows.counts > width
    alone = grid.filled.sum(axis=1) == 1

    # #1 or #ff0000 can be the label of a row.
    labelled = ~valueless & ~short & ~long & (not layout.numeric[0])
    comment = grid.marked & (~labelled | matches(rows.lines, rf"^\s*{COMMENT_MARK}\s"))
    prose = alone & (misses | matches(rows.lines, _SENTENCE))
    note = valueless & text.any(axis=1) & (short | long | prose) | matches(rows.lines, _CREDIT)

    # A ragged row is kept only when nothing suggests that its cells have moved.
    moved = misses | (value & layout.textual).any(axis=1)
    spilled = grid.has_value[:, width:].any(axis=1)
    overfull = grid.filled[:, width:].any(axis=1)
    repeated = rows.lines.eq_missing(layout.header_line).to_numpy()
    return {
        Reason.TITLE: ~grid.blank & (rows.numbers < (layout.header_row or layout.first_row)),
        Reason.UNITS: ~grid.blank & (rows.numbers < layout.first_row),
        Reason.BLANK: grid.blank,
        Reason.HEADER: repeated & (valueless | misses | text.any(axis=1)),
        Reason.COMMENT: comment,
        Reason.NOTE: note,
        Reason.LONG: spilled | (overfull & moved),
        Reason.SHORT: short & (moved | aligned),
    }


def later_table_start(grid: Grid, layout: Layout) -> int | None:
    """The first row of another table: new names after a blank line, with numbers below them."""
    width = len(layout.names)
    valued = grid.has_value.sum(axis=1) > 0
    names = (grid.has_text[:, :width] & layout.numeric).sum(axis=1)
    heading = (names >= 2) & ~valued & ~grid.marked & (grid.rows.numbers > layout.first_row)
    for row in np.flatnonzero(heading[:-1] & valued[1:]).tolist():
        # Its title may stand between the blank line and its names.
        start = row - 1 if row > 1 and not valued[row - 1] and not grid.blank[row - 1] else row
        cells = [cell for cell in grid.row(row) if cell]
        new = grid.rows.lines[row] != layout.header_line and len(set(cells)) == len(cells)
        if start and grid.blank[start - 1] and new:
            return int(start)
    return None
