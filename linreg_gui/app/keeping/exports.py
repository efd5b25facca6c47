"""Exporting numbers, the script and the formula. Pictures are the window's to export."""

import numpy as np

from linreg_gui.app.desktop import Desktop
from linreg_gui.app.jobs import Jobs
from linreg_gui.app.keeping.destinations import Destinations
from linreg_gui.app.notices import Notices
from linreg_gui.app.session import Session
from linreg_gui.core.errors import InputError, Progress
from linreg_gui.core.explain.listing import listed_rows
from linreg_gui.core.explain.tables import table_of
from linreg_gui.core.messages import _, ngettext
from linreg_gui.files.outputs import copied, formula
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
            self._desktop.copy(write(frame.fit, frame.at(frame.step).answer(frame.fit)))
            at_step = _("Copied the formula at step {step}.", step=f"{frame.step:,}")
            self._notices.tell(at_step if frame.view.descent else _("Copied the exact formula."))

    def copy_table(self, latex: bool) -> None:
        """Of the open panel. In the Data panel, the selected rows if there are several."""
        self._session.catch_up()
        frame, panel = self._session.frame, self._session.frame.view.panel
        rows = listed_rows(frame) if panel == "data" else frame.selection
        rows = rows[np.isin(rows, frame.selection)] if len(frame.selection) > 1 else rows
        table = table_of(frame, panel, rows)
        if panel == "file" and (origin := self._session.workspace.origin):
            table = [[_("Line"), _("Text")]]
            for number, line in enumerate(origin.reading.first_lines, 1):
                table.append([number, line])
        if not table:
            raise InputError(_("There is no table to copy. Open a tab under the plots first."))
        self._desktop.copy((copied.as_tabular if latex else copied.as_cells)(table))
        self._notices.tell(ngettext("Copied {count} row.", "Copied {count} rows.", len(table) - 1))

    def numbers(self, kind: Output) -> None:
        if path := self._destinations.choose(".py" if kind == "script" else ".csv", kind):
            self._session.catch_up()
            analysis = self._session.frame.analysis.for_another_thread()

            def write(progress: Progress) -> None:
                write_output(kind, analysis.experiment, lambda: analysis, path, progress)

            self._jobs.start(
                _("Writing {name}", name=path.name),
                write,
                lambda result: self._notices.tell(_("Saved {name}.", name=path.name)),
                output=path,
            )
