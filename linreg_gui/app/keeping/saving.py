"""Saving the work, without ever overwriting unasked what someone else has written."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.app.keeping.destinations import Destinations
from linreg_gui.app.keeping.recovery import Recovery
from linreg_gui.app.keeping.saved_state import SavedFile, SavedState
from linreg_gui.app.notices import Notices, Offer
from linreg_gui.app.preferences import Preferences
from linreg_gui.app.session import Session
from linreg_gui.app.workspace import Workspace
from linreg_gui.core.errors import InputError, Progress
from linreg_gui.core.explain.document import Document
from linreg_gui.core.formatting import listed, sentences
from linreg_gui.core.messages import _, ngettext
from linreg_gui.files.atomic import Stamp, replacing, stamp_of
from linreg_gui.files.saved import linreg


class _ChangedOnDisk(InputError):
    """Another window or program has written the file."""


class Saving(QObject):
    stateChanged = Signal()
    """What the file on disk holds is no longer what it was."""

    def __init__(
        self,
        session: Session,
        jobs: Jobs,
        saved: SavedState,
        recovery: Recovery,
        destinations: Destinations,
        preferences: Preferences,
        notices: Notices,
    ) -> None:
        super().__init__(session)
        self._session, self._jobs, self._saved, self._recovery = session, jobs, saved, recovery
        self._destinations, self._preferences, self._notices = destinations, preferences, notices
        self._job: Job | None = None
        self.stateChanged.connect(recovery.review)

    def save(self) -> None:
        workspace = self._settled()
        if file := self._saved.file(workspace):
            self._write(workspace, file.path, asked=False)
        else:
            self.save_as()

    def save_as(self) -> None:
        try:
            path = self._destinations.choose(linreg.SUFFIX)
        except InputError as error:
            self._session.refuse(error)
            return
        if path:
            self._write(self._settled(), path.absolute(), asked=True)

    def finish(self) -> bool:
        """Wait for a save that is under way, and say whether all is well."""
        return self._jobs.finish(self._job)

    def owns(self, job: Job) -> bool:
        return job is self._job

    def check_file(self) -> None:
        """Another program may have had the screen."""
        if self._job not in self._jobs.running:
            self._saved.check_file(self._session.workspace)
            self.stateChanged.emit()

    def _settled(self) -> Workspace:
        self.finish()  # or a slow old save could land on top of this one
        self._session.catch_up()
        return self._session.workspace

    def _write(self, workspace: Workspace, path: Path, asked: bool) -> None:
        """`asked` says that the user has agreed to replace whatever is there."""
        file, keep = self._saved.file(workspace), self._recovery.keep_file
        known = file.stamp if file and file.path == path else None

        def write(progress: Progress) -> Stamp | None:
            with replacing(path) as temporary:
                with temporary.open("wb") as stream:
                    linreg.write(workspace.document, stream, progress)
                if stamp_of(path) not in (known, None):
                    if not asked:
                        raise _ChangedOnDisk
                    keep(path)
            return stamp_of(path)

        def done(stamp: Stamp | None) -> None:
            self._saved.note_file(workspace, SavedFile(path, stamp, workspace.content))
            self._preferences.remember(path)
            self.check_file()  # the work on screen may by now be an older version of this file
            self._report(workspace.document, path)

        title, failed = _("Saving {name}", name=path.name), partial(self._fail, workspace, path)
        self._job = self._jobs.start(title, write, done, failed, output=path)

    def _fail(self, workspace: Workspace, path: Path, error: InputError) -> None:
        if not isinstance(error, _ChangedOnDisk):
            self._notices.warn(str(error))
            return
        self.check_file()

        def replace_it() -> None:
            now = self._settled()
            self._write(now if now.identity == workspace.identity else workspace, path, asked=True)

        self._notices.warn(
            _(
                "Not saved: another window or program has changed {name} since you opened it.",
                name=path.name,
            ),
            Offer(_("Save as…"), self.save_as),
            Offer(_("Replace it"), replace_it),
        )

    def _report(self, document: Document, path: Path) -> None:
        saved = _("Saved {name}.", name=path.name)
        changed = document.changed_numbers
        if not changed:
            self._notices.tell(saved)
            return
        warning = ngettext(
            "Scene {numbers} was not updated: your changes to it are saved as a draft.",
            "Scenes {numbers} were not updated: your changes to them are saved as drafts.",
            len(changed),
            numbers=listed(changed),
        )
        self._notices.tell(sentences(saved, warning))
