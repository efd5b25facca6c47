import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from linreg_gui.files.saved import linreg
from linreg_gui.plots.cost.contour import ContourPlot, RivalContourPlot
from linreg_gui.plots.cost.parabola import SlicePlot
from linreg_gui.plots.drawing.theme import LIGHT
from linreg_gui.window.plot_area.plot_area import COST, HISTORY, RIVAL
from tests.plots.sight import look


def test_it_opens_paused_at_step_zero_and_keys_move_the_playhead(user):
    assert (user.frame.step, user.app.playback.playing) == (0, False)
    user.press("Right", "Right", "Right", "Left")
    assert user.frame.step == 2
    user.press("End")
    assert user.frame.step == user.fit.run.last
    user.press("Home")
    assert user.frame.step == 0


def test_scrubbing(user):
    timeline = user.window.transport.timeline
    user.click(timeline)
    assert 0 < user.frame.step < user.frame.length / 2
    user.drag(timeline, timeline.rect().center(), QPoint(timeline.width() + 50, 5))
    assert user.frame.step == user.frame.length


def test_playback_ends_by_itself_and_restarts(user, qtbot):
    user.choose(user.window.transport.speed, "1,000 steps/s")
    user.press("Space")
    qtbot.waitUntil(lambda: not user.app.playback.playing)
    assert user.frame.step == user.frame.length
    user.choose(user.window.transport.speed, "1 step/s")
    user.press("Space")
    assert user.frame.step < user.frame.length


def test_an_edit_keeps_the_step_and_the_end_stays_the_end(user):
    user.press("Right", "Right")
    user.toggle_feature("size", "x²")
    assert user.frame.step == 2
    user.press("End")
    short = user.frame.length
    user.toggle_feature("size", "x³")
    assert user.frame.step == user.frame.length > short


def test_a_click_on_the_contour_sets_the_start_and_scaling_keeps_that_line(user):
    user.click_button("Contour")
    user.click(user.canvas(COST), user.at(500, 300, COST))
    assert user.fit.theta(0) == pytest.approx([500, 300], abs=3)
    line = user.settings.start
    user.choose(user.window.sidebar.descent.scaling, "max")
    assert user.fit.in_data_units(user.fit.theta(0)) == pytest.approx(line)
    user.toggle_feature("size", "x²")
    assert user.settings.start is None


def test_on_the_surface_a_click_sets_the_start_and_a_drag_turns(user):
    plot, theta = user.plot(COST), user.fit.minimum + np.array([-150, 110])
    point = plot.box.project(plot.box.unit(np.append(theta, user.fit.problem.cost(theta))))
    user.click(user.canvas(COST), user.pixel(point))
    assert user.fit.theta(0) == pytest.approx(theta, abs=6)
    steps, camera = len(user.session.history.past), plot.camera
    user.drag(user.canvas(COST), QPoint(30, 60), QPoint(60, 70), QPoint(110, 80))
    assert user.session.view.camera.azimuth < camera.azimuth
    assert len(user.session.history.past) == steps


def test_hovering_previews_without_changing_anything(user):
    user.press("C")
    QTest.mouseMove(user.canvas(COST), user.at(400, 200, COST))
    QTest.mouseMove(user.canvas(COST), user.at(450, 250, COST))
    assert user.frame.hover == pytest.approx([450, 250], abs=3)
    assert not user.session.history.past


def test_dragging_alpha_into_the_red_diverges_and_the_fix_can_be_undone(user):
    slider = user.window.sidebar.descent.slider
    user.drag(slider, *(QPoint(round(slider.x_of(f)), 8) for f in (0.4, 0.6, 0.75)))
    assert user.fit.run.status == "converged"
    user.click(slider, QPoint(round(slider.x_of(0.78)), 8))
    user.press("End")
    assert user.fit.run.status == "diverged"
    assert user.window.advice.sentence.text().startswith("Diverges")
    user.click(user.window.advice.fix)
    assert user.fit.run.status == "converged"
    user.undo()
    assert user.fit.run.status == "diverged"
    assert len(user.session.history.past) == 2


