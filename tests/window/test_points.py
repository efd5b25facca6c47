import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from linreg_gui.window.plot_area.plot_area import COST
from tests.plots.sight import look


def empty_canvas(user):
    user.run("canvas")
    dialog = user.window.findChild(QDialog)
    for fields, texts in zip(
        dialog.axes, (("size", "0", "4,000"), ("price", "100", "500")), strict=True
    ):
        for field, text in zip(fields, texts, strict=True):
            user.type(field, text, enter=False)
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    user.return_to_window()


def test_place_points_pick_a_root_play_and_compare(user, qtbot):
    empty_canvas(user)
    assert "there are none" in user.window.advice.sentence.text()
    region = user.plot().axes.region
    places = [(400, 160), (900, 240), (1600, 310), (2500, 400), (3600, 470)]
    user.click(user.canvas(), user.at(*places[0]))
    assert "only one" in user.window.advice.sentence.text()
    for place in places[1:]:
        user.click(user.canvas(), user.at(*place))
    assert user.plot().axes.region == region
    x, y = user.data.whole_rows(range(5)).T
    assert np.column_stack([x, y]) == pytest.approx(np.array(places), rel=0.03)

    user.toggle_feature("size", "√x")
    assert user.settings.features == ("size", "sqrt(size)")
    user.click(user.window.transport.play)
    qtbot.waitUntil(lambda: user.frame.step >= 2)
    user.press("Space")
    assert not user.app.playback.playing

    user.click_button("Compare with normal equation")
    panel = user.window.drawer.panel
    assert "not there yet" in panel.verdict.text()
    user.press("End")
    assert panel.verdict.text() == "Both methods reach the same θ."
    expected = np.linalg.lstsq(np.column_stack([np.ones(5), x, np.sqrt(x)]), y)[0]
    shown = [[float(c.replace("−", "-")) for c in row[:3]] for row in panel.table.cells.rows[:2]]
    assert pytest.approx(np.array([expected, expected]), rel=1e-5) == np.array(shown)


def test_points_at_one_x_say_what_is_needed(user):
    empty_canvas(user)
    for y in (200, 300, 400):
        user.click(user.canvas(), user.at(2000, y))
    assert "Every point has the same size" in user.window.advice.sentence.text()


def test_a_drag_is_live_holds_the_view_and_is_one_undo_step(user):
    before, region, slope = user.data, user.plot().axes.region, user.fit.minimum[1]
    row = int(user.data.values(0).argmin())
    path = (user.row_at(row), user.at(1000, 100), user.at(2000, 60), user.at(3500, 30))
    user.drag(user.canvas(), *path, release=False)
    assert user.fit.minimum[1] < slope
    assert user.plot(COST).landscape.centre == pytest.approx(user.fit.minimum)
    QTest.mouseRelease(user.canvas(), Qt.MouseButton.LeftButton, pos=path[-1])
    user.wait()
    assert user.data.whole_rows([row])[0, [0, 4]] == pytest.approx([3500, 30], abs=15)
    assert user.plot().axes.region == region
    user.undo()
    assert user.data is before
    user.run("redo")
    assert user.data.is_edited


@pytest.mark.parametrize("change", [{"plots": ("history",)}, {"fit": "residuals"}])
def test_a_plot_that_is_put_away_in_a_drag_edits_no_more(user, change):
    canvas, start = user.canvas(), user.row_at(0)
    user.drag(canvas, start, start + QPoint(0, -20), release=False)
    user.session.set_view(**change)
    moved = user.session.workspace.data
    assert moved.is_edited
    QTest.mouseMove(canvas, start + QPoint(0, -60))
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=start + QPoint(0, -60))
    assert user.session.workspace.data is moved
    assert not user.frame.editing


def test_right_click_and_delete_remove_points(user):
    lowest = int(user.data.values(4).argmin())
    user.click(user.canvas(), user.row_at(lowest), Qt.MouseButton.RightButton)
    highest = int(user.data.values(4).argmax())
    user.click(user.canvas(), user.row_at(highest))
    assert user.frame.selection.tolist() == [highest]
    user.press("Del")
    assert user.data.deleted.tolist() == sorted([lowest, highest])
    assert user.fit.design.m == 58


def test_the_view_holds_after_deleting_an_outlier_until_it_is_reset(user, table):
    user.open(table("x,y\n1,2\n2,99999\n3,7\n4,9\n"))
    user.click(user.canvas(), user.row_at(1), Qt.MouseButton.RightButton)
    assert user.plot().axes.region.top > 99999
    user.press("0")
    assert 9 < user.plot().axes.region.top < 10


def test_spray_and_eraser(user):
    empty_canvas(user)
    stroke = [user.at(x, 300) for x in range(500, 3501, 250)]
    user.run("spray")
    user.drag(user.canvas(), *stroke)
    sprayed = user.data.row_count
    assert sprayed > 20
    user.run("eraser")
    user.drag(user.canvas(), *stroke[:7])
    assert 0 < user.data.row_count < 0.75 * sprayed
    user.undo()
    assert user.data.row_count == sprayed
    user.undo()
    assert user.data.row_count == 0


def test_undefined_rows_are_counted_and_listed(user, table):
    user.open(table("x,y\n-4,1\n1,2\n4,3\n9,4\n16,\n"))
    user.toggle_feature("x", "√x")
    words = user.window.sidebar.data.left_out.text()
    assert "1 row where a feature is undefined (√x)" in words
    assert "1 row without a number" in words
    assert "feature undefined (1)" in look(user.plot()).words
    user.click(user.window.sidebar.data.see_rows)
    assert user.window.drawer.panel.model.rows.tolist() == [0, 4]


def test_a_click_cannot_add_a_row_of_two_columns_and_says_so(user):
    user.toggle_feature("bedrooms", "x")
    user.click(user.canvas(), QPoint(30, 30))
    assert not user.data.is_edited
    assert "Data table" in user.message


def test_guessing_moves_the_start_and_hides_the_answer(user):
    user.press("G")
    handle = user.plot()._handles()[0]
    x = user.plot().axes.values(handle)[0]
    user.drag(user.canvas(), user.pixel(handle, 0), user.at(x, 200), user.at(x, 450))
    theta = user.settings.start
    assert theta[0] + theta[1] * x == pytest.approx(450, abs=3)
    assert user.frame.conceals
    assert not user.data.is_edited
    user.click_button("Reveal")
    assert user.session.view.compare
