"""Writing scenes, and giving a talk with them."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialog, QLabel
from pytest import approx

from linreg_gui.core.lecture.markup import Script
from linreg_gui.files.built_in import translated_lesson
from linreg_gui.files.languages import languages, speak
from linreg_gui.files.saved import linreg
from linreg_gui.files.saved.lessons import lessons
from linreg_gui.plots.drawing.theme import LIGHT
from linreg_gui.window.plot_area.plot_area import COST, FIT, HISTORY
from tests.plots.sight import look


@pytest.fixture
def present(user, monkeypatch):
    """On a screen of this size, which the offscreen platform does not have."""

    def start(width=1280, height=720):
        monkeypatch.setattr(type(user.window.screen()), "size", lambda screen: QSize(width, height))
        monkeypatch.setattr(user.window, "setWindowState", lambda state: None)
        user.press("F5")
        user.window.resize(width, height)
        user.wait()

    return start


def add_scene(user, *words):
    user.run("add scene")
    user.app.storyboard.describe(Script(*words), "")
    user.wait()


def page(user):
    return user.session.workspace.document.page


def has_colour(widget, colour):
    image = widget.grab().toImage()
    return QColor(colour).rgb() in np.frombuffer(image.constBits(), np.uint32)


def test_one_key_reveals_plays_and_turns_the_page(user, present):
    user.run("withhold line")
    add_scene(user, "One", "Which line?", "This line, surely.")
    user.run("withhold line")
    user.run("plays")
    add_scene(user, "Two")
    user.press("PgUp")
    present()
    assert not look(user.plot()).all("line", LIGHT.current)
    assert not has_colour(user.window.heading, LIGHT.accent)
    assert not has_colour(user.window.plot_area.readout, LIGHT.current)
    user.press("PgDown")
    assert look(user.plot()).all("line", LIGHT.current)
    assert has_colour(user.window.heading, LIGHT.accent)
    assert (user.app.playback.playing, user.app.storyboard.has_draft) == (False, False)
    user.press("PgDown")
    assert user.app.playback.playing
    user.press("PgDown")
    assert (page(user), user.frame.step) == (0, user.frame.length)
    user.press("PgUp")
    assert (page(user), user.frame.step, user.frame.asks) == (0, 0, True)
    user.press(*["PgDown"] * 5)
    assert (page(user), user.app.playback.playing) == (1, False)
    user.press("Esc", "F5")
    assert (page(user), user.app.mode.presenting) == (1, True)


def test_going_back_shows_a_scene_as_the_class_left_it(user, present):
    add_scene(user, "One", "Why?", "Because.")
    add_scene(user, "Two")
    user.press("PgUp")
    present()
    user.press("Shift+PgDown", "PgUp")
    assert (page(user), user.frame.step, user.frame.asks) == (0, 0, True)
    user.press(*["PgDown"] * 4, "PgUp")
    assert (page(user), user.frame.step, user.frame.asks) == (0, user.frame.length, False)
    user.press("PgDown")
    assert page(user) == 1


def test_going_back_from_the_first_scene_rewinds_its_run(user, present):
    add_scene(user, "One")
    present()
    user.press("PgDown", "PgDown")
    assert user.frame.step == user.frame.length > 0
    user.press("PgUp")
    assert (page(user), user.frame.step) == (0, 0)
    user.press("Right", "Right")
    assert user.frame.step == 2
    user.press("PgUp")
    assert user.frame.step == 0


def test_add_scene_says_where_the_changes_went_and_can_pass_them_back(user):
    add_scene(user, "One")
    user.press("2")
    user.run("add scene")
    assert "not into scene 1" in user.message
    user.click_button("Update that too")
    scenes = user.session.workspace.document.scenes
    assert [(s.title, s.view.plots) for s in scenes] == [("One", ("cost",)), ("Scene 2", ("cost",))]


def test_update_after_a_rehearsal_leaves_the_run_to_be_played(user):
    add_scene(user, "One")
    user.press("]", "End")
    user.run("update scene")
    assert user.session.workspace.document.chosen.step == 0
    user.press("End")
    user.run("update scene")
    assert user.session.workspace.document.chosen.step == user.frame.length


def test_asking_for_the_cost_plot_shows_it_in_a_scene_without_a_line(user):
    user.run("show line")
    user.press("2")
    assert user.frame.plots == ("cost",)


def test_an_answer_is_on_show_while_it_is_written(user):
    add_scene(user, "One", "Why?", "Because.")
    tabs = user.panel("scenes").texts.tabBar()
    for place, asks in ((1, False), (0, True)):
        user.click(tabs, tabs.tabRect(place).center())
        assert user.frame.asks == asks


def test_closing_an_unsaved_lecture_says_so_and_it_is_offered_first(user):
    add_scene(user, "One")
    user.click_button("Close lesson")
    user.click_button("Bring them back")
    assert len(user.session.workspace.document.scenes) == 1
    user.click_button("Close lesson")
    user.press("]")
    user.quit()
    user.launch()
    assert "1 scene" in user.message


def test_the_guess_stays_beside_the_answer(user, present):
    user.press("G")
    add_scene(user, "Guess")
    present()
    handle = user.plot()._handles()[0]
    user.drag(user.canvas(), user.pixel(handle, FIT), user.at(3000, 200), user.at(3000, 300))
    guess = look(user.plot()).one("line", LIGHT.current).points
    assert "the guess" in look(user.plot()).words
    user.press("PgDown", "PgDown", "PgDown")
    seen = look(user.plot())
    assert seen.one("line", LIGHT.muted).points == approx(guess)
    assert "normal equation" in seen.words
    assert any(words.startswith("the guess, J = ") for words in seen.words)


def test_the_plots_have_the_stage_and_no_message_is_projected(user, present):
    present()
    views = [pane.view for pane in user.window.plot_area.panes if pane.isVisible()]
    assert sum(view.width() * view.height() for view in views) >= 0.78 * 1280 * 720
    user.press("P", "P")
    assert not user.message
    user.press("Esc")
    assert "pinned already" in user.message


def test_the_controls_fade_until_the_pointer_moves(user, present, qtbot):
    footer = user.window.footer
    footer._rest.setInterval(1)
    present()
    qtbot.waitUntil(lambda: footer.faded)
    assert not has_colour(footer, LIGHT.accent)
    user.press("D", "Y")
    assert footer.faded and "size and size² · std scaling · batch · λ" in footer.lines()[0]
    footer._rest.setInterval(60_000)
    QTest.mouseMove(user.window.windowHandle(), QPoint(300, 300))
    assert has_colour(footer, LIGHT.accent)


def test_one_key_blanks_the_screen_and_the_clicker_brings_it_back(user, present):
    present()
    user.press("B")
    assert not has_colour(user.window, LIGHT.paper)
    user.press("PgDown")
    assert has_colour(user.window, LIGHT.paper) and not user.app.playback.playing


def test_what_if_keys(user):
    user.type(user.window.sidebar.descent.alpha, "1.5")
    user.press("D", "D", "Shift+D", "K", "K", "U", "Y", "Y", "Shift+Y")
    settings = user.settings
    assert (settings.features, settings.scaling) == (("size", "size^2"), "max")
    assert (settings.update, settings.alpha) == ("sequential", None)
    assert settings.ridge > 0 and user.fit.run.status != "diverged"
    user.press("Shift+Y")
    user.pick_from(user.window.menus.features, "√size")
    assert (user.settings.features[-1], user.settings.ridge) == ("sqrt(size)", 0)


@pytest.mark.parametrize(
    ("place", "setup"),
    [
        *((place, ()) for place in (FIT, COST, HISTORY)),
        *((COST, (name,)) for name in ("cost contour", "cost slice", "raise degree")),
        *((FIT, (name,)) for name in ("fit predicted", "fit residuals", "sheet")),
        (HISTORY, ("log_cost", "log_steps")),
    ],
)
def test_a_stroke_lands_under_the_pen_and_edits_nothing(user, place, setup):
    for name in setup:
        user.toggle_feature("width", "x") if name == "sheet" else user.run(name)
    before, path = user.session.workspace.experiment, np.array([(150, 200), (190, 230), (210, 180)])
    user.press("I")
    user.drag(user.canvas(place), *(QPoint(*point) for point in path.tolist()))
    drawn = look(user.plot(place)).one("line", LIGHT.chalk).points * user.plot(place).magnification
    assert drawn == approx(path, abs=1)
    assert user.session.workspace.experiment == before
    user.click(user.canvas(place), QPoint(170, 215), Qt.MouseButton.RightButton)
    assert not user.frame.marks


def test_a_stroke_is_seen_while_it_is_drawn_and_is_gone_when_undone(user):
    user.press("End", "I")
    path = [user.at(1000, 500), user.at(2000, 550), user.at(3000, 100)]
    user.drag(user.canvas(), *path, release=False)
    picture = user.canvas().grab().toImage()
    seen = picture.pixelColor((path[0] + path[1]) / 2)
    assert seen.getRgb() == approx(QColor(LIGHT.chalk).getRgb(), abs=2)
    QTest.mouseRelease(user.canvas(), Qt.MouseButton.LeftButton, pos=path[-1])
    user.undo()
    assert not has_colour(user.canvas(), LIGHT.chalk)


def test_marks_stay_with_their_data_and_their_scene(user, present, tmp_path):
    add_scene(user, "Marked")
    user.press("T")
    user.drag(user.canvas(), user.at(3000, 200), user.at(2500, 300), user.at(2000, 380))
    QTest.keyClicks(user.window.label_field, "<b>here")
    QTest.keyClick(user.window.label_field, Qt.Key.Key_Return)
    user.press("Esc")
    assert not user.app.storyboard.has_draft
    user.save_as = tmp_path / "marked.linreg"
    user.run("save")
    (mark,) = linreg.load(user.save_as).scenes[0].marks
    assert (mark.kind, mark.text) == ("arrow", "<b>here")

    user.app.editor.rename(user.data, {0: "area"})
    user.drag(user.canvas(), user.at(3500, 100), user.at(3400, 110), user.at(3200, 150))
    present(1920, 1080)
    (ink,) = user.plot().inks
    assert user.plot().axes.values(ink.points) == approx(np.array([(2000, 380), (3000, 200)]), 0.01)
    assert "<b>here" in look(user.plot()).words
    user.app.editor.set(features=("width",))
    assert (user.plot().inks, len(user.frame.marks)) == ((), 1)


def test_a_frozen_curve_stays_when_an_outlier_is_added(user):
    user.press("End", "Z")
    theta = user.fit.exact_in_data_units
    user.click(user.canvas(), user.at(3800, 20))
    x, h = np.array(user.frame.marks[0].points).T
    assert h == approx(theta[0] + theta[1] * x, abs=1e-4)
    assert user.fit.exact_in_data_units[1] < 0.95 * theta[1]
    assert "before" in look(user.plot()).words
    user.press("Shift+Z")
    assert "before" not in look(user.plot()).words


def flagged(strip):
    icons = (strip.item(n).icon().pixmap(128, 72).toImage() for n in range(strip.count()))
    return [n for n, icon in enumerate(icons) if icon.pixelColor(9, 66).name() == LIGHT.current]


def test_the_strip_of_scenes(user, qtbot):
    for title in "ABC":
        add_scene(user, title)
    panel = user.window.drawer.panel
    strip = panel.list
    qtbot.waitUntil(lambda: len(strip._pictures) == 3 and not strip.painting)
    assert has_colour(strip, LIGHT.ink) and flagged(strip) == []
    user.drag(strip.viewport(), *(strip.visualItemRect(strip.item(n)).center() for n in (0, 1, 2)))
    user.click_button("Duplicate")
    QTest.keyClicks(panel.notes, "Ask first")
    scenes = user.session.workspace.document.scenes
    assert [scene.title + scene.notes for scene in scenes] == ["B", "C", "A", "AAsk first"]
    user.toggle_feature("size", "x²")
    user.press("PgUp")
    assert panel.isVisible() and flagged(strip) == [3]
    QTest.keyClicks(panel.caption, r"See $\frac{1}{$.")
    assert panel.hint.text().startswith(r"$\frac{1}{$ is shown as typed")


def test_the_window_hands_out_the_lecture(user, tmp_path):
    add_scene(user, "One", "Question", "Answer")
    user.save_as = tmp_path / "talk.pdf"
    user.run("handout")
    QTest.keyClick(user.window.findChildren(QDialog)[-1], Qt.Key.Key_Return)
    user.wait()
    assert user.message == "Saved talk.pdf."
    assert user.save_as.read_bytes().count(b"/Type /Page\n") == 2


def cut_off(window):
    """The words of buttons and labels that lack the room for them."""
    cut = []
    for widget in (*window.findChildren(QAbstractButton), *window.findChildren(QLabel)):
        if not (widget.isVisible() and widget.text()) or widget.visibleRegion().isEmpty():
            continue
        if isinstance(widget, QLabel) and widget.wordWrap():
            short = widget.heightForWidth(widget.width()) > widget.height() + 1
        else:
            short = widget.sizeHint().width() > widget.visibleRegion().boundingRect().width() + 1
        cut += [widget.text()] * short
    return cut


@pytest.mark.parametrize(
    "size", [(1024, 768), (1280, 720), (1366, 768), (1920, 1080), (2560, 1440)]
)
@pytest.mark.parametrize("language", languages())
def test_no_words_are_cut_off(user, present, size, language):
    speak(language)
    user.kill()
    user.launch()
    user.app.documents.open_lesson(translated_lesson(lessons()[8]))
    user.window.resize(*size)
    user.press("PgDown", "F")
    for name in ("compare", "models", "step", "predict", "data", "scenes"):
        user.panel(name)
        assert cut_off(user.window) == [], name
    present(*size)
    for _ in ("Play", "Pause"):
        assert cut_off(user.window) == []
        assert user.window.transport.timeline.width() > size[0] / 12
        user.press("Space")
