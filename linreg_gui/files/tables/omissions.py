"""The record of the lines that are not data."""

from collections import Counter
from enum import Enum

import polars as pl

from linreg_gui.core.arrays import Indices
from linreg_gui.core.formatting import counted
from linreg_gui.files.tables.reading import SkippedLine

_LISTED_PER_REASON = 100
_LISTED_LENGTH = 300


class Reason(Enum):
    """Each value is the name of one such line and of several."""

    TITLE = "title line", "title lines"
    UNITS = "units row", "units rows"
    COMMENT = "comment", "comments"
    NOTE = "note", "notes"
    HEADER = "repeated header", "repeated headers"
    TOTALS = "totals row", "totals rows"
    LONG = "row with too many cells", "rows with too many cells"
    SHORT = "row with too few cells", "rows with too few cells"
    LATER_TABLE = "line of a later table", "lines of a later table"
    BLANK = "blank row", "blank rows"


class Omissions:
    def __init__(self) -> None:
        self._counts: Counter[Reason] = Counter()
        self._listed: list[SkippedLine] = []

    def add(self, reason: Reason, numbers: Indices, lines: pl.Series) -> None:
        room = max(_LISTED_PER_REASON - self._counts[reason], 0)
        self._counts[reason] += len(numbers)
        for number, line in zip(numbers[:room].tolist(), lines.head(room), strict=True):
            self._listed.append(SkippedLine(number, line[:_LISTED_LENGTH], reason.value[0]))

    def lines(self) -> tuple[SkippedLine, ...]:
        return tuple(sorted(self._listed, key=lambda line: line.number))

    def phrase(self) -> str:
        parts = [counted(self._counts[kind], *kind.value) for kind in Reason if self._counts[kind]]
        return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
