"""Timing both methods on this machine."""

from PySide6.QtCore import QObject, Signal

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.app.session import Session
from linreg_gui.core.explain import timing
from linreg_gui.core.messages import _


class Stopwatch(QObject):
    changed = Signal()

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self._session, self._jobs = session, jobs
        self._job: Job | None = None
        self._inbox: list[timing.Timing] = []
        jobs.changed.connect(self._pass_on)

    @property
    def running(self) -> bool:
        return self._job in self._jobs.running

    def toggle(self) -> None:
        if self._job and self.running:
            self._job.cancel()
            return
        inbox = self._inbox = []
        self._job = self._jobs.start(
            _("Timing"), lambda progress: timing.measure(inbox.append, progress)
        )
        self._pass_on()

    def _pass_on(self) -> None:
        if self._job:
            self._session.set_timings(tuple(self._inbox))
            self.changed.emit()
            self._job = self._job if self.running else None
