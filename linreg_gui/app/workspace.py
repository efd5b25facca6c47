"""The user's work: a document, and where it came from. It is immutable."""

import uuid
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.model.experiment import Experiment
from linreg_gui.files.tables.reading import Reading, ReadOptions

Content = frozenset[object]


def new_name() -> str:
    return uuid.uuid4().hex[:16]


class Origin(Struct, frozen=True, eq=False):
    """Where a table came from, so that it can be read again in another way."""

    source: Path | str
    """A file, or pasted text."""
    asked: ReadOptions
    reading: Reading

    def gave(self, data: Dataset) -> bool:
        return data.source is self.reading.data.source


@dataclass(frozen=True)
class Workspace:
    document: Document
    origins: tuple[Origin, ...] = ()
    shelved: "Workspace | None" = None
    """The user's own work, kept while a built-in lesson is open."""
    guessed_target: tuple[object, int] | None = None
    """The source of a table and its column, until the user has said what to predict."""
    identity: str = field(default_factory=new_name)
    """Shared by all the versions that Save writes to one file."""
    opening: str = field(default_factory=new_name)
    """Changes when anything is opened. Each opening has a safety copy of its own."""
    visit: str = field(default_factory=new_name)
    """Changes when another page is put on show, together with its view."""

    @property
    def scene(self) -> Scene:
        return self.document.current

    @property
    def experiment(self) -> Experiment:
        return self.scene.experiment

    @property
    def data(self) -> Dataset:
        return self.scene.experiment.data

    @property
    def origin(self) -> Origin | None:
        return next((origin for origin in self.origins if origin.gave(self.data)), None)

    @cached_property
    def content(self) -> Content:
        """All that Save would write, beyond the playhead, the cameras and the page on show.

        It comes in parts, so that one version can be seen to hold all of another.
        """
        document = self.document
        parts: set[object] = {(page, scene.content) for page, scene in document.drafts.items()}
        if document.scenes:
            kept = ((s.content, s.view, s.step, s.script, s.notes) for s in document.scenes)
            parts.add((document.title, *kept))
        return frozenset(parts)

    def with_scene(self, scene: Scene) -> "Workspace":
        return replace(self, document=replace(self.document, current=scene))

    def showing(self, document: Document) -> "Workspace":
        """With another page on show."""
        return replace(self, document=document, visit=new_name())
