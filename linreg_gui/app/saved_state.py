"""What is safely on disk, and so what would be lost with the window."""

from dataclasses import dataclass
from pathlib import Path
from weakref import WeakSet

from linreg_gui.app.workspace import Workspace
from linreg_gui.core.data.dataset import Dataset


@dataclass(frozen=True)
class _Holdings:
    """Held weakly and as a hash, so that the ledger keeps no table in memory."""

    tables: WeakSet[Dataset]
    scenes: int


class SavedState:
    def __init__(self) -> None:
        self._sources: dict[Path | str, _Holdings] = {}
        self._paths: dict[str, Path] = {}

    def note_source(self, work: Workspace) -> None:
        """It can be had again from a table's file, a sample, a seed or a lesson."""
        self._sources[work.visit] = _holdings(work)

    def note_file(self, work: Workspace, path: Path) -> None:
        """This saved file holds it now, and no longer whatever it held before."""
        self._sources[path.resolve()] = _holdings(work)
        self._paths[work.identity] = path

    def path(self, work: Workspace) -> Path | None:
        return self._paths.get(work.identity)

    def has_source(self, data: Dataset) -> bool:
        """Whether it could be had again without any saved file."""
        return any(
            data in held.tables for key, held in self._sources.items() if isinstance(key, str)
        )

    def unsaved_data(self, work: Workspace) -> bool:
        return not any(work.data in held.tables for held in self._sources.values())

    def unsaved_scenes(self, work: Workspace) -> bool:
        known = (held.scenes for held in self._sources.values())
        return bool(work.scenes) and hash(work.scenes) not in known

    def unsaved(self, work: Workspace) -> bool:
        return self.unsaved_data(work) or self.unsaved_scenes(work)


def _holdings(work: Workspace) -> _Holdings:
    return _Holdings(WeakSet(work.tables), hash(work.scenes))
