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
_CONTINUATION = rf"{_CREDIT}|\bpage \d|\bcont(?:inued|\.|.d)"
_SENTENCE = r'[:：]|^"?[*†]|(?:\w+ +){4}\w'


def lines_that_are_not_data(grid: Grid, layout: Layout) -> dict[Reason, Mask]:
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
        Reason.HEADER: repeated & (valueless | text.any(axis=1) | ~grid.filled[:, 0]),
        Reason.COMMENT: comment,
        Reason.NOTE: note,
        Reason.LONG: spilled | (overfull & moved),
        Reason.SHORT: short & (moved | layout.aligned),
    }


def later_table_start(grid: Grid, layout: Layout, reasons: dict[Reason, Mask]) -> int | None:
    """Where another table begins: new names after a blank line, or any names under a caption."""
    rows, valued = grid.rows, grid.has_value.sum(axis=1) > 0
    words = (grid.has_text[:, : len(layout.names)] & layout.numeric).sum(axis=1)
    repeated = rows.lines.eq_missing(layout.header_line).to_numpy()
    headings = repeated | ((words >= 2) & ~valued & ~grid.marked)
    headings &= rows.numbers > layout.first_row
    if not headings.any():
        return None
    apart: Mask = np.asarray(np.any(list(reasons.values()), axis=0))
    apart |= grid.has_text[:, 0] & (layout.numeric[0] | (grid.filled.sum(axis=1) == 1))
    # Files that were joined, and the pages of a report, repeat their titles too.
    familiar = rows.lines.is_in(layout.titles).to_numpy() | matches(rows.lines, _CONTINUATION)
    for row in np.flatnonzero(headings).tolist():
        start = row
        while start and apart[start - 1]:
            start -= 1
        captioned = (~grid.blank[start:row] & ~familiar[start:row] & ~repeated[start:row]).any()
        cells = [cell for cell in grid.row(row) if cell]
        new = not repeated[row] and len(set(cells)) == len(cells)
        begins = captioned if repeated[row] else new and grid.blank[start:row].any()
        if begins and valued[row + 1 : row + 4].any():
            return int(start)
    return None
