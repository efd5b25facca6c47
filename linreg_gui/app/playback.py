"""Playback moves an index through runs that are already computed."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from linreg_gui.app.session import Session
from linreg_gui.core.framing.pacing import pace_of

_TICK_MS = 16
_LONGEST_TICK = 0.25


class Playback(QObject):
    playingChanged = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.speed = 1.0
        self._ticked = 0.0
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.sceneEntered.connect(self.pause)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def toggle(self) -> None:
        frame = self._session.frame
        if self.playing:
            self.pause()
        elif frame.length:
            self._show_descent()
            if frame.step >= frame.length:
                self._session.seek(0)
            self._ticked = time.perf_counter()
            self._timer.start()
            self.playingChanged.emit()

    def set_speed(self, speed: float, steps_per_second: float | None) -> None:
        self.speed = speed
        self._session.set_view(steps_per_second=steps_per_second)

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self._session.stop_gliding()
            self.playingChanged.emit()

    def jump(self, step: int) -> None:
        self.pause()
        self._show_descent()
        self._session.seek(step)

    def step_by(self, steps: int) -> None:
        self.jump(self._session.frame.step + steps)

    def _show_descent(self) -> None:
        self._session.set_view(**self._session.view.showing("line", "plots") | {"descent": True})

    def _tick(self) -> None:
        session, frame, now = self._session, self._session.frame, time.perf_counter()
        elapsed, self._ticked = min(now - self._ticked, _LONGEST_TICK), now
        pace, speed = pace_of(frame), 1.0 if session.view.steps_per_second else self.speed
        shown = frame.step + frame.glide
        position = min(pace.step_at(pace.seconds_at(shown) + elapsed * speed), frame.reached)
        step, glide = divmod(max(position, shown), 1)
        session.seek(int(step), glide)
        if session.frame.step >= session.frame.length and not session.frame.editing:
            self.pause()
