import itertools

import numpy as np
import pytest

from linreg_gui.core.explain.landscape import (
    chosen_axes,
    framing,
    lowest_landscape,
    slice_landscape,
)
from linreg_gui.core.explain.view import View
from tests.core.problems import fitted, fitted_to, random_rows, textbook_cost, textbook_matrix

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


def test_default_axes_are_the_narrowest_valley():
    fit = fitted("houses", "size", "bedrooms", "√size", iterations=0)
    assert chosen_axes(fit, View()) == (1, 3)
    assert chosen_axes(fit, View(axes=(2, 0))) == (2, 0)
    assert chosen_axes(fit, View(axes=(0, 9))) == (1, 3)


@pytest.mark.parametrize("features", [["size"], ["size", "2*size"]])
@pytest.mark.parametrize("scaling", ["none", "std"])
@pytest.mark.parametrize("close", [False, True])
def test_frame_holds_the_start_and_the_minimum(features, scaling, close):
    start = (900.0, *[-2.0] * len(features))
    fit = fitted("houses", *features, scaling=scaling, start=start, iterations=0)
    region = framing(fit, lowest_landscape(fit, (0, 1)), [fit.start], close)
    assert region.drawable
    for theta in (fit.start, fit.minimum):
        assert region.left < theta[0] < region.right
        assert region.bottom < theta[1] < region.top
