"""A few short sentences on how a table was read."""

from collections import Counter
from collections.abc import Iterator

from linreg_gui.core.formatting import sentences
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.files.tables.body import Body
from linreg_gui.files.tables.cells import SECONDS
from linreg_gui.files.tables.omissions import Reason
from linreg_gui.files.tables.reading import ReadOptions

_SEPARATORS = {
    ";": N_("Split at semicolons."),
    "\t": N_("Split at tabs."),
    " ": N_("Split at spaces."),
}


def summarise(
    rows: int, body: Body, used: ReadOptions, sheets: int, unread: int, codes: Counter[str]
) -> str:
    height = ngettext("Read {count} row.", "Read {count} rows.", rows)
    width = ngettext("Found {count} column.", "Found {count} columns.", body.width)
    return sentences(height, width, *_manner(body, used, sheets), *_losses(body, unread, codes))


def _manner(body: Body, used: ReadOptions, sheets: int) -> Iterator[str]:
    if sheets > 1:
        yield _("The sheet is “{name}”.", name=used.sheet)
    if used.separator not in (None, ",") and body.width > 1:
        known = _SEPARATORS.get(used.separator or "")
        yield _(known) if known else _("Split at “{mark}”.", mark=used.separator)
    if used.decimal == ",":
        yield _("Decimals have commas.")
    if used.encoding not in (None, "utf-8"):
        yield _("The encoding is {name}.", name=used.encoding)
    if not any(body.layout.names):
        yield _("No line is clearly a header, so the columns are numbered.")
    if SECONDS in body.units.values():
        yield _("Times are in seconds: 1:30 is 90.")


def _losses(body: Body, unread: int, codes: Counter[str]) -> Iterator[str]:
    lines = body.omissions.counts
    totals, later = lines[Reason.TOTALS], lines[Reason.LATER_TABLE]
    ragged = lines[Reason.LONG] + lines[Reason.SHORT]
    if n := lines.total() - totals - later - ragged:
        yield ngettext(
            "Left out {count} line without data.", "Left out {count} lines without data.", n
        )
    if totals:
        yield ngettext("Left out {count} totals row.", "Left out {count} totals rows.", totals)
    if ragged:
        yield ngettext("Left out {count} ragged row.", "Left out {count} ragged rows.", ragged)
    if later:
        yield _("Left out a later table.")
    if n := body.short_rows:
        yield ngettext("{count} short row ends in gaps.", "{count} short rows end in gaps.", n)
    if unread:
        yield ngettext(
            "{count} unreadable cell is a gap.", "{count} unreadable cells are gaps.", unread
        )
    for code, n in codes.items():
        yield ngettext(
            "{count} cell of {code} is a gap.", "{count} cells of {code} are gaps.", n, code=code
        )
