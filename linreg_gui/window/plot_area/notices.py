"""How the window speaks without a dialog: advice, a scene's caption, messages and progress."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QToolButton, QWidget

from linreg_gui.app.editor import Editor
from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.app.session import Session
from linreg_gui.core.explain.diagnosis import Advice, diagnose
from linreg_gui.core.formatting import one_line
from linreg_gui.window.actions import Actions
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.controls import (
    action_button,
    button,
    column,
    label,
    literal,
    row,
    set_role,
)

_ALARMS = ("too large", "scales", "too few rows", "constant", "redundant")
_MESSAGE_MS = 5000
_LONGEST_MESSAGE = 600


def _abridged(text: str) -> str:
    half = _LONGEST_MESSAGE // 2
    return f"{text[:half]} … {text[-half:]}" if len(text) > _LONGEST_MESSAGE else text


class AdviceBar(QWidget):
    advice: Advice
    fix: QToolButton

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._session = editor, editor.session
        self.advice = Advice("fine", "")
        self._state: object = None
        self.sentence = label(wrap=True)
        # Two lines are always set aside, so that a longer sentence does not move the plots.
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.fix = button("Fix", "Apply this remedy. It can be undone", self._apply)
        layout = row(self.sentence, self.fix, margins=(12, 0, 10, 2), gap=12)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._session.workChanged.connect(self.refresh)
        self._session.viewChanged.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        frame = self._session.frame
        state = (frame.analysis, frame.fit and frame.fit.run.status, frame.conceals)
        if state == self._state:
            return
        self._state = state
        if frame.fit is None:
            self.advice = Advice("fine", frame.analysis.needs)
        elif frame.conceals:
            words = (
                "Drag the handles on the line to make J as small as you can, then see the answer."
            )
            self.advice = Advice("fine", words, "Reveal")
        else:
            self.advice = diagnose(frame.fit)
        self.sentence.setText(self.advice.sentence)
        set_role(self.sentence, "warning" if self.advice.finding in _ALARMS else "")
        self.fix.setText(literal(self.advice.remedy, 32))
        self.fix.setVisible(bool(self.advice.remedy))

    def _apply(self) -> None:
        if self.advice.mended:
            self._editor.adopt(self.advice.mended)
        else:
            self._editor.toggle_comparison()


class CaptionBar(QFrame):
    def __init__(
        self, session: Session, actions: Actions, appearance: Appearance, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setObjectName("caption")
        self._session, self._appearance = session, appearance
        self.title, self.caption = label(role="heading", wrap=True), label(wrap=True)
        self.position = label(role="muted")
        back, forward = (
            action_button(actions[n], "outlined") for n in ("previous scene", "next scene")
        )
        self.leave = action_button(actions["close lesson"], "outlined")
        self._buttons = QWidget()
        self._buttons.setLayout(row(back, forward, self.leave, gap=4))
        heading = row(self.title, self.position, self._buttons, gap=12)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.caption, margins=(12, 5, 10, 7), gap=2))
        session.workChanged.connect(self.refresh)
        appearance.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        work = self._session.history.present
        self.setVisible(bool(work.scenes or work.shelved))
        self.title.setText(
            one_line(work.scene.title or work.title or "Page Down starts the scenes")[:200]
        )
        self.caption.setText(_abridged(work.scene.caption))
        self.caption.setVisible(bool(work.scene.caption))
        place = "–" if work.index is None else work.index + 1
        self.position.setText(f"{one_line(work.title)[:60]}   {place} / {len(work.scenes)}")
        self._buttons.setVisible(not self._appearance.presenting)


class Toast(QFrame):
    """A message that floats over the foot of the plots, so that nothing moves to make room."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("toast")
        self.message = label(wrap=True)
        self.offer = button("Accept", "Take up this offer", self._accept, "primary")
        self.dismiss = button("✕", "Dismiss this message", self.hide, "")
        self.dismiss.setAccessibleName("Dismiss")
        self._accepted: Callable[[], None] | None = None
        layout = row(self.message, self.offer, self.dismiss, margins=(14, 8, 8, 8), gap=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, interval=_MESSAGE_MS, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def tell(self, message: str) -> None:
        self._show(message, "")
        self._timer.start()

    def warn(self, message: str) -> None:
        self._show(message, "warning")

    def ask(self, message: str, words: str, accepted: Callable[[], None]) -> None:
        self.offer.setText(words)
        self._show(message, "", accepted)

    def retract_warning(self) -> None:
        if self.property("role") == "warning":
            self.hide()

    def _show(self, message: str, role: str, accepted: Callable[[], None] | None = None) -> None:
        self._timer.stop()
        self._accepted = accepted
        self.message.setText(_abridged(message))
        self.offer.setVisible(accepted is not None)
        set_role(self, role)
        self.show()
        self.raise_()
        self.reposition()

    def reposition(self) -> None:
        room = self.parentWidget()
        assert room
        wanted = self.fontMetrics().horizontalAdvance(self.message.text()) + 80
        wanted += self.offer.sizeHint().width() * (self._accepted is not None)
        width = min(wanted, room.width() - 80)
        height = self.heightForWidth(width)
        self.setGeometry((room.width() - width) // 2, room.height() - height - 76, width, height)

    def _accept(self) -> None:
        self.hide()
        if self._accepted:
            self._accepted()


class JobBar(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.title = label(role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(110)
        self.cancel = button(
            "Cancel", "Stop this, and keep things as they were", self._cancel, "link"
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
