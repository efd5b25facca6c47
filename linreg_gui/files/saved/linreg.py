"""`.linreg` files: a document as self-contained JSON. See docs/saved-files.md."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

import msgspec

from linreg_gui.core import limits
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.errors import InputError, Progress, ignore_progress, part_of
from linreg_gui.core.explain.document import Document
from linreg_gui.core.formatting import in_a_row, sentences
from linreg_gui.core.messages import _
from linreg_gui.files.atomic import replacing
from linreg_gui.files.samples import SAMPLES, load_sample
from linreg_gui.files.saved.outline import (
    Outline,
    document_from,
    from_version_1,
    outline_of,
    tables_of,
)
from linreg_gui.files.saved.tables import SavedTable, dataset_from, saved_columns, without_columns

SUFFIX = ".linreg"
VERSION = 2


class _Heading(msgspec.Struct):
    """What every version of the format has."""

    format: Literal["linreg"]
    version: Annotated[int, msgspec.Meta(ge=1)]


class _File(Outline, kw_only=True):
    format: str
    version: int
    tables: tuple[SavedTable | str, ...] = ()
    """A string is the key of a sample."""


def save(document: Document, path: Path, progress: Progress = ignore_progress) -> None:
    with replacing(path) as temporary, temporary.open("wb") as file:
        write(document, file, progress)


def write(document: Document, file: BinaryIO, progress: Progress) -> None:
    """A column at a time: that bounds the memory, and gives each column one line."""
    tables, outline = tables_of(document), msgspec.structs.asdict(outline_of(document))
    start = {"format": "linreg", "version": VERSION, **outline, "tables": []}
    file.write(_left_open(msgspec.json.format(msgspec.json.encode(start))))
    for index, data in enumerate(tables):
        file.write(b",\n    " if index else b"\n    ")
        file.write(_left_open(msgspec.json.encode(without_columns(data))))
        columns = saved_columns(data, part_of(progress, index, len(tables)))
        for place, column in enumerate(columns):
            file.write(b",\n      " if place else b"\n      ")
            file.write(msgspec.json.encode(column))
        file.write(b"\n    ]}")
    file.write(b"\n  ]\n}\n")
    limits.require_at_most(file.tell(), limits.MAX_SAVED_BYTES, _("Bytes in a saved file"))


def load(
    path: Path, progress: Progress = ignore_progress, outline: Outline | None = None
) -> Document:
    """`outline` takes the place of the file's own."""
    with _failures_named(path.name):
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(_("It is a folder or a device."))
        limits.require_at_most(size, limits.MAX_SAVED_BYTES, _("Bytes in a saved file"))
        return _document(path.read_bytes(), progress, outline)


def decode(content: bytes, name: str) -> Document:
    with _failures_named(name):
        return _document(content, ignore_progress)


@contextmanager
def _failures_named(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise InputError(_("Cannot open “{name}”: {cause}.", name=name, cause=cause)) from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        message = _(
            "Cannot open “{name}”. It is damaged, or not a .linreg file: {cause}.",
            name=name,
            cause=error,
        )
        raise InputError(message) from error
    except InputError as error:
        raise InputError(sentences(_("Cannot open “{name}”.", name=name), str(error))) from error


def _left_open(encoded: bytes) -> bytes:
    """An object that ends in an empty list, cut off just inside that list."""
    return encoded[: encoded.rindex(b"]")]


def _document(content: bytes, progress: Progress, outline: Outline | None = None) -> Document:
    content = content.removeprefix(codecs.BOM_UTF8)
    version = msgspec.json.decode(content, type=_Heading).version
    if version > VERSION:
        raise InputError(
            _(
                "It comes from a newer linreg-gui: its format is version {version}, "
                "and this one reads up to version {newest}.",
                version=version,
                newest=VERSION,
            )
        )
    progress(0.0)
    file = msgspec.json.decode(content, type=_File)
    tables = [
        _dataset(table, part_of(progress, index, len(file.tables)))
        for index, table in enumerate(file.tables)
    ]
    outline = outline or file
    return document_from(from_version_1(outline) if version == 1 else outline, tables)


def _dataset(table: SavedTable | str, progress: Progress) -> Dataset:
    if isinstance(table, SavedTable):
        return dataset_from(table, progress)
    if table not in SAMPLES:
        raise InputError(
            _("There is no sample “{name}”, only {names}.", name=table, names=in_a_row(SAMPLES))
        )
    return load_sample(table)
