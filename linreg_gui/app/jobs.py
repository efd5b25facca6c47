"""Work on other threads, for what releases the GIL: reading files, QR, encoding."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from linreg_gui.core.errors import Cancelled, InputError, Progress

_POLL_MS = 8
_SWITCH_SECONDS = 0.0005
"""How long the window waits for the GIL, each time that NumPy or Qt has let a worker have it."""
# These threads last as long as the process: on Windows, Polars' allocator crashes once the thread
# that first imported it has ended. One is made only when all the others are busy.
_WORKERS = ThreadPoolExecutor(256, thread_name_prefix="job")


class _Collector:
    """Python collects garbage on whichever thread allocates, and a Qt object destroyed on a worker
    crashes. So while any job runs, the interface thread collects in its place."""

    def __init__(self) -> None:
        self._jobs: set[object] = set()

    def take_over(self, job: object) -> None:
        self._jobs.add(job)
        gc.disable()

    def release(self, job: object) -> None:
        self._jobs.discard(job)
        if not self._jobs:
            gc.enable()

    def collect_if_due(self) -> None:
        due = [count > most for count, most in zip(gc.get_count(), gc.get_threshold(), strict=True)]
        if due[0]:
            gc.collect(2 if due[2] else 1 if due[1] else 0)


_COLLECTOR = _Collector()


class Job:
    """`work` runs on a worker and touches no Qt object; `done` runs on the interface's."""

    def __init__(
        self,
        title: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], None],
        failed: Callable[[InputError], None] | None,
        output: Path | None,
        after: Sequence["Job"],
    ) -> None:
        self.title, self.done, self.failed = title, done, failed
        self.output = output
        """The file that it writes, for which closing and reading that file wait."""
        self.fraction = 0.0
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None
        _COLLECTOR.take_over(self)
        self._future: Future[None] = _WORKERS.submit(self._run, work, after)

    @property
    def ended(self) -> bool:
        return self._future.done()

    def wait(self) -> None:
        wait([self._future])
        _COLLECTOR.release(self)

    def cancel(self) -> None:
        self.cancelled = True

    def _progress(self, fraction: float) -> None:
        self.fraction = fraction
        if self.cancelled:
            raise Cancelled

    def _run(self, work: Callable[[Progress], Any], after: Sequence["Job"]) -> None:
        wait([job._future for job in after])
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
        sys.setswitchinterval(_SWITCH_SECONDS)
        self.running: list[Job] = []
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    def start(
        self,
        title: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], None] = lambda result: None,
        failed: Callable[[InputError], None] | None = None,
        output: Path | None = None,
        reads: Path | None = None,
    ) -> Job:
        job = Job(title, work, done, failed, output, self._writers_of(reads) if reads else ())
        self.running.append(job)
        self._timer.start()
        self.changed.emit()
        return job

    def preload(self, library: str) -> None:
        """So that its first use does not stall the window."""
        if library not in sys.modules:
            self.start("", lambda progress: import_module(library))

    def shut_down(self) -> None:
        self._timer.stop()
        for job in self.running:
            job.cancel()
        while self.running:
            self.running.pop().wait()

    def finish(self, job: Job | None) -> bool:
        """Wait for a job that is still running, and deliver its outcome. False if it fails."""
        if job is None or job not in self.running:
            return True
        job.wait()
        self.running.remove(job)
        if not self.running:
            self._timer.stop()
        self.changed.emit()
        try:
            if not job.cancelled:
                if job.error:
                    raise job.error
                job.done(job.result)
        except InputError as error:
            if job.failed:
                job.failed(error)
            else:
                self.failed.emit(str(error))
            return False
        return True

    def _writers_of(self, path: Path) -> list[Job]:
        real = os.path.realpath(path)
        return [job for job in self.running if job.output and os.path.realpath(job.output) == real]

    def _poll(self) -> None:
        _COLLECTOR.collect_if_due()
        self.changed.emit()
        self.finish(next((job for job in self.running if job.ended), None))
