"""The user's work, and the history that undo moves through. Both are immutable."""

import uuid
from dataclasses import dataclass, field, replace
from pathlib import Path

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.explain.scene import Document, Scene
from linreg_gui.core.model.experiment import Experiment
from linreg_gui.files.tables.reading import Reading, ReadOptions

MAX_UNDO_STEPS = 500
_MAX_UNDO_VALUES = 50_000_000


def new_name() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True, eq=False)
class Origin:
    """Where a table came from, so that it can be read again in another way."""

    source: Path | str
    """A file, or pasted text."""
    asked: ReadOptions
    reading: Reading


@dataclass(frozen=True)
class Workspace:
    scene: Scene
    scenes: tuple[Scene, ...] = ()
    index: int | None = None
    """Which of `scenes` was last shown."""
    title: str = ""
    origin: Origin | None = None
    shelved: "Workspace | None" = None
    """The user's own work, kept while a lesson is open."""
    identity: str = field(default_factory=new_name)
    """Shared by all the versions that Save writes to one file."""
    visit: str = field(default_factory=new_name)
    """Changes when another scene is put on show, together with its view."""

    @property
    def experiment(self) -> Experiment:
        return self.scene.experiment

    @property
    def data(self) -> Dataset:
        return self.scene.experiment.data

    @property
    def tables(self) -> set[Dataset]:
        return {scene.experiment.data for scene in (self.scene, *self.scenes)}

    @property
    def document(self) -> Document:
        return Document(self.scene, self.scenes, self.title)

    def with_experiment(self, experiment: Experiment) -> "Workspace":
        return replace(self, scene=replace(self.scene, experiment=experiment))


def work_of(document: Document, origin: Origin | None = None) -> Workspace:
    """Unless it was saved at its first scene, it opens as it was left, with that scene next."""
    current, scenes = document.current, document.scenes
    if scenes[:1] == (current,):
        return Workspace(current, scenes, 0, document.title, origin)
    return Workspace(replace(current, title="", caption=""), scenes, None, document.title, origin)


@dataclass(frozen=True)
class UndoHistory:
    present: Workspace
    past: tuple[Workspace, ...] = ()
    future: tuple[Workspace, ...] = ()

    def then(self, work: Workspace) -> "UndoHistory":
        return UndoHistory(work, _affordable((*self.past, self.present)[-MAX_UNDO_STEPS:], work))

    def undone(self) -> "UndoHistory":
        return UndoHistory(self.past[-1], self.past[:-1], (self.present, *self.future))

    def redone(self) -> "UndoHistory":
        return UndoHistory(self.future[0], (*self.past, self.present), self.future[1:])


def _affordable(past: tuple[Workspace, ...], present: Workspace) -> tuple[Workspace, ...]:
    """Without the oldest steps, if they alone keep very large tables or edits in memory."""
    seen, values = {id(present.data.columns)}, 0
    for count, work in enumerate(reversed(past)):
        data = work.data
        parts = {
            id(data.columns): data.original_size * len(data.columns),
            id(data.edited_values): data.edited_values.size,
            id(data.deleted): len(data.deleted),
            id(data.excluded): len(data.excluded),
        }
        values += sum(size for key, size in parts.items() if key not in seen)
        seen.update(parts)
        if values > _MAX_UNDO_VALUES and count:
            return past[-count:]
    return past
