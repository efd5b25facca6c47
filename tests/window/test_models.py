"""Asking which features are right, with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx

from linreg_gui.plots.drawing.theme import LIGHT
from linreg_gui.window.plot_area.plot_area import COST, FIT, HISTORY
from tests.plots.sight import look, numbers_in, value_of

RANDOM = np.random.default_rng(0)
AREA, NOISE = RANDOM.uniform(50, 200, 90).round(), RANDOM.normal(0, 0.05, 90)
TOWN = np.array(["Bath", "Ely", "York"] * 30)
NOISE[[11, 47, 80]] = 0.9, -0.7, 0.5
PRICE = np.exp(4 + AREA / 100 + 0.6 * (TOWN == "York") + NOISE).round(2)


@pytest.fixture
def houses(user, table):
    spare = RANDOM.normal(size=(90, 12)).round(2)
    header = ",".join(["house", "area", *(f"spare{n}" for n in range(12)), "town", "price"])
    rows = (
        ",".join(map(str, (f"no. {n}a", AREA[n], *spare[n], TOWN[n], PRICE[n]))) for n in range(90)
    )
    user.open(table("\n".join([header, *rows])))


def names_in(grid):
    return [grid.model().index(row, 0).data() for row in range(grid.model().rowCount())]


def click_cell(user, table, row, column=0):
    user.click(table.viewport(), table.visualRect(table.model().index(row, column)).center())


def click_heading(user, table, section):
    header = table.horizontalHeader()
    user.click(header.viewport(), QPoint(header.sectionViewportPosition(section) + 30, 8))


def test_a_model_of_log_price_with_a_category_its_error_and_its_worst_rows(user, houses):
    features = user.window.sidebar.features
    user.click_button("log")
    assert names_in(features.grid)[:2] == ["area", "town"]
    click_cell(user, features.grid, 1)
    X = np.column_stack([np.ones(90), AREA, TOWN == "Ely", TOWN == "York"])
    theta = np.linalg.lstsq(X, np.log(PRICE))[0]
    assert user.fit.exact_in_data_units == approx(theta)

    user.press("End")
    seen = look(user.plot())
    for place, colour in enumerate(LIGHT.levels[:3]):
        x, y = seen.read(seen.one("line", colour).points).T
        assert y == approx(theta[0] + theta[1] * x + np.append(0, theta[2:])[place], abs=1e-6)
        assert seen.read(seen.one("dots", colour).points)[:, 0] == approx(AREA[place::3])

    table = user.panel("models").table
    misses = (np.log(PRICE) - X @ theta) / (1 - np.diag(X @ np.linalg.pinv(X)))
    assert table.cells.header[1:3] == ["Validation", "In price"]
    assert value_of(table.cells.rows[table.marked][1]) == approx(
        np.sqrt(np.mean(misses**2)), rel=1e-3
    )

    data = user.panel("data")
    click_heading(user, data.table, data.model.columnCount() - 1)
    assert data.model.rows[:3].tolist() == [11, 47, 80]
    assert value_of(data.model.index(0, data.model.columnCount() - 1).data()) == approx(
        np.log(PRICE[11]) - X[11] @ theta, rel=1e-3
    )
    QTest.mouseMove(user.canvas(), user.row_at(11) + QPoint(1, 0))
    QTest.mouseMove(user.canvas(), user.row_at(11))
    assert "row 12: no. 11a" in look(user.plot()).words

    predict = user.panel("predict")
    user.type(predict.fields[1], "100")
    user.choose(predict.levels[14], "York")
    assert value_of(predict.answers[2].text()) == approx(np.exp(theta @ [1, 100, 0, 1]), rel=1e-4)
    low, high = numbers_in(predict.interval.text())[1:]
    user.click(predict.band)
    seen = look(user.plot())
    x, y = seen.read(seen.one("fill", LIGHT.exact).points).T
    assert np.exp(np.interp(100, x[:120], y[:120])) == approx(high, rel=2e-3) and low < high


def test_a_long_table_is_sorted_on_a_worker_and_typing_stays_in_its_row(user, houses, monkeypatch):
    monkeypatch.setattr("linreg_gui.window.panels.rows_model._SORTED_AT_ONCE", 50)
    panel = user.panel("data")
    user.session.select([7])
    click_heading(user, panel.table, 2)
    assert panel.model.rows.tolist() == np.argsort(AREA, kind="stable").tolist()
    assert user.frame.selection.tolist() == [7] == panel._selected().tolist()

    smallest = int(panel.model.rows[0])
    user.app.viewer.sort_by(1)
    panel.table.edit(panel.model.index(0, 2))
    QTest.keyClicks(panel.table.viewport().focusWidget(), "999")
    user.wait()
    QTest.keyClick(panel.table.viewport().focusWidget(), Qt.Key.Key_Return)
    user.wait()
    assert user.data.edited.tolist() == [smallest] and user.data.values(1)[smallest] == 999
    assert panel.model.rows.tolist() == np.argsort(-user.data.values(1), kind="stable").tolist()


def test_the_search_keeps_the_chosen_in_view_and_enter_adds_the_first(user, houses):
    features = user.window.sidebar.features
    user.type(features.search, "RE1", enter=False)
    assert names_in(features.grid)[0] == "area" and sorted(names_in(features.grid)[1:]) == [
        "spare1",
        "spare10",
        "spare11",
    ]
    user.type(features.search, "spare7")
    assert user.settings.features == ("area", "spare7") and len(names_in(features.grid)) == 15
    user.type(features.search, "house")
    assert "of its own" in user.message


def test_a_point_is_added_in_the_units_of_the_target_and_the_nearest_level(user, houses):
    user.click_button("log")
    user.app.editor.toggle_category(14)
    user.run("add")
    user.click(user.canvas(), user.at(70, 6.2))
    area, town, price = (user.data.take(c, np.array([90]))[0] for c in (1, 14, 15))
    assert (area, town, np.log(price)) == (approx(70, abs=1), 2, approx(6.2, abs=0.02))
    assert user.fit.design.m == 91


def test_a_click_adopts_a_model_or_a_value_and_can_be_undone(user):
    panel = user.panel("models")
    assert user.window.advice.sentence.text().startswith("Under-fitting")
    row = next(n for n, cells in enumerate(panel.table.cells.rows) if cells[0][2:] == "√size")
    click_cell(user, panel.table, row)
    assert user.settings.features == ("sqrt(size)",)
    chart = panel.chart
    seen = look(chart.plot)
    values, errors = seen.read(seen.one("line", LIGHT.held).points).T
    assert (values, errors) == (
        approx(range(1, 11)),
        approx(user.frame.study.curves["degree"].validation),
    )
    user.click(
        chart.viewport(),
        QPoint(*np.rint(seen.one("line", LIGHT.held).points[2]).astype(int).tolist()),
    )
    assert user.settings.features == ("size", "size^2", "size^3")
    user.click_button("Ridge λ")
    user.click(chart.viewport(), QPoint(chart.width() - 30, 40))
    assert user.settings.ridge > 100
    user.click_button("Rows")
    user.click(chart.viewport(), QPoint(chart.width() * 2 // 3, 40))
    assert user.fit.design.m in user.session.history.past[-1].experiment.data.size - np.arange(
        20, 55
    )
    for _ in range(4):
        user.undo()
    assert (user.settings.features, user.fit.design.m) == (("size",), 60)


def test_the_ranking_follows_a_dragged_point(user):
    table, row = user.panel("models").table, user.row_at(0)
    before = table.cells.rows
    user.drag(user.canvas(), row, row + QPoint(10, 10), row + QPoint(10, 120), release=False)
    assert table.cells.rows != before and user.frame.fresh_study
    QTest.mouseRelease(user.canvas(), Qt.MouseButton.LeftButton)


def test_held_out_rows_have_their_own_marks_and_their_own_curve(user):
    judging = user.window.sidebar.judging
    assert not judging.isVisible()
    user.press("M", "End")
    user.type(judging.holdout, "size > 3000")
    size, price = (user.data.columns[c].values for c in (0, 4))
    seen = look(user.plot(FIT))
    diamonds = seen.read([mark.point for mark in seen.all("marker", LIGHT.held)])
    assert diamonds == approx(np.column_stack([size, price])[size > 3000])
    line = np.polyfit(size[size <= 3000], price[size <= 3000], 1)
    cost = np.mean((np.polyval(line, size) - price)[size > 3000] ** 2) / 2
    user.session.set_view(log_cost=False)
    seen = look(user.plot(HISTORY))
    assert seen.read(seen.one("marker", LIGHT.held).point)[0, 1] == approx(cost)
    user.click(user.canvas(), user.row_at(3))
    user.press("Shift+H")
    assert user.fit.design.held_rows.tolist() == [3] and judging.holdout.text() == ""
    user.type(judging.holdout, "150%")
    assert "below 1" in user.message


def test_descent_can_be_hidden_and_play_brings_it_back(user):
    user.type(user.window.sidebar.features.degree.lineEdit(), "10")
    user.press("E")
    seen = look(user.plot())
    x, y = seen.read(seen.one("line", LIGHT.exact).points)[10:-10].T
    exact = np.polynomial.Polynomial.fit(
        user.data.columns[0].values, user.data.columns[4].values, 10
    )
    assert y == approx(exact(x)) and not seen.all("line", LIGHT.current)
    assert not user.window.plot_area.panes[COST].isVisible()
    user.press("Right")
    assert user.window.plot_area.panes[COST].isVisible()


def test_the_lambda_slider_slides_the_star_from_the_free_minimum(user):
    user.press("C", "N", "M")
    slider, free = user.window.sidebar.judging.slider, user.fit.minimum
    user.drag(slider, *(QPoint(round(slider.x_of(f)), 8) for f in (0.1, 0.4, 0.6)))
    ridge, seen = user.settings.ridge, look(user.plot(COST))
    assert 10 < ridge < 200 and len(user.session.history.past) == 1
    assert seen.read(seen.one("marker", shape="star").point)[0] == approx(
        free * [1, 60 / (60 + ridge)]
    )
    assert seen.read(seen.one("marker", LIGHT.exact, shape="ring").point)[0] == approx(free)
    assert user.fit.spectrum.limit == approx(2 / (1 + ridge / 60))
    assert "XᵀX + λL  2×2" in look(user.panel("equation").sheet.plot).words
    user.click(slider, QPoint(1, 8))
    assert user.settings.ridge == 0


def test_a_pasted_run_is_drawn_and_its_mistake_named(user):
    thetas = (1 - 1.1 ** np.arange(6))[:, None] * user.fit.minimum
    QApplication.clipboard().setText("\n".join(f"{a:.3f} {b:.3f}" for a, b in thetas))
    user.press("Ctrl+Shift+V", "C", "Home", "Right", "Right")
    sentence = user.window.advice.sentence.text()
    assert "departs at step 1, with θ₀ = −33.62 in place of 33.61. It has the wrong" in sentence
    seen = look(user.plot(COST))
    assert seen.read(seen.one("marker", LIGHT.pins[8], shape="ball").point)[0] == approx(thetas[2])
    assert look(user.plot(HISTORY)).all("marker", LIGHT.pins[8])
    user.unpin_by_its_name(HISTORY)
    assert not user.frame.check
    user.undo()
    assert user.frame.check.cause == "wrong_sign"


def test_a_plain_paste_of_a_log_checks_it_and_finds_its_settings(user):
    data, thetas = user.data, (1 - 1.03 ** np.arange(1, 6))[:, None] * user.fit.minimum
    lines = (f"Iteration {n}: theta = {theta}" for n, theta in enumerate(thetas))
    QApplication.clipboard().setText("\n".join(lines))
    user.press("Ctrl+V")
    assert user.data is data
    assert "use α = 0.03. It has the wrong sign" in user.window.advice.sentence.text()
    user.click_button("Use α = 0.03")
    assert (user.frame.check.step, user.frame.check.cause) == (1, "wrong_sign")


@pytest.mark.parametrize(
    "name", ["compare", "errors", "equation", "models", "step", "predict", "data"]
)
def test_every_table_can_be_copied(user, name):
    user.panel(name)
    user.press("Ctrl+C")
    rows = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert len(rows) > 2 and len(set(map(len, rows))) == 1 and np.isfinite(float(rows[1][1]))
    user.run("copy tabular")
    assert QApplication.clipboard().text().count("\\\\\n") == len(rows)


def test_the_errors_page_has_mu_and_sigma_over_m(user):
    size = user.data.columns[0].values
    cells = user.panel("errors").table.cells
    assert cells.header[3:] == ["Mean μ", "σ, over m"]
    assert list(map(value_of, cells.rows[1][3:])) == approx([size.mean(), size.std()], rel=1e-5)
