import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.errors import Cancelled, InputError
from linreg_gui.core.model.analysis import analyse
from linreg_gui.core.model.experiment import SCALINGS, new_experiment
from linreg_gui.files.samples import SAMPLES, load_sample
from tests.core.problems import fitted, fitted_to, random_rows, textbook_cost, textbook_matrix


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("scaling", SCALINGS)
def test_every_step_is_the_textbook_loops(scaling, intercept):
    features, y = random_rows(1)
    fit = fitted_to(features, y, scaling=scaling, intercept=intercept, alpha=0.03, iterations=80)
    X = textbook_matrix(features, scaling, intercept)
    raw = textbook_matrix(features, "none", intercept)
    theta = np.zeros(X.shape[1])
    assert (fit.run.status, fit.run.last) == ("stopped", 80)
    for step in range(81):
        assert_allclose(fit.theta(step), theta, atol=1e-12)
        assert fit.cost(step) == pytest.approx(textbook_cost(X, y, theta), rel=1e-12)
        assert_allclose(raw @ fit.in_data_units(fit.theta(step)), X @ theta, atol=1e-11)
        theta = theta - 0.03 * X.T @ (X @ theta - y) / len(y)


@pytest.mark.parametrize(
    ("change", "solves"),
    [
        ({"alpha": 0.4}, False),
        ({"start": (90.0, -1.0)}, False),
        ({"update": "minibatch", "iterations": 50}, False),
        ({"tolerance": 1e-3}, False),
        ({"ridge": 2.0}, True),
        ({"scaling": "max"}, True),
        ({"intercept": False}, True),
    ],
)
def test_a_fit_owes_nothing_to_the_one_before_it(change, solves):
    experiment = new_experiment(load_sample(next(iter(SAMPLES))))
    before = analyse(experiment)
    assert before.finished().arrival == before.fit.predicted_steps
    after, afresh = (
        analyse(experiment.but(**change), known).finished() for known in ([before], [])
    )
    assert (after.exact is not before.fit.exact) == solves
    assert_array_equal(after.run.thetas, afresh.run.thetas)
    for name in ("alpha", "arrival", "predicted_steps", "goal", "noise"):
        assert getattr(after, name) == getattr(afresh, name), name
    assert before.fit.settings == experiment.settings


def test_gradient_matches_finite_differences():
    features, y = random_rows(2)
    X, theta = textbook_matrix(features, "range"), np.array([1.0, -2, 0.5, 3])
    slopes = [
        (textbook_cost(X, y, theta + nudge) - textbook_cost(X, y, theta - nudge)) / 2e-4
        for nudge in 1e-4 * np.eye(4)
    ]
    problem = fitted_to(features, y, scaling="range").problem
    assert_allclose(problem.gradient(theta), slopes, rtol=1e-8)
    assert problem.cost(theta) == pytest.approx(textbook_cost(X, y, theta))


# J = (θ − 1)²/2, so the slope is θ − 1. Two steps from 0 at α = 0.1, worked by hand.
@pytest.mark.parametrize(
    ("update", "expected"),
    [
        ("batch", [0.1, 0.19]),
        ("momentum", [0.1, 0.1 + 0.1 * (0.9 + 0.9)]),
        ("nesterov", [0.1, 0.1 + 0.1 * (0.9 + 0.81)]),
        ("adagrad", [0.1, 0.1 + 0.09 / 1.81**0.5]),
        ("rmsprop", [10**0.5, 10**0.5 - 0.216228 / (0.000999 + 0.001 * 2.162278**2) ** 0.5]),
        ("adam", [0.1, 0.1 + 0.1 * (0.18 / 0.19) / (0.001809 / 0.001999) ** 0.5]),
    ],
)
def test_first_steps_of_each_rule(update, expected):
    data = {"x": [1, -1], "y": [1, -1]}
    fit = fitted(data, intercept=False, alpha=0.1, iterations=2, update=update)
    assert_allclose(fit.run.thetas[1:, 0], expected, rtol=1e-4)


def test_sequential_update_uses_the_new_theta():
    fit = fitted({"x": [1, 3], "y": [2, 4]}, scaling="none", alpha=0.1, update="sequential")
    assert_allclose(fit.theta(1), [0.3, 0.1 * (1 * 1.7 + 3 * 3.7) / 2])


@pytest.mark.parametrize(("scaling", "same"), [("std", True), ("max", False)])
def test_sequential_path_is_batchs_only_when_centred(scaling, same):
    paths = [
        fitted("houses", scaling=scaling, update=update, iterations=20).run.thetas
        for update in ("batch", "sequential")
    ]
    assert np.allclose(*paths) == same


