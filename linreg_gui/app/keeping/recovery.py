"""Unsaved work is copied aside as it changes, and offered back later.

A copy is named for its window and its opening, so no two windows share one, and turning pages
makes no more of them. When other work takes the screen, the old copy stays if it holds anything
that is neither saved nor part of the new work.
"""

import os
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.app.keeping.presence import Presence
from linreg_gui.app.keeping.saved_state import SavedState
from linreg_gui.app.preferences import Preferences
from linreg_gui.app.session import Session
from linreg_gui.app.workspace import Workspace, new_name
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.explain.document import Document
from linreg_gui.core.formatting import sentences
from linreg_gui.core.messages import _
from linreg_gui.files.atomic import remove_abandoned_writes
from linreg_gui.files.saved.copies import Card, CopyFolder, SafetyCopy

KEPT_COPIES, KEPT_DAYS = 20, 30
"""A copy goes only once it is older than this, and that many of its kind are newer."""
_DELAY_MS = 400
_Chores = dict[Path, tuple[Document, Card] | None]
"""What each copy should hold; None to have no such copy."""


class Recovery(QObject):
    def __init__(
        self, session: Session, jobs: Jobs, saved: SavedState, preferences: Preferences, home: Path
    ) -> None:
        super().__init__(session)
        self._session, self._jobs, self._saved = session, jobs, saved
        self._preferences, self._folder = preferences, CopyFolder(home / "unsaved")
        self._folder.create()
        self._presence = Presence(self._folder.path)
        self._last = session.workspace
        self._copied: dict[Path, object] = {}
        self._chores: _Chores = {}
        self._under_way: _Chores = {}
        self._job: Job | None = None
        self._timer = QTimer(self, interval=_DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self._write_in_background)
        session.workChanged.connect(self.review)
        session.viewChanged.connect(self.review)

    @property
    def idle(self) -> bool:
        """Every copy is up to date."""
        return not (self._chores or self._under_way)

    def copies(self) -> list[SafetyCopy]:
        """The newest first, without the work on screen here or open in another window."""
        others, killed = self._presence.others()
        if killed:
            self._remove_abandoned_writes()
        own = self._path_of(self._session.workspace)
        return [
            copy
            for copy in self._folder.copies()
            if copy.path != own and copy.path.stem.partition("-")[0] not in others
        ]

    def copy_to_offer(self) -> SafetyCopy | None:
        """The newest that has not been offered yet. A lecture comes first, and a lesson last."""
        copies, offered = self._without_the_expired(self.copies()), self._preferences.offered_copies
        new = [c for c in copies if c.path.stem not in offered and c.card.kind != "replaced"]
        if new:
            self._preferences.offered_copies = [copy.path.stem for copy in copies]
        return min(new, key=lambda c: (c.card.kind == "lesson", not c.card.scenes), default=None)

    def brought_up_to_date(self, copy: SafetyCopy) -> SafetyCopy:
        """Its last changes may still be waiting. Raises InputError if they cannot be written."""
        if copy.path in self._chores or copy.path in self._under_way:
            self.flush()
        return replace(copy)

    def supersede(self, copy: SafetyCopy) -> None:
        """It is the work on screen now, so it goes once that has a copy of its own."""
        self._copied.pop(copy.path, None)
        self._chores[copy.path] = None
        self.review()

    def keep_file(self, path: Path) -> None:
        """Before it is overwritten. It may be called from a worker."""
        self._folder.keep(self._folder.path_of(new_name()), path)

    def review(self) -> None:
        """Call when the work has changed, or has been saved."""
        if self._session.lagging:  # it may yet be refused, and such a copy would not open
            return
        saved, last, workspace = self._saved, self._last, self._session.workspace
        if last.opening != workspace.opening:
            saved.check_file(last)
            self._plan(last, bool(saved.unsaved(last) - workspace.content))
        self._plan(workspace, saved.is_modified(workspace))
        self._last = workspace
        if self._chores and not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        """Write what is waiting, now. Raises InputError if it cannot be kept."""
        if self._job:
            self._job.wait()
        workspace = self._session.workspace
        for each in filter(None, (workspace.shelved, workspace)):
            self._saved.check_file(each)
        if workspace.shelved:
            self._plan(workspace.shelved, bool(self._saved.unsaved(workspace.shelved)))
        if self._path_of(workspace) in self._copied:
            self._copied[self._path_of(workspace)] = None  # to be left at its last step, and newest
        self.review()
        self._timer.stop()
        self._write(self._take_chores(), ignore_progress)

    def shut_down(self) -> None:
        self._timer.stop()
        self._presence.withdraw()

    def _path_of(self, workspace: Workspace) -> Path:
        return self._folder.path_of(f"{self._presence.name}-{workspace.opening}")

    def _plan(self, workspace: Workspace, wanted: bool) -> None:
        path, state = self._path_of(workspace), (workspace.content, self._saved.file(workspace))
        if wanted and self._copied.get(path) != state:
            self._copied[path] = state
            self._chores.pop(path, None)  # copies are written in the order of their last change
            self._chores[path] = workspace.document, self._card(workspace)
        elif not wanted and path in self._copied:
            del self._copied[path]
            self._chores[path] = None

    def _card(self, workspace: Workspace) -> Card:
        file, data = self._saved.file(workspace), workspace.data
        return Card(
            "lesson" if workspace.shelved and not file else "work",
            self._saved.name_of(workspace),
            len(workspace.experiment.settings.features),
            len(workspace.scene.pins),
            len(workspace.document.scenes),
            len(data.edited) + len(data.deleted),
            (os.fsencode(file.path), file.stamp) if file and file.stamp else None,
        )

    def _take_chores(self) -> _Chores:
        """With any that failed last time."""
        self._folder.create()
        self._presence.announce()
        self._under_way, self._chores = self._under_way | self._chores, {}
        return self._under_way

    def _write_in_background(self) -> None:
        if self._session.frame.editing or self._job in self._jobs.running:
            self._timer.start()
        else:
            self._job = self._jobs.start("", partial(self._write, self._take_chores()))

    def _write(self, chores: _Chores, progress: Progress) -> None:
        """New copies come before old ones go, and a chore is struck off only once it is done."""
        for path in sorted(chores, key=lambda path: chores[path] is None):
            if (chore := chores[path]) is None:
                self._folder.remove(path)
            else:
                try:
                    self._folder.write(path, *chore, progress)
                except InputError as error:
                    message = sentences(_("Your unsaved work has no safety copy."), str(error))
                    raise InputError(message) from error
            del chores[path]

    def _without_the_expired(self, copies: list[SafetyCopy]) -> list[SafetyCopy]:
        oldest, newer, kept = time.time() - KEPT_DAYS * 24 * 3600, Counter[str](), []
        if not copies or copies[-1].written > oldest:
            return copies
        for copy in copies:
            newer[copy.card.kind] += 1
            if copy.written < oldest and newer[copy.card.kind] > KEPT_COPIES:
                self._folder.remove(copy.path)
            else:
                kept.append(copy)
        return kept

    def _remove_abandoned_writes(self) -> None:
        recent = (path.parent for path in self._preferences.recent)
        folders = {self._folder.path, self._preferences.folder, *recent}
        self._jobs.start("", lambda progress: list(map(remove_abandoned_writes, folders)))
