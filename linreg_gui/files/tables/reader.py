"""Read a table from a file or from pasted text."""

import io
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import polars as pl

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.messages import _
from linreg_gui.files.tables.body import Body
from linreg_gui.files.tables.columns import Settler
from linreg_gui.files.tables.forms import Form
from linreg_gui.files.tables.layout import NoNumbers, find_layout
from linreg_gui.files.tables.missing import with_codes_as_gaps
from linreg_gui.files.tables.omissions import LISTED_LENGTH
from linreg_gui.files.tables.reading import DATE_ORDERS, Reading, ReadOptions
from linreg_gui.files.tables.separators import find_dialect, split_head
from linreg_gui.files.tables.splitting import Dialect
from linreg_gui.files.tables.summary import summarise
from linreg_gui.files.tables.text import PIECE, Text

if TYPE_CHECKING:
    from linreg_gui.files.tables.workbook import Workbook

_AUTOMATIC = ReadOptions()
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FIRST_LINES = 100
_PIECES_AHEAD = 2
_ROWS_SHARE = 0.95  # of the progress; settling the columns takes the rest


def read_table(
    path: Path, options: ReadOptions = _AUTOMATIC, progress: Progress = ignore_progress
) -> Reading:
    with _failures_after(_("Cannot read “{name}”.", name=path.name or path)):
        _check(options)
        if not path.exists():
            raise InputError(_("There is no such file."))
        if path.is_dir():
            raise InputError(_("It is a folder."))
        if not path.is_file():
            raise InputError(_("It is not an ordinary file."))
        with path.open("rb") as stream:
            if stream.peek().startswith(_WORKBOOK_SIGNATURES):
                return _read_workbook(path.name, stream, options, progress)
            with closing(Text(stream, options.encoding, progress)) as text:
                return _read_text(path.name, text, options, progress)


def read_pasted(
    text: str, options: ReadOptions = _AUTOMATIC, progress: Progress = ignore_progress
) -> Reading:
    with _failures_after(_("Cannot read the pasted text.")), io.BytesIO() as stream:
        _check(options)
        for start in range(0, len(text), PIECE):
            progress(0.0)
            stream.write(text[start : start + PIECE].encode(errors="replace"))
        stream.seek(0)
        with closing(Text(stream, "utf-8", progress)) as pasted:
            return _read_text(_("Pasted data"), pasted, options, progress)


@contextmanager
def _failures_after(opening: str) -> Iterator[None]:
    try:
        yield
    except (InputError, OSError, UnicodeError) as error:
        cause = str(error)
        if isinstance(error, OSError):
            cause = f"{error.strerror or error}."
        elif isinstance(error, UnicodeError):
            cause = _("It is not written in that encoding.")
        raise InputError(f"{opening} {cause}") from error


def _check(options: ReadOptions) -> None:
    if options.decimal not in (None, ".", ","):
        raise InputError(_("The decimal mark must be “.” or “,”."))
    if options.date_order not in (None, *DATE_ORDERS):
        raise InputError(_("The date order must be “dmy”, “mdy” or “ymd”."))
    if (options.header_row or 0) < 0:
        raise InputError(_("The header row must be a line number, or 0 for none."))


def _read_text(name: str, text: Text, options: ReadOptions, progress: Progress) -> Reading:
    head = text.head(options.header_row or 0)
    dialect = find_dialect(head, options.separator)
    rows = split_head(dialect, head)
    layout = find_layout(rows, options.header_row, aligned=dialect.separator == " ")
    body = Body(layout, text.line_count, options.missing)
    body.add(rows)
    line = head.count(b"\n") + 1
    for piece, frame in _parsed_ahead(text, dialect, body):
        progress(text.fraction_read * _ROWS_SHARE)
        # The quick way takes 1.234 for a decimal, so that has to be known already.
        form = Form.POINT if b"." in piece else Form.PLAIN
        known = body.tally[:, Form.POINT].any() or dialect.separator == ","
        trusted = body.is_plain and (form == Form.PLAIN or (known and options.decimal != ","))
        if frame is not None and trusted and body.add_numbers(frame, line, form):
            line += frame.height
        else:
            body.add(dialect.split(piece, line))
            line += piece.count(b"\n")
    used = replace(options, separator=dialect.separator, encoding=text.encoding, sheet=None)
    return _finish(name, body, used, (), head.decode(errors="replace").split("\n")[:-1], progress)


