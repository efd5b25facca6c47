"""Cut text into rows and cells."""

import re
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np
import polars as pl

from linreg_gui.files.tables.rows import Rows

_QUOTED = r'"(?:[^"]|""|\\")*"'
WORD = re.compile(r'"[^"]*"|[^ \t]+')


@dataclass(frozen=True)
class Dialect:
    separator: str
    phrases: bool = False
    """In aligned text, whether a single space stays inside its cell, as in “New York”."""
    spans: tuple[tuple[int, int], ...] = ()
    """In aligned text, the characters that each column takes up."""

    def split(self, text: bytes, first_line: int = 1) -> Rows:
        quoted = b'"' in text
        # Without the empty line, Polars takes a start such as “x^2” for the mark of zlib.
        lines = pl.read_lines(b"\n" + text).to_series().slice(1)
        numbers = np.arange(len(lines))
        if quoted and (lines.str.count_matches('"', literal=True) % 2 == 1).any():
            lines = self._records(text)
            heights = lines.str.count_matches("\n", literal=True).to_numpy().astype(np.intp) + 1
            numbers = np.cumsum(heights) - heights
        fields = self._fields(lines, quoted)
        if self.spans and len(short := (fields.list.len() < len(self.spans)).arg_true()):
            mended = [self._with_gaps(line) for line in lines.gather(short)]
            fields, quoted = self._fields(lines.clone().scatter(short, mended), True), True

        cells = fields.explode(empty_as_null=False)
        if quoted and self.separator != " ":
            cells = cells.str.strip_suffix(self.separator)
        cells = cells.str.strip_chars()
        if quoted:
            inside = cells.str.strip_prefix('"').str.strip_suffix('"')
            inside = inside.str.replace_all('""', '"', literal=True).str.strip_chars()
            cells = inside.zip_with(cells.str.contains(r'(?s)^".*"$'), cells)
        counts = fields.list.len().to_numpy().astype(np.intp)
        return Rows(numbers + first_line, lines, counts, cells.set(cells == "", None))

    def plain_numbers(self, text: bytes, width: int) -> pl.DataFrame | None:
        """The quick way through lines that hold nothing but finite numbers, if these are such."""
        if width < 2 or not self.separator.isascii():
            return None
        try:
            frame = pl.read_csv(
                text,
                has_header=False,
                separator=self.separator,
                quote_char=None,
                infer_schema_length=0,
                schema={str(place): pl.Float64 for place in range(width)},
            )
        except (pl.exceptions.PolarsError, OSError):
            return None
        return None if any(column.has_nulls() for column in frame) else frame

    @property
    def _mark(self) -> str:
        return rf"\x{{{ord(self.separator):x}}}"

    def _records(self, text: bytes) -> pl.Series:
        """Lines joined where a quoted cell spans them. A stray quote is an ordinary character."""
        mark = r" \t" if self.separator == " " else self._mark
        cell = rf"(?: *{_QUOTED} *|[^{mark}\n]*)"
        whole = pl.Series([text.decode()]).str.replace_all("\r\n", "\n", literal=True)
        records = whole.str.extract_all(rf"{cell}(?:[{mark}]{cell})*\n")
        return records.explode(empty_as_null=False).str.strip_suffix("\n")

    def _fields(self, lines: pl.Series, quoted: bool) -> pl.Series:
        if self.separator == " ":
            word = r"[^ \t]+(?: [^ \t]+)*" if self.phrases else r"[^ \t]+"
            return lines.str.extract_all(f"{_QUOTED}|{word}")
        if not quoted:
            return lines.str.split(self.separator)
        cell = rf"(?: *{_QUOTED} *|[^{self._mark}]*){self._mark}"
        return (lines + self.separator).str.extract_all(cell)

    def _with_gaps(self, line: str) -> str:
        """A short aligned row with "" in its blank columns, if each word sits under one column."""
        cells = ['""'] * len(self.spans)
        for word in WORD.finditer(line):
            first = bisect_right(self.spans, word.start(), key=lambda span: span[1])
            last = bisect_right(self.spans, word.end() - 1, key=lambda span: span[0]) - 1
            if first != last or cells[first] != '""':
                return line
            cells[first] = word[0]
        return "  ".join(cells) if re.search(r"(?:^|\s)[-+.]*\d", line) else line
