import numpy as np
import pytest

from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.alpha_scale import forecast
from linreg_gui.core.explain.comparison import verdict
from linreg_gui.core.explain.diagnosis import diagnose
from linreg_gui.core.model.experiment import SCALINGS
from tests.core.problems import fitted, fitted_to, refitted

FEW = {"a": [1, 2, 4], "b": [3, 1, 2], "c": [5, 5, 5], "d": [0, 7, 1], "y": [1, 5, 2]}


@pytest.mark.parametrize(
    ("data", "features", "settings", "finding", "words"),
    [
        ("houses", [], {"alpha": 2.5}, "too large", "above the limit of 2,"),
        ("houses", [], {"alpha": 9.0, "update": "momentum"}, "too large", "Diverges"),
        ("houses", [], {"alpha": 1.8}, "oscillates", "J still falls"),
        ("houses", [], {"alpha": 0.002}, "too small", "needs about 12,000 steps"),
        ("houses", [], {"alpha": 0.01, "scaling": "none"}, "scales", "Diverges"),
        ("houses", ["size", "bedrooms"], {"scaling": "none"}, "scales", "size is about"),
        ("houses", ["size", "size/9"], {}, "redundant", "size and size/9"),
        ("longley", ["year", "year^2"], {}, "nearly redundant", "year and year²"),
        ("houses", ["size", "size^2", "√size"], {}, "nearly redundant", "size, size² and √size"),
        ("houses", ["size", "size^2"], {"iterations": 50}, "stopped", "limit of 50 steps"),
        (FEW, ["a", "c"], {}, "constant", "c is the same"),
        (FEW, ["a", "b", "d"], {}, "too few rows", "parameters (4) than rows (3)"),
        ("houses", [], {"iterations": 5}, "stopped", "limit of 5 steps"),
        ("houses", [], {"update": "sequential", "scaling": "max"}, "sequential", "not gradient"),
    ],
)
def test_the_finding_is_named_and_its_remedy_works(data, features, settings, finding, words):
    fit = fitted(data, *features, **settings)
    advice = diagnose(fit)
    assert advice.finding == finding
    assert words in advice.sentence
    mended = refitted(fit, advice.mended)
    assert (diagnose(mended).finding, mended.run.status) == ("fine", "converged")


YEARS = np.arange(2000.0, 2025)
SALES = 50 + 0.07 * (YEARS - 2000) ** 2 + np.sin(YEARS)


@pytest.mark.parametrize(
    ("data", "features", "settings", "first"),
    [
        ("houses", ["size", "size^2", "√size"], {}, "Use momentum"),
        ("houses", ["size", "size^2", "size^3", "size^4"], {}, "Use momentum and more steps"),
        ("houses", ["size", "√size", "log(size)"], {"update": "adam"}, "Use momentum"),
        (
            "houses",
            ["size", "size^2", "√size"],
            {"update": "momentum", "iterations": 900},
            "Use a larger α",
        ),
        ("longley", ["year", "year^2"], {"scaling": "none"}, "Scale the features"),
        ({"year": YEARS, "y": SALES}, ["year", "year^2"], {}, "Centre year"),
        ({"year": YEARS, "y": SALES}, ["year", "exp(year/300)"], {}, "Use momentum"),
        ({"year": YEARS, "y": SALES}, [f"year^{n}" for n in range(1, 4)], {}, "Centre year"),
        (
            {"year": YEARS, "y": SALES},
            [f"year^{n}" for n in range(1, 7)],
            {},
            "Centre year, with momentum",
        ),
    ],
)
def test_remedies_for_a_narrow_valley_keep_the_model_and_reach_its_minimum(
    data, features, settings, first
):
    fit = start = fitted(data, *features, **settings)
    assert diagnose(fit).remedy == first
    for _ in range(3):
        if fit.run.status != "converged" or fit is start:
            fit = refitted(fit, diagnose(fit).mended)
    assert (fit.run.status, len(fit.settings.features)) == ("converged", len(features))
    assert fit.cost(fit.run.last) == pytest.approx(start.exact.cost, rel=1e-7)


def test_where_descent_cannot_be_cured_nothing_is_offered_and_it_is_said():
    advice = diagnose(fitted("houses", *(f"size^{n}" for n in range(1, 11)), iterations=100))
    assert (advice.mended, "normal equation" in advice.sentence) == (None, True)


@pytest.mark.parametrize("update", ["minibatch", "stochastic"])
def test_a_crawl_is_not_called_noise_and_more_steps_end_it(update):
    random = np.random.default_rng(0)
    size = np.append(1e6, random.uniform(500, 4000, 19_999))
    fit = fitted({"size": size, "y": random.normal(300, 100, 20_000)}, update=update)
    assert fit.cost(fit.run.last) > 1.2 * fit.exact.cost
    assert diagnose(fit).finding == "stopped"
    assert "noise" not in diagnose(fit).sentence + verdict(fit, fit.run.last)
    mended = refitted(fit, diagnose(fit).mended)
    assert (mended.settings.update, diagnose(mended).finding) == (update, "noise")
    assert mended.cost(mended.run.last) < 1.01 * fit.exact.cost


