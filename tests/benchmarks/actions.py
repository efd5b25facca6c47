"""What a user does once and waits for. Each prepares a window, and returns the part to time."""

import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tests.benchmarks import inputs, ours
from tests.benchmarks.report import require
from tests.benchmarks.screen import LEFT, Stalls, wait_until


def measure(scene, action):
    """In a new window: the time until all is done and painted, and the longest stall."""
    with ours.opened(scene) as window:
        stalls = Stalls()
        with stalls:
            act = action(window)
            ours.settle(window)
            began = time.perf_counter()
            act()
            ours.settle(window)
            seconds = time.perf_counter() - began
    return seconds, stalls.longest


def opening(path, features=3):
    def act(window):
        before = window.session.work.data
        window.documents.open(path, model={"features": inputs.names(features)})
        wait_until(lambda: window.session.work.data is not before)

    return lambda window: lambda: act(window)


def setting(**settings):
    return lambda window: lambda: window.editor.set(**settings)


def writing(window, name, start):
    """The file chooser is the one part that is replaced."""
    path = inputs.FOLDER / name
    path.unlink(missing_ok=True)
    window.documents.choose_path = lambda *_: path

    def act():
        start()
        wait_until(path.exists)

    return act


def command(name, suffix):
    return lambda window: writing(window, f"out{suffix}", window.commands[name].trigger)


def export(suffix, seconds=None):
    """The last step, through the dialog. Opening that counts for the stall and not the time."""

    def prepare(window):
        window.session.seek(window.session.frame.length)
        QApplication.sync()
        window.commands["animation" if seconds else "figure"].trigger()
        QApplication.sync()
        dialog = window.findChild(QDialog)
        dialog.options.format.setCurrentIndex(dialog.options.format.findData(suffix))
        if seconds:
            dialog.options.seconds.setValue(seconds)
        wait_until(lambda: dialog.preview.image is not None)
        return writing(window, f"out{suffix}", dialog.export_button.click)

    return prepare


def copy_figure(window):
    clipboard = QApplication.clipboard()
    clipboard.setText("no figure yet")

    def act():
        window.commands["copy figure"].trigger()
        wait_until(lambda: clipboard.mimeData().hasImage())

    return act


def edit(window):
    window.editor.set_cells(0, {0: 123.0})
    ours.settle(window)


def undo(window):
    edit(window)

    def act():
        window.commands["undo"].trigger()
        wait_until(lambda: not window.session.work.data.is_edited)

    return act


def safety_copy(window):
    edit(window)
    return lambda: wait_until(window.recovery.copies)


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
        frame = window.session.frame
        require(len(frame.selection) == frame.analysis.design.m, "Not all rows are selected.")

    return act


def edit_cell(window):
    model = table_of(window).model()

    def act():
        model.setData(model.index(2, 1), "123")
        wait_until(lambda: window.session.work.data.is_edited)

    return act


def delete_half(window):
    window.session.select(range(0, window.session.work.data.size, 2))

    def act():
        window.commands["delete"].trigger()
        wait_until(lambda: window.session.work.data.is_edited)

    return act
