"""The numbers in each panel, beside the textbook's."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from pytest import approx

from linreg_gui.core.explain import timing
from linreg_gui.plots.drawing.theme import LIGHT
from tests.plots.sight import arithmetic, look, numbers_in, value_of
from tests.plots.textbook import COLUMNS, Textbook, Y

ROWS = np.column_stack(list(COLUMNS.values()))


@pytest.fixture
def book(user, table):
    """The window shows step 3 of this run."""
    user.open(table("x,z,y\n" + "".join(f"{x:g},{z:g},{y:g}\n" for x, z, y in ROWS)))
    user.toggle_feature("z", "x")
    descent = user.window.sidebar.descent
    user.choose(descent.scaling, "max")
    user.type(descent.alpha, "0.3")
    user.type(descent.limit, "40")
    user.press("Right", "Right", "Right")
    return Textbook("x", "z")


def columns_of(table):
    model, across = table.model(), table.horizontalHeader().orientation()
    return {
        model.headerData(column, across): [
            model.index(row, column).data() for row in range(model.rowCount())
        ]
        for column in range(model.columnCount())
    }


def test_compare(user, book):
    panel = user.panel("compare")
    shown = columns_of(panel.table)
    descent = np.append(book.unscaled(book.thetas[3]), book.costs[3])
    exact = np.append(book.exact, book.cost(book.best))
    assert list(shown)[:4] == ["θ₀ intercept", "θ₁ x", "θ₂ z", "cost J"]
    found, best, gaps = np.array(
        [list(map(value_of, cells)) for cells in list(shown.values())[:4]]
    ).T
    assert (found, best) == (approx(descent, rel=1e-5), approx(exact, rel=1e-5))
    assert gaps == approx(descent - exact, rel=6e-3)
    assert numbers_in(panel.verdict.text()) == approx([3, descent[-1] - exact[-1]], rel=6e-3)
    assert [shown[name][:2] for name in ("Needs α", "Steps k", "Work")] == [
        ["0.3", "no"],
        ["3", "none"],
        ["O(kmn)", "O(mn² + n³)"],
    ]


def test_predict(user, book):
    panel = user.panel("predict")
    user.type(panel.fields[0], "4")
    user.type(panel.fields[1], "7.5")
    thetas = (book.thetas[3], book.thetas[40], book.best)
    expected = [book.h(theta, x=np.array([4.0]), z=np.array([7.5]))[0] for theta in thetas]
    assert [value_of(answer.text()) for answer in panel.answers] == approx(expected, rel=1e-4)
    names = ["Descent, at step 3", "Descent, after 40 steps", "Normal equation"]
    assert [name.text() for name in panel.names] == names


def test_data(user, book):
    shown = columns_of(user.panel("data").table)
    assert np.array([shown[name] for name in COLUMNS], float).T.tolist() == ROWS.tolist()


def test_this_step_follows_the_playhead_and_the_chosen_theta(user, book):
    panel = user.panel("step")
    user.choose(panel.axis, "θ₂")
    user.press("Right")
    assert arithmetic(look(panel.sheet.plot))[:, 3] == approx(book.thetas[5], rel=6e-4)
    slope = numbers_in(look(panel.slice.plot).one("tag").text)
    assert slope == approx(book.gradient(book.thetas[4])[2:], rel=6e-3)


def test_matrices_follow_the_features(user, book):
    panel = user.panel("equation")
    user.toggle_feature("z", "x")
    seen = look(panel.sheet.plot)
    theta = [value_of(mark.text) for mark in seen.all("text", LIGHT.exact, align=1)]
    assert theta == approx(np.polyfit(COLUMNS["x"], Y, 1)[::-1], rel=6e-4)


def test_timing_draws_what_was_measured(user, monkeypatch):
    def measure(report, progress):
        for n in (100, 400, 1000):
            report(timing.Timing(n, 4 * n, 70, 1e-6 * n**2, 2e-10 * n**3))

    monkeypatch.setattr(timing, "measure", measure)
    user.window.resize(1500, 1000)
    panel = user.panel("timing")
    user.click(panel.start)
    seen = look(panel.chart.plot)
    for colour, seconds in (
        (LIGHT.current, lambda n: 2 * n - 6),
        (LIGHT.exact, lambda n: 3 * n - np.log10(5e9)),
    ):
        n, drawn = seen.read([m.point for m in seen.all("marker", colour)], np.log10, np.log10).T
        assert (10**n, drawn) == (approx([100, 400, 1000]), approx(seconds(n)))
        n, drawn = seen.read(seen.one("line", colour).points, np.log10, np.log10).T
        assert drawn == approx(seconds(n))
    assert "cross near n = 5,000" in panel.conclusion.text()


def test_the_alpha_slider_marks_this_datas_limits(user, book):
    descent = user.window.sidebar.descent
    flattest, _, steepest = np.linalg.eigvalsh(book.X.T @ book.X / len(Y))
    limits = [min(0.1 / steepest, 0.01 / flattest), 1 / steepest, 2 / steepest, 2]
    told = numbers_in(descent.slider.toolTip())
    assert sorted(told) == approx(sorted([*limits, 2 / (steepest + flattest)]), rel=6e-3)
    slider = descent.slider
    for colour, alpha in (("#e9b424", 1 / steepest), ("#d8434e", 2 / steepest)):
        image, y = slider.grab().toImage(), round(slider.groove.center().y())
        colours = [image.pixelColor(x, y).name() for x in range(image.width())]
        user.click(slider, QPoint(colours.index(colour), y))
        assert user.fit.alpha == approx(alpha, rel=0.04)
