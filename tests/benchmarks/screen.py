"""Timing the frames of any Qt window, with proof that each one reached the screen."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.benchmarks.report import require

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
WARM_UP = 3
_UNWATCHED = nullcontext()


class Paints(QObject):
    """Counts the paint events of each widget, within a `with` block."""

    def __init__(self, widgets):
        super().__init__()
        self.counts = dict.fromkeys(widgets, 0)

    def __enter__(self):
        for widget in self.counts:
            widget.installEventFilter(self)
        return self

    def __exit__(self, *_):
        for widget in self.counts:
            widget.removeEventFilter(self)

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Type.Paint:
            self.counts[widget] += 1
        return False

    def wait(self):
        """Until every widget has been painted once more and the X server has the pixels."""
        for _ in range(5):
            if not all(self.counts.values()):
                QApplication.processEvents()
        wait_until(lambda: all(self.counts.values()))
        QApplication.sync()
        self.counts = dict.fromkeys(self.counts, 0)


class Stalls(QTimer):
    """The longest wait of a 1 ms timer, over all the `with` blocks."""

    def __init__(self):
        super().__init__(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self.longest = 0.0
        self.timeout.connect(self.tick)

    def __enter__(self):
        self.ticked = time.perf_counter()
        self.start()

    def __exit__(self, *_):
        self.tick()
        self.stop()

    def tick(self):
        now = time.perf_counter()
        self.longest, self.ticked = max(self.longest, now - self.ticked), now


@dataclass
class Animation:
    """`show(value)` asks for a frame, and `state()` says what that frame shows."""

    window: QWidget
    views: Sequence[QWidget]
    show: Callable
    values: Sequence
    state: Callable
    begin: Callable = lambda: None
    end: Callable = lambda: None

    def run(self, stalls=_UNWATCHED):
        """The time of each frame but the first few. `stalls` also sees the press and release."""
        front(self.window)
        with stalls:
            self.begin()
            for value in self.values[:WARM_UP]:
                self.show(value)
                QApplication.sync()
        times, before, state = [], picture(self.window), self.state()
        with Paints(self.views) as paints, stalls:
            for value in self.values[WARM_UP:]:
                began = time.perf_counter()
                self.show(value)
                paints.wait()
                times.append(time.perf_counter() - began)
                previous, state = state, self.state()
                require(state != previous, f"Two frames both show {state}.")
        require(picture(self.window) != before, "The screen did not change.")
        with stalls:
            self.end()
        return times


def drag(window, views, start, offsets, state):
    """A frame for each mouse move. The events enter where the window system's would."""
    handle = window.windowHandle()

    def begin():
        QTest.mouseMove(handle, origin := start())
        QTest.mousePress(handle, LEFT, PLAIN, origin)
        animation.values = [origin + QPoint(*offset) for offset in offsets]

    def end():
        # Back to the start, so that every round does the same.
        QTest.mouseMove(handle, origin := animation.values[0] - QPoint(*offsets[0]))
        QTest.mouseRelease(handle, LEFT, PLAIN, origin)
        QApplication.sync()

    animation = Animation(
        window, views, lambda p: QTest.mouseMove(handle, p), (), state, begin, end
    )
    return animation


def race(rounds, **animations):
    """They take turns, so that a busy spell of the machine falls on all alike."""
    times = {name: [] for name in animations}
    for turn in range(rounds):
        for name, animation in animations.items():
            times[name] += animation.run()
            if not turn:
                screenshot(animation.window, name)
    return times


def wait_until(done):
    """In an event loop that sleeps, as the app's does, so that workers get their turn."""
    if done():
        return
    loop, poll = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    poll.timeout.connect(lambda: loop.exit(0) if done() else None)
    poll.start()
    loop.exec()
    poll.stop()


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def fill_screen(window):
    window.setGeometry(window.screen().geometry())
    window.show()
    require(QTest.qWaitForWindowExposed(window), "The window did not appear.")
    QApplication.sync()
    return window


def front(window):
    """The X server would skip the pixels of a covered window."""
    window.raise_()
    QApplication.sync()
    QApplication.sync()


def picture(window):
    """As the X server has it."""
    return window.screen().grabWindow(window.winId()).toImage()


def screenshot(window, name):
    if folder := os.environ.get("BENCHMARK_SCREENSHOTS"):
        picture(window).save(str(Path(folder) / f"{name}.png"))
