"""Drawing on the plots: the marks of the scene on show."""

from dataclasses import replace

from msgspec import structs

from linreg_gui.app.session import Session
from linreg_gui.app.workspace import Workspace
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import one_line
from linreg_gui.core.lecture.marks import Mark, Marker, frozen_curve
from linreg_gui.core.limits import MAX_LABEL_CHARACTERS, MAX_MARKS, require_at_most
from linreg_gui.core.messages import _


class Blackboard:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self._session.workspace.scene.marks

    def toggle(self, marker: Marker) -> None:
        self._session.set_marker("" if self._session.frame.marker == marker else marker)

    def add(self, mark: Mark) -> None:
        """What is drawn on a revealed answer is part of that answer."""
        self._keep(*self.marks, structs.replace(mark, answer=self._session.view.revealed))

    def add_label(self, mark: Mark, text: str) -> None:
        if text := one_line(text)[:MAX_LABEL_CHARACTERS]:
            self.add(structs.replace(mark, text=text))

    def freeze(self) -> None:
        self._session.catch_up()
        frame, earlier = self._session.frame, sum(mark.kind == "curve" for mark in self.marks)
        if fit := frame.fit:
            name = _("before ({number})", number=earlier + 1) if earlier else _("before")
            answer = frame.at(frame.step).answer(fit)
            mark = frozen_curve(frame.analysis.experiment, fit, answer, name)
            if mark is None:
                raise InputError(_("This curve has flown off, so there is nothing to freeze."))
            self.add(mark)

    def remove(self, mark: Mark) -> None:
        self._keep(*(other for other in self.marks if other != mark))

    def clear(self) -> None:
        """Those that are held back stay."""
        self._keep(*(mark for mark in self.marks if mark not in self._session.frame.shown_marks))

    def _keep(self, *marks: Mark) -> None:
        def marked(workspace: Workspace) -> Workspace:
            require_at_most(len(marks), MAX_MARKS, _("Marks in one scene"))
            return replace(workspace, document=workspace.document.with_marks(marks))

        self._session.change(marked)
