"""Bytes to text, a piece at a time, so that other threads keep running."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from linreg_gui.core.errors import InputError, Progress
from linreg_gui.core.messages import N_, _

PIECE = 1 << 21
_CACHED = 1 << 18
"""So many bytes stay in the processor's cache while they are gone over several times."""
_SAMPLE = 1 << 15
_HEAD_ROWS = 500
_HEAD_LINES = 5_000
_HEAD_SIZE = 1 << 19
_LONGEST_CELL_LINES = 500
_DATA_LINE = re.compile(rb"(?!\s*[#%])\D*\d")
_CONTROL = re.compile(b"[\x01-\x08\x0e-\x19]")
# €, £ and ° say nothing of a language, and would be taken for Thai or Polish letters.
_LONE_SIGN = re.compile(rb"(?<![\x80-\xff])[\x80\xa3\xb0](?![\x80-\xff])")
_NOT_TEXT = N_("It is neither text nor a workbook.")


class Text:
    """Whole lines in UTF-8, each ending in \\n or \\r\\n whatever the file has."""

    def __init__(self, stream: BinaryIO, encoding: str | None, progress: Progress) -> None:
        feeds, lone_returns, sample = _survey(stream, progress)
        self.line_count = max(feeds, lone_returns) + 1
        self.encoding = encoding or (_encoding_of(sample) if sample else "utf-8")
        self._stream = stream
        self._size = stream.tell()
        stream.seek(0)
        try:
            self._text = io.TextIOWrapper(stream, self.encoding, errors="replace")
        except LookupError:
            raise InputError(_("There is no encoding called “{name}”.", name=encoding)) from None
        self._verbatim = not sample and not lone_returns and self.encoding == "utf-8"

    def close(self) -> None:
        self._text.close()

    @property
    def fraction_read(self) -> float:
        return self._stream.tell() / max(self._size, 1)

    def head(self, header_row: int) -> bytes:
        """Enough of the start to show how the table is laid out. Its lines end in \\n."""
        lines: list[bytes] = []
        rows = size = 0
        for number, line in enumerate(iter(self._line, b""), 1):
            lines.append(line)
            size += len(line)
            rows += number > header_row and bool(_DATA_LINE.match(line))
            wide = size > _HEAD_SIZE and rows >= 20
            if wide or rows == _HEAD_ROWS or number == _HEAD_LINES or size > 4 * PIECE:
                break
        head = b"".join(lines).removeprefix(codecs.BOM_UTF8)
        if not head or head.isspace():
            raise InputError(_("It is empty."))
        start = head[:_SAMPLE]
        if len(_CONTROL.findall(start)) > 0.03 * len(start) or start.count(0) > 0.4 * len(start):
            raise InputError(_(_NOT_TEXT))
        return self._completed(head).replace(b"\r\n", b"\n")

    def pieces(self) -> Iterator[bytes]:
        while piece := self._piece():
            yield self._completed(piece)

    def _piece(self) -> bytes:
        if not self._verbatim:
            return _utf8(self._text.read(PIECE))
        # Finding the end of its last line first spares a copy of the whole piece.
        start = self._stream.tell()
        self._stream.seek(start + PIECE)
        size = PIECE + len(self._stream.readline())
        self._stream.seek(start)
        return self._stream.read(size)

    def _line(self) -> bytes:
        return self._stream.readline() if self._verbatim else _utf8(self._text.readline())

    def _completed(self, piece: bytes) -> bytes:
        """Read on to the end of the line, and of a quoted cell that spans lines."""
        parts = [piece] if piece.endswith(b"\n") else [piece, self._line()]
        quotes = sum(part.count(b'"') for part in parts if b'"' in part)
        room = PIECE
        while quotes % 2 and len(parts) < _LONGEST_CELL_LINES and room > 0:
            parts.append(self._line())
            quotes += parts[-1].count(b'"')
            room -= len(parts[-1])
        whole = b"".join(parts)
        if b"\0" in whole or b"\x1a" in whole:  # padding, and the end-of-file mark of DOS
            whole = whole.translate(None, b"\0\x1a")
        return whole if whole.endswith(b"\n") else whole + b"\n"


def decoded(content: bytes) -> str:
    return content.decode(_encoding_of(content or b" "), "replace").lstrip("\ufeff")


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")


def _survey(stream: BinaryIO, progress: Progress) -> tuple[int, int, bytes]:
    """The number of \\n, of \\r without \\n, and the first lines that are not plain ASCII."""
    feeds = lone_returns = unbroken = 0
    sample = b""
    while piece := stream.read(_CACHED):
        progress(0.0)
        unbroken = 0 if b"\n" in piece or b"\r" in piece else unbroken + len(piece)
        if unbroken >= PIECE:
            raise InputError(_("It has a line that is too long for a row of a table."))
        if piece.endswith(b"\r") or not piece.isascii():  # so as not to cut a line end or a letter
            piece += stream.readline(_SAMPLE)
        if not feeds and b"\0" in piece[:8]:  # in UTF-16 no line is ASCII, whatever its bytes are
            sample = sample or piece
        elif len(sample) < _SAMPLE and not piece.isascii():
            sample += b"".join(line for line in piece.splitlines(True) if not line.isascii())
        codes = np.frombuffer(piece, np.uint8)
        is_feed = codes == ord("\n")
        feeds += int(np.count_nonzero(is_feed))
        if b"\r" in piece:
            lone_returns += int(np.count_nonzero((codes[:-1] == ord("\r")) > is_feed[1:]))
    return feeds, lone_returns, sample


def _encoding_of(sample: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    words = _LONE_SIGN.sub(b" ", sample)
    found = chardet.detect(words, encoding_era=era, prefer_superset=True, compat_names=False)
    if found["encoding"] is None:
        raise InputError(_(_NOT_TEXT))
    return found["encoding"].removesuffix("-sig")
