"""What can be asked of the table reader and what it answers. Cheap to import."""

from dataclasses import dataclass

from msgspec import Struct

from linreg_gui.core.data.dataset import Dataset

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "bar": "|"}
ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "gb18030", "cp932", "cp949")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".arff", *WORKBOOK_SUFFIXES)
DATE_ORDERS = ("dmy", "mdy", "ymd")
NO_OTHER_CODE = "none"


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader."""

    separator: str | None = None
    """One character. A space stands for any run of white space."""
    decimal: str | None = None
    header_row: int | None = None
    """The line or sheet row of the column names, counting from 1; 0 when there are none."""
    encoding: str | None = None
    sheet: str | None = None
    date_order: str | None = None
    missing: tuple[str, ...] | None = None
    """Codes that stand for a gap, besides those that the file declares. When this is empty or holds
    `NO_OTHER_CODE`, no other code is a gap or raises a doubt."""


class SkippedLine(Struct, frozen=True):
    number: int
    text: str
    reason: str


class Reading(Struct, frozen=True):
    data: Dataset
    options: ReadOptions
    """The choices that were used, whether given or worked out."""
    sheets: tuple[str, ...]
    skipped: tuple[SkippedLine, ...]
    """The first of the lines that are not data. The summary counts them all."""
    summary: str
    first_lines: tuple[str, ...] = ()
    """The start of the file or sheet as it is, with long lines cut. Line N is at index N − 1."""
