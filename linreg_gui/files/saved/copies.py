"""Safety copies of unsaved work. Each is a `.linreg` file, with a card that says what it holds."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal
from weakref import ReferenceType, ref

import msgspec

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.errors import Progress
from linreg_gui.core.explain.document import Document
from linreg_gui.files.atomic import Stamp, replacing, stamp_of
from linreg_gui.files.saved import linreg
from linreg_gui.files.saved.outline import Outline, outline_of, tables_of

_CELLS_WORTH_SPARING = 100_000


class Card(msgspec.Struct, frozen=True):
    kind: Literal["work", "lesson", "replaced"] = "work"
    """The user's own, changes to a built-in lesson, or a file that Save has overwritten."""
    name: str = ""
    features: int = 0
    pins: int = 0
    scenes: int = 0
    edited_rows: int = 0
    file: tuple[bytes, Stamp] | None = None
    """The saved file that this is a later version of."""
    outline: tuple[Stamp, Outline] | None = None
    """A newer outline for the copy with this stamp, which spares writing large tables again."""


@dataclass(frozen=True)
class SafetyCopy:
    path: Path
    written: float

    @cached_property
    def card(self) -> Card:
        """A copy is whole without one."""
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(_card_of(self.path).read_bytes(), type=Card)
        return Card()

    def load(self, progress: Progress) -> Document:
        newer = self.card.outline
        outline = newer[1] if newer and newer[0] == stamp_of(self.path) else None
        return linreg.load(self.path, progress, outline)


class CopyFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._tables: dict[Path, tuple[list[ReferenceType[Dataset]], Stamp | None]] = {}

    def path_of(self, name: str) -> Path:
        return self.path / f"{name}{linreg.SUFFIX}"

    def copies(self) -> list[SafetyCopy]:
        """The newest first."""
        found = []
        for path in self.path.glob(f"[!.]*{linreg.SUFFIX}"):
            if stamps := [stamp for stamp in map(stamp_of, (path, _card_of(path))) if stamp]:
                found.append(SafetyCopy(path, max(written for size, written in stamps) / 1e9))
        return sorted(found, key=lambda copy: copy.written, reverse=True)

    def write(self, path: Path, document: Document, card: Card, progress: Progress) -> None:
        self.create()
        tables, stamp = tables_of(document), stamp_of(path)
        held = [ref(data) for data in tables]
        large = sum(data.size * len(data.columns) for data in tables) > _CELLS_WORTH_SPARING
        if large and stamp and self._tables.get(path) == (held, stamp):
            card = msgspec.structs.replace(card, outline=(stamp, outline_of(document)))
        else:
            linreg.save(document, path, progress)
            self._tables[path] = held, stamp_of(path)
        _write_card(path, card)

    def keep(self, path: Path, original: Path) -> None:
        """A copy of a file that is about to be overwritten."""
        self.create()
        with replacing(path) as temporary:
            shutil.copyfile(original, temporary)
        _write_card(path, Card("replaced", original.name))

    def remove(self, path: Path) -> None:
        for part in (path, _card_of(path)):
            with suppress(OSError):
                part.unlink()

    def create(self) -> None:
        with suppress(OSError):  # writing in it then names the cause
            self.path.mkdir(parents=True, exist_ok=True)


def _card_of(path: Path) -> Path:
    return path.with_suffix(".json")


def _write_card(path: Path, card: Card) -> None:
    name = os.fsencode(card.name).decode(errors="replace")  # a file's name need not be Unicode
    with replacing(_card_of(path)) as temporary:
        temporary.write_bytes(msgspec.json.encode(msgspec.structs.replace(card, name=name)))
