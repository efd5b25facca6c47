"""Unsaved points and scenes are copied aside as they change, and offered back later.

Each visit has a copy of its own. When other work takes the screen, the old copy stays for as long
as it holds something that is neither saved nor part of the new work.
"""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QTimer

from linreg_gui.app.jobs import Job
from linreg_gui.app.saved_state import SavedState
from linreg_gui.app.session import Session
from linreg_gui.app.workspace import Workspace
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.files.saved import linreg

_DELAY_MS = 400
_KEPT_COPIES = 20
_Chores = dict[str, Workspace | None]
"""For each visit, what its copy should hold; None to have no copy."""


class Recovery(QObject):
    def __init__(
        self, session: Session, ledger: SavedState, folder: Path, settings: QSettings
    ) -> None:
        super().__init__(session)
        self._session, self._ledger = session, ledger
        self._folder, self._settings = folder, settings
        self._last = session.work
        self._copied: set[str] = set()
        self._chores: _Chores = {}
        self._under_way: _Chores = {}
        self._job: Job | None = None
        self._timer = QTimer(self, interval=_DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self._write_in_background)
        session.workChanged.connect(self.review)

    def copies(self) -> list[Path]:
        """The newest first."""
        paths = self._folder.glob(f"[!.]*{linreg.SUFFIX}")
        return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)

    def offer(self) -> Path | None:
        """The newest copy, the first time that it is asked for."""
        for path in self.copies()[:1]:
            stamp = path.stat().st_mtime_ns
            if stamp > int(str(self._settings.value("offered", "0"))):
                self._settings.setValue("offered", str(stamp))
                return path
        return None

    def review(self) -> None:
        """Call when the work has changed, or has been saved."""
        ledger, last, work = self._ledger, self._last, self._session.work
        if last.visit != work.visit:
            lost_data = ledger.unsaved_data(last) and last.data not in work.tables
            lost_scenes = ledger.unsaved_scenes(last) and last.scenes != work.scenes
            if not (lost_data or lost_scenes):
                self._drop(last.visit)
        if ledger.unsaved(work):
            self._chores[work.visit] = work
            self._copied.add(work.visit)
        else:
            self._drop(work.visit)
        self._last = work
        if self._chores and not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        """Write what is waiting, now. Raises InputError if it cannot be kept."""
        if self._job:
            self._job.wait()
        self.review()
        self._timer.stop()
        self._write(self._take_chores(), ignore_progress)

    def _drop(self, visit: str) -> None:
        if visit in self._copied:
            self._copied.remove(visit)
            self._chores[visit] = None

    def _take_chores(self) -> _Chores:
        """With any that failed last time."""
        self._under_way, self._chores = self._under_way | self._chores, {}
        return self._under_way

    def _write_in_background(self) -> None:
        jobs = self._session.jobs
        if self._session.frame.editing or self._job in jobs.running:
            self._timer.start()
        else:
            chores = self._take_chores()
            self._job = jobs.start("", lambda progress: self._write(chores, progress))

    def _write(self, chores: _Chores, progress: Progress) -> None:
        """New copies come before old ones go, and a chore is struck off only once it is done."""
        for visit in sorted(chores, key=lambda visit: chores[visit] is None):
            path, work = self._folder / f"{visit}{linreg.SUFFIX}", chores[visit]
            with suppress(OSError):  # saving then names the cause
                self._folder.mkdir(parents=True, exist_ok=True)
                if work is None:
                    path.unlink()
            try:
                if work:
                    linreg.save(work.document, path, progress)
            except InputError as error:
                raise InputError(f"Your unsaved work has no safety copy. {error}") from error
            del chores[visit]
        with suppress(OSError):
            for path in self.copies()[_KEPT_COPIES:]:
                path.unlink()
