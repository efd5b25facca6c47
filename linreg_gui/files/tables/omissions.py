"""The record of the lines that are not data."""

from collections import Counter
from enum import Enum

import polars as pl

from linreg_gui.core.arrays import Indices
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.files.tables.reading import SkippedLine

_LISTED_PER_REASON = 100
_LISTED_LENGTH = 300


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
        self._counts: Counter[Reason] = Counter()
        self._listed: list[SkippedLine] = []

    def add(self, reason: Reason, numbers: Indices, lines: pl.Series) -> None:
        room = max(_LISTED_PER_REASON - self._counts[reason], 0)
        self._counts[reason] += len(numbers)
        for number, line in zip(numbers[:room].tolist(), lines.head(room), strict=True):
            self._listed.append(SkippedLine(number, line[:_LISTED_LENGTH], _(reason.value)))

    def lines(self) -> tuple[SkippedLine, ...]:
        return tuple(sorted(self._listed, key=lambda line: line.number))

    def sentences(self) -> list[str]:
        return [_left_out(kind, self._counts[kind]) for kind in Reason if self._counts[kind]]


def _left_out(reason: Reason, n: int) -> str:
    return {
        Reason.TITLE: ngettext("Left out {count} title line.", "Left out {count} title lines.", n),
        Reason.UNITS: ngettext("Left out {count} units row.", "Left out {count} units rows.", n),
        Reason.COMMENT: ngettext("Left out {count} comment.", "Left out {count} comments.", n),
        Reason.NOTE: ngettext("Left out {count} note.", "Left out {count} notes.", n),
        Reason.HEADER: ngettext(
            "Left out {count} repeated header.", "Left out {count} repeated headers.", n
        ),
        Reason.TOTALS: ngettext("Left out {count} totals row.", "Left out {count} totals rows.", n),
        Reason.LONG: ngettext(
            "Left out {count} row with too many cells.",
            "Left out {count} rows with too many cells.",
            n,
        ),
        Reason.SHORT: ngettext(
            "Left out {count} row with too few cells.",
            "Left out {count} rows with too few cells.",
            n,
        ),
        Reason.LATER_TABLE: ngettext(
            "Left out {count} line of a later table.", "Left out {count} lines of a later table.", n
        ),
        Reason.BLANK: ngettext("Left out {count} blank row.", "Left out {count} blank rows.", n),
    }[reason]
