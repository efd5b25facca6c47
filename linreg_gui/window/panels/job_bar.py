"""The progress of a job, with a way to cancel it."""

from PySide6.QtWidgets import QProgressBar, QWidget

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import _
from linreg_gui.window.widgets.controls import button, label, row


class JobBar(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.title = label(role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(110)
        self.cancel = button(
            _("Cancel"), _("Stop this, and keep things as they were"), self._cancel, "link"
        )
        self.setLayout(row(self.title, self.progress, self.cancel, gap=8))
        jobs.changed.connect(self.refresh)
        self.hide()

    @property
    def _job(self) -> Job | None:
        return next((job for job in self._jobs.running if job.title and not job.cancelled), None)

    def refresh(self) -> None:
        job = self._job
        self.setVisible(job is not None)
        if job:
            self.title.setText(one_line(job.title)[:36])
            self.progress.setValue(round(100 * job.fraction))

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()
