import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QPushButton, QWidget
from shiboken6 import isValid

from linreg_gui.app.jobs import Jobs
from linreg_gui.export.clipboard import copy_figure
from linreg_gui.export.figure import preset
from linreg_gui.plots.drawing.theme import DARK
from linreg_gui.window.dialogs.export_dialog import ExportDialog

Key = Qt.Key


@pytest.fixture
def window(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    window.jobs = Jobs(window)
    yield window
    window.jobs.shut_down()


@pytest.fixture
def opened(qtbot, window, frame, tmp_path):
    def opened(animation=False, choose_path=lambda suffix: tmp_path / f"x{suffix}", **options):
        dialog = ExportDialog(window, frame(**options), "dark", window.jobs, choose_path, animation)
        with qtbot.waitExposed(dialog):
            dialog.show()
        return dialog

    return opened


@pytest.fixture
def click(qtbot):
    return lambda button: qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


@pytest.fixture
def enter(qtbot):
    def enter(box, text):
        qtbot.keyClick(box, Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        qtbot.keyClicks(box, text)

    return enter


def test_every_control_is_described(opened):
    dialog = opened()
    kinds = (QAbstractButton, QAbstractSpinBox, QComboBox)
    controls = [control for kind in kinds for control in dialog.findChildren(kind)]
    assert len(controls) > 8
    assert all(control.toolTip() and control.accessibleName() for control in controls)
    assert not dialog.isModal()


def test_the_preview_follows_the_choices(qtbot, opened):
    dialog = opened()
    preview = dialog.preview
    qtbot.waitUntil(lambda: preview.image is not None)
    assert preview.image.pixelColor(0, 0).name() == DARK.paper
    qtbot.keyClicks(dialog.options.preset, "Paper")
    qtbot.keyClick(dialog.options.theme, Key.Key_Down)
    qtbot.waitUntil(lambda: preview.image.height() > 2 * preview.image.width())
    assert preview.image.pixelColor(0, 0).alpha() == 0
    assert dialog.status.text().endswith("3.5 × 8.2 inches")
    dialog.options.sides[0].setValue(1500)
    assert dialog.status.text().startswith("12.7 × 20.8 cm")


def test_a_typed_size_is_checked_and_enter_exports_it(qtbot, opened, enter, tmp_path):
    dialog = opened()
    width, height = dialog.options.sides
    enter(height, "200")
    assert not dialog.export_button.isEnabled()
    assert "8 times" in dialog.status.text()
    enter(width, "333")
    with qtbot.waitSignal(dialog.reported) as reported:
        qtbot.keyClick(width, Key.Key_Return)
    assert reported.args == ["Saved x.png."]
    assert QImage(str(tmp_path / "x.png")).size() == QSize(333, 200)


def test_copying(qtbot, qapp, opened, click, frame):
    dialog = opened()
    qtbot.keyClick(dialog.options.preset, Key.Key_Down)
    with qtbot.waitSignal(dialog.reported):
        click(dialog.copy_button)
    assert qapp.clipboard().image().width() == 1800
    with qtbot.waitSignal(qapp.clipboard().dataChanged):
        copy_figure(frame(), preset("slide", theme="dark"))
    image = qapp.clipboard().image()
    assert (image.size(), image.pixelColor(0, 0).name()) == (QSize(1920, 1080), DARK.paper)
    qapp.clipboard().clear()


def test_an_export_outlives_the_dialog(qtbot, opened, click, enter, tmp_path):
    dialog = opened(animation=True)
    qtbot.keyClick(dialog.options.format, Key.Key_Down)
    enter(dialog.options.seconds, "1")
    reports = []
    dialog.reported.connect(reports.append)
    click(dialog.export_button)
    qtbot.keyClick(dialog, Key.Key_Escape)
    qtbot.waitUntil(lambda: not isValid(dialog), timeout=30_000)
    assert reports == ["Saved x.gif."]
    assert QImage(str(tmp_path / "x.gif")).size() == QSize(960, 540)


@pytest.mark.parametrize("pictures_begun", [False, True])
def test_shutting_down_keeps_the_old_file(qtbot, window, opened, click, tmp_path, pictures_begun):
    path = tmp_path / "x.mp4"
    path.write_text("old")
    click(opened(animation=True).export_button)
    [job] = window.jobs.running
    if pictures_begun:
        qtbot.waitUntil(lambda: job.fraction > 0)
    window.jobs.shut_down()
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_long_run_is_taken_in_slices_and_can_be_cancelled(qtbot, window, frame, click, tmp_path):
    slow = frame(alpha=1e-9, iterations=2_000_000)
    dialog = ExportDialog(window, slow, "light", window.jobs, lambda _: tmp_path / "x.pdf", False)
    dialog.show()
    click(dialog.export_button)
    qtbot.waitUntil(lambda: slow.fit.run.last > 0)
    window.jobs.running[0].cancel()
    qtbot.waitUntil(lambda: dialog.status.text() == "Cancelled")
    assert (slow.fit.run.status, list(tmp_path.iterdir())) == (None, [])
    click(next(b for b in dialog.findChildren(QPushButton) if b.text() == "Close"))


def test_a_failure_is_told(qtbot, window, opened, click, tmp_path):
    dialog = opened(choose_path=lambda suffix: tmp_path / "absent" / f"x{suffix}")
    with qtbot.waitSignal(window.jobs.failed):
        click(dialog.export_button)
    assert "folder does not exist" in dialog.status.text()


def test_nothing_starts_without_a_file_or_a_fit(window, opened, click):
    click(opened(choose_path=lambda suffix: None).export_button)
    empty = opened(animation=True, rows=1)
    click(empty.export_button)
    assert "needs two points" in empty.status.text()
    assert window.jobs.running == []
