"""Keeping the judgement of the model up to date: at once on a small table, or else on a worker."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.app.session import Session
from linreg_gui.core.judging.gains import gains_of
from linreg_gui.core.judging.study import Study, study_key, study_of
from linreg_gui.core.model.fit import Fit

MANY_COLUMNS = 6
_QUICK_VALUES, _QUICK_PARAMETERS = 60_000, 30


class Studies(QObject):
    gainsChanged = Signal()

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self._session, self._jobs = session, jobs
        self.gains: dict[int, float] = {}
        """Of a table with many columns: how much each would help."""
        self._studying: tuple[object, Job] | None = None
        self._weighing: tuple[object, Job] | None = None
        session.edited.connect(self._follow_drag)
        session.viewChanged.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._study()
        if not self._session.frame.editing:
            self._weigh_columns()

    def _follow_drag(self) -> None:
        if self._session.frame.editing:
            self._study()

    def _study(self) -> None:
        frame = self._session.frame
        wanted = frame.judges and not frame.fresh_study
        if frame.editing and (frame.view.panel != "models" or self._is_running(self._studying)):
            return
        if self._is_running(self._studying) and self._studying:
            if wanted and self._studying[0] == study_key(*frame.study_subject):
                return
            self._studying[1].cancel()
        self._studying = None
        if not frame.judges:
            self._session.set_study(None)
        elif wanted and _is_quick(frame.fit):
            self._session.set_study(study_of(*frame.study_subject))
        elif wanted:
            job = self._jobs.start("", partial(study_of, *frame.study_subject), self._show)
            self._studying = study_key(*frame.study_subject), job

    def _is_running(self, work: tuple[object, Job] | None) -> bool:
        return work is not None and work[1] in self._jobs.running

    def _show(self, study: Study) -> None:
        self._session.set_study(study)
        self._study()

    def _weigh_columns(self) -> None:
        frame = self._session.frame
        experiment, fit = frame.analysis.experiment, frame.fit
        key = experiment.data.columns, experiment.problem, experiment.settings.features
        if self._weighing and self._weighing[0] == key:
            return
        if self._weighing:
            self._weighing[1].cancel()
        if self._weighing and self._weighing[0][0] is not key[0]:  # type: ignore[index]
            self._show_gains({})
        self._weighing, used = None, {*experiment.inputs, experiment.target}
        if fit and len(experiment.data.columns) > MANY_COLUMNS + 1:
            columns = [c for c in range(len(experiment.data.columns)) if c not in used]
            self._weighing = (
                key,
                self._jobs.start("", partial(gains_of, fit, columns), self._show_gains),
            )

    def _show_gains(self, gains: dict[int, float]) -> None:
        self.gains = gains
        self.gainsChanged.emit()


def _is_quick(fit: Fit | None) -> bool:
    count = fit.settings.parameters if fit else 0
    return fit is None or (
        count < _QUICK_PARAMETERS and fit.design.m * (count + 12) < _QUICK_VALUES
    )
