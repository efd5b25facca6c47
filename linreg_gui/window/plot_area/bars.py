"""The words around the plots: a scene's caption above them, and the advice below."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.app.storyboard import Storyboard
from linreg_gui.core.explain.advice import advice_on
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import _
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import (
    abridged,
    action_button,
    button,
    column,
    label,
    literal,
    row,
    set_role,
)


class AdviceBar(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self.sentence = label(wrap=True)
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        tip = _("Apply this remedy. It can be undone")
        self.fix = button(_("Fix"), tip, actions["fix"].trigger)
        self.other = button(_("Other fix"), tip, actions["other fix"].trigger)
        layout = row(self.sentence, self.fix, self.other, margins=(12, 0, 10, 0), gap=8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for signal in (session.workChanged, session.viewChanged, session.studyChanged):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        advice = advice_on(self._session.frame)
        self.sentence.setText(advice.sentence)
        set_role(self.sentence, "warning" if advice.alarming else "")
        self.fix.setText(literal(advice.remedy, 32))
        self.fix.setVisible(bool(advice.remedy))
        self.other.setText(literal(advice.other.words if advice.other else "", 24))
        self.other.setVisible(advice.other is not None)
        self._make_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._make_room)  # the layout is in the middle of its work

    def _make_room(self) -> None:
        """Two lines are always set aside, so that a longer sentence seldom moves the plots."""
        fix = sum(b.sizeHint().width() + 8 for b in (self.fix, self.other) if not b.isHidden())
        needed = self.sentence.heightForWidth(max(self.width() - 22 - fix, 300))
        self.setFixedHeight(max(needed, 2 * self.sentence.fontMetrics().lineSpacing()) + 5)


class CaptionBar(QFrame):
    def __init__(
        self, parent: QWidget, session: Session, mode: Mode, board: Storyboard, actions: Actions
    ) -> None:
        super().__init__(parent)
        self.setObjectName("caption")
        self._session, self._mode, self._board = session, mode, board
        self.title, self.caption = label(role="heading", wrap=True), label(wrap=True)
        self.position, self.changed = label(role="muted"), label(_("Changed"), "changed")
        self.keep, self.revert, *self._turning = (
            action_button(actions[name], "outlined")
            for name in (
                "update scene",
                "revert scene",
                "previous scene",
                "next scene",
                "close lesson",
            )
        )
        draft, turning = (
            row(self.changed, self.keep, self.revert, gap=4),
            row(*self._turning, gap=4),
        )
        heading = row(self.title, draft, self.position, turning, gap=12)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.caption, margins=(12, 5, 10, 7), gap=2))
        for signal in (session.workChanged, session.viewChanged, mode.presentingChanged):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        workspace, working = self._session.workspace, not self._mode.presenting
        document, chosen = workspace.document, workspace.document.chosen
        self.setVisible(bool(document.scenes or workspace.shelved))
        title, caption = (chosen.title, chosen.caption) if chosen else ("", "")
        untitled = document.title or ("" if chosen else _("Page Down starts the scenes"))
        self.title.setText(one_line(title or untitled)[:200])
        self.caption.setText(abridged(caption))
        self.caption.setVisible(bool(caption))
        place = "–" if document.page is None else document.page + 1
        self.position.setText(f"{one_line(document.title)[:60]}   {place} / {len(document.scenes)}")
        changed = working and self._board.has_draft
        self.changed.setVisible(changed)
        self.revert.setVisible(changed)
        self.keep.setVisible(changed and not workspace.shelved)
        for control in self._turning:
            control.setVisible(working)
