"""Bringing data in and saving the work. Files are read and written on workers."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QObject, QSettings, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from linreg_gui.core.data import Dataset
from linreg_gui.core.errors import InputError, Progress
from linreg_gui.core.experiment import new_experiment
from linreg_gui.core.scene import Document, Scene
from linreg_gui.files import saved
from linreg_gui.files.opening import open_document
from linreg_gui.files.tables.reading import TABLE_SUFFIXES, ReadOptions
from linreg_gui.plots.frame import Frame, frame_of
from linreg_gui.window.jobs import Job
from linreg_gui.window.recovery import Recovery
from linreg_gui.window.session import Session
from linreg_gui.window.work import Origin, Work, work_of

_RECENT_FILES = 8
_AUTOMATIC = ReadOptions()


def read_work(
    source: Path | str, options: ReadOptions, model: Mapping[str, Any], progress: Progress
) -> Work:
    if isinstance(source, Path):
        document, reading = open_document(source, options, model, progress)
    else:
        from linreg_gui.files.tables.reader import read_pasted

        reading = read_pasted(source, options, progress)
        document = Document(Scene(new_experiment(reading.data)))
    return work_of(document, Origin(source, options, reading) if reading else None)


class Documents(QObject):
    reported = Signal(str)

    def __init__(
        self, window: QWidget, session: Session, settings: QSettings, recovery: Recovery
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._settings, self._recovery = settings, recovery
        self._loading: Job | None = None
        self._paths: dict[str, Path] = {}

    @property
    def path(self) -> Path | None:
        """Where this work was opened from or last saved, if it is a saved file."""
        return self._paths.get(self._session.history.present.identity)

    @property
    def recent(self) -> list[Path]:
        names: Any = self._settings.value("recent", [], list)
        return [Path(name) for name in names]

    # In.

    def browse(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (*TABLE_SUFFIXES, saved.SUFFIX))
        kinds = f"Tables and experiments ({patterns});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self._folder()), kinds)
        if name:
            self.open(Path(name))

    def paste(self) -> None:
        self.receive(QGuiApplication.clipboard().mimeData() or QMimeData())

    def receive(self, content: QMimeData) -> None:
        """What was pasted or dropped: a file, or cells as text."""
        files = [url.toLocalFile() for url in content.urls() if url.isLocalFile()]
        self.open(Path(files[0]) if files else content.text())

    def open(
        self,
        source: Path | str,
        options: ReadOptions = _AUTOMATIC,
        model: Mapping[str, Any] | None = None,
    ) -> None:
        """A file or pasted text. The present work stays unless this succeeds."""
        name = source.name if isinstance(source, Path) else "the pasted table"
        self._load(
            f"Reading {name}",
            lambda progress: read_work(source, options, model or {}, progress),
            lambda work: self.note_opened(work, source),
            keep_scenes=not name.lower().endswith(saved.SUFFIX),
        )

    def read_again(self, **changes: Any) -> None:
        """With a corrected separator or the like, and the same model if it still applies."""
        old = self._session.work
        if not (origin := old.origin):
            return
        options = ReadOptions(**changes) if "sheet" in changes else replace(origin.asked, **changes)

        def read(progress: Progress) -> Work:
            work = read_work(origin.source, options, {}, progress)
            if (work.data.names, work.data.numeric) != (old.data.names, old.data.numeric):
                return work
            return work.with_experiment(replace(old.experiment, data=work.data))

        self._load("Reading again", read, lambda work: self.note_opened(work, origin.source))

    def start_with(self, make: Callable[[], Dataset]) -> None:
        """A sample, generated points or an empty canvas."""
        self._load(
            "Preparing the data",
            lambda progress: Work(Scene(new_experiment(make()))),
            self._recovery.mark_safe,
        )

    def recover(self, path: Path) -> None:
        self._load(
            "Recovering unsaved work",
            lambda progress: replace(work_of(saved.load(path, progress)), identity=path.stem),
            lambda work: None,
            keep_scenes=False,
        )

    def _load(
        self,
        title: str,
        read: Callable[[Progress], Work],
        then: Callable[[Work], None],
        keep_scenes: bool = True,
    ) -> None:
        def load(progress: Progress) -> tuple[Work, Frame]:
            work = read(lambda fraction: progress(0.8 * fraction))
            return work, frame_of(work.scene, (), lambda fraction: progress(0.8 + 0.2 * fraction))

        def show(result: tuple[Work, Frame]) -> None:
            work, frame = result
            then(work)
            if keep_scenes:
                work = self._with_own_scenes(work)
            if self._session.view.panel in ("data", "file", "scenes") and keep_scenes:
                frame = frame.with_view(frame.view.but(panel=self._session.view.panel))
            self._session.open(work, frame)

        if self._loading:
            self._loading.cancel()
        self._loading = self._session.jobs.start(title, load, show)

    def _with_own_scenes(self, work: Work) -> Work:
        """New data joins the lecture that is being written, and does not replace it."""
        own = self._session.work.shelved or self._session.work
        if own.scenes and own.identity in self._paths:
            self._paths[work.identity] = self._paths[own.identity]
        return replace(work, scenes=own.scenes, title=own.title)

    def note_opened(self, work: Work, source: Path | str) -> None:
        if isinstance(source, Path):
            self._recovery.mark_safe(work)
            self._remember(source)
            if work.origin is None:
                self._paths[work.identity] = source

    # Out.

    def choose_path(self, suffix: str, role: str = "", also: Collection[str] = ()) -> Path | None:
        """Ask where to write: with `suffix` unless one of `also` is typed, never on the source."""
        work = self._session.work
        stem = self.path.stem if self.path else Path(work.data.name).stem
        dialog = QFileDialog(QApplication.activeWindow(), "Save", str(self._folder()))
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

    def save(self) -> None:
        self.save_to(self.path or self.choose_path(saved.SUFFIX))

    def save_as(self) -> None:
        self.save_to(self.choose_path(saved.SUFFIX))

    def save_to(self, path: Path | None) -> None:
        if path is None:
            return
        work = self._session.work

        def done(_: None) -> None:
            self._paths[work.identity] = path
            self._remember(path)
            self._recovery.mark_saved(work)
            self.reported.emit(f"Saved {path.name}.")

        self._session.jobs.start(
            f"Saving {path.name}",
            lambda progress: saved.save(work.document, path, progress),
            done,
            must_finish=True,
        )

    def _folder(self) -> Path:
        return Path(str(self._settings.value("folder", str(Path.cwd()))))

    def _remember(self, path: Path) -> None:
        path = path.absolute()
        paths = [path, *(other for other in self.recent if other != path)]
        self._settings.setValue("recent", [str(path) for path in paths[:_RECENT_FILES]])
        self._settings.setValue("folder", str(path.parent))


def _checked(path: Path, suffix: str, work: Work) -> Path:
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
