"""Asking which file to open or to write, and remembering the recent ones."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QFileDialog

from linreg_gui.app.saved_state import SavedState
from linreg_gui.app.session import Session
from linreg_gui.app.workspace import Workspace
from linreg_gui.core.errors import InputError
from linreg_gui.files.saved import linreg
from linreg_gui.files.tables.reading import TABLE_SUFFIXES

_RECENT_FILES = 8


class FilePrompts:
    def __init__(self, session: Session, ledger: SavedState, settings: QSettings) -> None:
        self._session, self._ledger, self._settings = session, ledger, settings

    @property
    def recent(self) -> list[Path]:
        names: Any = self._settings.value("recent", [], list)
        return [Path(name) for name in names]

    def remember(self, path: Path) -> None:
        path = path.absolute()
        paths = [path, *(other for other in self.recent if other != path)]
        self._settings.setValue("recent", [str(path) for path in paths[:_RECENT_FILES]])
        self._settings.setValue("folder", str(path.parent))

    @property
    def _folder(self) -> str:
        return str(self._settings.value("folder", str(Path.cwd())))

    def to_open(self) -> Path | None:
        patterns = " ".join(f"*{suffix}" for suffix in (*TABLE_SUFFIXES, linreg.SUFFIX))
        kinds = f"Tables and experiments ({patterns});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(
            QApplication.activeWindow(), "Open", self._folder, kinds
        )
        return Path(name) if name else None

    def to_write(self, suffix: str, role: str = "", also: Collection[str] = ()) -> Path | None:
        """With `suffix` unless one of `also` is typed, and never the data's own source."""
        work = self._session.work
        stem = (self._ledger.path(work) or Path(work.data.name)).stem
        dialog = QFileDialog(QApplication.activeWindow(), "Save", self._folder)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilter(f"{suffix[1:].upper()} files (*{suffix})")
        dialog.setDefaultSuffix(suffix[1:])
        dialog.selectFile(f"{stem}{'-' * bool(role)}{role}{suffix}")
        names = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        if not names:
            return None
        path = Path(names[0])
        self._settings.setValue("folder", str(path.parent))
        return _checked(path, path.suffix.lower() if path.suffix.lower() in also else suffix, work)


def _checked(path: Path, suffix: str, work: Workspace) -> Path:
    if path.suffix.lower() != suffix:
        # "α 0.1" looks as if it had an extension, so the dialog neither added ours nor asked.
        path = path.with_name(path.name + suffix)
        if path.exists():
            raise InputError(
                f"{path.name} exists already. Choose it by its whole name to replace it."
            )
    source = work.origin.source if work.origin else None
    if isinstance(source, Path) and path.exists() and source.exists() and path.samefile(source):
        raise InputError(f"{path.name} is the source of this data. Choose another name.")
    return path
