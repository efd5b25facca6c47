import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from linreg_gui.core.data.generator import generate
from linreg_gui.files.saved import linreg
from linreg_gui.files.saved.copies import CopyFolder
from linreg_gui.window.startup import report_error

SAVE = QKeySequence.StandardKey.Save


def add_point(user):
    user.click(user.canvas(), user.at(3000, 100))


def test_paste_from_a_spreadsheet_and_undo_it(user):
    add_point(user)
    before = user.data
    QApplication.clipboard().setText("hours\tmark\n1\t52,5\n2\t55\n4\t60\n")
    user.press(QKeySequence.StandardKey.Paste)
    assert user.fit.exact_in_data_units == pytest.approx([50, 2.5])
    user.undo()
    assert user.data is before


def test_a_dropped_file_opens_and_is_listed_as_recent(user, table):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(table("a,b\n1,3\n2,5\n4,9\n")))])
    centre = user.canvas().mapTo(user.window, user.canvas().rect().center())
    rest = Qt.DropAction.CopyAction, content, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
    QApplication.sendEvent(user.window.windowHandle(), QDragEnterEvent(QPointF(centre), *rest))
    QApplication.sendEvent(user.window.windowHandle(), QDropEvent(QPointF(centre), *rest))
    user.wait()
    assert user.data.names == ["a", "b"]
    user.pick_from(user.window.menus.samples, "Galileo")
    assert user.data.names == ["height", "distance"]
    user.pick_from(user.window.menus.recent, "table.csv")
    assert user.data.names == ["a", "b"]


@pytest.mark.parametrize("text", ["", "only,words\nhere,too\n", "x,y\n1e300,1\n2e300,2\n"])
def test_a_file_that_cannot_be_used_leaves_the_work(user, table, text):
    add_point(user)
    before = user.session.history
    user.open(table(text, "bad.csv"))
    assert "bad.csv" in user.message
    assert user.session.history is before


def test_a_load_can_be_cancelled(user, table):
    user.app.documents.open(table("a,b\n" + "1,2\n2,5\n" * 100_000))
    user.click(user.window.job_bar.cancel)
    assert user.data.name == "Houses"


def test_the_reading_can_be_corrected(user, table):
    user.open(table("A title\nx;y\n1,5;1.000\n2,5;2.000\n3,5;3.000\n"))
    assert "1.000" in user.window.sidebar.data.doubt.text()
    user.click(user.window.sidebar.data.details)
    panel = user.window.drawer.panel
    assert panel.lines.cells.rows[0] == ["1", "title line", "A title"]
    user.choose(panel.choices["decimal"], "point")
    assert user.data.values(1).tolist() == [1, 2, 3]
    user.choose(panel.choices["decimal"], "comma")
    assert user.data.values(1).tolist() == [1000, 2000, 3000]
    assert not user.window.sidebar.data.doubt.isVisible()


def test_the_table_edits_excludes_and_follows_the_plot(user, table):
    path = table(text := "x,y\n1,1\n2,2\n3,9\n5,5\n")
    user.open(path)
    panel = user.panel("data")
    view, model = panel.table, panel.model
    user.click(user.canvas(), user.row_at(2))
    assert [index.row() for index in view.selectionModel().selectedRows()] == [2]
    user.click_button("Exclude or include")
    assert user.fit.exact_in_data_units == pytest.approx([0, 1], abs=1e-12)
    user.undo()

    user.click(view.viewport(), view.visualRect(model.index(2, 2)).center())
    user.press("3", "Return")
    assert user.data.values(1).tolist() == [1, 2, 3, 5]
    user.click(view.viewport(), view.visualRect(model.index(0, 1)).center())
    assert user.frame.selection.tolist() == [0]
    user.press("Del")
    user.click(panel.add)
    user.press("7", "Return")
    assert [model.index(row, 1).data() for row in range(4)] == ["2", "3", "5", "7"]
    assert path.read_text() == text


def test_scenes_are_written_saved_and_presented(user, tmp_path):
    for shape, caption in (("x²", "a parabola"), ("√x", "a root"), ("x³", "a cubic")):
        user.toggle_feature("size", shape)
        user.run("add scene")
        QTest.keyClicks(user.window.drawer.panel.caption, caption)
    user.run("scene earlier")
    user.save_as = tmp_path / "talk.linreg"
    user.press(SAVE)
    assert not user.window.isWindowModified()
    captions = [scene.caption for scene in linreg.load(user.save_as).scenes]
    assert captions == ["a parabola", "a cubic", "a root"]

    user.quit()
    user.launch()
    assert not user.message
    user.open(user.save_as)
    user.press("Ctrl+F5")
    assert (user.window.heading.accessibleDescription(), user.settings.features[-1]) == (
        "a parabola",
        "size^2",
    )
    user.press(*["PgDown"] * 9)
    assert (user.window.heading.accessibleDescription(), user.settings.features[-1]) == (
        "a root",
        "sqrt(size)",
    )


def test_a_lecture_can_use_several_data_sets(user):
    user.run("add scene")
    user.pick_from(user.window.menus.samples, "Galileo")
    user.run("add scene")
    assert user.window.isWindowModified()
    user.press("PgUp")
    assert user.data.name == "Houses"
    user.click_button("Close lesson")
    assert (user.data.name, user.session.workspace.document.scenes) == ("Houses", ())


