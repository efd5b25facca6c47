"""Bringing work in: files, pasted cells, samples, lessons and safety copies."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from linreg_gui.app.desktop import Desktop
from linreg_gui.app.editor import Editor
from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.app.keeping.recovery import Recovery
from linreg_gui.app.keeping.saved_state import SavedFile, SavedState
from linreg_gui.app.mode import Mode
from linreg_gui.app.preferences import Preferences
from linreg_gui.app.session import Session
from linreg_gui.app.workspace import Origin, Workspace
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.roles import target_is_evident
from linreg_gui.core.errors import InputError, Progress
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.frame import Frame, frame_of
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.judging.printout import is_printout
from linreg_gui.core.lecture.markup import Script
from linreg_gui.core.messages import _
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.files.atomic import stamp_of
from linreg_gui.files.opening import open_document, read_own_run, remodelled
from linreg_gui.files.saved import linreg
from linreg_gui.files.saved.copies import SafetyCopy
from linreg_gui.files.tables.reading import ReadOptions

_AUTOMATIC = ReadOptions()
_READING_SHARE = 0.8


@dataclass(frozen=True)
class Opened:
    """Work that has been read, and where else it is to be had."""

    workspace: Workspace
    obtainable: bool = False
    file: SavedFile | None = None
    path: Path | None = None
    """For the list of recent files."""
    whole: bool = False
    """It replaces the scenes too, where a table would join them."""
    in_place_of: Origin | None = None
    """It is that table read again, and stays on its page."""


def opened_data(data: Dataset) -> Opened:
    return Opened(Workspace(Document(Scene(new_experiment(data)))), obtainable=True)


def read_source(
    source: Path | str, options: ReadOptions, model: Mapping[str, Any], progress: Progress
) -> Opened:
    """A file, or pasted text."""
    if isinstance(source, str):
        from linreg_gui.files.tables.reader import read_pasted

        pasted = read_pasted(source, options, progress)
        document = Document(Scene(new_experiment(pasted.data)))
        return Opened(_of_table(document, Origin(source, options, pasted), model))
    path = source.absolute()
    if path.suffix.lower() == linreg.SUFFIX:
        stamp, workspace = stamp_of(path), Workspace(linreg.load(path, progress))
        file = SavedFile(path, stamp, workspace.content)
        workspace = workspace.with_scene(remodelled(workspace.scene, model, options))
        return Opened(workspace, file=file, path=path, whole=True)
    document, reading = open_document(path, options, model, progress)
    assert reading
    return Opened(_of_table(document, Origin(path, options, reading), model), True, path=path)


def _of_table(document: Document, origin: Origin, model: Mapping[str, Any]) -> Workspace:
    experiment = document.current.experiment
    sure = "target" in model or target_is_evident(experiment.data)
    guess = None if sure else (experiment.data.source, experiment.target)
    return Workspace(document, (origin,), guessed_target=guess)


class Documents(QObject):
    """Files are read on workers. The present work stays unless that succeeds."""

    def __init__(
        self,
        session: Session,
        editor: Editor,
        jobs: Jobs,
        mode: Mode,
        saved: SavedState,
        recovery: Recovery,
        preferences: Preferences,
        desktop: Desktop,
    ) -> None:
        super().__init__(session)
        self._session, self._jobs, self._mode, self._saved = session, jobs, mode, saved
        self._recovery, self._preferences, self._desktop = recovery, preferences, desktop
        self._editor = editor
        self._loading: Job | None = None

    def browse(self) -> None:
        if path := self._desktop.file_to_open(self._preferences.folder):
            self.open(path)

    def paste(self) -> None:
        source = self._desktop.pasted()
        if isinstance(source, str) and self._session.frame.fit and is_printout(source):
            self._editor.check_own_run(source)
        else:
            self.open(source)

    def open(
        self,
        source: Path | str,
        options: ReadOptions = _AUTOMATIC,
        model: Mapping[str, Any] | None = None,
    ) -> None:
        read = partial(read_source, source, options, model or {})
        if isinstance(source, Path):
            self._load(_("Reading {name}", name=source.name), read, path=source)
        else:
            self._load(_("Reading the pasted table"), read)

    def read_again(self, options: ReadOptions) -> None:
        """With a corrected separator or the like, and the same model if it still applies."""
        old, origin = self._session.workspace, self._session.workspace.origin
        if origin is None:
            return

        def read(progress: Progress) -> Opened:
            workspace = read_source(origin.source, options, {}, progress).workspace
            data = workspace.data
            if (data.names, data.numeric) == (origin.reading.data.names, old.data.numeric):
                pairs = enumerate(zip(data.names, old.data.names, strict=True))
                data = data.renamed({n: given for n, (read, given) in pairs if given != read})
                view = old.scene.view.but(fit_region=None, cost_region=None)
                scene = Scene(
                    replace(old.experiment, data=data),
                    old.scene.pins,
                    view,
                    own_run=old.scene.own_run,
                )
                guess = old.guessed_target and (data.source, old.guessed_target[1])
                workspace = replace(workspace.with_scene(scene), guessed_target=guess)
            scene = replace(workspace.scene, title=old.scene.title, caption=old.scene.caption)
            return Opened(workspace.with_scene(scene), in_place_of=origin)

        self._load(_("Reading again"), read)

    def settle(self, column: int, other: bool) -> None:
        """A file is written in one way, so like doubts follow. A code is its column's own."""
        scene = self._settled().scene
        data = scene.experiment.data
        doubt = data.columns[column].doubt if column < len(data.columns) else None
        if doubt is None:
            return
        manner = doubt.option, doubt.choice
        for index, like in enumerate(each.doubt for each in data.columns):
            if index == column or (like and like.choice and (like.option, like.choice) == manner):
                data = data.settled(index, other)
        self._session.change(lambda old: old.with_scene(scene.with_data(data)))

    def check_run(self, pasted: bool) -> None:
        """The user's own, from the clipboard or from a file."""
        desktop = self._desktop
        source = desktop.pasted() if pasted else desktop.file_to_open(self._preferences.folder)
        if source is not None:
            self._editor.check_own_run(
                read_own_run(source) if isinstance(source, Path) else source or " "
            )

    def start_with(self, make: Callable[[], Dataset]) -> None:
        """A sample, generated points or an empty canvas."""
        self._load(_("Preparing the data"), lambda progress: opened_data(make()))

    def open_lesson(self, lesson: Document) -> None:
        """It holds the user's own work until it is closed."""
        if self._session.finish_typing():
            own = self._own_work()
            self._show(Opened(Workspace(lesson, shelved=own), obtainable=True, whole=True))

    def close_lesson(self) -> None:
        """Back to the user's own work, or else on with the screen and without the scenes."""
        workspace = self._settled()
        scene = workspace.scene.described(Script(), "")
        self._session.open(workspace.shelved or Workspace(Document(scene), workspace.origins))

    def recover(self, copy: SafetyCopy) -> None:
        try:
            copy = self._recovery.brought_up_to_date(copy)
        except InputError as error:
            self._session.refuse(error)
            return

        def read(progress: Progress) -> Opened:
            file = copy.card.file and SavedFile(
                Path(os.fsdecode(copy.card.file[0])), copy.card.file[1]
            )
            return Opened(Workspace(copy.load(progress)), file=file or None, whole=True)

        self._load(_("Recovering unsaved work"), read, partial(self._recovery.supersede, copy))

    def note(self, opened: Opened) -> None:
        if opened.obtainable:
            self._saved.note_obtainable(opened.workspace.content)
        if opened.file:
            self._saved.note_file(opened.workspace, opened.file)
            self._saved.check_file(opened.workspace)  # it may have been saved over since
        if opened.path:
            self._preferences.remember(opened.path)

    def _load(
        self,
        title: str,
        read: Callable[[Progress], Opened],
        then: Callable[[], None] = lambda: None,
        path: Path | None = None,
    ) -> None:
        def load(progress: Progress) -> tuple[Opened, Frame]:
            opened = read(lambda done: progress(_READING_SHARE * done))
            scene, rest = opened.workspace.scene, 1 - _READING_SHARE
            return opened, frame_of(scene, (), lambda done: progress(_READING_SHARE + rest * done))

        def show(result: tuple[Opened, Frame]) -> None:
            self._session.finish_typing()
            self._show(*result)
            then()

        if self._loading:
            self._loading.cancel()
        self._loading = self._jobs.start(title, load, show, reads=path)

    def _show(self, opened: Opened, frame: Frame | None = None) -> None:
        own, workspace, panel = self._own_work(), opened.workspace, self._mode.panel
        if opened.whole:
            self._mode.set_writing(False)
        elif panel in ("data", "file"):
            scene = workspace.scene
            workspace = workspace.with_scene(replace(scene, view=scene.view.but(panel=panel)))
        self.note(replace(opened, workspace=workspace))
        joins = own.document.scenes and not opened.whole
        stays = opened.in_place_of is not None and opened.in_place_of is own.origin
        self._session.open(self._joined(own, workspace, stays) if joins else workspace, frame)

    def _joined(self, own: Workspace, new: Workspace, stays: bool) -> Workspace:
        """New data joins the lecture that is being written, as the work outside its scenes."""
        lecture = own.document if stays else own.document.turned_to(None)
        document = replace(lecture, current=new.scene)
        tables = [scene.experiment.data for scene in document.every_scene]
        origins = tuple(origin for origin in own.origins if any(map(origin.gave, tables)))
        joined = replace(new, document=document, origins=origins + new.origins)
        # Save goes on writing to the lecture's file, unless that would wipe something out of it.
        if self._saved.only_in_file(own) <= joined.content:
            return replace(joined, identity=own.identity)
        return joined

    def _own_work(self) -> Workspace:
        workspace = self._settled()
        return workspace.shelved or workspace

    def _settled(self) -> Workspace:
        """A change that still waits for its analysis must be on record before it is left."""
        self._session.catch_up()
        return self._session.workspace
