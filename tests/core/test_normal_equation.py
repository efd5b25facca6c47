import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_gui.core.errors import InputError
from linreg_gui.core.model.hypothesis import query
from tests.core.problems import (
    exact_theta,
    fitted,
    fitted_to,
    random_rows,
    textbook_cost,
    textbook_matrix,
)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_exact_fractions(seed, intercept):
    features, y = random_rows(seed)
    features = features * [1e-6, 1, 1e7] + [0, 2000, 0]
    X = textbook_matrix(features, "none", intercept)
    theta = exact_theta(X, y)
    fit = fitted_to(features, y, intercept=intercept, iterations=0)
    assert_allclose(fit.exact_in_data_units, theta, rtol=1e-10)
    assert fit.exact.cost == pytest.approx(textbook_cost(X, y, theta), rel=1e-10)
    assert not fit.exact.singular


def test_degree_ten_polynomial_is_not_singular():
    x = np.linspace(3, 9, 60)
    features, y = np.vander(x, 11, increasing=True)[:, 1:], np.sin(3 * x)
    fit = fitted_to(features, y, iterations=0)
    assert fit.exact.rank == 11
    assert_allclose(
        fit.exact_in_data_units, exact_theta(textbook_matrix(features, "none"), y), 1e-5
    )


@pytest.mark.parametrize("m", [12, 200_000])
def test_redundant_features_are_named_and_the_answer_is_the_smallest(m):
    features, y = random_rows(1, m, 2)
    features = np.column_stack([features, 1.8 * features[:, 0] + 32])
    fit = fitted_to(features, y)
    smallest = np.linalg.pinv(textbook_matrix(features, "std"), 1e-10) @ y
    assert (fit.exact.rank, fit.exact.redundant) == (3, (0, 2))
    assert_allclose(fit.exact.theta, smallest, rtol=1e-9)
    assert fit.run.status == "converged"
    assert_allclose(fit.theta(fit.run.last), smallest, rtol=1e-7)


def test_constant_column_gets_no_weight():
    fit = fitted({"x": [1, 2, 4], "c": [0.1] * 3, "y": [3, 5, 9]}, "x", "c")
    assert (fit.exact.rank, fit.exact.redundant) == (2, (1,))
    assert_allclose(fit.exact_in_data_units, [1, 2, 0], atol=1e-13)


def test_constant_column_stands_in_for_a_missing_intercept():
    fit = fitted({"x": [1, 2, 4], "c": [0.5] * 3, "y": [3, 5, 9]}, "x", "c", intercept=False)
    assert_allclose(fit.exact_in_data_units, [2, 2])


def test_more_features_than_rows_fit_perfectly():
    features, y = random_rows(2, 4, 7)
    fit = fitted_to(features, y)
    assert fit.exact.rank == 4
    assert fit.exact.cost < 1e-25
    assert_allclose(fit.exact.theta, np.linalg.pinv(textbook_matrix(features, "std"), 1e-10) @ y)


@pytest.mark.parametrize("x_unit", [1e-99, 1, 1e99])
@pytest.mark.parametrize("y_unit", [1e-99, 1, 1e99])
def test_units_at_the_limits_change_nothing(x_unit, y_unit):
    fit = fitted({"x": np.array([1, 2, 3]) * x_unit, "y": np.array([1, 3, 2]) * y_unit})
    for theta in (fit.exact_in_data_units, fit.in_data_units(fit.theta(fit.run.last))):
        assert_allclose(theta, [y_unit, 0.5 * y_unit / x_unit], rtol=1e-8)
    assert fit.r_squared(fit.exact.cost) == pytest.approx(0.25)


@pytest.mark.parametrize("column", ["x", "y"])
@pytest.mark.parametrize(("unit", "word"), [(1e300, "large"), (5e307, "large"), (1e-300, "small")])
def test_values_that_cannot_be_squared_are_refused_by_name(column, unit, word):
    columns = {"x": np.array([1.0, 2, 3]), "y": np.array([1.0, 3, 2])}
    with pytest.raises(InputError, match=f"“{column}” are too {word}"):
        fitted(columns | {column: columns[column] * unit})


def test_prediction_builds_and_scales_the_features():
    x = np.array([1.0, 4, 9, 16])
    fit = fitted({"x": x, "y": 1 + 2 * x - 3 * np.sqrt(x)}, "x", "√x")
    inside, beyond = query(fit, {0: 6.25}), query(fit, {0: 25.0})
    assert (inside.prediction(fit.minimum), inside.outside) == (pytest.approx(6), ())
    assert (beyond.prediction(fit.minimum), beyond.outside) == (pytest.approx(36), ("x", "√x"))
    with pytest.raises(InputError, match="no value of √x"):
        query(fit, {0: -1.0})


def test_one_mistyped_year_does_not_make_a_cubic_in_time_singular():
    seconds = np.arange(48) * 5.0
    t = np.append(19_787.4 + seconds / 86_400, 19_421.4)
    y = np.append(((seconds - 120) / 20) ** 2, 4)
    exact = fitted({"t": t, "y": y}, "t", "t^2", "t^3", iterations=1).exact
    assert (exact.singular, exact.cost) == (False, pytest.approx(0, abs=1e-5))


@pytest.mark.parametrize("every", [7, 21, 2_100])
def test_a_parabola_in_time_is_found_whichever_rows_have_a_target(every):
    row = np.arange(20_000)
    y = np.where(row % every == 5, (row / 1_000 - 10) ** 2, np.nan)
    exact = fitted({"t": 19_787.4 + row / 8_640_000, "y": y}, "t", "t^2", iterations=1).exact
    assert (exact.singular, exact.cost) == (False, pytest.approx(0, abs=1e-9))
