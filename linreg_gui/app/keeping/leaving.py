"""Closing the window without losing anything. It asks nothing unless something is at stake."""

from PySide6.QtCore import QObject, QTimer, Signal

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.app.keeping.recovery import Recovery
from linreg_gui.app.keeping.saving import Saving
from linreg_gui.app.notices import Notices, Offer
from linreg_gui.app.session import Session
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import listed, sentences
from linreg_gui.core.messages import _, ngettext


class Leaving(QObject):
    closeRequested = Signal()
    finishing = Signal()
    """Only a failed write can still refuse the close, so the window need not be seen waiting."""

    def __init__(
        self, session: Session, jobs: Jobs, saving: Saving, recovery: Recovery, notices: Notices
    ) -> None:
        super().__init__(session)
        self._session, self._jobs, self._saving = session, jobs, saving
        self._recovery, self._notices = recovery, notices
        self._awaited: list[Job] = []
        self._warned = False
        jobs.changed.connect(self._follow_exports)
        notices.dismissed.connect(self._stay)
        session.edited.connect(self._stay)

    def request(self) -> None:
        self.closeRequested.emit()

    def may_close(self) -> bool:
        if not self._session.finish_typing():
            return False
        self._session.catch_up()
        if not self._exports_are_done():
            return False
        self.finishing.emit()
        return self._saving.finish() and self._work_is_kept()

    def _work_is_kept(self) -> bool:
        try:
            self._recovery.flush()
        except InputError as error:
            if not self._warned:
                self._warned = True
                advice = _("Save it, or close again to give it up.")
                self._notices.warn(sentences(str(error), advice))
                return False
        return True

    def _exports_are_done(self) -> bool:
        writers = (job for job in self._jobs.running if job.output and not job.cancelled)
        self._awaited = [job for job in writers if not self._saving.owns(job)]
        if names := [job.output.name for job in self._awaited if job.output]:
            message = ngettext(
                "{names} is still being exported. The window will close when it is done.",
                "{names} are still being exported. The window will close when they are done.",
                len(names),
                names=listed(names),
            )
            stay, leave = _("Stay open"), _("Cancel the export and close")
            self._notices.warn(message, Offer(stay, self._stay), Offer(leave, self._abandon))
        return not names

    def _follow_exports(self) -> None:
        awaited = self._awaited
        if awaited and not any(job in self._jobs.running for job in awaited):
            self._awaited = []
            self._notices.retract()
            if not any(job.error or job.cancelled for job in awaited):
                QTimer.singleShot(0, self, self.request)

    def _abandon(self) -> None:
        for job in self._awaited:
            job.cancel()
        self.request()

    def _stay(self) -> None:
        self._awaited, self._warned = [], False
