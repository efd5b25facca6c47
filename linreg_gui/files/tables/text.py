"""Bytes to text, a piece at a time, so that other threads keep running."""

import io
import math
import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from linreg_gui.core.errors import InputError, Progress
from linreg_gui.files.tables.reading import ENCODINGS

PIECE = 1 << 21
_SAMPLE = 1 << 15
_HEAD_ROWS = 500
_HEAD_LINES = 5_000
_HEAD_SIZE = 1 << 19
_LONGEST_CELL_LINES = 500
_DATA_LINE = re.compile(r"(?!\s*[#%])\D*\d")
_CONTROL = re.compile("[\x01-\x08\x0e-\x19]")
_NOT_TEXT = "it is neither text nor a workbook."


class Text:
    """Whole lines in UTF-8, ending in \\n whatever the file has."""

    def __init__(self, stream: BinaryIO, encoding: str | None, progress: Progress) -> None:
        self.line_count, sample = _survey(stream, progress)
        self.encoding = encoding or _encoding_of(sample)
        self._stream = stream
        self._size = stream.tell()
        stream.seek(0)
        try:
            self._text = io.TextIOWrapper(stream, self.encoding, errors="replace")
        except LookupError:
            raise InputError(f"there is no encoding called “{encoding}”.") from None

    def close(self) -> None:
        self._text.close()

    @property
    def fraction_read(self) -> float:
        return self._stream.tell() / max(self._size, 1)

    def head(self, header_row: int) -> bytes:
        """Enough of the start to show how the table is laid out."""
        lines: list[str] = []
        rows = size = 0
        for number, line in enumerate(self._text, 1):
            lines.append(line)
            size += len(line)
            rows += number > header_row and bool(_DATA_LINE.match(line))
            wide = size > _HEAD_SIZE and rows >= 20
            if wide or rows == _HEAD_ROWS or number == _HEAD_LINES or size > 4 * PIECE:
                break
        head = "".join(lines).removeprefix("\ufeff")
        if not head or head.isspace():
            raise InputError("it is empty.")
        start = head[:_SAMPLE]
        if len(_CONTROL.findall(start)) > 0.03 * len(start) or start.count("\0") > 0.4 * len(start):
            raise InputError(_NOT_TEXT)
        return self._completed(head)

    def pieces(self) -> Iterator[bytes]:
        while piece := self._text.read(PIECE):
            yield self._completed(piece)

    def _completed(self, piece: str) -> bytes:
        """Read on to the end of the line, and of a quoted cell that spans lines."""
        parts = [piece, "" if piece.endswith("\n") else self._text.readline()]
        quotes = sum(part.count('"') for part in parts if '"' in part)
        room = PIECE
        while quotes % 2 and len(parts) < _LONGEST_CELL_LINES and room > 0:
            parts.append(self._text.readline())
            quotes += parts[-1].count('"')
            room -= len(parts[-1])
        whole = "".join(parts).replace("\0", "").replace("\x1a", "")
        return (whole if whole.endswith("\n") else whole + "\n").encode(errors="replace")


def _survey(stream: BinaryIO, progress: Progress) -> tuple[int, bytes]:
    """About how many lines there are, and the first stretch that is not plain ASCII."""
    feeds = returns = 0
    sample = b""
    while piece := stream.read(PIECE):
        progress(0.0)
        codes = np.frombuffer(piece, np.uint8)
        if len(piece) == PIECE and b"\n" not in piece and b"\r" not in piece:
            raise InputError("it has a line that is too long for a row of a table.")
        feeds += int(np.count_nonzero(codes == ord("\n")))
        returns += int(np.count_nonzero(codes == ord("\r"))) if b"\r" in piece else 0
        if not sample and (not piece.isascii() or b"\0" in piece):
            first = int(np.argmax((codes > 127) | (codes == 0)))
            piece += stream.read(_SAMPLE) if first + _SAMPLE > PIECE else b""
            sample = piece[_line_edge(piece, first) : _line_edge(piece, first + _SAMPLE)] or piece
            feeds += piece.count(b"\n", PIECE)
    return max(feeds, returns) + 1, sample


def _line_edge(piece: bytes, place: int) -> int:
    """The last line end before `place`, made even so that it splits no UTF-16 character."""
    if place >= len(piece):
        return len(piece)
    edge = max(piece.rfind(b"\n", 0, place), piece.rfind(b"\r", 0, place), 0)
    return edge + edge % 2


def _encoding_of(sample: bytes) -> str:
    if not sample:
        return "utf-8"
    from charset_normalizer import from_bytes

    # Rows of digits say nothing of the encoding, and drown the few words that do.
    if b"\0" not in sample:
        sample = b"\n".join(line for line in sample.splitlines() if not line.isascii())
    mess = {
        name.replace("_", "-"): match.chaos
        for match in from_bytes(sample, cp_isolation=list(ENCODINGS), threshold=math.inf)
        for name in match.could_be_from_charset
    }
    # Valid UTF-8 is no accident, however odd its symbols. Other ties go to the commoner encoding.
    possible = [name for name in ENCODINGS if name in mess]
    if not possible:
        raise InputError(_NOT_TEXT)
    return "utf-8" if "utf-8" in possible else min(possible, key=lambda name: mess[name])
