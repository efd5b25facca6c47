import csv

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg_gui.core.data.dataset import Column, Dataset, dataset_of
from linreg_gui.files.outputs import numbers
from tests.core.problems import analysed, fitted, table_with_text

X, Y = np.array([1, 2, 4, 7.0]), np.array([0.1, 1 / 3, 2, 3])


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(numbers, "_CELLS_AT_ONCE", 12)
    return tmp_path / "out.csv"


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_steps_start_at_zero_and_keep_every_digit(path):
    fit = fitted({"x": X, "y": Y}, iterations=9)
    numbers.write_steps(fit, path)
    header, *rows = read(path)
    steps, costs, first, slope, *scaled = np.array(rows, float).T
    assert header[:4] == ["step", "J", "theta0 (intercept)", "theta1 (x)"]
    assert_array_equal(steps, range(10))
    assert_array_equal(np.transpose(scaled), fit.run.thetas)
    assert_allclose(costs, ((first + slope * X[:, None] - Y[:, None]) ** 2).mean(axis=0) / 2)


def test_predictions_give_both_methods_for_the_fitted_rows(path):
    data = dataset_of("t", {"x": [*X, np.nan], "y": [*Y, 1]})
    numbers.write_predictions(fitted(data, start=(1.0, 2.0)), 0, path)
    exact = np.polyval(np.polyfit(X, Y, 1), X)
    expected = [X, Y, 1 + 2 * X, Y - 1 - 2 * X, exact, Y - exact, [1, 2, 3, 4]]
    assert_allclose(np.array(read(path)[1:], float).T, expected)


def test_points_show_edits_dates_text_and_exclusions(path):
    columns = (
        Column("who", np.full(3, np.nan), "text", ["=1+1", "gone", 'a,"b"\nc']),
        Column("day", np.array([0, 1, 365.5]), "date"),
        Column("x", np.array([-1.5, 2, np.nan]), text=["-1.5", "2", "@n/a"]),
    )
    data = Dataset("t", columns).without([1]).with_excluded([2], True)
    numbers.write_points(data.with_added([[np.nan, np.nan, 1 / 3]]), path)
    assert read(path) == [
        ["who", "day", "x", "excluded"],
        ["'=1+1", "1970-01-01", "-1.5", "no"],
        ['a,"b"\nc', "1971-01-01 12:00:00", "'@n/a", "yes"],
        ["", "", repr(1 / 3), "no"],
    ]


def test_names_stay_text(path):
    plain, formulas = ["<b>x</b>", "房价", 'say "a",\nb'], ["=1+1", "+x", "-x", "@x", "\tx", " =x"]
    numbers.write_points(dataset_of("t", dict.fromkeys(plain + formulas, X)), path)
    assert read(path)[0] == plain + ["'" + name for name in formulas]


def test_predictions_keep_each_rows_number_and_label(path):
    data = table_with_text(
        who=["Al", "=Bo", "Cy", "Di", "Ed"], x=[1, 2, 3, 4, 5], y=[1, 4, 9, 16, 25]
    )
    fit = analysed(data.without([0]).with_held([3]), "x", target="√y").fit
    numbers.write_predictions(fit, 0, path)
    columns = {name: cells for name, *cells in zip(*read(path), strict=True)}
    assert (columns["row"], columns["who"]) == (["2", "3", "4", "5"], ["'=Bo", "Cy", "Di", "Ed"])
    assert columns["held out"] == ["no", "no", "yes", "no"]
    assert_allclose(np.array(columns["predicted y (normal equation)"], float), [4, 9, 16, 25])
