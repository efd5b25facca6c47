import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_gui.core.errors import Cancelled
from linreg_gui.core.explain import timing
from linreg_gui.core.explain.timing import Timing


def ideal(crossing):
    return [Timing(n, 4 * n, 70, 1e-6 * n**2, 1e-6 * n**3 / crossing) for n in (100, 400, 1000)]


@pytest.mark.parametrize("n", timing.SIZES[:5])
def test_both_timed_methods_solve_the_problem(n):
    problem = timing.generated_problem(n, lambda: None)
    expected = np.linalg.lstsq(problem.A, problem.z)[0]
    assert_allclose(timing.by_normal_equation(problem, lambda: None)[0], expected, atol=1e-10)
    assert_allclose(timing.by_descent(problem, lambda: None)[0], expected, atol=1e-4)


def test_each_size_is_reported_until_cancelled():
    timings = []

    def progress(fraction):
        if timings:
            raise Cancelled

    with pytest.raises(Cancelled):
        timing.measure(timings.append, progress)
    assert [(t.n, t.m) for t in timings] == [(16, 64)]


def test_models_extrapolate_the_timings():
    assert_allclose(timing.model_curves(ideal(5000), [10_000]), [[100], [200]])


@pytest.mark.parametrize(
    ("crossing", "words"),
    [
        (5000, "the normal equation is faster at 3 of 3 sizes, and 5× as fast"),
        (250, "descent is faster at 2 of 3 sizes, and 4× as fast"),
    ],
)
def test_conclusion_follows_the_timings(crossing, words):
    measured, extrapolated = timing.conclusion(ideal(crossing)).split("Extrapolated")
    assert words in measured
    assert f"cross near n = {crossing:,}" in extrapolated
