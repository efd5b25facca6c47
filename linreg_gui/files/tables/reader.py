"""Read a table from a file or from pasted text."""

from pathlib import Path

import polars as pl

from linreg_gui.core.data import Column, Dataset
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.files.tables.reading import Reading, ReadOptions

_AUTOMATIC = ReadOptions()


def read_table(
    path: Path, options: ReadOptions = _AUTOMATIC, progress: Progress = ignore_progress
) -> Reading:
    try:
        return _read(path.name, path.read_bytes(), ",")
    except (OSError, pl.exceptions.PolarsError) as error:
        raise InputError(f"Cannot read “{path.name}”.") from error


def read_pasted(
    text: str, options: ReadOptions = _AUTOMATIC, progress: Progress = ignore_progress
) -> Reading:
    return _read("Pasted data", text.encode(), "\t" if "\t" in text else ",")


def _read(name: str, raw: bytes, separator: str) -> Reading:
    cells = pl.read_csv(raw, has_header=False, infer_schema=False, separator=separator)
    numbers = cells.cast(pl.Float64, strict=False)
    header = int(all(value is None for value in numbers.row(0)))
    names = cells.row(0) if header else [f"col{place + 1}" for place in range(cells.width)]
    columns = tuple(
        Column(title, values[header:].to_numpy())
        for title, values in zip(names, numbers, strict=True)
    )
    summary = f"Read {cells.height - header} rows and {cells.width} columns."
    return Reading(Dataset(name, columns), ReadOptions(separator, ".", header), (), (), summary)
