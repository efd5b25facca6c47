"""The parts of the app, put together. Commands act on this, and the window shows it."""

from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, Signal

from linreg_gui.app.desktop import Desktop
from linreg_gui.app.editor import Editor
from linreg_gui.app.jobs import Jobs
from linreg_gui.app.keeping.copy_labels import label_of
from linreg_gui.app.keeping.destinations import Destinations
from linreg_gui.app.keeping.documents import Documents, Opened
from linreg_gui.app.keeping.exports import Exports
from linreg_gui.app.keeping.leaving import Leaving
from linreg_gui.app.keeping.recovery import Recovery
from linreg_gui.app.keeping.saved_state import SavedState
from linreg_gui.app.keeping.saving import Saving
from linreg_gui.app.lecture.blackboard import Blackboard
from linreg_gui.app.lecture.storyboard import Storyboard
from linreg_gui.app.lecture.talk import Talk
from linreg_gui.app.lecture.what_if import WhatIf
from linreg_gui.app.mode import Mode
from linreg_gui.app.notices import Notices, Offer
from linreg_gui.app.playback import Playback
from linreg_gui.app.preferences import FILE_NAME, Preferences
from linreg_gui.app.session import Session
from linreg_gui.app.stopwatch import Stopwatch
from linreg_gui.app.studies import Studies
from linreg_gui.app.viewer import Viewer
from linreg_gui.core.explain.advice import advice_on
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.view import EVERY_PLOT
from linreg_gui.core.messages import _

Request = Literal[
    "canvas",
    "generate",
    "rename",
    "figure",
    "animation",
    "copy figure",
    "shortcuts",
    "about",
    "handout",
    "features",
]
"""What takes a dialog or a picture, and so only a window can do."""


class App(QObject):
    requested = Signal(str)

    def __init__(
        self, home: Path, desktop: Desktop, opened: Opened, frame: Frame | None = None
    ) -> None:
        """`home` holds the preferences and the copies of unsaved work."""
        super().__init__()
        self.preferences = preferences = Preferences(self, home / FILE_NAME, desktop.is_dark)
        self.notices = notices = Notices(self)
        self.jobs = jobs = Jobs(self)
        self.session = session = Session(jobs, opened.workspace, frame)
        self.mode = mode = Mode(session)
        self.editor = Editor(session)
        self.viewer = Viewer(session, mode)
        self.playback = Playback(session)
        self.storyboard = Storyboard(session, mode, notices)
        self.talk = Talk(session, mode, self.storyboard, self.playback)
        self.blackboard = Blackboard(session)
        self.what_if = WhatIf(session, self.editor)
        self.studies = Studies(session, jobs)
        self.stopwatch = Stopwatch(session, jobs)

        self.saved = saved = SavedState()
        self.recovery = recovery = Recovery(session, jobs, saved, preferences, home)
        self.destinations = destinations = Destinations(session, saved, preferences, desktop)
        self.documents = Documents(
            session, self.editor, jobs, mode, saved, recovery, preferences, desktop
        )
        self.saving = Saving(session, jobs, saved, recovery, destinations, preferences, notices)
        self.exports = Exports(session, jobs, destinations, notices, desktop)
        self.leaving = Leaving(session, jobs, self.saving, recovery, notices)

        session.refused.connect(notices.warn)
        session.edited.connect(notices.retract)
        mode.presentingChanged.connect(self.talk.start_afresh)
        jobs.failed.connect(notices.warn)
        self.documents.note(opened)
        recovery.review()
        if copy := recovery.copy_to_offer():
            notices.ask(
                _("This work from last time was not saved: {work}.", work=label_of(copy)),
                Offer(_("Recover it"), partial(self.documents.recover, copy)),
            )

    def request(self, what: Request) -> None:
        self.session.catch_up()
        self.requested.emit(what)

    def close_lesson(self) -> None:
        workspace = self.session.workspace
        self.documents.close_lesson()
        if not workspace.shelved and self.saved.is_modified(workspace):
            closed = _("Your scenes were not saved. File ▸ Recover unsaved work has them.")
            self.notices.tell(closed, Offer(_("Bring them back"), self.session.undo))

    def choose_language(self, code: str) -> None:
        self.preferences.language = code
        self.notices.ask(_("The language changes at the next start."))

    def follow_advice(self) -> None:
        """Advice with a remedy and no change of settings is to reveal the answer."""
        if mended := advice_on(self.session.frame).mended:
            self.editor.adopt(mended)
        elif self.session.frame.asks and (
            self.session.workspace.document.chosen or not self.session.view.guessing
        ):
            self.session.set_view(revealed=True)
        else:
            self.viewer.toggle_comparison()

    def follow_other_advice(self) -> None:
        if other := advice_on(self.session.frame).other:
            self.editor.adopt(other.settings)

    def back_out(self) -> None:
        """Of one thing at a time."""
        session = self.session
        if self.mode.blank:
            self.mode.set_blank(False)
        elif session.frame.marker:
            session.set_marker("")
        elif self.notices.current and not self.mode.presenting:
            self.notices.dismiss()
        elif session.view.plots != EVERY_PLOT and not session.workspace.document.scenes:
            session.set_view(plots=EVERY_PLOT)
        elif self.mode.presenting:
            self.storyboard.toggle_presenting()
        else:
            session.select([])
            session.set_tool("points")

    def shut_down(self) -> None:
        self.playback.pause()
        self.session.shut_down()
        self.jobs.shut_down()
        self.recovery.shut_down()
        self.preferences.sync()
