"""`.linreg` files: a document as self-contained JSON. See docs/saved-files.md."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from linreg_gui.core import limits
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.features import sources
from linreg_gui.core.errors import InputError, Progress, ignore_progress, part_of
from linreg_gui.core.explain.scene import Document, Pin, Region, Scene, View
from linreg_gui.core.model.experiment import Experiment, Settings
from linreg_gui.files.atomic import cause_of, replacing
from linreg_gui.files.samples import SAMPLES, load_sample
from linreg_gui.files.saved.tables import SavedTable, dataset_from, saved_columns, without_columns

SUFFIX = ".linreg"
VERSION = 1


class _SavedScene(Struct, forbid_unknown_fields=True):
    title: str = ""
    caption: str = ""
    table: Annotated[int, Meta(ge=0)] = 0
    target: str | None = None
    settings: Settings = Settings()
    pins: Annotated[tuple[Pin, ...], Meta(max_length=limits.MAX_PINS)] = ()
    view: View = View()
    step: Annotated[int, Meta(ge=0, le=limits.MAX_STEPS)] = 0


class _Heading(Struct):
    """What every version of the format has."""

    format: Literal["linreg"]
    version: Annotated[int, Meta(ge=1)]


class _File(_Heading, forbid_unknown_fields=True):
    title: str = ""
    current: _SavedScene | None = None
    scenes: tuple[_SavedScene, ...] = ()
    tables: list[SavedTable | str] = []
    """A string is the key of a sample."""


def save(document: Document, path: Path, progress: Progress = ignore_progress) -> None:
    scenes = (document.current, *document.scenes)
    tables = list(dict.fromkeys(scene.experiment.data for scene in scenes))
    current, *others = (_saved_scene(scene, tables) for scene in scenes)
    outline = _File("linreg", VERSION, document.title, current, tuple(others))
    # Written a column at a time: that bounds the memory, and gives each column one line.
    with replacing(path) as temporary, temporary.open("wb") as file:
        file.write(_left_open(msgspec.json.format(msgspec.json.encode(outline))))
        for index, data in enumerate(tables):
            file.write(b",\n    " if index else b"\n    ")
            file.write(_left_open(msgspec.json.encode(without_columns(data))))
            columns = saved_columns(data, part_of(progress, index, len(tables)))
            for place, column in enumerate(columns):
                file.write(b",\n      " if place else b"\n      ")
                file.write(msgspec.json.encode(column))
            file.write(b"\n    ]}")
        file.write(b"\n  ]\n}\n")
        limits.require_at_most(file.tell(), limits.MAX_SAVED_BYTES, "bytes to open again")


def load(path: Path, progress: Progress = ignore_progress) -> Document:
    with _failures_named(path.name):
        size = path.stat().st_size
        if not path.is_file():
            raise InputError("It is a folder or a device.")
        limits.require_at_most(size, limits.MAX_SAVED_BYTES, "bytes")
        return _document(path.read_bytes(), progress)


def decode(content: bytes, name: str) -> Document:
    with _failures_named(name):
        return _document(content, ignore_progress)


@contextmanager
def _failures_named(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot open “{name}”: {cause_of(error)}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        reason = f"It is damaged, or not a {SUFFIX} file: {error}."
        raise InputError(f"Cannot open “{name}”. {reason}") from error
    except InputError as error:
        raise InputError(f"Cannot open “{name}”. {error}") from error


def _left_open(encoded: bytes) -> bytes:
    """An object that ends in an empty list, cut off just inside that list."""
    return encoded[: encoded.rindex(b"]")]


def _saved_scene(scene: Scene, tables: list[Dataset]) -> _SavedScene:
    data, target = scene.experiment.data, scene.experiment.target
    return _SavedScene(
        scene.title,
        scene.caption,
        tables.index(data),
        data.columns[target].name,
        scene.experiment.settings,
        scene.pins,
        scene.view,
        scene.step,
    )


def _document(content: bytes, progress: Progress) -> Document:
    content = content.removeprefix(codecs.BOM_UTF8)
    version = msgspec.json.decode(content, type=_Heading).version
    if version > VERSION:
        raise InputError(
            f"It comes from a newer linreg-gui: its format is version {version}, "
            f"and this one reads up to version {VERSION}."
        )
    progress(0.0)
    file = msgspec.json.decode(content, type=_File)
    tables = [
        _dataset(table, part_of(progress, index, len(file.tables)))
        for index, table in enumerate(file.tables)
    ]
    scenes = tuple(_scene(saved, tables) for saved in file.scenes)
    if not (file.current or scenes):
        raise InputError("It holds no scene.")
    return Document(_scene(file.current, tables) if file.current else scenes[0], scenes, file.title)


def _dataset(table: SavedTable | str, progress: Progress) -> Dataset:
    if isinstance(table, SavedTable):
        return dataset_from(table, progress)
    if table not in SAMPLES:
        raise InputError(f"There is no sample “{table}”, only {', '.join(SAMPLES)}.")
    return load_sample(table)


def _scene(saved: _SavedScene, tables: list[Dataset]) -> Scene:
    if saved.table >= len(tables):
        raise InputError(f"A scene uses table {saved.table}, which is not in the file.")
    if len({pin.colour for pin in saved.pins}) < len(saved.pins):
        raise InputError("Two pinned runs have the same colour.")
    fields = msgspec.structs.astuple(saved.view)
    if not all(region.drawable for region in fields if isinstance(region, Region)):
        raise InputError("A plot’s range cannot be drawn.")
    data = tables[saved.table]
    target = data.last_number_column if saved.target is None else data.numeric_column(saved.target)

    def respelt(settings: Settings) -> Settings:
        features = sources(settings.features, data, target)
        return settings.but(features=features, start=settings.start)

    experiment = Experiment(data, target, respelt(saved.settings))
    pins = tuple(Pin(respelt(pin.settings), pin.colour) for pin in saved.pins)
    return Scene(experiment, pins, saved.view, saved.step, saved.title, saved.caption)
