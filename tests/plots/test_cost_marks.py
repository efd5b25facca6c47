"""Where the views of J put their marks."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.view import Region
from linreg_gui.plots.cost.contour import ContourPlot, RivalContourPlot
from linreg_gui.plots.cost.history import HistoryPlot
from linreg_gui.plots.cost.parabola import SlicePlot
from linreg_gui.plots.cost.surface import SurfacePlot
from linreg_gui.plots.drawing.axes import inside
from linreg_gui.plots.drawing.theme import LIGHT
from tests.plots.sight import look, numbers_in, value_of
from tests.plots.textbook import Textbook, Y


def corners_of(trail):
    return np.vstack([trail.ends[:1, :2], trail.ends[:, 2:]])


def unit(vector):
    return vector / np.linalg.norm(vector)


def test_the_contours_path_balls_start_and_star():
    book, slow = Textbook(), Textbook(alpha=0.1)
    seen = look(ContourPlot, book.frame(3, [slow], compare=True))
    for colour, shape, theta in (
        (LIGHT.current, "ball", book.thetas[3]),
        (LIGHT.pins[0], "ball", slow.thetas[3]),
        (LIGHT.current, "ring", (0, 0)),
        (LIGHT.exact, "star", book.best),
    ):
        assert seen.read(seen.one("marker", colour, shape=shape).point)[0] == approx(
            theta, abs=1e-9
        )
    path = seen.read(corners_of(seen.one("segments", LIGHT.current)))
    assert path == approx(book.thetas[:4], abs=1e-9)
    assert {"θ₀ (intercept)", "θ₁ (x)"} <= set(seen.words)


@pytest.mark.parametrize("step", [511, 512, 1501, 1999, 2000])
def test_late_in_a_long_run_the_balls_are_still_at_their_step(step):
    book = Textbook(alpha=0.002, steps=2000)
    frame = book.frame(step, log_cost=False, log_steps=False)
    seen = look(HistoryPlot, frame)
    ball = seen.one("marker", LIGHT.current, shape="ball").point
    assert seen.read(ball)[0] == approx((step, book.costs[step]))
    seen = look(SurfacePlot, frame)
    ball = seen.one("marker", LIGHT.current, shape="ball").point
    assert ball == approx(seen.project([*book.thetas[step], book.costs[step]])[0])


def test_an_unexplained_run_goes_straight_from_one_printed_j_to_the_next():
    text = "iter 5: J = 61.1\niter 20: J = 7.3\niter 35: J = 6.9"
    scene = Textbook().scene(40, log_cost=True, log_steps=False)
    frame = frame_of(replace(scene, own_run=text))
    frame.analysis.finished()
    seen = look(HistoryPlot, frame)
    ends = seen.all("segments", LIGHT.pins[8])[0].ends.reshape(-1, 2)
    steps, heights = seen.read(ends, up=np.log10).T
    assert steps.min() == approx(5)
    assert heights == approx(np.interp(steps, (5, 20, 35), np.log10([61.1, 7.3, 6.9])), abs=0.01)
    assert not any(len(dots.points) for dots in seen.all("dots", LIGHT.pins[8]))


def test_axes_stay_stretched_where_equal_ones_would_make_j_overflow():
    x = np.arange(1.0, 8)
    data = dataset_of("extremes", {"x": 1e-90 * x, "z": x, "y": 1e90 * Y})
    frame = Textbook(scaling="none").frame(0, data=data, equal_axes=True, axes=(0, 1))
    assert "axes stretched" in " ".join(look(ContourPlot, frame).words)


def test_the_contours_go_no_further_out_than_j_can_be_worked_out():
    book, far = Textbook(), Region(-1e200, 1e200, -1e200, 1e200)
    usual, asked = (look(ContourPlot, book.frame(0, cost_region=each)) for each in (None, far))
    assert asked.words == usual.words
    plot, near = ContourPlot(), Region(-1e9, 1e9, -1e9, 1e9)
    plot.resize(560, 520)
    plot.present(book.frame(0), LIGHT)
    assert plot.settle()
    assert [plot.looking_at(each) for each in (near, far)] == [{"cost_region": near}, {}]


def lowest_over_the_third(book, point):
    rest = Y - book.X[:, 1:] @ point
    return book.cost(np.array([rest.mean(), *point]))


@pytest.mark.parametrize(
    ("features", "view", "cost"),
    [
        (("x",), {}, Textbook.cost),
        (("x", "z"), {"axes": (1, 2)}, lowest_over_the_third),
        (
            ("x", "z"),
            {"axes": (1, 2), "others": "current"},
            lambda book, point: book.cost(np.array([book.thetas[3, 0], *point])),
        ),
    ],
)
def test_each_ring_is_level_and_its_label_is_its_cost(features, view, cost):
    book = Textbook(*features)
    seen = look(ContourPlot, book.frame(**view))
    within = seen.area.adjusted(0.01, 0.01, -0.01, -0.01)
    levels = []
    for ring in seen.all("line", LIGHT.ring):
        uncut = [point for point in ring.points if inside(point, within)]
        costs = [cost(book, point) for point in seen.read(uncut)]
        assert costs == approx([costs[0]] * len(costs), rel=2e-3)
        levels.append(costs[0])
    assert len(levels) > 5 and levels == sorted(levels)
    labels = [mark for mark in seen.all("text", LIGHT.ink) if mark.text[0].isdigit()]
    assert labels
    for label in labels:
        assert value_of(label.text) == approx(cost(book, seen.read(label.point)[0]), rel=6e-3)


@pytest.mark.parametrize("equal_axes", [True, False])
def test_the_gradient_arrow_points_downhill(equal_axes):
    book = Textbook()
    seen = look(ContourPlot, book.frame(gradient=True, equal_axes=equal_axes))
    arrow = seen.one("arrow")
    tail, tip = seen.read([arrow.tail, arrow.tip])
    assert tail == approx(book.thetas[3])
    assert unit(tip - tail) == approx(unit(-book.gradient(book.thetas[3])))
    width, height = np.abs(np.diff(seen.read([(0, 0), (1, 1)]), axis=0)[0])
    assert (width == approx(height)) == equal_axes


def test_a_rival_is_drawn_on_its_own_axes():
    rival = Textbook(scaling="none", alpha=0.01)
    seen = look(RivalContourPlot, Textbook().frame(3, [rival], cost="scalings", compare=True))
    assert seen.read(seen.one("marker", shape="ball").point)[0] == approx(rival.thetas[3])
    assert seen.read(seen.one("marker", shape="star").point)[0] == approx(rival.best)


def test_the_ball_its_path_and_the_star_are_at_their_cost_in_the_box():
    book = Textbook()
    seen = look(SurfacePlot, book.frame(compare=True))
    path = seen.project(np.column_stack([book.thetas, book.costs])[:4])
    assert seen.one("marker", shape="ball").point == approx(path[3])
    assert corners_of(seen.all("segments", LIGHT.current)[0]) == approx(path)
    star = seen.project([*book.best, book.cost(book.best)])[0]
    assert seen.one("marker", shape="star").point == approx(star)


def test_the_rim_of_the_bowl_is_a_level_of_the_cost_above_its_shadow():
    book = Textbook(scaling="std")
    seen = look(SurfacePlot, book.frame())
    rings = seen.all("line", LIGHT.ring)
    shadow, rim = seen.all("fill", LIGHT.ring)[0].points, rings[-1].points
    assert shadow[:, 0] == approx(rim[:, 0])
    origin, *along, up = seen.project([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)])
    basis = np.array(along) - origin
    # The ball's drop line ends on the floor, which tells how high that is.
    foot = seen.all("dots", LIGHT.current)[-1].points[0]
    floor = (foot - origin - book.thetas[3] @ basis)[1] / (up - origin)[1]
    thetas = (shadow - seen.project([0, 0, floor])) @ np.linalg.inv(basis)
    assert rim == approx(seen.project([(*theta, book.cost(theta)) for theta in thetas]))


@pytest.mark.parametrize(("intercept", "axis"), [(True, 0), (True, 1), (False, 0)])
def test_the_slice_has_the_parabola_its_tangent_and_the_step(intercept, axis):
    book = Textbook(intercept=intercept)
    seen, theta = look(SlicePlot, book.frame(2, slice_axis=axis)), book.thetas[2]
    along = np.arange(len(theta)) == axis
    values, costs = seen.read(seen.one("line", LIGHT.accent).points).T
    assert costs == approx([book.cost(np.where(along, value, theta)) for value in values])

    ball, slope = (theta[axis], book.costs[2]), book.gradient(theta)[axis]
    assert seen.read(seen.one("marker", shape="ball").point)[0] == approx(ball)
    left, right = seen.read(seen.one("line", LIGHT.ink).points)
    assert (left + right) / 2 == approx(ball)
    assert (right - left)[1] / (right - left)[0] == approx(slope)
    assert numbers_in(seen.one("tag").text) == approx([slope], rel=6e-3)
    assert seen.read(seen.one("arrow").tip)[0] == approx((book.thetas[3, axis], book.costs[2]))


@pytest.mark.parametrize("log_steps", [False, True])
@pytest.mark.parametrize("log_cost", [False, True])
def test_the_history_has_each_steps_cost_and_the_minimum(log_cost, log_steps):
    book, slow = Textbook(), Textbook(alpha=0.1)
    frame = book.frame(5, [slow], compare=True, log_cost=log_cost, log_steps=log_steps)
    seen = look(HistoryPlot, frame)
    scales = (np.log1p if log_steps else np.positive, np.log if log_cost else np.positive)

    def expected(run):
        return np.column_stack([scales[0](np.arange(6)), scales[1](run.costs[:6])])

    path = seen.read(corners_of(seen.one("segments", LIGHT.current)), *scales)
    assert path == approx(expected(book), abs=1e-9)
    for colour, run in ((LIGHT.current, book), (LIGHT.pins[0], slow)):
        assert seen.read(seen.one("marker", colour).point, *scales)[0] == approx(expected(run)[5])
    least = book.cost(book.best)
    level = seen.read(seen.one("line", LIGHT.exact).points, *scales)[:, 1]
    assert level == approx([scales[1](least)] * 2)
    assert numbers_in(seen.one("text", LIGHT.exact).text) == approx([least], rel=1e-3)
