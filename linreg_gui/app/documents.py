"""Bringing data in and saving the work. Files are read and written on workers."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication

from linreg_gui.app.jobs import Job
from linreg_gui.app.saved_state import SavedState
from linreg_gui.app.session import Session
from linreg_gui.app.workspace import Origin, Workspace, work_of
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.errors import Progress
from linreg_gui.core.explain.frame import Frame, frame_of
from linreg_gui.core.explain.scene import Document, Scene
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.files.opening import open_document
from linreg_gui.files.saved import linreg
from linreg_gui.files.tables.reading import ReadOptions
from linreg_gui.window.dialogs.file_prompts import FilePrompts

_AUTOMATIC = ReadOptions()


def read_work(
    source: Path | str, options: ReadOptions, model: Mapping[str, Any], progress: Progress
) -> Workspace:
    if isinstance(source, Path):
        document, reading = open_document(source, options, model, progress)
    else:
        from linreg_gui.files.tables.reader import read_pasted

        reading = read_pasted(source, options, progress)
        document = Document(Scene(new_experiment(reading.data)))
    return work_of(document, Origin(source, options, reading) if reading else None)


class Documents(QObject):
    reported = Signal(str)
    wasSaved = Signal()

    def __init__(self, session: Session, ledger: SavedState, prompts: FilePrompts) -> None:
        super().__init__(session)
        self._session, self._ledger, self._prompts = session, ledger, prompts
        self._loading: Job | None = None
        self._saving: Job | None = None

    def browse(self) -> None:
        if path := self._prompts.to_open():
            self.open(path)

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
            keep_scenes=not name.lower().endswith(linreg.SUFFIX),
        )

    def read_again(self, **changes: Any) -> None:
        """With a corrected separator or the like, and the same model if it still applies."""
        old = self._session.work
        if not (origin := old.origin):
            return
        options = ReadOptions(**changes) if "sheet" in changes else replace(origin.asked, **changes)

        def read(progress: Progress) -> Workspace:
            work = read_work(origin.source, options, {}, progress)
            if (work.data.names, work.data.numeric) != (old.data.names, old.data.numeric):
                return work
            return work.with_experiment(replace(old.experiment, data=work.data))

        self._load("Reading again", read, lambda work: self.note_opened(work, origin.source))

    def start_with(self, make: Callable[[], Dataset]) -> None:
        """A sample, generated points or an empty canvas."""
        self._load(
            "Preparing the data",
            lambda progress: Workspace(Scene(new_experiment(make()))),
            self._ledger.note_source,
        )

    def recover(self, path: Path) -> None:
        self._load(
            "Recovering unsaved work",
            lambda progress: replace(work_of(linreg.load(path, progress)), visit=path.stem),
            lambda work: None,
            keep_scenes=False,
        )

    def _load(
        self,
        title: str,
        read: Callable[[Progress], Workspace],
        then: Callable[[Workspace], None],
        keep_scenes: bool = True,
    ) -> None:
        def load(progress: Progress) -> tuple[Workspace, Frame]:
            work = read(lambda fraction: progress(0.8 * fraction))
            return work, frame_of(work.scene, (), lambda fraction: progress(0.8 + 0.2 * fraction))

        def show(result: tuple[Workspace, Frame]) -> None:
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

    def _with_own_scenes(self, work: Workspace) -> Workspace:
        """New data joins the lecture that is being written, and does not replace it."""
        own = self._session.work.shelved or self._session.work
        in_scenes = any(scene.experiment.data is own.data for scene in own.scenes)
        # Save goes on writing to the lecture's file, unless that would wipe out the old points.
        continues = own.scenes and (in_scenes or self._ledger.has_source(own.data))
        identity = own.identity if continues else work.identity
        return replace(work, scenes=own.scenes, title=own.title, identity=identity)

    def note_opened(self, work: Workspace, source: Path | str) -> None:
        if isinstance(source, Path):
            self._prompts.remember(source)
            if work.origin:
                self._ledger.note_source(work)
            else:
                self._ledger.note_file(work, source)

    def save(self) -> None:
        self._save_to(
            self._ledger.path(self._session.work) or self._prompts.to_write(linreg.SUFFIX)
        )

    def save_as(self) -> None:
        self._save_to(self._prompts.to_write(linreg.SUFFIX))

    def finish_saving(self) -> bool:
        """Wait for a save that is under way, and say whether all is well."""
        return self._session.jobs.finish(self._saving)

    def _save_to(self, path: Path | None) -> None:
        if path is None:
            return
        self.finish_saving()  # or a slow old save could land on top of this one
        self._session.catch_up()
        work = self._session.work

        def done(_: None) -> None:
            self._ledger.note_file(work, path)
            self._prompts.remember(path)
            self.wasSaved.emit()
            self.reported.emit(f"Saved {path.name}.")

        write = partial(linreg.save, work.document, path)
        self._saving = self._session.jobs.start(f"Saving {path.name}", write, done)