def test_a_long_run_is_finished_while_alpha_is_held_still(user):
    slider = user.window.sidebar.descent.slider
    user.press("End")
    user.drag(slider, *(QPoint(round(slider.x_of(f)), 8) for f in (0.3, 0.1, 0.0)), release=False)
    user.wait()
    assert user.frame.editing and user.fit.run.status == "converged"
    assert user.frame.step == user.fit.run.last > 20_000


@pytest.mark.parametrize("text", ["nan", "-1", "0", "fast", "1e999"])
def test_a_bad_alpha_is_refused_and_the_field_goes_back(user, text):
    field = user.window.sidebar.descent.alpha
    user.type(field, text)
    assert user.message
    assert (field.text(), user.settings.alpha) == ("0.1", None)


def test_a_student_breaks_descent_repairs_it_and_predicts(user, reference_data):
    user.open(reference_data / "course" / "ex1data2.txt")
    user.toggle_feature("col2", "x")
    user.choose(user.window.sidebar.descent.scaling, "none")
    user.type(user.window.sidebar.descent.alpha, "0.01")
    assert "different scales" in user.window.advice.sentence.text()
    user.click_button("Scale the features and reset α")
    panel = user.panel("predict")
    user.type(panel.fields[0], "1650")
    user.type(panel.fields[1], "3")
    assert [answer.text() for answer in panel.answers[1:]] == ["293,081", "293,081"]
    assert not panel.note.text()


def test_prediction_builds_features_and_warns_of_extrapolation(user, table):
    user.open(table("x,y\n1,2\n2,5\n3,10\n4,17\n"))
    user.toggle_feature("x", "x²")
    panel = user.panel("predict")
    user.type(panel.fields[0], "10")
    assert [answer.text() for answer in panel.answers[1:]] == ["101", "101"]
    assert "extrapolates" in panel.note.text()
    assert user.plot().axes.region.right > 10


def test_a_formula_is_checked_as_it_is_typed(user):
    controls = user.window.sidebar.features
    user.type(controls.formula, "length*widht")
    assert "Did you mean “width”?" in controls.verdict.text()
    assert user.settings.features == ("size",)
    user.type(controls.formula, "Length * width")
    assert user.settings.features == ("size", "length*width")
    item = controls.extras.visualItemRect(controls.extras.item(0))
    user.click(controls.extras.viewport(), item.center())
    assert user.settings.features == ("size",)


def test_polynomial_degree(user):
    user.type(user.window.sidebar.features.degree.lineEdit(), "3")
    assert user.settings.features == ("size", "size^2", "size^3")


def test_pins_race_on_one_counter_and_keep_to_their_own_surface(user):
    user.press("S")
    assert sorted(runner.fit.alpha for runner in user.frame.runners) == [0.01, 0.03, 0.1, 0.3, 1]
    assert user.frame.length == max(runner.fit.run.last for runner in user.frame.runners)
    assert len(user.plot(COST).trails()) > 5
    user.choose(user.window.sidebar.descent.scaling, "max")
    assert {trail.runner.pin for trail in user.plot(COST).trails()} == {None}
    user.unpin_by_its_name(HISTORY)
    assert len(user.frame.runners) == 4


def test_scaled_against_unscaled_side_by_side(user):
    user.run("race scalings")
    assert (type(user.plot(COST)), type(user.plot(RIVAL))) == (ContourPlot, RivalContourPlot)
    assert [user.plot(place).fit.settings.scaling for place in (COST, RIVAL)] == ["std", "none"]


