"""The record of the lines that are not data."""

from collections import Counter
from enum import Enum

import polars as pl

from linreg_gui.core.arrays import Indices
from linreg_gui.core.messages import N_, _
from linreg_gui.files.tables.reading import SkippedLine

_LISTED_PER_REASON = 100
LISTED_LENGTH = 300
_REMARKS = 1_000


class Reason(Enum):
    """Each value is the label of one such line."""

    TITLE = N_("title line")
    UNITS = N_("units row")
    COMMENT = N_("comment")
    NOTE = N_("note")
    HEADER = N_("repeated header")
    TOTALS = N_("totals row")
    LONG = N_("row with too many cells")
    SHORT = N_("row with too few cells")
    LATER_TABLE = N_("line of a later table")
    BLANK = N_("blank row")


class Omissions:
    def __init__(self) -> None:
        self.counts: Counter[Reason] = Counter()
        self.remarks: list[str] = []
        """What the file says in words, above or below its rows."""
        self._listed: list[SkippedLine] = []

    def add(self, reason: Reason, numbers: Indices, lines: pl.Series) -> None:
        room = max(_LISTED_PER_REASON - self.counts[reason], 0)
        self.counts[reason] += len(numbers)
        if reason in (Reason.TITLE, Reason.UNITS, Reason.COMMENT, Reason.NOTE):
            self.remarks.extend(lines.head(_REMARKS - len(self.remarks)).str.head(LISTED_LENGTH))
        for number, line in zip(numbers[:room].tolist(), lines.head(room), strict=True):
            self._listed.append(SkippedLine(number, line[:LISTED_LENGTH], _(reason.value)))

    def lines(self) -> tuple[SkippedLine, ...]:
        return tuple(sorted(self._listed, key=lambda line: line.number))
