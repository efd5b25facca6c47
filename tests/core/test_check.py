"""Students' programs, right and wrong, and the ways in which they print."""

import numpy as np
import pytest

from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.own_run import advice_on_check
from linreg_gui.core.judging.check import check_run
from linreg_gui.core.judging.printout import is_printout
from linreg_gui.files.outputs.numbers import write_steps
from tests.core.problems import fitted_to, random_rows

FEATURES, Y = random_rows(3, m=25, n=2)
BUGS = (None, "sequential", "no_mean", "wrong_sign", "sample_deviation", "no_half")


def program(bug=None, alpha=0.03, steps=30, scaled=True, features=None):
    centre, spread = FEATURES.mean(axis=0), FEATURES.std(axis=0, ddof=bug == "sample_deviation")
    X = np.column_stack([np.ones(25), (FEATURES - centre) / spread if scaled else FEATURES])
    if features is not None:
        X = np.column_stack([np.ones(25), features])
    rate = alpha * {"no_mean": 1, "wrong_sign": -1 / 25}.get(bug, 1 / 25)
    theta, thetas = np.zeros(X.shape[1]), []
    for _ in range(steps + 1):
        thetas.append(theta.copy())
        if bug == "sequential":
            for j in range(len(theta)):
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


def test_a_slip_in_the_first_update_is_not_taken_for_another_start():
    thetas = program()[0][1:] * (1, 0.37, 1)
    check = check_run(fit(), lines("iter {n}: theta = [{0} {1} {2}]", thetas, thetas[:, 0]))
    assert (check.step, check.gap.symbol) == (1, "θ₁")


def test_a_history_that_begins_after_the_first_step_or_skips_steps():
    costs = program(steps=200)[1]
    assert check_run(fit(), "\n".join(map(str, costs[1:]))).step is None
    sparse = "\n".join(f"iter {n}: J = {costs[n]:.5f}" for n in range(0, 201, 50))
    assert check_run(fit(), sparse).steps.tolist() == [0, 50, 100, 150, 200]


@pytest.mark.parametrize("alpha", [0.03, 0.007], ids=["these settings", "others"])
@pytest.mark.parametrize("bug", [None, "sequential", "no_half"])
def test_an_explained_run_is_known_between_the_steps_that_it_printed(bug, alpha):
    thetas, costs = program(bug, alpha, steps=201)
    text = "\n".join(f"iter {n}: J = {costs[n + 1]:.8f}" for n in range(0, 201, 50))
    check = check_run(fit(), text)
    assert check.costs.steps.tolist() == list(range(202))
    assert check.costs.values == pytest.approx(costs)
    assert check.thetas == pytest.approx(thetas)


SCALED = {
    "none": FEATURES,
    "max": FEATURES / abs(FEATURES).max(axis=0),
    "range": (FEATURES - FEATURES.mean(axis=0)) / np.ptp(FEATURES, axis=0),
    "std": (FEATURES - FEATURES.mean(axis=0)) / FEATURES.std(axis=0),
    "min-max": (FEATURES - FEATURES.min(axis=0)) / np.ptp(FEATURES, axis=0),
    "thousands": FEATURES / 1000,
}


def advice(text, **settings):
    own = fit(**settings)
    return advice_on_check(check_run(own, text), own)


@pytest.mark.parametrize("scaling", SCALED)
@pytest.mark.parametrize("bug", [None, "sequential", "no_mean", "wrong_sign", "no_half"])
def test_a_mistake_is_found_under_another_alpha_and_scaling(bug, scaling):
    thetas, costs = program(bug, alpha=0.007, features=SCALED[scaling])
    text = lines("Iteration {n}: theta = [{0} {1} {2}], cost = {J}", thetas[1:], costs[1:])
    check = check_run(fit(), text)
    assert (check.step, check.cause) == (1, "unknown")
    assert (check.setup.cause, check.setup.alpha, check.setup.scaling) == (bug, 0.007, scaling)
    assert fit().errors.costs(check.thetas[1:]) == pytest.approx(
        costs[1:] / (2 if bug == "no_half" else 1)
    )
    mended = advice(text).mended
    if scaling in ("min-max", "thousands"):
        assert mended is None
    else:
        assert check_run(fit(alpha=mended.alpha, scaling=mended.scaling), text).cause == bug


def test_another_order_of_the_features_is_offered():
    text = PRINTERS["csv"](*program("sequential", features=SCALED["std"][:, ::-1]))
    found = advice(text)
    assert "another order" in found.sentence and "one θ before" in found.sentence
    assert found.mended.features == fit().settings.features[::-1]


def test_another_start_is_named_only_if_it_explains_the_run():
    thetas, costs = program(alpha=0.1)
    text = PRINTERS["csv"](thetas[9:], costs[9:])
    mended = advice(text).mended
    assert check_run(fit(), text).step == 0
    assert check_run(fit(start=mended.start, alpha=mended.alpha), text).step is None
    found = advice(lines("{0},{1},{2}", 1 + thetas**2, costs))
    assert found.mended is None and "step 0, with θ₀ = 1 in place of 0" in found.sentence


def test_a_sum_that_looks_like_a_round_alpha_is_mentioned():
    found = advice(PRINTERS["a list of J"](*program("no_mean", alpha=0.002)))
    assert "right for α = 0.05. If your α is 0.002, it leaves out the 1/m" in found.sentence


def test_right_code_with_too_large_an_alpha_is_no_all_clear():
    text = PRINTERS["csv"](*program(alpha=5.0))
    assert "too large" in advice(text).sentence
    found = advice(text, alpha=5.0)
    assert found.sentence.startswith("Your code is right.") and found.alarming and found.remedy


def test_one_centred_feature_is_said_to_hide_a_sequential_update():
    for count, hidden in ((1, True), (2, False)):
        own = fitted_to(FEATURES[:, :count], Y, alpha=0.03)
        text = "\n".join(map(str, program(features=SCALED["std"][:, :count])[1]))
        assert check_run(own, text).hides_sequential == hidden


def test_closing_lines_and_counting_from_one_do_no_harm():
    thetas, costs = program()
    log = "\n".join(f"Iteration {n + 1}: Cost {J:.4f}" for n, J in enumerate(costs))
    text = f"{log}\nTheta found: {thetas[-1]}\nFinal cost: {costs[-1]}"
    assert is_printout(text) and check_run(fit(), text).step is None
    assert not is_printout(PRINTERS["csv"](thetas, costs))


def test_a_table_of_one_letter_codes_is_no_printout():
    assert not is_printout("group\tage\tcolour\tscore\nT\t31\tW\t5\nT\t44\tB\t7\nC\t28\tW\t4")


def test_a_sample_deviation_under_another_alpha_is_offered_as_std_scaling():
    found = advice(PRINTERS["csv"](*program("sample_deviation", alpha=0.007)), scaling="none")
    assert "std scaling. Its σ is over m − 1" in found.sentence
    assert (found.mended.scaling, found.mended.alpha) == ("std", 0.007)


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
        ("J: 3, w: 2, b: 1\nJ: 2, w: 3, b: 2", "has 2 θ, and this model has 3"),
        ("0 1 2 3 4 5\n1 2 3 4 5 6\n2 3 4 5 6 7", "has 5 numbers"),
        ("Theta: [1.5 2.5 3.5]", "a single θ"),
        ("nan\nnan", "no usable"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(InputError, match=words):
        check_run(fit(), text)
