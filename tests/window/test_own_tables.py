"""What a table of the user's own gets in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from linreg_gui.plots.drawing.theme import LIGHT
from tests.plots.sight import look

LINE = "x,y\n1,3\n2,5\n4,9\n8,17\n"
CODED = "hours,mark\n1,52\n2,55\n3,9999\n4,61\n5,64\n6,9999\n7,70\n8,73\n"
DOUBTFUL = "a\tlitres\n1\t1.125\n2\t2.375\n5\t3\n4\t4.625\n"


def save_and_reopen(user, tmp_path):
    user.save_as = tmp_path / "again.linreg"
    user.press(QKeySequence.StandardKey.Save)
    user.open(user.save_as)


def test_a_click_deselects_and_only_the_tool_adds(user, table):
    user.run("spray")
    user.open(table(LINE))
    user.click(user.canvas(), user.row_at(1))
    user.click(user.canvas(), user.at(6, 4))
    assert (user.data.is_edited, len(user.frame.selection)) == (False, 0)
    user.click_button("Add points")
    user.click(user.canvas(), user.at(6, 4))
    user.drag(user.canvas(), user.row_at(0), user.at(1.5, 8), user.at(2, 12))
    user.click(user.canvas(), user.row_at(2), Qt.MouseButton.RightButton)
    words = "1 row was added. 1 row was changed. 1 row was deleted."
    assert user.window.sidebar.data.edits.text() == words
    user.click_button("Back to the file as it was")
    assert user.fit.exact_in_data_units == pytest.approx([1, 2])
    user.undo()
    assert user.window.sidebar.data.edits.text() == words


def test_added_rows_are_still_marked_in_a_saved_file(user, table, tmp_path):
    user.open(table(LINE))
    user.run("add")
    user.click(user.canvas(), user.at(6, 4))
    user.click(user.canvas(), user.row_at(0), Qt.MouseButton.RightButton)
    save_and_reopen(user, tmp_path)
    assert (user.data.added.tolist(), user.frame.adds_on_click) == ([3], False)
    user.click_button("Drop added rows and new edits")
    assert user.fit.exact_in_data_units == pytest.approx([1, 2])
    assert not user.window.sidebar.data.edits.isVisible()


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize(
    ("text", "answer", "values"),
    [
        (CODED, "It is a gap", [52, 55, 61, 64, 70, 73]),
        (CODED, "It is a number", [52, 55, 9999, 61, 64, 9999, 70, 73]),
        (DOUBTFUL, "It is 1.125", [1.125, 2.375, 3, 4.625]),
        (DOUBTFUL, "It is 1125", [1125, 2375, 3, 4625]),
    ],
)
def test_one_click_settles_a_doubt_even_after_saving(
    user, table, tmp_path, text, answer, values, saved
):
    user.open(table(text))
    if saved:
        save_and_reopen(user, tmp_path)
    assert user.window.sidebar.data.doubt.isVisible()
    user.click_button(answer)
    assert user.data.values(1)[user.fit.design.rows].tolist() == values
    assert not user.window.sidebar.data.doubt.isVisible()


def test_columns_are_renamed_and_the_model_and_its_pins_follow(user, table):
    user.open(table("1;3,5\n2;5,5\n4;9,5\n8;19,5\n"))
    user.press("P")
    user.toggle_feature("col1", "√x")
    user.click_button("Name the columns…")
    dialog = user.window.findChild(QDialog)
    assert QTest.qWaitForWindowActive(dialog)
    for name, key in (("floor area", Qt.Key.Key_Tab), ("price", Qt.Key.Key_Return)):
        QTest.keyClicks(dialog.focusWidget(), name)
        QTest.keyClick(dialog.focusWidget(), key)
        user.wait()
    user.return_to_window()
    assert user.data.names == ["floor area", "price"]
    assert [runner.label for runner in user.frame.runners][1].startswith("floor area")
    user.choose(user.panel("file").choices["encoding"], "cp1252")
    assert user.settings.features == ("`floor area`", "sqrt(`floor area`)")


def test_a_click_on_a_line_of_the_file_picks_the_header(user, table):
    user.open(table("first,second\n10,20\n1,3\n2,5\n4,9\n"))
    lines = user.panel("file").lines
    assert lines.cells.rows[:2] == [["1", "header", "first,second"], ["2", "", "10,20"]]
    for names, rows in ((["10", "20"], 3), (["col1", "col2"], 4)):
        user.click(lines.viewport(), lines.visualRect(lines.model().index(1, 2)).center())
        assert (user.data.names, user.fit.design.m) == (names, rows)


def test_a_guessed_target_is_a_question_until_it_is_answered(user, table):
    question = user.window.sidebar.target.question
    user.open(table(LINE))
    assert not question.isVisible()
    user.open(table("oak,ash,elm\n1.5,7,3\n2.5,4,8\n4.5,9,4\n7.5,1,9\n"))
    assert question.text() == "Is elm what you want to predict?"
    user.click_button("Yes")
    assert not (question.isVisible() or user.window.isWindowModified())


def test_a_predicted_date_is_a_date(user, table):
    user.open(table("share,reached\n10,2024-01-10\n20,2024-01-20\n40,2024-02-09\n"))
    user.choose(user.window.sidebar.target.target, "reached")
    panel = user.panel("predict")
    user.type(panel.fields[0], "30")
    user.press("End")
    assert [answer.text() for answer in panel.answers] == ["2024-01-30"] * 3
    assert "2024-01-30" in look(user.plot()).words


def test_the_start_reads_what_the_app_writes(user):
    descent = user.window.sidebar.descent
    user.click(descent.more)
    user.type(descent.start, "(334,302; 99,411)")
    assert user.settings.start == (334_302, 99_411)
    user.type(descent.start, descent.start.text() + " ")
    assert user.settings.start == (334_302, 99_411)


def test_a_centred_column_stays_centred_as_its_degree_changes(user, table):
    user.open(table("year,y\n" + "".join(f"{2005 + n},{n * n % 11 + n}\n" for n in range(16))))
    user.toggle_feature("year", "x²")
    user.click_button("Centre year")
    user.toggle_feature("year", "x³")
    assert user.settings.features == ("year-2012", "(year-2012)^2", "(year-2012)^3")
    user.type(user.window.sidebar.features.degree.lineEdit(), "2")
    assert user.settings.features == ("year-2012", "(year-2012)^2")
    assert user.fit.run.status == "converged"


@pytest.mark.parametrize("rows", [2000, 40_000])
def test_every_row_comes_back_when_playback_rests(user, table, rows):
    user.open(table("x,y\n" + "".join(f"{n * 37 % 1001},{n * 91 % 503}\n" for n in range(rows))))
    user.run("fit residuals")
    user.window.commands["last"].trigger()
    assert len(look(user.plot()).one("dots", LIGHT.current).points) <= 800
    user.wait()
    assert not user.frame.moving
    assert rows > 10_000 or len(look(user.plot()).one("dots", LIGHT.current).points) == rows


def test_a_long_forecast_does_not_push_the_sidebars_controls_out_of_sight(user):
    sidebar = user.window.sidebar
    user.type(sidebar.descent.alpha, "0.0000003")
    assert "000,000 steps" in sidebar.descent.forecast.text()
    assert sidebar.widget().width() <= sidebar.viewport().width()


def test_a_code_is_a_gap_only_in_the_column_that_was_asked_about(user, table):
    user.open(table("mark,y\n99,0\n97,1\n85,99\n92,2\n78,99\n99,3\n"))
    user.click_button("It is a gap")
    assert user.data.values(0)[user.fit.design.rows].tolist() == [99, 97, 92, 99]


@pytest.mark.parametrize("how", ["settle", "read again"])
def test_correcting_a_scenes_table_makes_a_draft_and_keeps_other_work(user, table, how):
    user.open(table(CODED))
    user.run("add scene")
    user.open(table(LINE, "other.csv"))
    user.press("PgDown")
    if how == "settle":
        user.click_button("It is a gap")
    else:
        user.choose(user.panel("file").choices["encoding"], "cp1252")
    document = user.window.app.session.workspace.document
    assert (document.page, user.data.names) == (0, ["hours", "mark"])
    assert document.aside.experiment.data.names == ["x", "y"]
