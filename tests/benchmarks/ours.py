"""The app's window, and the gestures that are timed in it."""

import faulthandler
import gc
import os
import sys
import tempfile
import traceback
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from linreg_gui.app.application import App
from linreg_gui.app.keeping.documents import Opened
from linreg_gui.app.workspace import Workspace
from linreg_gui.core.explain.document import Document
from linreg_gui.window.desktop import QtDesktop
from linreg_gui.window.main_window import MainWindow
from linreg_gui.window.plot_area.plot_area import COST, FIT
from linreg_gui.window.startup import application
from linreg_gui.window.widgets.alpha_slider import AlphaSlider
from linreg_gui.window.widgets.jump_slider import JumpSlider
from tests.benchmarks.inputs import FOLDER
from tests.benchmarks.screen import PLAIN, WARM_UP, Animation, drag, fill_screen, wait_until

PATIENCE_SECONDS = 180


def fail(*error):
    """Qt would print an error in a slot and carry on, and so would the timing."""
    traceback.print_exception(*error)
    os._exit(1)


@contextmanager
def opened(scene, presenting=False):
    sys.excepthook = fail
    # A frame or a file that never comes ends the group, and says where it was waiting.
    faulthandler.dump_traceback_later(PATIENCE_SECONDS, exit=True)
    application()
    home, work = Path(tempfile.mkdtemp(dir=FOLDER)), Opened(Workspace(Document(scene)), True)
    window = MainWindow(App(home, QtDesktop(), work))
    if presenting:
        window.setWindowState = lambda state: None  # there is no window manager to ask
        window.app.mode.set_presenting(True)
        window.app.session.set_tool("points")
    fill_screen(window)
    window.app.session.refused.connect(lambda message: fail(RuntimeError(message)))
    settle(window)
    gc.freeze()  # as the app does once its window is up
    yield window
    window.app.shut_down()  # closing would also write a safety copy of any edits
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.unfreeze()
    gc.collect()


def settle(window):
    wait_until(lambda: window.app.session.idle)
    QApplication.sync()


def plots(window):
    return [pane.view.viewport() for pane in window.plot_area.panes if pane.isVisible()]


def plot_area(window):
    """What the plots and the readout cover."""
    stage, readout = window.plot_area, window.plot_area.readout
    return QRect(stage.mapTo(window, QPoint()), readout.mapTo(window, readout.rect().bottomRight()))


def playback(window, steps=None, frames=30):
    """What each tick of the playback timer does, without the wait between ticks."""
    session = window.app.session
    if steps is None:
        steps = np.linspace(1, session.frame.length - 1, WARM_UP + frames).astype(int).tolist()
    views = [*plots(window), window.plot_area.readout.viewport()]
    return Animation(window, views, session.seek, steps, lambda: session.frame.step)


def strokes(frames, across, down):
    """Mouse positions that begin far enough from the press to count as a drag."""
    return [(8 + across * i, down * i) for i in range(WARM_UP + frames)]


def rotation(window, frames=20, place=COST):
    view = window.plot_area.panes[place].view
    corner = view.mapTo(window, QPoint(30, view.height() - 60))
    offsets = strokes(frames, 4, 0)
    return drag(window, [view.viewport()], lambda: corner, offsets, lambda: view.plot.camera)


def point_drag(window, frames=20):
    view, session = window.plot_area.panes[FIT].view, window.app.session

    def start():
        place = QPointF(*view.plot.place_rows(np.array([0]))[0]) * view.plot.magnification
        return view.mapTo(window, place.toPoint())

    def edited():
        return session.frame.analysis.experiment.data.edited_values.tolist()

    return drag(window, plots(window), start, strokes(frames, 1, -3), edited)


def alpha_drag(window, frames=20):
    (slider,) = (each for each in window.findChildren(AlphaSlider) if each.isVisible())
    session = window.app.session
    x = slider.x_of(slider.value() / slider.maximum())

    def start():
        return slider.mapTo(window, QPoint(round(x), round(slider.groove.center().y())))

    offsets = [(-1 - i, 0) for i in range(WARM_UP + frames)]
    return drag(window, plots(window), start, offsets, lambda: session.frame.fit.alpha)


def ridge_drag(window, frames=20):
    slider, session = window.sidebar.judging.findChild(JumpSlider), window.app.session
    x = slider.x_of(slider.value() / slider.maximum())

    def start():
        return slider.mapTo(window, QPoint(round(x), round(slider.groove.center().y())))

    offsets = [(-8 - 7 * (i % 3), 0) for i in range(WARM_UP + frames)]
    return drag(window, plots(window), start, offsets, lambda: session.frame.fit.settings.ridge)


def zoom(window, frames=10):
    view = window.plot_area.panes[FIT].view
    place, held = QPointF(view.rect().center()), Qt.MouseButton.NoButton

    def turn(angle):
        where = place, view.mapToGlobal(place), QPoint(), QPoint(0, angle)
        event = QWheelEvent(*where, held, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(view.viewport(), event)

    turns = [60] * (WARM_UP + frames)
    return Animation(
        window, [view.viewport()], turn, turns, lambda: window.app.session.view.fit_region
    )


def scroll(window, frames=20):
    table = window.drawer.panel.table
    bar = table.verticalScrollBar()
    places = np.linspace(1, bar.maximum(), WARM_UP + frames).astype(int).tolist()
    return Animation(window, [table.viewport()], bar.setValue, places, bar.value)
