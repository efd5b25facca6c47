"""What is safely on disk, and so what would be lost with the window."""

from dataclasses import dataclass, replace
from pathlib import Path

from linreg_gui.app.workspace import Content, Workspace
from linreg_gui.files.atomic import Stamp, stamp_of


@dataclass(frozen=True)
class SavedFile:
    path: Path
    stamp: Stamp | None
    """Of the file when this window last read or wrote it."""
    content: Content = frozenset()


class SavedState:
    def __init__(self) -> None:
        self._obtainable: set[object] = set()
        self._files: dict[str, SavedFile] = {}

    def note_obtainable(self, content: Content) -> None:
        """It can be had again from a table's file, a sample, a seed or a lesson."""
        self._obtainable |= content

    def note_file(self, workspace: Workspace, file: SavedFile) -> None:
        self._files[workspace.identity] = file

    def file(self, workspace: Workspace) -> SavedFile | None:
        return self._files.get(workspace.identity)

    def check_file(self, workspace: Workspace) -> None:
        """A file that has been changed or removed since can no longer be said to hold anything."""
        file = self.file(workspace)
        if file and stamp_of(file.path) != file.stamp:
            self.note_file(workspace, replace(file, content=frozenset()))

    def is_modified(self, workspace: Workspace) -> bool:
        file = self.file(workspace)
        return workspace.content != file.content if file else bool(self.unsaved(workspace))

    def unsaved(self, workspace: Workspace) -> Content:
        file = self.file(workspace)
        return workspace.content - self._obtainable - (file.content if file else set())

    def only_in_file(self, workspace: Workspace) -> Content:
        file = self.file(workspace)
        return (workspace.content & file.content) - self._obtainable if file else frozenset()

    def name_of(self, workspace: Workspace) -> str:
        file = self.file(workspace)
        return file.path.name if file else workspace.document.title or workspace.data.name