def test_with_no_tolerance_a_run_converges_when_it_does_and_not_at_its_limit():
    usual, endless = fitted("houses"), fitted("houses", tolerance=0.0, iterations=20_000)
    assert (usual.run.last, endless.run.last) == (228, 20_000)
    assert "converges in 228 steps" in diagnose(endless).sentence
    assert forecast(endless) == "converges in 228 steps"
    assert "same θ" in verdict(endless, 300)


def test_momentum_is_offered_for_a_narrow_valley_and_is_faster():
    fit = fitted("houses", "size", "size^2", "size^3")
    assert refitted(fit, diagnose(fit).mended).run.last < fit.run.last / 2


@pytest.mark.parametrize("x", [[2, 2, 2], [1, 1 + 2e-15, 1]])
def test_points_at_one_x_ask_for_another(x):
    advice = diagnose(fitted({"x": x, "y": [1, 2, 3]}))
    assert "Every point has the same x" in advice.sentence
    assert advice.mended is None


def test_noise_is_blamed_only_when_a_step_misses_some_rows():
    some, every = (
        fitted("galileo", update="minibatch", batch_size=b, iterations=k)
        for b, k in ((3, 9000), (7, 9))
    )
    assert (diagnose(some).finding, diagnose(every).finding) == ("noise", "stopped")
    assert "noise" in verdict(some, 9000)
    assert "not there yet" in verdict(every, 9)


@pytest.mark.parametrize(
    ("features", "settings", "step", "words"),
    [
        ([], {}, 0, "not started"),
        ([], {}, 5, "not there yet"),
        ([], {}, 10**6, "same θ"),
        ([], {"alpha": 3.0}, 5, "diverges"),
        ([], {"tolerance": 0.01}, 10**6, "met its tolerance"),
        (["size", "2*size"], {"start": (0.0, 1.0, -1.0)}, 10**6, "many θ fit equally well"),
    ],
)
def test_verdict_says_why_the_methods_differ(features, settings, step, words):
    assert words in verdict(fitted("houses", *features, **settings), step)


def awkward_column(random, m):
    values = random.normal(size=m)
    shapes = [values, values.round(), 0 * values + 0.1, 1 + values / 10 ** random.integers(1, 17)]
    return shapes[random.integers(4)] * 10.0 ** random.choice([0, 0, 0, 8, -8, 99, -99])


def test_awkward_problems_are_refused_or_described_truly():
    random, statuses = np.random.default_rng(0), set()
    for _ in range(600):
        m, n = random.choice([2, 3, 20]), random.integers(1, 4)
        *features, y = (awkward_column(random, m) for _ in range(n + 1))
        try:
            fit = fitted_to(
                np.transpose(features),
                y,
                intercept=random.random() < 0.8,
                scaling=random.choice(SCALINGS),
                update=random.choice(list(RULES)),
                alpha=random.choice([None, None, 0.01, 3.0, 1e300, 1e-300]),
                iterations=random.choice([0, 1, 300]),
            )
        except InputError:
            continue
        run, advice = fit.run, diagnose(fit)
        statuses.add(run.status)
        assert np.isfinite(fit.in_data_units(run.thetas)).all()
        assert "—" not in advice.sentence + verdict(fit, run.last)
        assert advice.mended != fit.settings
        assert run.status != "diverged" or fit.settings.alpha
        assert fit.predicted_steps is None or fit.alpha < fit.spectrum.limit
        if run.status == "converged":
            assert run.excess[-1] <= 1e-9 * y.var() + (1e-13 * abs(y).max()) ** 2
    assert statuses == {"converged", "stopped", "diverged"}


@pytest.mark.parametrize(
    ("years", "last"), [(np.append(YEARS[1:], 0), "year^3"), (YEARS, "sqrt(year)")]
)
def test_centring_is_not_offered_where_it_would_not_cure(years, last):
    advice = diagnose(fitted({"year": years, "y": SALES}, "year", "year^2", last))
    assert (advice.finding, advice.mended) == ("nearly redundant", None)


@pytest.mark.parametrize(
    ("steps", "alarming", "opening"),
    [(50, True, "The bowl is"), (9000, False, "Nearly there"), (None, False, "Descent gets there")],
)
def test_unscaled_data_are_no_alarm_when_descent_gets_there(steps, alarming, opening):
    x = np.linspace(5, 22, 30)
    data = {"x": x, "y": 1.2 * x - 9 + 2 * np.sin(7 * x)}
    advice = diagnose(fitted(data, scaling="none", alpha=0.004, iterations=steps))
    assert (advice.finding, advice.alarming) == ("scales", alarming)
    assert advice.sentence.startswith(opening)


def test_the_courses_first_exercise_is_nearly_there(reference_data):
    x, y = np.loadtxt(reference_data / "course" / "ex1data1.txt", delimiter=",").T
    advice = diagnose(fitted({"x": x, "y": y}, scaling="none", alpha=0.01, iterations=1500))
    assert not advice.alarming and advice.sentence.startswith("Nearly there: after 1,500 steps")