def test_one_parameter_has_a_parabola_for_its_cost(user):
    descent = user.window.sidebar.descent
    user.click(descent.more)
    user.click(descent.intercept, QPoint(8, descent.intercept.height() // 2))
    assert type(user.plot(COST)) is SlicePlot


def test_the_bowl_is_drawn_when_no_theta_helps(user, table):
    user.open(table("a,b,y\n-1,1,5\n1,1,5.000000000001\n-1,-1,5\n1,-1,5\n"))
    user.app.editor.set(features=("a", "b"), intercept=False)
    assert user.plot(COST).landscape.centre == pytest.approx([0, 0], abs=1e-11)


def test_this_step_shows_the_arithmetic(user, table):
    user.open(table("x,y\n1,1\n2,2\n4,6\n5,7\n"))
    user.choose(user.window.sidebar.descent.scaling, "none")
    user.type(user.window.sidebar.descent.alpha, "0.1")
    assert user.panel("step").sheet.plot.lines() == [
        ["θ₀ :=", "0", "−  0.1  ×", "(−4.000)", "=", "0.4000"],
        ["θ₁ :=", "0", "−  0.1  ×", "(−16.00)", "=", "1.600"],
    ]


def test_timing_can_be_stopped(user, qtbot):
    panel = user.panel("timing")
    QTest.mouseClick(panel.start, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: "Measured up to" in panel.conclusion.text(), timeout=20_000)
    user.click(panel.start)
    assert panel.start.text() == "Time both methods"
    assert 0 < len(user.frame.timings) < 12


def test_continuing_from_here_with_another_alpha_keeps_the_path(user, tmp_path):
    user.press("Right", "Right", "Right")
    left = 0.9**3
    user.click_button("Continue from here")
    user.type(user.window.sidebar.descent.alpha, "0.5")
    user.press("Right")
    assert user.fit.theta(0) == pytest.approx((1 - left) * user.fit.minimum)
    assert user.fit.theta(1) == pytest.approx((1 - left / 2) * user.fit.minimum)
    user.session.hide_path_ahead()
    seen = look(user.plot(HISTORY))
    trails = seen.all("segments", LIGHT.current)[:2]
    before, after = (seen.read(mark.ends.reshape(-1, 2)) for mark in trails)
    assert (before[[0, -1], 0], after[:, 0]) == (
        pytest.approx([0, 3], abs=1e-9),
        pytest.approx([3, 4]),
    )
    assert before[-1, 1] == pytest.approx(after[0, 1])

    user.save_as = tmp_path / "two legs.linreg"
    user.run("save")
    assert linreg.load(user.save_as).current.legs == user.session.workspace.scene.legs != ()
    user.toggle_feature("size", "x²")
    assert not user.frame.legs
    user.undo()
    assert len(user.frame.legs) == 1
    user.press("Home", "H")
    assert "has not moved" in user.message


def test_on_the_plane_pointing_previews_and_a_click_starts_there(user):
    user.toggle_feature("size", "√x")
    user.press("C")
    plane, region = user.plot(COST).landscape, user.plot(COST).axes.region
    there = plane.theta(np.array([-200.0, 100]))
    QTest.mouseMove(user.canvas(COST), user.at(-190, 90, COST))
    QTest.mouseMove(user.canvas(COST), user.at(-200, 100, COST))
    assert user.frame.hover == pytest.approx(there, abs=3)
    user.click(user.canvas(COST), user.at(-200, 100, COST))
    assert user.fit.start == pytest.approx(there, abs=3)
    assert user.plot(COST).axes.region.size == pytest.approx(region.size)


def test_the_plane_holds_still_while_a_point_is_dragged(user):
    user.toggle_feature("size", "√x")
    plot = user.plot(COST)
    follow, camera, row = plot.landscape.follow, plot.camera, user.row_at(0)
    user.drag(user.canvas(), row, row + QPoint(10, 30), row + QPoint(20, 150), release=False)
    assert user.data.is_edited
    assert (user.plot(COST).landscape.follow.tolist(), plot.camera) == (follow.tolist(), camera)
    QTest.mouseRelease(user.canvas(), Qt.MouseButton.LeftButton)


def test_playback_glides_and_a_pause_rests_on_a_whole_step(user, qtbot):
    user.press("Space")
    qtbot.waitUntil(lambda: user.frame.glide > 0)
    user.press("Space")
    assert user.frame.glide == 0
