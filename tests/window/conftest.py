import gc
import threading

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QToolButton

from linreg_gui.app.application import App
from linreg_gui.app.keeping.documents import opened_data
from linreg_gui.core.data.features import SHAPES
from linreg_gui.core.explain.view import tab_of
from linreg_gui.files.samples import load_sample
from linreg_gui.window.desktop import QtDesktop
from linreg_gui.window.main_window import MainWindow
from linreg_gui.window.plot_area.plot_area import COST, FIT
from linreg_gui.window.startup import application
from tests.plots.sight import look

LEFT = Qt.MouseButton.LeftButton


class User:
    """Works the real window with mouse and key events."""

    def __init__(self, qtbot, home):
        self.qtbot, self.home = qtbot, home
        self.save_as = None
        self.window = None
        self.launch()

    def new_window(self):
        self.window = MainWindow(App(self.home, QtDesktop(), opened_data(load_sample("houses"))))
        return self.window

    def launch(self):
        self.new_window().resize(1280, 720)
        self.window.show()
        self.return_to_window()

    def quit(self):
        assert self.window.close()
        self._forget_window()

    def kill(self):
        """Nothing more is written."""
        self.app.shut_down()
        self._forget_window()

    def _forget_window(self):
        self.window.deleteLater()
        self.window = None
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def return_to_window(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.wait()

    @property
    def app(self):
        return self.window.app

    @property
    def session(self):
        return self.app.session

    @property
    def frame(self):
        return self.session.frame

    @property
    def fit(self):
        return self.frame.fit

    @property
    def data(self):
        return self.session.workspace.data

    @property
    def settings(self):
        return self.session.workspace.experiment.settings

    @property
    def message(self):
        toast = self.window.toast
        return toast.message.text() if toast.isVisible() else ""

    def wait(self):
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: self.session.idle, timeout=60_000)
        QApplication.processEvents()

    def press(self, *keys):
        if not self.window.isActiveWindow():
            self.return_to_window()
        for key in keys:
            QTest.keySequence(self.window.focusWidget(), QKeySequence(key))
            self.wait()

    def undo(self):
        self.press(QKeySequence.StandardKey.Undo)

    def click(self, widget, position=None, button=LEFT):
        assert widget.isVisible()
        QTest.mouseClick(widget, button, pos=position or widget.rect().center())
        self.wait()

    def click_button(self, words):
        buttons = self.window.findChildren(QToolButton)
        self.click(next(b for b in buttons if b.isVisible() and b.text().strip() == words))

    def run(self, command):
        assert self.window.commands[command].isEnabled()
        self.window.commands[command].trigger()
        self.wait()

    def type(self, field, text, enter=True):
        self.click(field)
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, text)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        self.wait()

    def choose(self, combo, words):
        self.click(combo)
        view = combo.view()
        row = next(n for n in range(combo.count()) if combo.itemText(n).startswith(words))
        view.setCurrentIndex(view.model().index(row, 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.return_to_window()

    def pick_from(self, menu, words):
        menu.popup(self.window.pos())
        action = next(action for action in menu.actions() if words in action.text())
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.return_to_window()

    def drag(self, widget, *points, release=True):
        QTest.mousePress(widget, LEFT, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
            QApplication.processEvents()
        if release:
            QTest.mouseRelease(widget, LEFT, pos=points[-1])
            self.wait()

    def toggle_feature(self, column, shape):
        grid = self.window.sidebar.features.grid
        model = grid.model()
        row = next(n for n in range(model.rowCount()) if model.index(n, 0).data() == column)
        cell = model.index(row, 1 + list(SHAPES).index(shape))
        self.click(grid.viewport(), grid.visualRect(cell).center())

    def open(self, path):
        self.app.documents.open(path)
        self.wait()

    def panel(self, name):
        drawer = self.window.drawer
        if name == "scenes" and not drawer.tabs[name].isVisible():
            self.pick_from(self.window.menus.panels, "Scenes")
        if not drawer.tabs[tab_of(name)].isChecked():
            self.click(drawer.tabs[tab_of(name)])
        if self.app.mode.panel != name:
            self.click(drawer.pages[name])
        return drawer.panel

    def plot(self, place=FIT):
        plot = self.window.plot_area.panes[place].view.plot
        plot.settle()
        return plot

    def canvas(self, place=FIT):
        return self.window.plot_area.panes[place].view.viewport()

    def at(self, x, y, place=FIT):
        """Where these values are, in the pixels of a flat plot."""
        return self.pixel(self.plot(place).axes.pixels(x, y), place)

    def pixel(self, point, place=COST):
        return QPoint(*np.rint(point * self.plot(place).magnification).astype(int).tolist())

    def unpin_by_its_name(self, place):
        self.canvas(place).grab()
        cross = look(self.plot(place)).swatches[0]
        self.click(self.canvas(place), self.pixel(np.array(cross.point), place))

    def row_at(self, row):
        return self.pixel(self.plot().place_rows(np.array([row]))[0], FIT)


@pytest.fixture
def user(qtbot, tmp_path, monkeypatch):
    application()
    widgets, threads = set(QApplication.allWidgets()), set(threading.enumerate())
    user = User(qtbot, tmp_path / "home")
    # The system's file prompt is the one thing that events cannot reach.
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: user.save_as is not None)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(user.save_as)])
    yield user
    if user.window:
        user.kill()
    assert set(QApplication.allWidgets()) <= widgets
    assert all(thread.name.startswith("job") for thread in set(threading.enumerate()) - threads)
    assert gc.isenabled(), "a job is still running"


@pytest.fixture
def second_window(user):
    """Opens one. It has the same home, and gives the same answer to a file prompt."""
    others = []

    def launch():
        others.append(User(user.qtbot, user.home))
        return others[-1]

    yield launch
    for other in others:
        if other.window:
            other.kill()


@pytest.fixture
def table(tmp_path):
    def write(text, name="table.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write
