"""Playback moves an index through runs that are already computed."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from linreg_gui.app.session import Session
from linreg_gui.core.explain.pacing import Pace, pace_of

_TICK_MS = 16
_LONGEST_TICK = 0.25


class Playback(QObject):
    playingChanged = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.speed = 1.0
        self._position = self._ticked = 0.0
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.sceneEntered.connect(self.pause)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def pace(self) -> Pace:
        return pace_of(self._session.view, self._session.frame.length)

    def toggle(self) -> None:
        frame = self._session.frame
        if self.playing:
            self.pause()
        elif frame.length:
            if frame.step >= frame.length:
                self._session.seek(0)
            self._position, self._ticked = self._session.frame.step, time.perf_counter()
            self._timer.start()
            self.playingChanged.emit()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self.playingChanged.emit()

    def jump(self, step: int) -> None:
        self.pause()
        self._session.seek(step)

    def step_by(self, steps: int) -> None:
        self.jump(self._session.frame.step + steps)

    def _tick(self) -> None:
        session, pace, now = self._session, self.pace, time.perf_counter()
        elapsed, self._ticked = min(now - self._ticked, _LONGEST_TICK), now
        if int(self._position) != session.frame.step:
            self._position = session.frame.step
        speed = 1.0 if session.view.steps_per_second else self.speed
        position = pace.step_at(pace.seconds_at(self._position) + elapsed * speed)
        self._position = min(position, session.reached)
        session.seek(int(self._position))
        if session.frame.step >= session.frame.length and not session.frame.editing:
            self.pause()