def test_the_typed_extension_picks_the_figures_format(user, tmp_path):
    user.save_as = tmp_path / "figure.pdf"
    user.run("figure")
    user.click(user.window.findChild(QDialog).export_button)
    assert user.save_as.read_bytes().startswith(b"%PDF")


def test_a_lesson_keeps_the_users_work(user):
    add_point(user)
    user.press("Right")
    mine = user.session.workspace
    user.pick_from(user.window.menus.lessons, "1. ")
    user.press("PgDown")
    user.pick_from(user.window.menus.lessons, "2. ")
    user.click_button("Close lesson")
    assert user.session.workspace == mine


def test_saving_and_turning_scenes_do_not_miss_an_edit_in_progress(user, tmp_path):
    window = user.window
    window.app.documents.start_with(lambda: generate("line", 300_000, 1, 0, seed=0))
    user.wait()
    for degree in (3, 4, 5, 6):
        window.app.editor.set_degree(0, degree)
        user.wait()
        user.run("add scene")
    for _ in range(3):
        window.commands["previous scene"].trigger()
    user.wait()
    assert len(user.settings.features) == 3
    window.app.editor.set_degree(0, 8)
    assert not user.session.idle
    user.save_as = tmp_path / "big.linreg"
    user.run("save")
    assert len(linreg.load(user.save_as).current.experiment.settings.features) == 8


def test_a_save_that_fails_while_closing_keeps_the_window_open(user, tmp_path):
    user.save_as = tmp_path / "absent" / "points.linreg"
    user.window.commands["save"].trigger()
    assert not user.window.close()
    assert "Cannot write “points.linreg”" in user.message
    assert user.window.isVisible()


def test_the_window_is_gone_while_closing_writes_the_safety_copy(user, monkeypatch):
    seen, write = [], CopyFolder.write

    def note(*arguments):
        seen.append(user.window.isVisible())
        write(*arguments)

    user.app.editor.set_degree(0, 2)
    monkeypatch.setattr(CopyFolder, "write", note)
    assert user.window.close()
    assert seen == [False]


def test_closing_stops_once_if_unsaved_points_cannot_be_kept(user, qtbot):
    user.quit()
    (user.home / "unsaved").rmdir()
    (user.home / "unsaved").write_text("a file where the folder should be")
    user.launch()
    add_point(user)
    qtbot.waitUntil(lambda: "no safety copy" in user.message)
    user.pick_from(user.window.menus.samples, "Galileo")
    assert not user.window.close()
    assert "close again" in user.message
    assert user.window.close()


def test_an_export_never_replaces_the_source(user, table):
    user.save_as = table(text := "x,y\n1,1\n2,3\n4,4\n")
    user.open(user.save_as)
    user.run("export steps")
    assert "source" in user.message
    assert user.save_as.read_text() == text


def test_numbers_and_the_formula_are_exported(user, table, tmp_path):
    user.open(table("x,y\n1,3\n2,5\n4,9\n"))
    user.press("End")
    user.save_as = tmp_path / "alpha 0.1"
    user.run("export steps")
    steps = np.loadtxt(tmp_path / "alpha 0.1.csv", delimiter=",", skiprows=1)
    assert steps[:, 0].tolist() == list(range(user.frame.length + 1))
    assert steps[0, 1] == pytest.approx((9 + 25 + 81) / 6)
    user.run("copy latex")
    assert QApplication.clipboard().text() == r"h_\theta(x) = 1 + 2 \cdot \text{x}"


def test_a_column_name_is_never_markup(user, table):
    user.open(table("<b>x</b>,<i>y</i>\n-1,3\n2,5\n4,9\n", "a&b.csv"))
    user.toggle_feature("<b>x</b>", "√x")
    for name in ("compare", "predict", "data", "step"):
        user.panel(name)
    labels = [label for label in user.window.findChildren(QLabel) if "<" in label.text()]
    assert len(labels) >= 3
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_an_unexpected_error_is_logged_and_the_work_stays(user):
    add_point(user)
    before, log = user.session.workspace, user.home / "errors.log"
    report_error(user.app, log, ZeroDivisionError, ZeroDivisionError("oops"), None)
    assert "Your work is intact" in user.message
    assert "ZeroDivisionError: oops" in log.read_text()
    assert user.session.workspace == before


def test_the_choices_of_an_export_serve_the_next_one_and_a_copy(user, qtbot):
    def options():
        user.run("figure")
        return user.window.findChildren(QDialog)[-1].options

    first = options()
    QTest.keyClicks(first.view, "Fit")
    QTest.keyClicks(first.preset, "Report")
    first.sides[1].setValue(1200)
    with qtbot.waitSignal(first.parent().reported):
        user.click(first.parent().copy_button)
    chosen = first.choices()
    first.parent().close()
    assert options().choices() == chosen and (chosen.spec.view, chosen.spec.dpi) == ("fit", 300)
    QApplication.clipboard().clear()
    with qtbot.waitSignal(QApplication.clipboard().dataChanged):
        user.run("copy figure")
    assert QApplication.clipboard().image().size().toTuple() == (1800, 1200)
    QApplication.clipboard().clear()