@pytest.mark.parametrize(("update", "size"), [("stochastic", 1), ("minibatch", 8)])
def test_stochastic_rules_step_on_the_rows_they_name(update, size):
    features, y = random_rows(3)
    X = textbook_matrix(features, "std")
    fit = fitted_to(features, y, update=update, iterations=700, seed=5)
    assert sorted(fit.batches.rows(0, 40 // size)) == list(range(40))
    for step in range(700):
        rows, theta = fit.batches.rows(step), fit.theta(step)
        slope = X[rows].T @ (X[rows] @ theta - y[rows]) / size
        assert_allclose(fit.theta(step + 1), theta - fit.alpha * slope, atol=1e-12)
    assert fit.run.status == "stopped"
    assert fit.cost(700) == pytest.approx(textbook_cost(X, y, fit.theta(700)))
    same, other = (fitted_to(features, y, update=update, iterations=700, seed=s) for s in (5, 6))
    assert_array_equal(same.run.thetas, fit.run.thetas)
    assert not np.allclose(other.theta(1), fit.theta(1))


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("update", RULES)
def test_automatic_alpha_closes_99_percent_on_every_scaled_sample(update, sample):
    inputs = tuple(load_sample(sample).names[:-1])
    # The steady rules get there long before their limit, which would only slow this test.
    limit = None if RULES[update].rows != "all" else 3000
    for features in {inputs[:1], inputs}:
        for scaling in ("max", "range", "std"):
            run = fitted(sample, *features, scaling=scaling, update=update, iterations=limit).run
            assert run.excess[-1] <= 0.01 * run.excess[0], (features, scaling)


def conditioned_rows(seed, condition):
    """Rows whose XᵀX/m has eigenvalues from a random λmax down to λmax / condition."""
    random = np.random.default_rng(seed)
    n = random.integers(2, 6)
    eigenvalues = 10 ** random.uniform(-2, 2) * np.geomspace(1, 1 / condition, n)
    U, V = (np.linalg.qr(random.normal(size=(rows, n)))[0] for rows in (30, n))
    X = U * np.sqrt(30 * eigenvalues) @ V
    return X, X @ random.normal(size=n) + 0.1 * random.normal(size=30), 2 / eigenvalues[0]


@pytest.mark.parametrize(("seed", "condition"), list(enumerate(np.geomspace(1, 1000, 25))))
def test_marked_limit_and_predicted_steps_are_real(seed, condition):
    X, y, limit = conditioned_rows(seed, condition)
    plain = {"scaling": "none", "intercept": False}
    below, above, automatic = (
        fitted_to(X, y, alpha=alpha, **plain) for alpha in (0.99 * limit, 1.01 * limit, None)
    )
    assert below.spectrum.limit == pytest.approx(limit)
    assert (above.run.status, above.predicted_steps) == ("diverged", None)
    for fit in (below, automatic):
        assert fit.run.status == "converged"
        assert fit.predicted_steps == pytest.approx(fit.run.last, rel=0.1)


@pytest.mark.parametrize("condition", [1e4, 1e7, 1e10])
def test_cost_never_rises_below_the_limit_in_a_narrow_valley(condition):
    X, y, limit = conditioned_rows(7, condition)
    run = fitted_to(X, y, alpha=0.99 * limit, scaling="none", intercept=False, iterations=9000).run
    assert run.status == "stopped"
    assert (np.diff(run.excess) <= 0).all()


@pytest.mark.parametrize("alpha", [2.1, 50, 1e30, 1e300])
def test_diverging_run_stays_finite(alpha):
    fit = fitted("houses", alpha=alpha)
    assert fit.run.status == "diverged"
    assert np.isfinite(fit.in_data_units(fit.run.thetas)).all()
    assert fit.run.last >= 10 or alpha > 50
    assert fit.predicted_steps is None


def test_crawling_is_not_converging():
    assert fitted("houses", alpha=1e-300, iterations=50).run.status == "stopped"


def test_huge_cancelling_theta_is_not_mistaken_for_rounding():
    x = 1 + 1e-13 * np.arange(6)
    fit = fitted({"x": x, "y": np.arange(6)}, scaling="none", iterations=500)
    assert fit.run.status == "stopped"


def test_tolerance_zero_takes_every_step():
    run = fitted("houses", tolerance=0, iterations=900).run
    assert (run.last, run.status) == (900, "converged")


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(
    ("y", "theta"), [([7, 7, 7, 7], [7, 0]), ([0, 0, 0, 0], [0, 0]), ([3, 5, 5, 9], [1, 2])]
)
def test_constant_target_and_perfect_fit_with_duplicates_converge(y, theta, scaling):
    fit = fitted({"x": [1, 2, 2, 4], "y": y}, scaling=scaling, start=(1.0, 1.0))
    assert fit.run.status == "converged"
    assert_allclose(fit.in_data_units(fit.theta(fit.run.last)), theta, atol=1e-8)
    assert fit.r_squared(fit.exact.cost) == (1 if theta[1] else None)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_start_is_the_same_line_under_every_scaling(scaling):
    fit = fitted("houses", scaling=scaling, start=(-40.0, 0.3), iterations=0)
    assert_allclose(fit.in_data_units(fit.theta(0)), [-40, 0.3])


def test_start_whose_cost_overflows_is_refused():
    with pytest.raises(InputError, match="too far"):
        fitted("houses", start=(1e300, 1e300))


def test_a_run_in_slices_is_the_same_run():
    fit = analyse(new_experiment(load_sample("houses"), scaling="max")).fit
    guess = fit.length
    fit.run.extend(0)
    assert fit.run.status is None
    while fit.run.status is None:
        fit.run.extend(0)
    assert_array_equal(fit.run.thetas, fitted("houses", scaling="max").run.thetas)
    assert guess == pytest.approx(fit.length, rel=0.02)


def test_completing_leaves_an_unfinished_run_to_its_owner():
    def cancel(fraction):
        raise Cancelled

    analysis = analyse(new_experiment(load_sample("houses")))
    assert analysis.for_another_thread().finished().run.status == "converged"
    assert analysis.fit.run.last == 0
    with pytest.raises(Cancelled):
        analysis.finished(cancel)
