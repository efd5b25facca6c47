"""Work on other threads, for what releases the GIL: reading files, QR, encoding."""

import gc
import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from linreg_gui.core.errors import Cancelled, InputError, Progress

_POLL_MS = 8


class Job:
    """`work` runs on its own thread and touches no Qt object; `done` runs on the interface's."""

    def __init__(
        self, title: str, work: Callable[[Progress], Any], done: Callable[[Any], None]
    ) -> None:
        self.title, self.done = title, done
        self.fraction = 0.0
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None
        self.thread = threading.Thread(target=self._run, args=(work,), name=title)

    def cancel(self) -> None:
        self.cancelled = True

    def _progress(self, fraction: float) -> None:
        self.fraction = fraction
        if self.cancelled:
            raise Cancelled

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self.result = work(self._progress)
        except Cancelled:
            self.cancelled = True
        except Exception as error:
            self.error = error


class Jobs(QObject):
    """The running jobs. Those with a title are shown to the user, who can cancel them."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Job] = []
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    def start(
        self,
        title: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], None] = lambda result: None,
    ) -> Job:
        job = Job(title, work, done)
        self.running.append(job)
        # A collection on the worker could destroy Qt objects there, which crashes.
        gc.disable()
        job.thread.start()
        self._timer.start()
        self.changed.emit()
        return job

    def shut_down(self) -> None:
        self._timer.stop()
        for job in self.running:
            job.cancel()
        while self.running:
            self.running.pop().thread.join()
        gc.enable()

    def finish(self, job: Job | None) -> bool:
        """Wait for a job that is still running, and deliver its outcome. False if it fails."""
        if job is None or job not in self.running:
            return True
        job.thread.join()
        self.running.remove(job)
        if not self.running:
            self._timer.stop()
            gc.enable()
        self.changed.emit()
        try:
            if not job.cancelled:
                if job.error:
                    raise job.error
                job.done(job.result)
        except InputError as error:
            self.failed.emit(str(error))
            return False
        return True

    def _poll(self) -> None:
        self.changed.emit()
        self.finish(next((job for job in self.running if not job.thread.is_alive()), None))
