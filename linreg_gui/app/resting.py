"""Noticing when the picture has stopped moving, so that the plots can show every row."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.core.errors import Progress
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.model.census import census, is_quick, worst_rows

_PAUSE_MS = 150


class Resting(QObject):
    reached = Signal()

    def __init__(self, parent: QObject, jobs: Jobs, frame: Callable[[], Frame]) -> None:
        super().__init__(parent)
        self._jobs, self._frame = jobs, frame
        self._job: Job | None = None
        self._timer = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._timer.timeout.connect(self._prepare)

    @property
    def awaited(self) -> bool:
        return self._timer.isActive()

    def postpone(self) -> None:
        self.give_up()
        self._timer.start()

    def give_up(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancel()
            self._job = None

    def _prepare(self) -> None:
        """A large table's predictions are worked out on a worker, for the plots to find."""
        frame = self._frame()
        if frame.editing or frame.glide:
            self._timer.start()
            return
        if frame.fit is None or is_quick(frame.fit):
            self.reached.emit()
            return
        current, wanted = frame.fit, frame.answers_at_rest

        def predict(progress: Progress) -> None:
            for fit, answer in wanted:
                census(fit, answer, progress)
            worst_rows(current, 1)

        self._job = self._jobs.start("", predict, lambda result: self.reached.emit())
