import itertools

import numpy as np
import pytest

from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.core.explain.view import View
from linreg_gui.core.framing.axis_names import axis_labels
from linreg_gui.core.framing.landscape import (
    chosen_axes,
    lowest_landscape,
    slice_landscape,
)
from linreg_gui.core.framing.survey import survey_of
from linreg_gui.core.model.analysis import analyse
from linreg_gui.core.model.experiment import new_experiment
from tests.core.problems import (
    fitted,
    fitted_to,
    frame_showing,
    random_rows,
    refitted,
    textbook_cost,
    textbook_matrix,
)

FEATURES, Y = random_rows(4)
X = textbook_matrix(FEATURES, "max")
POINT = np.array([3.0, -2.0])


@pytest.mark.parametrize("axes", list(itertools.permutations(range(4), 2)))
def test_surfaces_show_the_cost_of_the_rows(axes):
    fit, pair = fitted_to(FEATURES, Y, scaling="max", iterations=3), list(axes)
    others, rest = np.delete(X, pair, axis=1), Y - X[:, pair] @ POINT
    lowest = textbook_cost(others, rest, np.linalg.lstsq(others, rest)[0])
    held = fit.theta(3).copy()
    held[pair] = POINT
    for landscape, cost in (
        (lowest_landscape(fit, axes), lowest),
        (slice_landscape(fit, axes, fit.theta(3)), textbook_cost(X, Y, held)),
    ):
        assert fit.exact.cost + landscape.excess(POINT) == pytest.approx(cost)
        assert textbook_cost(X, Y, landscape.theta(POINT)) == pytest.approx(cost)


def test_the_default_is_the_plane_and_a_slice_takes_the_narrowest_valley():
    fit = fitted("houses", "size", "bedrooms", "√size", iterations=0)
    assert chosen_axes(fit, View()) is chosen_axes(fit, View(axes=(0, 9))) is None
    assert chosen_axes(fit, View(others="current")) == (1, 3)
    assert chosen_axes(fit, View(axes=(2, 0))) == (2, 0)
    assert chosen_axes(fitted("houses", "size"), View()) == (0, 1)


def plane_of(fit, *pins):
    return survey_of(frame_showing(fit, *pins), fit).landscape


@pytest.mark.parametrize("scaling", ["none", "max", "std"])
@pytest.mark.parametrize("seed", range(4))
def test_the_plane_holds_the_start_and_the_minimum_and_has_the_cost_of_the_rows(seed, scaling):
    features, y = random_rows(seed)
    fit, X = (
        fitted_to(features, y, scaling=scaling, iterations=9),
        textbook_matrix(features, scaling),
    )
    plane = plane_of(fit)
    assert plane.theta(np.zeros(2)) == pytest.approx(np.linalg.lstsq(X, y)[0])
    assert plane.theta(plane.point(np.zeros(4))) == pytest.approx(np.zeros(4), abs=1e-9)
    assert fit.exact.cost + plane.excess(POINT) == pytest.approx(
        textbook_cost(X, y, plane.theta(POINT))
    )
    # Its axes are the steepest and the flattest way within it, and measure distance in θ.
    assert plane.follow.T @ plane.follow == pytest.approx(np.eye(2))
    H = plane.follow.T @ X.T @ X @ plane.follow / len(y)
    assert H[0, 1] == pytest.approx(0, abs=1e-9) and H[0, 0] > H[1, 1]
    nearest = np.linalg.lstsq(X @ plane.follow, X @ (fit.theta(5) - fit.minimum))[0]
    assert plane.point(fit.theta(5)) == pytest.approx(nearest)


def test_the_plane_is_the_same_for_any_alpha_rule_pin_or_start_on_it():
    fit = fitted("houses", "size", "size^2", "√size", iterations=50)
    plane = plane_of(fit)
    clicked = tuple(fit.in_data_units(plane.theta(np.array([120.0, 60]))))
    for changes in ({"alpha": 0.01}, {"update": "momentum"}, {"start": clicked}):
        assert plane_of(refitted(fit, fit.settings.but(**changes))).follow == pytest.approx(
            plane.follow
        )
        assert plane_of(fit, changes).follow == pytest.approx(plane.follow)


def test_a_start_far_off_the_usual_plane_gets_one_of_its_own():
    fit = fitted("houses", "length", "width", "bedrooms", start=(0, 9, -9, 400), iterations=5)
    plane = plane_of(fit)
    assert plane.theta(plane.point(fit.start)) == pytest.approx(fit.start)


def test_it_says_when_the_plane_misses_much_of_the_path():
    def misses(**settings):
        fit = fitted("houses", "size", "√size", iterations=200, **settings)
        return survey_of(frame_showing(fit), fit).misses_path

    assert (misses(), misses(alpha=1.0)) == (False, True)


@pytest.mark.parametrize(
    ("features", "scaling", "labels"),
    [
        (["size", "size^2"], "std", ("steep: mostly θ₀", "flat: size against size²")),
        (["size", "bedrooms"], "none", ("steep: mostly size", "flat: mostly θ₀")),
        (["size"], "std", ("θ₀ (intercept)", "θ₁ (size)")),
    ],
)
def test_the_axes_are_named_in_words(features, scaling, labels):
    fit = fitted("houses", *features, scaling=scaling, iterations=0)
    assert axis_labels(fit, plane_of(fit)) == labels


@pytest.mark.parametrize(
    ("other", "flat"), [("rooms", "area against area²"), ("area (ft²)", "area (m²) against")]
)
def test_a_direction_leaves_out_a_unit_unless_that_tells_columns_apart(other, flat):
    x = np.arange(1.0, 9)
    data = dataset_of("flats", {"area (m²)": x, other: x % 3, "y": 5 + np.sqrt(x)})
    experiment = new_experiment(data, "y", features=("`area (m²)`", "`area (m²)`^2"))
    fit = analyse(experiment).fit
    assert axis_labels(fit, plane_of(fit))[1].startswith(f"flat: {flat}")


@pytest.mark.parametrize("features", [["size"], ["size", "2*size"], ["size", "√size"]])
@pytest.mark.parametrize("scaling", ["none", "std"])
def test_the_contours_hold_the_start_and_the_minimum(features, scaling):
    start = (900.0, *[-2.0] * len(features))
    fit = fitted("houses", *features, scaling=scaling, start=start, iterations=0)
    survey = survey_of(frame_showing(fit), fit)
    for region in (survey.region, survey.whole):
        assert region.drawable
        for x, y in survey.landscape.point(np.array([fit.start, fit.minimum])):
            assert region.left < x < region.right and region.bottom < y < region.top
