"""Above the plots: the scene's words and, outside a talk, the buttons that turn its pages."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from linreg_gui.app.lecture.storyboard import Storyboard
from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.core.formatting import cut, one_line
from linreg_gui.core.messages import _
from linreg_gui.plots.drawing.gestures import Gestures
from linreg_gui.plots.typeset.words import Heading
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import action_button, label, row
from linreg_gui.window.widgets.one_stop import OneStop
from linreg_gui.window.widgets.plot_view import PlotView


class HeadingView(PlotView):
    def __init__(self, session: Session, appearance: Appearance, gestures: Gestures) -> None:
        super().__init__(gestures)
        self._session, self._appearance = session, appearance
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for signal in (session.viewChanged, appearance.changed):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        frame, scale = self._session.frame, self._appearance.scale_of_words
        height = Heading.height_for(frame, self.width() / scale)
        self.setFixedHeight(round(height * scale))
        self.setHidden(not height and self.parentWidget() is not None)
        if height:
            self.present(Heading, frame, self._appearance.theme, scale)
            self.setAccessibleName(frame.script.title)
            self.setAccessibleDescription(frame.script.caption)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event and event.size().width() != event.oldSize().width():
            QTimer.singleShot(0, self, self.refresh)  # the layout is in the middle of its work


class LessonBar(QFrame):
    def __init__(
        self, parent: QWidget, session: Session, mode: Mode, board: Storyboard, actions: Actions
    ) -> None:
        super().__init__(parent)
        self.setObjectName("lesson")
        self._session, self._mode, self._board = session, mode, board
        self.position, self.changed = label(role="muted"), label(_("Changed"), "changed")
        self.position.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        names = "update scene", "revert scene", "previous scene", "go on", "close lesson"
        self.keep, self.revert, *turning = (action_button(actions[n], "outlined") for n in names)
        parts = self.position, self.changed, self.keep, self.revert, *turning
        layout = row(*parts, margins=(16, 2, 10, 2), gap=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        OneStop(self)
        for signal in (session.workChanged, session.viewChanged, mode.presentingChanged):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        workspace = self._session.workspace
        document, changed = workspace.document, self._board.has_draft
        self.setVisible(bool(document.scenes or workspace.shelved) and not self._mode.presenting)
        place = _("Page Down starts the scenes")
        if document.page is not None:
            place = f"{document.page + 1} / {len(document.scenes)}"
        self.position.setText(f"{place}   {cut(one_line(document.title), 60)}")
        self.changed.setVisible(changed)
        self.revert.setVisible(changed)
        self.keep.setVisible(changed and not workspace.shelved)
