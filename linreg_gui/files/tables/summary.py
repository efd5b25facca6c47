"""A few short sentences on how a table was read."""

from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.files.tables.body import Body
from linreg_gui.files.tables.reading import ReadOptions

_SEPARATORS = {
    ";": N_("Split at semicolons."),
    "\t": N_("Split at tabs."),
    " ": N_("Split at spaces."),
}


def summarise(rows: int, used: ReadOptions, sheets: int, body: Body, unread: int) -> str:
    said = [
        ngettext("Read {count} row.", "Read {count} rows.", rows),
        ngettext("Found {count} column.", "Found {count} columns.", body.width),
    ]
    if sheets > 1:
        said.append(_("The sheet is “{name}”.", name=used.sheet))
    if used.separator not in (None, ",") and body.width > 1:
        known = _SEPARATORS.get(used.separator or "")
        said.append(_(known) if known else _("Split at “{mark}”.", mark=used.separator))
    if used.decimal == ",":
        said.append(_("Decimals have commas."))
    if used.encoding not in (None, "utf-8"):
        said.append(_("The encoding is {name}.", name=used.encoding))
    if not used.header_row:
        said.append(_("There is no header."))
    said += body.omissions.sentences()
    if short := body.short_rows:
        said.append(
            ngettext("{count} short row ends in gaps.", "{count} short rows end in gaps.", short)
        )
    if unread:
        said.append(
            ngettext(
                "{count} unreadable cell is a gap.", "{count} unreadable cells are gaps.", unread
            )
        )
    return " ".join(said)
