"""A trackpad, and the ways in which other systems start the app."""

import subprocess
import sys

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication
from pytest import approx

from linreg_gui.app.preferences import remembered_language
from linreg_gui.window.plot_area.plot_area import COST, FIT

STARTED = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from linreg_gui.window import startup
from linreg_gui.cli import main

qt, out = startup.application(), sys.stdout
startup.QStandardPaths.writableLocation = lambda kind: {home!r}

def report():
    (window,) = (each for each in qt.topLevelWidgets() if hasattr(each, "app"))
    if not window.app.session.idle:
        return QTimer.singleShot(20, report)
    notice = window.app.notices.current
    print(window.app.session.workspace.data.name, notice and notice.text, file=out, flush=True)
    window.close()

{before}
QTimer.singleShot(0, report)
main({words})
"""


def started(home, before, words):
    code = STARTED.format(home=str(home), before=before, words=words)
    return subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], timeout=120).decode()


def test_a_file_that_macos_hands_over_is_opened(table, tmp_path):
    path = str(table("x,y\n1,2\n2,5\n4,6\n", "handed.csv"))
    handing = f"QTimer.singleShot(0, lambda: qt.sendEvent(qt, QFileOpenEvent({path!r})))"
    assert started(tmp_path, handing, []).startswith("handed.csv")


def test_without_a_console_a_bad_file_is_refused_in_the_window(table, tmp_path):
    words = [str(table("{", "cut.linreg"))]
    assert started(tmp_path, "sys.stdout = sys.stderr = None", words).startswith(
        "Houses Cannot open"
    )


def slide(user, place, pixels):
    at, view = QPointF(200, 200), user.canvas(place)
    event = QWheelEvent(
        at, view.mapToGlobal(at), QPoint(pixels, 0), QPoint(2 * pixels, 0), Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.ScrollUpdate, False,
    )  # fmt: skip
    QApplication.sendEvent(view, event)
    user.wait()


def test_a_sideways_scroll_pans_and_turns(user):
    before, camera = user.at(2000, 300), user.plot(COST).camera
    slide(user, FIT, 40)
    assert (user.at(2000, 300) - before).toTuple() == approx((40, 0), abs=1)
    slide(user, COST, 40)
    assert user.plot(COST).camera == camera.moved(turn=-20)


def test_a_pinch_zooms_about_the_fingers(user):
    at, (width, height) = QPointF(user.at(2000, 300)), user.plot().axes.region.size
    event = QNativeGestureEvent(
        Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice(), 2,
        at, at, user.canvas().mapToGlobal(at), 0.25, QPointF(),
    )  # fmt: skip
    QApplication.sendEvent(user.canvas(), event)
    assert user.plot().axes.region.size == approx((width / 1.25, height / 1.25))
    assert user.at(2000, 300).toTuple() == approx(at.toTuple(), abs=2)


def test_the_language_that_is_chosen_is_remembered(user):
    user.pick_from(user.window.menus.languages, "中文")
    assert "next start" in user.message
    user.quit()
    assert remembered_language(user.home) == "zh_CN"
