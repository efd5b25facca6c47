"""Where the fit plots put their marks."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.plots.drawing.axes import inside
from linreg_gui.plots.drawing.theme import LIGHT
from linreg_gui.plots.fit.point_editor import PointEditor
from linreg_gui.plots.fit.scatter import PredictedPlot, ResidualPlot
from linreg_gui.plots.fit.surface import FitSurfacePlot
from tests.plots.sight import look, numbers_in
from tests.plots.textbook import COLUMNS, Textbook, Y

X = COLUMNS["x"]
POINTS = np.column_stack([X, Y])


@pytest.mark.parametrize("features", [("x",), ("x", "x^2")])
def test_the_points_and_every_curve(features):
    book, slow = Textbook(*features), Textbook(*features, alpha=0.1)
    pointed = book.best * 0.8
    seen = look(PointEditor, replace(book.frame(3, [slow], compare=True), hover=pointed))
    assert seen.read(seen.one("dots", LIGHT.data).points) == approx(POINTS)
    for colour, theta in (
        (LIGHT.current, book.thetas[3]),
        (LIGHT.pins[0], slow.thetas[3]),
        (LIGHT.exact, book.best),
        (LIGHT.muted, pointed),
    ):
        x, h = seen.read(seen.one("line", colour).points).T
        assert x.min() <= 1 and x.max() >= 9
        assert h == approx(book.h(theta, x=x))
    assert numbers_in(seen.one("tag").text) == approx([book.cost(pointed)], rel=1e-3)
    assert [seen.one("text", LIGHT.ink, angle=angle).text for angle in (0, -90)] == ["x", "y"]


@pytest.mark.parametrize("line", [(-2e7, 4e6), (2e7, -4e6), (0, 9), (1e6, 1), (-1e6, 1)])
def test_a_line_is_cut_off_just_outside_the_plot_and_keeps_its_slope(line):
    seen = look(PointEditor, Textbook().frame(0, settings={"start": line}))
    ends = seen.one("line", LIGHT.current).points
    assert len(ends) == (0 if abs(line[0]) == 1e6 else 2)
    assert inside(ends, seen.area, 9).all()
    x, h = seen.read(ends).T
    assert h == approx(line[0] + line[1] * x, abs=1e-4)


def test_residual_lines_join_each_point_to_the_line():
    book = Textbook()
    seen = look(PointEditor, book.frame(residuals="lines"))
    ends = seen.read(seen.one("segments", LIGHT.current).ends).reshape(-1, 4)
    assert ends == approx(np.column_stack([X, Y, X, book.X @ book.thetas[3]]))


def test_residual_squares_are_square_and_reach_from_each_point_to_the_line():
    book = Textbook()
    seen = look(PointEditor, book.frame(residuals="squares"))
    squares, h = seen.one("boxes").rectangles, book.X @ book.thetas[3]
    (left, top), (right, bottom) = (
        seen.read(corner).T for corner in (squares[:, :2], squares[:, :2] + squares[:, 2:])
    )
    assert squares[:, 2] == approx(squares[:, 3])
    assert (top, bottom) == (approx(np.maximum(Y, h)), approx(np.minimum(Y, h)))
    assert np.where(h < Y, right, left) == approx(X)


def test_excluded_selected_and_predicted_points():
    book = Textbook()
    data = dataset_of("eight", COLUMNS).with_added([(4, 0, 20)]).with_excluded([7], True)
    frame = book.frame(data=data, panel="predict", query=((0, 7.0),))
    seen = look(PointEditor, replace(frame, selection=np.array([2])))
    [answer] = book.h(book.thetas[3], x=np.array([7.0]))
    for colour, shape, place in (
        (LIGHT.muted, "ring", (4, 20)),
        (LIGHT.ink, "ring", (3, 11)),
        (LIGHT.ink, "diamond", (7, answer)),
    ):
        assert seen.read(seen.one("marker", colour, shape=shape).point)[0] == approx(place)
    assert numbers_in(seen.one("tag").text) == approx([answer], rel=1e-3)


def test_the_highlighted_row_is_the_one_that_moves_theta():
    book = Textbook()
    frame = book.frame(settings={"update": "stochastic"})
    seen = look(PointEditor, frame)
    x, y = seen.read(seen.one("marker", LIGHT.current).point)[0]
    row, theta = np.array([1, x / 9]), frame.fit.theta(3)
    assert frame.fit.theta(4) == approx(theta - 0.3 * (row @ theta - y) * row)


def test_the_handles_of_a_guess_lie_on_its_line():
    book = Textbook()
    seen = look(PointEditor, book.frame(guessing=True), device="screen")
    x, h = seen.read([mark.point for mark in seen.all("marker", LIGHT.current)]).T
    assert len(x) == 2
    assert h == approx(book.h(book.thetas[3], x=x))
    assert not look(PointEditor, book.frame(guessing=True)).all("marker", LIGHT.current)


@pytest.mark.parametrize(
    ("kind", "place", "names"),
    [
        (PredictedPlot, lambda h, y: (y, h), ["actual y", "predicted y"]),
        (ResidualPlot, lambda h, y: (h, y - h), ["predicted y", "residual y − h(x)"]),
    ],
)
def test_each_row_by_its_prediction(kind, place, names):
    book, slow = Textbook("x", "z"), Textbook("x", "z", alpha=0.25)
    seen = look(kind, book.frame(30, [slow], compare=True))
    for colour, theta in (
        (LIGHT.current, book.thetas[30]),
        (LIGHT.pins[0], slow.thetas[30]),
        (LIGHT.exact, book.best),
    ):
        expected = np.column_stack(place(book.X @ theta, Y))
        rings = [mark.point for mark in seen.all("marker", colour, shape="ring")]
        assert seen.read(rings or seen.one("dots", colour).points) == approx(expected)
    perfect = seen.read(seen.one("line", LIGHT.data).points)
    assert perfect == approx(np.column_stack(place(perfect[:, 0], perfect[:, 0])), abs=1e-9)
    assert [seen.one("text", LIGHT.ink, angle=angle).text for angle in (0, -90)] == names


def test_the_sheet_is_the_hypothesis_and_the_points_are_on_their_side_of_it():
    book = Textbook("x", "z")
    seen = look(FitSurfacePlot, book.frame(20, compare=True, residuals="lines"))
    rows, h = np.column_stack(list(COLUMNS.values())), book.X @ book.thetas[20]
    below, above = seen.all("dots", LIGHT.data)
    assert below.points == approx(seen.project(rows[h > Y]))
    assert above.points == approx(seen.project(rows[h <= Y]))
    feet = seen.project(np.column_stack([rows[:, :2], h]))
    assert seen.all("segments", LIGHT.current)[-1].ends == approx(
        np.hstack([seen.project(rows), feet])
    )

    # The sheet spans the rows, with 6% to spare at each end.
    x, z = np.array([(0.52, 0.58), (9.48, 0.58), (9.48, 8.42), (0.52, 8.42)]).T
    for colour, theta in ((LIGHT.current, book.thetas[20]), (LIGHT.exact, book.best)):
        corners = seen.project(np.column_stack([x, z, book.h(theta, x=x, z=z)]))
        assert seen.one("line", colour).points[::8][:4] == approx(corners)
