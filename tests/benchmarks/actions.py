"""What a user does once and waits for. Each prepares a window, and returns the part to time."""

import time

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tests.benchmarks import inputs, ours
from tests.benchmarks.report import require
from tests.benchmarks.screen import LEFT, Stalls, wait, wait_until


def measure(scene, action):
    """In a new window: the time until all is done and painted, and the longest stall."""
    with ours.opened(scene) as window:
        stalls = Stalls()
        with stalls:
            act = action(window)
            ours.settle(window)
            began = time.perf_counter()
            act()
            wait_until(lambda: not window.app.session.computing)
            QApplication.sync()
            seconds = time.perf_counter() - began
            ours.settle(window)  # every row is drawn after a pause, which may stall too
    return seconds, stalls.longest


def opening(path, features=("x1", "x2", "x3")):
    def act(window):
        before = window.app.session.workspace.data
        window.app.documents.open(path, model={"features": features})
        wait_until(lambda: window.app.session.workspace.data is not before)

    return lambda window: lambda: act(window)


def ranking(path):
    def prepare(window):
        return until(opening(path)(window), lambda: len(window.app.studies.gains) > 10)

    return prepare


def strip(path):
    def act(window):
        window.app.documents.open(path)
        wait_until(lambda: window.app.session.workspace.document.scenes)
        window.app.mode.show_panel("scenes")
        wait_until(lambda: len(window.drawer.panel.list._pictures) >= 4)
        wait_until(lambda: not window.drawer.panel.list.painting)

    return lambda window: lambda: act(window)


def stroke(moves):
    """A spiral, painted at every move."""

    def act(window):
        view, turns = ours.plots(window)[0], np.linspace(0, moves / 25, moves)
        offsets = (
            np.column_stack([np.cos(turns), np.sin(turns)]) * np.linspace(60, 140, moves)[:, None]
        )
        path = [view.rect().center() + QPoint(*offset) for offset in offsets.astype(int).tolist()]
        window.commands["pen"].trigger()
        QTest.mousePress(view, LEFT, pos=path[0])
        for point in path:
            QTest.mouseMove(view, point)
            QApplication.processEvents()
        QTest.mouseRelease(view, LEFT, pos=path[-1])
        require(window.app.session.frame.marks, "Nothing was drawn.")

    return lambda window: lambda: act(window)


def models(folds):
    def act(window):
        window.app.mode.show_panel("models")
        wait(0.01)  # they are two clicks
        window.app.editor.set_folds(folds)
        wait_until(lambda: window.app.session.frame.fresh_study)

    return lambda window: lambda: act(window)


def sort(window):
    table_of(window)
    return lambda: window.app.viewer.sort_by("residual")


def preloading(window):
    return lambda: window.app.jobs.preload("ziamath")


def setting(**settings):
    return lambda window: lambda: window.app.editor.set(**settings)


def chosen_path(window, suffix):
    """The file chooser is the one part that is replaced."""
    path = inputs.FOLDER / f"out{suffix}"
    path.unlink(missing_ok=True)
    window.app.destinations.choose = lambda *_, **__: path
    return path


def until(start, done):
    def act():
        start()
        wait_until(done)

    return act


def command(name, suffix):
    return lambda window: until(window.commands[name].trigger, chosen_path(window, suffix).exists)


def export(suffix, seconds=None):
    """The last step, through the dialog. Opening that counts for the stall and not the time."""

    def prepare(window):
        path = chosen_path(window, suffix)
        window.app.session.seek(window.app.session.frame.length)
        QApplication.sync()
        window.commands["animation" if seconds else "figure"].trigger()
        QApplication.sync()
        dialog = window.findChild(QDialog)
        dialog.options.format.setCurrentIndex(dialog.options.format.findData(suffix))
        if seconds:
            dialog.options.seconds.setValue(seconds)
        wait_until(lambda: dialog.preview.image is not None)
        wait(0.4 if seconds else 0)  # nobody chooses a file's name sooner
        return until(dialog.export_button.click, path.exists)

    return prepare


def copy_figure(window):
    clipboard = QApplication.clipboard()
    clipboard.setText("no figure yet")
    return until(window.commands["copy figure"].trigger, lambda: clipboard.mimeData().hasImage())


def is_edited(window):
    return window.app.session.workspace.data.is_edited


def edit(window):
    window.app.editor.set_cells(0, {0: 123.0})
    ours.settle(window)


def every_row(view):
    """From a step to the picture at rest, which comes after a pause of 150 ms."""

    def prepare(window):
        session = window.app.session
        session.set_view(fit=view)
        return until(lambda: session.seek(20), lambda: not session.frame.moving)

    return prepare


def undo(window):
    edit(window)
    return until(window.commands["undo"].trigger, lambda: not is_edited(window))


def safety_copy(window):
    edit(window)
    return lambda: wait_until(lambda: window.app.recovery.idle)


def closing(window):
    edit(window)
    return window.close


def open_table(window):
    return lambda: QTest.mouseClick(window.drawer.tabs["data"], LEFT)


def table_of(window):
    open_table(window)()
    return window.drawer.panel.table


def select_all(window):
    table = table_of(window)

    def act():
        QTest.keyClick(table, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        frame = window.app.session.frame
        require(len(frame.selection) == frame.analysis.design.m, "Not all rows are selected.")

    return act


def edit_cell(window):
    model = table_of(window).model()
    return until(lambda: model.setData(model.index(2, 1), "123"), lambda: is_edited(window))


def delete_half(window):
    window.app.session.select(np.arange(0, window.app.session.workspace.data.size, 2))
    return until(window.commands["delete"].trigger, lambda: is_edited(window))
