"""Each way in which work could be lost, tried with the mouse and the keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from linreg_gui.files.saved import linreg

SAVE = QKeySequence.StandardKey.Save


def add_points(user, count=1):
    for n in range(count):
        user.click(user.canvas(), user.at(3000 + 300 * n, 100))


def rows_of(scene):
    return scene.experiment.data.row_count


@pytest.mark.parametrize("saved_first", [False, True])
def test_features_and_pins_are_work(user, table, tmp_path, saved_first):
    add_points(user)  # an older doodle
    user.open(table("x,y\n1,1\n2,3\n4,4\n7,9\n"))
    if saved_first:
        user.save_as = tmp_path / "table.linreg"
        user.press(SAVE)
    assert not user.window.isWindowModified()
    user.toggle_feature("x", "x²")
    user.press("S")
    assert user.window.isWindowModified()
    left = user.session.workspace.scene
    user.quit()
    user.launch()
    assert f", 2 features, {len(left.pins)} pins, today" in user.message
    user.click_button("Recover it")
    assert (user.settings, user.session.workspace.scene.pins) == (
        left.experiment.settings,
        left.pins,
    )
    assert user.window.isWindowModified()
    user.pick_from(user.window.menus.recover, "Houses, 1 feature, 1 edited row")
    assert user.data.row_count == 61


def test_a_changed_scene_is_saved_as_a_draft_and_said_to_be(user, tmp_path):
    user.run("add scene")
    add_points(user, 3)
    user.save_as = tmp_path / "talk.linreg"
    user.press(SAVE)
    assert "Scene 1 was not updated" in user.message
    user.press("F5", "F5", SAVE)
    file = linreg.load(user.save_as)
    assert (rows_of(file.current), rows_of(file.scenes[0])) == (63, 60)
    user.click_button("Update")
    user.press(SAVE)
    assert user.message == "Saved talk.linreg."
    assert rows_of(linreg.load(user.save_as).scenes[0]) == 63


def test_each_page_is_as_it_was_left_until_it_is_reverted(user, tmp_path):
    user.run("add scene")
    user.run("add scene")
    add_points(user, 2)
    user.press("PgUp", "N")
    user.pick_from(user.window.menus.samples, "Galileo")
    user.press("P", "PgDown")
    user.save_as = tmp_path / "talk.linreg"
    user.press(SAVE)
    user.quit()
    user.launch()
    user.open(user.save_as)
    listed = user.panel("scenes").list
    assert [
        listed.item(n).data(Qt.ItemDataRole.AccessibleTextRole) for n in range(listed.count())
    ] == [
        "Outside the scenes: Galileo’s ramp",
        "1. Scene 1 (changed)",
        "2. Scene 2 (changed)",
    ]
    assert user.frame.view.compare
    user.press("PgUp")
    assert (user.data.row_count, len(user.frame.runners)) == (7, 2)
    user.press("PgDown", "PgDown")
    assert (user.data.row_count, user.window.isWindowModified()) == (62, False)
    user.click_button("Revert")
    assert (user.data.row_count, user.window.lesson_bar.changed.isVisible()) == (60, False)
    user.undo()
    assert user.data.row_count == 62


def test_turning_a_lessons_pages_pushes_out_nothing(user):
    add_points(user, 2)
    user.pick_from(user.window.menus.lessons, "4. ")
    for turn in range(22):
        user.press("]", "PgUp" if turn % 2 else "PgDown")
        user.app.recovery.flush()
    user.quit()
    user.launch()
    assert len(user.app.recovery.copies()) == 2
    user.click_button("Recover it")
    assert user.data.row_count == 62


def test_undo_back_into_a_lesson_keeps_the_view_of_the_work_behind_it(user):
    add_points(user)
    user.pick_from(user.window.menus.lessons, "4. ")
    user.click_button("Close lesson")
    user.press("N")
    user.undo()
    user.click_button("Close lesson")
    assert (user.data.row_count, user.frame.view.compare) == (61, True)


def test_a_file_that_another_window_has_saved_is_not_replaced_unasked(
    user, second_window, tmp_path
):
    user.save_as = path = tmp_path / "talk.linreg"
    user.press(SAVE)
    other = second_window()
    other.open(path)
    other.run("add scene")
    other.press(SAVE)
    user.return_to_window()
    assert user.window.isWindowModified()
    add_points(user)
    user.press(SAVE)
    assert "Not saved" in user.message
    assert (len(linreg.load(path).scenes), user.window.isWindowModified()) == (1, True)

    user.save_as = tmp_path / "mine.linreg"
    user.click_button("Save as…")
    assert rows_of(linreg.load(user.save_as).current) == 61
    assert len(linreg.load(path).scenes) == 1


def test_a_file_that_is_replaced_on_request_can_be_recovered(user, tmp_path):
    user.save_as = path = tmp_path / "talk.linreg"
    user.press(SAVE)
    path.write_text(path.read_text("utf-8").replace("Houses", "Theirs!"), "utf-8")
    user.press(SAVE)
    user.click_button("Replace it")
    assert linreg.load(path).current.experiment.data.name == "Houses"
    user.pick_from(user.window.menus.recover, "talk.linreg before it was replaced")
    assert user.data.name == "Theirs!"


def test_a_second_window_leaves_the_first_ones_work_alone(user, second_window, qtbot):
    add_points(user)
    qtbot.waitUntil(lambda: user.app.recovery.idle)
    other = second_window()
    assert (other.message, other.app.recovery.copies()) == ("", [])
    add_points(other, 2)
    other.quit()
    user.kill()
    user.launch()
    assert sorted(copy.card.edited_rows for copy in user.app.recovery.copies()) == [1, 2]


def type_in_a_cell(user, text):
    panel = user.panel("data")
    user.click(panel.table.viewport(), panel.table.visualRect(panel.model.index(0, 1)).center())
    for letter in text:
        QTest.keyClick(user.window.focusWidget(), letter)


def test_what_is_half_typed_is_saved(user, tmp_path):
    user.save_as = tmp_path / "typed.linreg"
    type_in_a_cell(user, "1234")
    user.press(SAVE)
    assert linreg.load(user.save_as).current.experiment.data.values(0)[0] == 1234
    user.type(user.window.sidebar.descent.alpha, "0.25", enter=False)
    user.press(SAVE)
    user.type(user.window.sidebar.features.degree.lineEdit(), "3", enter=False)
    user.press(SAVE)
    settings = linreg.load(user.save_as).current.experiment.settings
    assert (settings.alpha, len(settings.features)) == (0.25, 3)


def test_what_is_half_typed_survives_a_quit(user):
    type_in_a_cell(user, "1234")
    user.quit()
    user.launch()
    user.click_button("Recover it")
    assert user.data.values(0)[0] == 1234


def test_save_does_not_say_saved_when_the_typed_cell_is_refused(user, tmp_path):
    user.save_as = tmp_path / "typed.linreg"
    type_in_a_cell(user, "12x")
    user.press(SAVE)
    assert user.message == "“12x” is not a number."


def test_escape_drops_what_is_typed_in_a_cell(user):
    type_in_a_cell(user, "1234")
    user.press("Esc")
    assert not user.data.is_edited


@pytest.fixture
def exporting(user, tmp_path):
    user.save_as = tmp_path / "run.mp4"
    user.run("animation")
    dialog = user.window.findChild(QDialog)
    dialog.options.seconds.setValue(1)
    QTest.mouseClick(dialog.export_button, Qt.MouseButton.LeftButton)
    dialog.close()
    assert not user.window.close()
    assert "run.mp4 is still being exported" in user.message
    return user.save_as


def test_closing_waits_for_an_export(user, exporting, qtbot):
    qtbot.waitUntil(lambda: not user.window.isVisible(), timeout=60_000)
    assert exporting.stat().st_size > 1000


def test_the_user_may_stay_instead(user, exporting):
    user.click_button("Stay open")
    assert (exporting.exists(), user.window.isVisible()) == (True, True)


def test_or_give_the_export_up(user, exporting):
    user.click_button("Cancel the export and close")
    assert not user.window.isVisible()
    assert [path.name for path in exporting.parent.iterdir()] == ["home"]


def test_the_theme_is_remembered(user):
    user.run("dark")
    user.quit()
    user.launch()
    assert user.window.appearance.theme.paper == "#12171f"