def _parsed_ahead(
    text: Text, dialect: Dialect, body: Body
) -> Iterator[tuple[bytes, pl.DataFrame | None]]:
    """Each piece, with its numbers if it is plain. Polars works on the next one meanwhile."""

    def parse(piece: bytes) -> tuple[bytes, pl.DataFrame | None]:
        return piece, dialect.plain_numbers(piece, body.width) if body.is_plain else None

    with ThreadPoolExecutor(_PIECES_AHEAD) as pool:
        waiting: deque[Future[tuple[bytes, pl.DataFrame | None]]] = deque()
        for piece in text.pieces():
            waiting.append(pool.submit(parse, piece))
            if len(waiting) > _PIECES_AHEAD:
                yield waiting.popleft().result()
        yield from (parsed.result() for parsed in waiting)


def _read_workbook(
    name: str, stream: BinaryIO, options: ReadOptions, progress: Progress
) -> Reading:
    from linreg_gui.files.tables.workbook import Workbook

    book = Workbook(stream)
    if options.sheet is not None:
        if options.sheet not in book.sheets:
            known = ", ".join(f"“{sheet}”" for sheet in book.sheets)
            raise InputError(
                _("It has no sheet “{name}”, only {sheets}.", name=options.sheet, sheets=known)
            )
        return _read_sheet(name, book, options.sheet, options, progress)

    # A cover sheet may hold a date or a version, so a lone row or column is the last resort.
    scraps: list[Reading] = []
    for sheet in sorted(book.sheets, key=lambda sheet: sheet in book.hidden):
        try:
            reading = _read_sheet(name, book, sheet, options, progress)
        except NoNumbers:
            continue
        if len(reading.data.numeric) > 1 and reading.data.size > 1:
            return reading
        scraps.append(reading)
    if not scraps:
        raise NoNumbers
    return max(scraps, key=lambda reading: reading.data.size)


def _read_sheet(
    name: str, book: "Workbook", sheet: str, options: ReadOptions, progress: Progress
) -> Reading:
    progress(0.0)
    height, batches = book.load(sheet)
    if (head := next(batches, None)) is None:
        raise NoNumbers
    body = Body(find_layout(head, options.header_row, aligned=False), height, options.missing)
    for rows in chain([head], batches):
        progress(float(rows.numbers[0]) / height * _ROWS_SHARE)
        body.add(rows)
    used = replace(options, separator=None, encoding=None, sheet=sheet)
    return _finish(name, body, used, book.sheets, head.lines.to_list(), progress)


def _finish(
    name: str,
    body: Body,
    options: ReadOptions,
    sheets: tuple[str, ...],
    start: list[str],
    progress: Progress,
) -> Reading:
    settler = Settler(body, options)
    columns = []
    for column in settler.columns():
        columns.append(column)
        progress(_ROWS_SHARE + (1 - _ROWS_SHARE) * len(columns) / body.width)
    remarks = "\n\n".join(["\n".join(body.omissions.remarks), *body.layout.names])
    columns, codes = with_codes_as_gaps(columns, options.missing, remarks)
    data = Dataset(name, tuple(columns))
    if not data.numeric:
        raise NoNumbers
    used = replace(
        options,
        decimal=settler.decimal,
        header_row=body.layout.header_row,
        date_order=settler.date_order,
    )
    summary = summarise(data.size, body, used, len(sheets), settler.unread_cells, codes)
    start = start[: max(_FIRST_LINES, body.layout.first_row + 10)]
    first_lines = tuple(line[:LISTED_LENGTH].replace("\n", " ") for line in start)
    return Reading(data, used, sheets, body.omissions.lines(), summary, first_lines)
