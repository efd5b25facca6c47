"""The sentence of advice under the plots, with its remedies."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_gui.app.session import Session
from linreg_gui.core.explain.advice import advice_on
from linreg_gui.core.messages import _
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import (
    button,
    label,
    literal,
    row,
    set_role,
)


class AdviceBar(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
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
        shown = advice.sentence, advice.alarming, advice.remedy, advice.other and advice.other.words
        if shown == self._shown:
            return
        self._shown = shown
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
