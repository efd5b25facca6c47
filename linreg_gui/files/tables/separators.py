"""Work out what separates the cells.

The right separator leaves the digits in cells that are numbers, on rows of one length. That test
tells 1,5;2,5 from 1,5,2,5 and sees past title lines, which the shape of the text alone does not.
"""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_COLUMNS, require_at_most
from linreg_gui.core.messages import _
from linreg_gui.files.tables.cells import matches
from linreg_gui.files.tables.forms import Form
from linreg_gui.files.tables.rows import Rows
from linreg_gui.files.tables.splitting import WORD, Dialect

# In order of preference: a comma or a space is the likeliest to be part of a cell.
_USUAL = (Dialect("\t"), Dialect(";"), Dialect("|"), Dialect(","), Dialect(" "), Dialect(" ", True))
_ONE_COLUMN = Dialect("\t")
_RARE = tuple(Dialect(mark) for mark in ":~^!&@\x1f")


def find_dialect(head: bytes, separator: str | None) -> Dialect:
    if separator is None and (declared := re.match(rb'"?sep=([ -~\t])"?\n', head)):
        separator = declared[1].decode()
    if separator is None:
        best = _best([*_present(_USUAL, head), _ONE_COLUMN], head)
        if best in (None, _ONE_COLUMN):
            best = _best([_ONE_COLUMN, *_present(_RARE, head)], head)
        if best is None or (best.separator == "," and _is_one_column(head)):
            return _ONE_COLUMN
    elif len(separator) != 1 or separator in '"\r\n' or not separator.isascii():
        raise InputError(
            _("“{text}” cannot be the separator. Give one character such as “;”.", text=separator)
        )
    else:
        candidates = [usual for usual in _USUAL if usual.separator == separator]
        best = _best(candidates, head) or Dialect(separator)
    return _with_spans(best, head) if best == Dialect(" ") else best


@lru_cache(maxsize=1)
def split_head(dialect: Dialect, head: bytes) -> Rows:
    """The last dialect to be tried is usually the right one, and is then not split again."""
    return dialect.split(head)


def _present(dialects: tuple[Dialect, ...], head: bytes) -> list[Dialect]:
    marks = head + b" " if b"\t" in head else head  # tabs may only be there to line up columns
    return [dialect for dialect in dialects if dialect.separator.encode() in marks]


def _best(candidates: list[Dialect], head: bytes) -> Dialect | None:
    scores: dict[Dialect, float] = {}
    for dialect in candidates:
        unrivalled = not any(scores.values())
        scores[dialect], fits = _score(dialect, head)
        if fits and unrivalled:
            break
    return max(scores, key=scores.__getitem__) if any(scores.values()) else None


def _score(dialect: Dialect, head: bytes) -> tuple[float, bool]:
    """How much is read, and whether all rows agree so well that the search can end."""
    rows = split_head(dialect, head)
    owners = np.repeat(np.arange(len(rows.counts)), rows.counts)
    digits = rows.cells.str.count_matches("[0-9０-９]").fill_null(0).to_numpy()
    forms = rows.parsed[1]
    values = forms < Form.TEXT
    if dialect.separator == " ":  # a time that is cut from its date counts for nothing
        values[1:] &= ~(values[:-1] & (forms[:-1] >= Form.DATE) & matches(rows.cells, ":")[1:])
    found = np.bincount(owners, digits * values, len(rows.counts))
    all_read, mostly_read = found.sum() == digits.sum(), 3 * found.sum() > digits.sum()
    read = found * rows.weights
    if not read.any():
        return 0.0, False
    width = int(np.bincount(rows.counts, read).argmax())
    require_at_most(width, MAX_COLUMNS, _("Columns"))
    if width == 1 and dialect != _ONE_COLUMN:
        return 0.0, False
    even = rows.counts == width
    score = read[even].sum() + 0.75 * read[~even].sum()
    if width > 1 and (even & (read == 0) & ~rows.marked).any():
        score *= 1.5  # a header fits
    if width > 1 and dialect.separator in "\t;|" and read[even].sum() > 0.95 * read.sum():
        score *= 2  # these seldom recur by chance, while a space frees the 12 of “Room 12”
    headed = read[1:].all() and not read[0] and mostly_read
    return float(score), bool(width > 1 and even.all() and (headed or all_read))


def _is_one_column(head: bytes) -> bool:
    """Whether this is one name above numbers such as 1,5."""
    return bool(
        re.fullmatch(rb"[^\s,#@0-9][^\s,]*(?: [(\[][^,\n]*)?\n(?:-?[0-9]+(?:,[0-9]+)?\n+)+", head)
    )


def _with_spans(dialect: Dialect, head: bytes) -> Dialect:
    """Note where the columns lie, if they are lined up, to place the cells of short rows."""
    rows = split_head(dialect, head)
    numeric = matches(rows.lines, r"(?:^|\s)[-+.]*\d") & (rows.weights == rows.weights.max())
    if b"  " not in head or not numeric.any() or matches(rows.lines, "\t")[numeric].any():
        return dialect
    # A preamble may hold small tables of its own.
    blocks = np.cumsum(~numeric & (rows.counts > 0))
    numeric &= blocks == np.bincount(blocks, numeric).argmax()
    tally = np.bincount(rows.counts[numeric])
    width = np.flatnonzero(4 * tally >= tally.max())[-1]
    lines = rows.lines.filter(numeric & (rows.counts == width))
    words = [[word.span() for word in WORD.finditer(line)] for line in lines]
    if any(len(spans) != width for spans in words):
        return dialect
    starts, ends = np.array(words).T
    spans = tuple(zip(starts.min(axis=1).tolist(), ends.max(axis=1).tolist(), strict=True))
    lined_up = all(left[1] < right[0] for left, right in pairwise(spans))
    return replace(dialect, spans=spans) if lined_up else dialect
