"""The playback controls and the timeline."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractSlider, QToolButton, QWidget

from linreg_gui.app.editor import Editor
from linreg_gui.app.mode import Mode
from linreg_gui.app.playback import Playback
from linreg_gui.app.session import Session
from linreg_gui.core.formatting import number
from linreg_gui.core.framing.pacing import pace_by_sight
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.style.icons import icon
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.alpha_slider import AlphaSlider
from linreg_gui.window.widgets.controls import Choice, action_button, named, row
from linreg_gui.window.widgets.jump_slider import RESOLUTION, JumpSlider
from linreg_gui.window.widgets.one_stop import OneStop

_SPEEDS, _RATES = (0.25, 0.5, 1, 2, 4), (1, 3, 10, 30, 100, 1000)
_Action = QAbstractSlider.SliderAction


class Timeline(JumpSlider):
    """Laid out in playing time, which gives the room to the steps that can be seen."""

    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__()
        named(self, _("Timeline"), _("Drag to move through the run"))
        self.setPageStep(RESOLUTION // 10)
        self._session, self._playback = session, playback
        self.valueChanged.connect(self._scrub)
        self.actionTriggered.connect(self._step)
        self.sliderReleased.connect(self.refresh)

    def refresh(self) -> None:
        frame = self._session.frame
        self.setEnabled(frame.length > 0)
        if not frame.editing:  # each move of a drag would be paced anew
            pace = pace_by_sight(frame)
            self.place(pace.seconds_at(frame.step + frame.glide) / (pace.duration or 1))

    def _scrub(self, value: int) -> None:
        pace = pace_by_sight(self._session.frame)
        self._playback.jump(round(pace.step_at(pace.duration * value / RESOLUTION)))

    def _step(self, action: int) -> None:
        steps = {_Action.SliderSingleStepAdd.value: 1, _Action.SliderSingleStepSub.value: -1}
        if action in steps:
            self._playback.step_by(steps[action])


class StepCounter(QWidget):
    """Not a label, whose every change of text would lay the window out again."""

    text = ""
    _widest = ""

    def display(self, step: int, length: int) -> None:
        digits, counter = "0" * max(len(f"{length:,}"), 5), N_("step {step} / {length}")
        text = _(counter, step=f"{step:,}", length=f"{length:,}")
        widest = _(counter, step=digits, length=digits)
        if widest != self._widest:
            self._widest = widest
            self.updateGeometry()
        if text != self.text:
            self.text = text
            self.update()

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(0, self._widest)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self.text)


class PlayButton(QToolButton):
    def sizeHint(self) -> QSize:
        """Wide enough for either word, so that nothing moves when it is pressed."""
        measure = self.fontMetrics().horizontalAdvance
        widest = max(measure(_("Play")), measure(_("Pause")))
        return super().sizeHint() + QSize(widest - measure(self.text().strip()), 0)


class Transport(QWidget):
    def __init__(
        self,
        session: Session,
        editor: Editor,
        playback: Playback,
        mode: Mode,
        actions: Actions,
        appearance: Appearance,
    ) -> None:
        super().__init__()
        self.setObjectName("transport")
        self._session, self._playback = session, playback
        self._mode, self._appearance = mode, appearance
        self.buttons = {
            name: action_button(actions[name], kind=PlayButton if name == "play" else QToolButton)
            for name in ("first", "back", "play", "forward", "last")
        }
        OneStop(self, self.buttons.values())
        self.play = self.buttons["play"]
        self.play.setProperty("role", "primary")
        self.play.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._state: object = None
        self.timeline = Timeline(self._session, playback)
        self.counter = StepCounter()
        tip = _("1× plays any run in about ten seconds, paced by what changes on screen")
        self.speed = Choice(_("Speed"), tip, self._set_speed)
        self.speed.setMinimumContentsLength(6)
        self._for_presenter = QWidget()
        self.alpha = AlphaSlider(session, editor)
        leave = action_button(actions["present"])
        self.talk_menus = row(gap=4)
        """The window fills it."""
        self._for_presenter.setLayout(row(self.alpha, self.talk_menus, leave, gap=4))
        buttons = row(*self.buttons.values(), gap=2)
        parts = (buttons, self.timeline, self.counter, self.speed, self._for_presenter)
        layout = row(*parts, margins=(8, 2, 10, 2), gap=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._session.frameChanged.connect(self._show_step)
        for signal in (self._session.viewChanged, playback.playingChanged, appearance.changed):
            signal.connect(self.refresh)
        self.refresh()
        self._show_step()

    def refresh(self) -> None:
        theme, scale = self._appearance.theme, self._appearance.scale
        presenting = self._mode.presenting
        playing, rate = self._playback.playing, self._session.view.steps_per_second
        speeds: dict[tuple[float, float | None], str] = {(n, None): f"{n:g}×" for n in _SPEEDS}
        for each in sorted({*_RATES, rate or 1}):
            speeds[1, each] = ngettext(
                "{rate} step/s", "{rate} steps/s", math.ceil(each), rate=number(each, 7)
            )
        self.speed.offer(speeds, (1, rate) if rate else (self._playback.speed, None))
        if (state := (playing, theme, scale, presenting)) == self._state:
            return
        self._state = state
        play = self.play.defaultAction()
        play.setIcon(icon("pause" if playing else "play", theme.paper))
        play.setIconText(" " + (_("Pause") if playing else _("Play")))
        for control in self.buttons.values():
            control.setIconSize(QSize(16, 16) * scale)
        self.speed.setVisible(not presenting)
        self._for_presenter.setVisible(presenting)
        # Opaque, they spare each frame the six widgets behind them. In a talk they must fade.
        for part in (self.timeline, self.counter):
            part.setBackgroundRole(QPalette.ColorRole.Base)
            part.setAutoFillBackground(not presenting)

    def _show_step(self) -> None:
        frame = self._session.frame
        self.timeline.refresh()
        self.counter.display(frame.step, frame.length)

    def _set_speed(self) -> None:
        self._playback.set_speed(*self.speed.value)
