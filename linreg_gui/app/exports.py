"""Exporting numbers, the script and the formula. Pictures are the window's to export."""

from functools import partial

from linreg_gui.app.desktop import Desktop
from linreg_gui.app.destinations import Destinations
from linreg_gui.app.jobs import Jobs
from linreg_gui.app.notices import Notices
from linreg_gui.app.session import Session
from linreg_gui.core.errors import Progress
from linreg_gui.core.messages import _
from linreg_gui.files.outputs import formula
from linreg_gui.files.outputs.writers import Output, write_output


class Exports:
    def __init__(
        self,
        session: Session,
        jobs: Jobs,
        destinations: Destinations,
        notices: Notices,
        desktop: Desktop,
    ) -> None:
        self._session, self._jobs, self._destinations = session, jobs, destinations
        self._notices, self._desktop = notices, desktop

    def copy_formula(self, latex: bool) -> None:
        self._session.catch_up()
        frame = self._session.frame
        if frame.fit:
            write = formula.as_latex if latex else formula.as_text
            self._desktop.copy(write(frame.fit, frame.step))
            self._notices.tell(_("Copied the formula at step {step}.", step=f"{frame.step:,}"))

    def numbers(self, kind: Output) -> None:
        if path := self._destinations.choose(".py" if kind == "script" else ".csv", kind):
            self._session.catch_up()
            analysis = self._session.frame.analysis.for_another_thread()

            def write(progress: Progress) -> None:
                fit = partial(analysis.finished, progress)
                write_output(kind, analysis.experiment.data, fit, path, progress)

            self._jobs.start(
                _("Writing {name}", name=path.name),
                write,
                lambda result: self._notices.tell(_("Saved {name}.", name=path.name)),
                output=path,
            )
