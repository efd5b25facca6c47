import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF

from linreg_gui.core.explain.view import Region
from linreg_gui.core.framing.landscape import lowest_landscape
from linreg_gui.core.framing.level_sets import level_sets
from linreg_gui.core.framing.survey import survey_of
from linreg_gui.core.model.hypothesis import Examples
from linreg_gui.plots.drawing.ticks import date_ticks, linear_ticks, log_step_ticks, log_ticks
from linreg_gui.plots.drawing.trail import clip_segments, landmarks
from tests.core.problems import fitted, frame_showing


@pytest.mark.parametrize("features", [["size"], ["size", "√size"], ["size", "size/9"]])
@pytest.mark.parametrize("shift", [0, 0.9])
def test_rings_have_the_cost_of_the_raw_rows_and_are_level_until_cut(features, shift):
    fit = fitted("houses", *features)
    landscape = lowest_landscape(fit, (len(features) - 1, len(features)))
    box = survey_of(frame_showing(fit, axes=landscape.axes), fit).box
    width, height = box.right - box.left, box.top - box.bottom
    region = Region(box.left + shift * width, box.right + shift * width, box.bottom, box.top)
    sets = level_sets(landscape, region, fit.exact.cost, 24, 6)

    examples = Examples(fit, fit.design.rows)
    X, y = examples.X, examples.y
    points = (region.left, region.bottom) + sets.points.reshape(-1, 2) * (width, height)
    costs = [((X @ landscape.theta(point) - y) ** 2).mean() / 2 for point in points]
    assert fit.exact.cost + sets.excess.ravel() == pytest.approx(costs, rel=1e-7)
    from_edge = np.minimum(sets.points, 1 - sets.points).min(axis=2)
    assert from_edge.min() > -1e-9
    for ring, uncut in zip(sets.excess[1:-1], from_edge[1:-1] > 1e-6, strict=True):
        assert ring[uncut] == pytest.approx(np.full(uncut.sum(), ring.max()), rel=1e-6)


def test_thinning_keeps_both_sides_of_an_oscillation():
    fit = fitted("houses", alpha=1.99995, iterations=100_000)
    steps = landmarks(fit.run, np.eye(2))
    assert len(steps) < 5000
    late = steps[steps > 90_000]
    assert set(np.sign(fit.run.thetas[late, 0] - fit.minimum[0])) == {-1, 1}
    assert (steps[0], steps[-1]) == (0, 100_000)


def test_a_clipped_segment_keeps_its_direction():
    ends = np.array([(50.0, 50, 1e9, 5e8 + 25), (-50, -50, -60, 400), (10, 10, 10, 30)])
    clipped, visible = clip_segments(ends, QRectF(0, 0, 100, 100))
    assert visible.tolist() == [True, False, True]
    assert clipped[visible] == pytest.approx(np.array([(50, 50, 108, 79), (10, 10, 10, 30)]))


@given(st.floats(-1e3, 1e3), st.floats(1e-6, 1e3), st.integers(-95, 95), st.integers(2, 12))
def test_ticks_lie_in_the_span_and_no_two_read_the_same(low, size, power, most):
    low, high = low * 10.0**power, (low + size) * 10.0**power
    ticks = linear_ticks(low, high, most)
    assert len({label for _, label in ticks}) == len(ticks) <= most + 1
    slack = 1e-5 * (high - low)
    assert all(low - slack <= value <= high + slack for value, _ in ticks)


@pytest.mark.parametrize(
    ("ticks", "labels"),
    [
        (linear_ticks(-0.05, 0.31, 4), ["0", "0.1", "0.2", "0.3"]),
        (linear_ticks(0, 650_000, 4), ["0", "200k", "400k", "600k"]),
        (log_ticks(-0.5, 2.5, 4), ["1", "10", "100"]),
        (log_step_ticks(0, 3.2, 5), ["0", "10", "100", "1k"]),
        (date_ticks(19_720, 19_790, 3), ["2024-01", "2024-02", "2024-03"]),
        (date_ticks(19_783.5, 19_783.5005, 3), ["12:00:00", "12:00:15", "12:00:30"]),
        (date_ticks(19_783.5, 19_783.5 + 1e-7, 2), ["12:00:00", "12:00:00.005"]),
        (date_ticks(3000, 12_000, 4), ["1980", "1990", "2000"]),
    ],
)
def test_tick_labels(ticks, labels):
    assert [label for _, label in ticks] == labels
