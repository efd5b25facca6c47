"""Students' programs, right and wrong, and the ways in which they print."""

import numpy as np
import pytest

from linreg_gui.core.errors import InputError
from linreg_gui.core.judging.check import check_run
from linreg_gui.files.outputs.numbers import write_steps
from tests.core.problems import fitted_to, random_rows

FEATURES, Y = random_rows(3, m=25, n=2)
BUGS = (None, "sequential", "no_mean", "wrong_sign", "sample_deviation", "no_half")


def program(bug=None, alpha=0.03, steps=30, scaled=True):
    centre, spread = FEATURES.mean(axis=0), FEATURES.std(axis=0, ddof=bug == "sample_deviation")
    X = np.column_stack([np.ones(25), (FEATURES - centre) / spread if scaled else FEATURES])
    rate = alpha * {"no_mean": 1, "wrong_sign": -1 / 25}.get(bug, 1 / 25)
    theta, thetas = np.zeros(3), []
    for _ in range(steps + 1):
        thetas.append(theta.copy())
        if bug == "sequential":
            for j in range(3):
                theta[j] -= rate * (X @ theta - Y) @ X[:, j]
        else:
            theta -= rate * (X @ theta - Y) @ X
    costs = ((thetas @ X.T - Y) ** 2).mean(axis=1) / (1 if bug == "no_half" else 2)
    return np.array(thetas), costs


def fit(**settings):
    return fitted_to(FEATURES, Y, **{"alpha": 0.03, "iterations": 5} | settings)


def lines(template, thetas, costs):
    return "\n".join(
        template.format(*theta, n=n, J=J)
        for n, (theta, J) in enumerate(zip(thetas, costs, strict=True))
    )


PRINTERS = {
    "csv": lambda t, J: "step,theta0,theta1,theta2,J\n" + lines("{n},{0},{1},{2},{J}", t, J),
    "J first": lambda t, J: lines("{J:.6f} {0:.6f} {1:.6f} {2:.6f}", t, J),
    "J last": lambda t, J: lines("{0:.5e}\t{1:.5e}\t{2:.5e}\t{J:.5e}", t, J),
    "words": lambda t, J: (
        "Running…\n"
        + lines("Iteration {n:4}: Cost {J:.6g}, w: [{1:.6g} {2:.6g}], b: {0:.6g}", t, J)
    ),
    "decimal commas": lambda t, J: lines("{n};{0:.6f};{1:.6f};{2:.6f};{J:.6f}", t, J).replace(
        ".", ","
    ),
    "a list of J": lambda t, J: repr(list(J)),
    "an array of J": lambda t, J: str(J),
}


@pytest.mark.parametrize("printer", PRINTERS)
@pytest.mark.parametrize("bug", BUGS)
def test_each_mistake_is_named_however_it_is_printed(bug, printer):
    check = check_run(fit(), PRINTERS[printer](*program(bug)))
    assert (check.step, check.cause) == (None if bug is None else int(bug != "no_half"), bug)
    assert len(check.thetas) == 31


@pytest.mark.parametrize("bug", BUGS[:4])
def test_theta_alone_and_unscaled(bug):
    thetas = program(bug, scaled=False, steps=8)[0]
    for text in (str(thetas), repr(list(thetas)), "\n".join(map(str, thetas))):
        check = check_run(fit(scaling="none"), text)
        assert check.cause == bug and check.thetas == pytest.approx(thetas)


def test_few_digits_are_allowed_for_and_a_later_slip_is_found():
    thetas, costs = program()
    assert check_run(fit(), lines("{0:.2f},{1:.2f},{2:.2f},{J:.1f}", thetas, costs)).step is None
    thetas[17:, 1] += 0.05
    check = check_run(fit(), lines("{0:.2f},{1:.2f},{2:.2f}", thetas, costs))
    assert (check.step, check.cause) == (17, "unknown")
    assert check.thetas == pytest.approx(thetas, abs=0.006)


def test_a_history_that_begins_after_the_first_step_or_skips_steps():
    costs = program(steps=200)[1]
    assert check_run(fit(), "\n".join(map(str, costs[1:]))).step is None
    sparse = "\n".join(f"iter {n}: J = {costs[n]:.5f}" for n in range(0, 201, 50))
    assert check_run(fit(), sparse).steps.tolist() == [0, 50, 100, 150, 200]


def test_another_alpha_or_start_is_recognised():
    assert check_run(fit(), PRINTERS["csv"](*program(alpha=0.1))).alpha == 0.1
    thetas, costs = program()
    check = check_run(fit(), PRINTERS["csv"](thetas[9:], costs[9:]))
    assert check.step == 0
    assert check_run(fit(start=check.start), PRINTERS["csv"](thetas[9:], costs[9:])).step is None


def test_a_run_that_overflows_is_read_as_far_as_it_goes():
    with np.errstate(all="ignore"):
        text = PRINTERS["csv"](*program("no_mean", alpha=1.0, steps=400))
    assert "nan" in text and check_run(fit(alpha=1.0), text).cause == "no_mean"


@pytest.mark.parametrize("update", ["batch", "momentum", "stochastic"])
def test_the_apps_own_steps_agree(update, tmp_path):
    own = fit(update=update, iterations=40, ridge=2.0)
    write_steps(own, tmp_path / "steps.csv")
    assert check_run(own, (tmp_path / "steps.csv").read_text()).step is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "a line for each step"),
        ("hello\nthere", "a line for each step"),
        ("[1 2 ... 9]", "every step"),
        ("3.5,2.5\n2.5,1.5", "has 3 θ"),
        ("nan\nnan", "no usable"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(InputError, match=words):
        check_run(fit(), text)
