"""Ridge, the hold-out, validation and standard errors, beside scikit-learn and statsmodels."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, PolynomialFeatures, StandardScaler

from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.core.explain.advice import advice_on
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.scene import Pin, Scene
from linreg_gui.core.explain.view import View
from linreg_gui.core.judging import folds
from linreg_gui.core.judging.gains import gains_of
from linreg_gui.core.judging.scores import Judge
from linreg_gui.core.judging.study import study_of
from linreg_gui.core.model.analysis import analyse
from linreg_gui.core.model.hypothesis import Probe
from linreg_gui.core.model.ridge import way_of_minimum
from linreg_gui.core.model.uncertainty import margins, standard_errors, student_limit
from linreg_gui.files.samples import load_sample
from tests.core.problems import analysed, random_rows, table_with_text

SEEDS = range(8)


def problem(seed, m=40, **options):
    X, y = random_rows(seed, m)
    columns = {f"x{j}": column for j, column in enumerate(X.T)}
    return X, y, analysed(columns | {"y": y}, *columns, **options)


def rmse(errors):
    return np.sqrt(np.mean(np.square(errors)))


def reference(scaling="std", ridge=0.0, intercept=True):
    scalers = {"std": [StandardScaler(with_mean=intercept)], "max": [MaxAbsScaler()], "none": []}
    model = (
        Ridge(ridge, fit_intercept=intercept)
        if ridge
        else LinearRegression(fit_intercept=intercept)
    )
    return make_pipeline(*scalers[scaling], model)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("scaling", ["std", "max", "none"])
@pytest.mark.parametrize("seed", range(3))
def test_ridge_by_both_methods_on_the_rows_that_are_not_held_out(seed, scaling, intercept):
    ridge = 10.0 ** (seed - 1) * 3
    X, y, analysis = problem(seed, holdout=0.25, scaling=scaling, ridge=ridge, intercept=intercept)
    fit, held = analysis.fit, analysis.design.held
    model = reference(scaling, ridge, intercept).fit(X[~held], y[~held])
    theta = np.append([model[-1].intercept_] * intercept, model[-1].coef_)
    errors = model.predict(X) - y
    assert held.sum() == 10
    assert fit.minimum == approx(theta) and fit.theta(fit.length) == approx(theta, rel=1e-6)
    assert fit.exact.cost == approx(
        (errors[~held] @ errors[~held] + ridge * model[-1].coef_ @ model[-1].coef_) / 60
    )
    assert (
        fit.r_squared(fit.misfit(None)) == approx(model.score(X[~held], y[~held])) or not intercept
    )
    assert [fit.rmse(fit.held_cost(step)) for step in (None, fit.length)] == approx(
        [rmse(errors[held])] * 2
    )
    free = reference(scaling, 0, intercept).fit(X[~held], y[~held])[-1]
    assert way_of_minimum(fit)[[0, -1], -3:] == approx(np.array([free.coef_, model[-1].coef_]))


def test_stochastic_descent_finds_the_ridge_minimum_too():
    fit = problem(0, ridge=30.0, update="minibatch")[2].fit
    assert fit.theta(fit.length) == approx(fit.minimum, abs=0.05)


def test_held_out_rows_have_no_say_at_all():
    analysis = problem(1, holdout=0.3)[2]
    data, held = analysis.experiment.data, analysis.design.held_rows
    wild = analyse(
        replace(analysis.experiment, data=data.with_rows(held, 1e3 * data.whole_rows(held))),
        [analysis],
    )
    assert wild.fit.alpha == analysis.fit.alpha and wild.fit.minimum == approx(analysis.fit.minimum)
    for sweep, curve in study_of(wild).curves.items():
        assert curve.validation == approx(study_of(analysis).curves[sweep].validation)


def test_the_held_out_rows_stay_through_edits_and_follow_the_seed():
    analysis = problem(1, m=100, holdout=0.3)[2]
    experiment, held = analysis.experiment, set(analysis.design.held_rows)
    for data in (experiment.data.without([5]), experiment.data.with_added([[0, 0, 0, 0]])):
        after = analyse(replace(experiment, data=data), [analysis]).design.held_rows
        assert len(held ^ set(after)) <= 2
    assert len(held ^ set(analyse(experiment.but(seed=1), [analysis]).design.held_rows)) > 20
    pin = Pin(experiment.settings.but(seed=7), 0)
    assert set(frame_of(Scene(experiment, (pin,))).analyses[1].design.held_rows) == held


@pytest.mark.parametrize(("scaling", "ridge", "intercept"), [
    ("std", 0, True), ("none", 0, False), ("std", 4.0, True), ("max", 0.5, True),
    ("std", 4.0, False),
])  # fmt: skip
@pytest.mark.parametrize("count", [2, 5, 13])
def test_folds_are_pooled_and_balanced(count, scaling, ridge, intercept, monkeypatch):
    monkeypatch.setattr(folds, "BLOCK_ROWS", 16 if count == 5 else 100)
    X, y, analysis = problem(count, folds=count, scaling=scaling, ridge=ridge, intercept=intercept)
    labels = Judge(analysis).fold_of_each_row()
    expected = cross_val_predict(
        reference(scaling, ridge, intercept), X, y, cv=PredefinedSplit(labels)
    )
    score = study_of(analysis).present.score
    assert (score.validation, score.misses) == (approx(rmse(y - expected)), approx(y - expected))
    assert np.ptp(np.bincount(labels)) <= 2


@pytest.mark.parametrize(("ridge", "intercept"), [(0, True), (0, False), (2.0, True)])
@pytest.mark.parametrize("seed", range(3))
def test_leave_one_out(seed, ridge, intercept):
    X, y, analysis = problem(
        seed, 15, folds="all", scaling="none", ridge=ridge, intercept=intercept
    )
    expected = cross_val_predict(reference("none", ridge, intercept), X, y, cv=LeaveOneOut())
    assert study_of(analysis).present.score.validation == approx(rmse(y - expected))


@pytest.mark.parametrize("count", ["all", 4])
def test_a_level_that_a_fold_never_sees_is_predicted_as_the_first(count):
    random = np.random.default_rng(0)
    kinds, x, y = np.array([*"aaaabbbbbccd"]), random.normal(size=12), random.normal(size=12)
    analysis = analysed(table_with_text(x=x, kind=kinds.tolist(), y=y), "x", "kind", folds=count)
    X = np.column_stack([x, *(kinds == level for level in "bcd")])
    split = PredefinedSplit(Judge(analysis).fold_of_each_row())
    expected = cross_val_predict(reference(), X, y, cv=split)
    assert study_of(analysis).present.score.validation == approx(rmse(y - expected))


@pytest.mark.parametrize("seed", range(3))
def test_the_three_sweeps(seed):
    random = np.random.default_rng(seed)
    x = random.uniform(-1, 1, 60)
    y = np.sin(3 * x) + random.normal(0, 0.2, 60)
    analysis = analysed({"x": 1990 + 20 * x, "y": y}, "x", folds=5)
    curves, labels = study_of(analysis, sweep="rows").curves, Judge(analysis).fold_of_each_row()

    def errors(model):
        unseen = cross_val_predict(model, x[:, None], y, cv=PredefinedSplit(labels))
        return rmse(model.fit(x[:, None], y).predict(x[:, None]) - y), rmse(unseen - y)

    assert curves["degree"].values == list(range(1, 11))
    for degree, *found in curves["degree"].points:
        assert found == approx(
            errors(make_pipeline(PolynomialFeatures(degree), LinearRegression())), rel=1e-5
        )
    for ridge, *found in curves["ridge"].points:
        assert found == approx(errors(reference(ridge=ridge)))
    rows = curves["rows"]
    assert rows.values == sorted(set(rows.values)) and (rows.values[0], rows.values[-1]) == (4, 48)
    assert rows.validation[-1] == approx(curves["degree"].validation[0])
    assert rows.training[0] < rows.validation[0]


def test_errors_in_the_original_units():
    random = np.random.default_rng(0)
    x = random.uniform(0, 3, 30)
    y = np.exp(x + random.normal(0, 0.2, 30))
    for target, there, back in (("log(y)", np.log, np.exp), ("√y", np.sqrt, np.square)):
        score = study_of(analysed({"x": x, "y": y}, "x", target=target)).present.score
        unseen = cross_val_predict(LinearRegression(), x[:, None], there(y), cv=LeaveOneOut())
        assert (score.validation, score.original) == approx(
            (rmse(unseen - there(y)), rmse(back(unseen) - y))
        )


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
def test_standard_errors_and_intervals(seed, intercept):
    X, y, analysis = problem(seed, 5 + 3 * seed, intercept=intercept, iterations=0)
    rows, new = (np.column_stack([*[np.ones(len(m))] * intercept, m]) for m in (X, X[:2] + 1))
    result = sm.OLS(y, rows).fit()
    assert standard_errors(analysis.fit) == approx(result.bse)
    interval = result.get_prediction(new).conf_int(obs=True)
    probe = Probe(analysis.fit, dict(enumerate(X[:2].T + 1)))
    assert margins(analysis.fit, probe) == approx(np.ptp(interval, axis=1) / 2)


def test_standard_errors_of_a_parabola_in_years():
    t, y = np.arange(-10.0, 11), np.random.default_rng(0).normal(size=21)
    covariance = sm.OLS(y, np.vander(t, 3, increasing=True)).fit().cov_params()
    back = np.array([[1, -2000, 2000**2], [0, 1, -4000], [0, 0, 1]])
    fit = analysed({"year": t + 2000, "y": y}, "year", "year^2", iterations=0).fit
    assert standard_errors(fit) == approx(np.sqrt(np.diag(back @ covariance @ back.T)))


def test_there_are_none_under_ridge_or_without_an_inverse():
    assert standard_errors(problem(0, ridge=1.0)[2].fit) is None
    assert standard_errors(analysed(load_sample("houses"), "size", "2*size").fit) is None


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 30, 500, 501, 10**6])
def test_students_t(freedom):
    assert student_limit(freedom) == approx(stats.t.ppf(0.975, freedom), rel=1e-7)


def judged(analysis, **view):
    return frame_of(Scene(analysis.experiment, view=View(**view or {"panel": "models"}))).studied()


def test_over_fitting_and_under_fitting_are_named_and_cured():
    random = np.random.default_rng(2)
    x = np.sort(random.uniform(0, 1, 16))
    data = dataset_of("t", {"x": x, "y": 4 * (x - 0.5) ** 2 + random.normal(0, 0.08, 16)})
    for degree, finding in ((1, "under-fitting"), (9, "over-fitting")):
        analysis = analysed(data, "x", *(f"x^{n}" for n in range(2, degree + 1)), iterations=9)
        advice = advice_on(judged(analysis))
        assert (advice.finding, advice.mended.features) == (finding, ("x", "x^2"))
        cured = analyse(replace(analysis.experiment, settings=advice.mended))
        assert "fitting" not in advice_on(judged(cured)).finding
        # Ten θ for sixteen rows are questioned unasked.
        assert ("fitting" in advice_on(judged(analysis, panel="")).finding) == (degree == 9)
    analysis.finished()
    assert (
        "press E" in advice_on(frame_of(Scene(analysis.experiment), [analysis]).studied()).sentence
    )
    assert advice.other.settings.ridge > 0


def test_ridge_mends_a_singular_fit():
    analysis = analysed(load_sample("houses"), "size", "2*size")
    mended = advice_on(judged(analysis, panel="")).other.settings
    fit = analyse(replace(analysis.experiment, settings=mended)).finished()
    assert not fit.exact.singular and fit.run.status == "converged"
    assert fit.misfit(None) < 1.02 * analysis.fit.exact.cost


def test_the_verdict_tells_a_clear_winner_from_no_real_difference():
    random = np.random.default_rng(0)
    x, noise = random.uniform(1, 100, 80), random.normal(size=80)
    clear = study_of(analysed({"x": x, "y": 30 * np.log(x) + noise}, "x"))
    names = [entry.name for entry in clear.ranking]
    assert names == ["log(x)", "degree 10", "x, √x", "x, x²", "√x", "x"]
    assert clear.ranking[1].score.validation == pytest.approx(clear.curves["degree"].validation[9])
    assert clear.verdict.endswith("the first 2. The simplest is log(x).")
    winner = study_of(analysed({"x": x, "z": noise, "y": np.log(x) + noise / 9}, "x", "z"))
    assert winner.verdict.startswith("The best is log(x), z")
    level = study_of(analysed({"x": x, "y": x / 50 + noise}, "x", "x^2"))
    assert "no real difference" in level.verdict and not level.cures


def test_no_model_is_level_with_the_best_behind_one_that_is_really_worse():
    hidden = 0
    for seed in range(20):
        random = np.random.default_rng(seed)
        x = random.uniform(0.5, 10, 12)
        ranking = study_of(
            analysed({"x": x, "y": np.log(x) + random.normal(size=12) / 8}, "x")
        ).ranking
        alone = [entry.score.is_really_worse(ranking[0].score, 12) for entry in ranking]
        assert [entry.really_worse for entry in ranking] == np.maximum.accumulate(alone).tolist()
        hidden += alone != sorted(alone)
    assert hidden


def test_rivals_that_would_lose_rows_are_not_ranked():
    study = study_of(analysed({"x": [-1, 0, 1, 2, 3, 5], "y": [1, 0, 2, 5, 8, 20]}, "x"))
    assert {entry.name for entry in study.ranking} == {"x", "x, x²"}


def test_columns_are_weighed_by_what_they_would_add():
    random = np.random.default_rng(0)
    a, b, idle, noise = random.normal(size=(4, 200))
    kinds = random.choice([*"pqr"], 200)
    y = a + 2 * b + (kinds == "q") * 2 + noise / 3
    data = table_with_text(a=a, copy=2 * a, b=b, idle=idle, kind=kinds.tolist(), y=y)
    gains = gains_of(analysed(data, "a").fit, [1, 2, 3, 4])

    def left(*columns):
        return sm.OLS(y, sm.add_constant(np.column_stack([a, *columns]))).fit().mse_resid

    assert (gains[2], gains[4]) == approx(
        (1 - left(b) / left(), 1 - left(kinds == "q", kinds == "r") / left())
    )
    assert max(gains[1], gains[3]) < 0.01
