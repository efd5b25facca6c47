"""Unsaved points and scenes are copied aside as they change, and offered back later."""

from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from linreg_gui.core.data import Dataset
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.files import saved
from linreg_gui.window.jobs import Job
from linreg_gui.window.session import Session
from linreg_gui.window.work import Work

_DELAY_MS = 400
_KEPT_COPIES = 20


class Recovery(QObject):
    savedChanged = Signal()

    def __init__(self, session: Session, folder: Path, settings: QSettings) -> None:
        super().__init__(session)
        self._session, self._folder, self._settings = session, folder, settings
        self._safe_data: WeakSet[Dataset] = WeakSet()
        self._safe_scenes: dict[str, int] = {}
        self._waiting: dict[str, Work] = {}
        self._writing: Job | None = None
        self._timer = QTimer(self, interval=_DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self._write_soon)
        session.workChanged.connect(self._note_change)

    def mark_safe(self, work: Work) -> None:
        """It can be had again from a file, a sample or a seed."""
        self._safe_data.update(scene.experiment.data for scene in (work.scene, *work.scenes))
        self._safe_scenes[work.identity] = hash(work.scenes)

    def mark_saved(self, work: Work) -> None:
        self.mark_safe(work)
        if not self.unsaved(self._waiting.get(work.identity, work)):
            self._waiting.pop(work.identity, None)
            self.discard(self._copy_of(work))
        self._note_change()
        self.savedChanged.emit()

    def unsaved(self, work: Work) -> bool:
        changed = work.scenes and hash(work.scenes) != self._safe_scenes.get(work.identity)
        return work.data not in self._safe_data or bool(changed)

    def copies(self) -> list[Path]:
        """The newest first."""
        paths = self._folder.glob(f"[!.]*{saved.SUFFIX}")
        return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)

    def offer(self) -> Path | None:
        """The newest copy, the first time that it is asked for."""
        for path in self.copies()[:1]:
            stamp = str(path.stat().st_mtime_ns)
            if int(stamp) > int(str(self._settings.value("offered", "0"))):
                self._settings.setValue("offered", stamp)
                return path
        return None

    def discard(self, path: Path) -> None:
        with suppress(OSError):
            path.unlink()

    def flush(self) -> None:
        """Write what is waiting, now. Raises InputError if it cannot be kept."""
        self._timer.stop()
        self._note_change()
        if self._writing:
            self._writing.thread.join()
        works, self._waiting = list(self._waiting.values()), {}
        self._timer.stop()
        self._write(works, ignore_progress)

    def _copy_of(self, work: Work) -> Path:
        return self._folder / f"{work.identity}{saved.SUFFIX}"

    def _note_change(self) -> None:
        work = self._session.work
        if self.unsaved(work):
            self._waiting[work.identity] = work
            if not self._timer.isActive():
                self._timer.start()

    def _write_soon(self) -> None:
        if self._session.frame.editing or self._writing in self._session.jobs.running:
            self._timer.start()
            return
        works, self._waiting = list(self._waiting.values()), {}

        def done(_: None) -> None:
            for work in works:
                if not self.unsaved(work):  # it was saved properly in the meantime
                    self.discard(self._copy_of(work))

        self._writing = self._session.jobs.start(
            "", lambda progress: self._write(works, progress), done, must_finish=True
        )

    def _write(self, works: list[Work], progress: Progress) -> None:
        for work in works:
            try:
                with suppress(OSError):  # saving then names the cause
                    self._folder.mkdir(parents=True, exist_ok=True)
                saved.save(work.document, self._copy_of(work), progress)
            except InputError as error:
                raise InputError(f"Your unsaved work has no safety copy. {error}") from error
        for path in self.copies()[_KEPT_COPIES:]:
            self.discard(path)
