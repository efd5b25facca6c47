"""At rest every row is on the page, and in motion the worst are."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.core.explain.frame import MOST_MOVING_ROWS, frame_of
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.explain.view import View
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.export.video import Motion
from linreg_gui.plots.drawing.theme import LIGHT
from linreg_gui.plots.fit.point_editor import PointEditor
from linreg_gui.plots.fit.scatter import PredictedPlot, ResidualPlot
from linreg_gui.plots.fit.surface import FitSurfacePlot
from tests.plots.sight import look
from tests.plots.textbook import COLUMNS, Textbook

WILD = np.arange(7, 1207, 100)


def table(rows, view="residuals"):
    """Its frame at the last step, its columns, and its predictions."""
    random = np.random.default_rng(0)
    x, z = random.uniform(0, 10, (2, rows))
    y = 2 * x + z + random.normal(0, 1, rows)
    y[WILD] += np.resize([1, -1], len(WILD)) * random.uniform(15, 40, len(WILD))
    experiment = new_experiment(dataset_of("t", {"x": x, "z": z, "y": y}), features=("x", "z"))
    frame = frame_of(Scene(experiment, view=View(fit=view)))
    X = np.column_stack([np.ones(rows), x, z])
    return frame.at(frame.analysis.finished().run.last), (x, z, y), X @ np.linalg.lstsq(X, y)[0]


def gaps(expected, drawn):
    return np.abs(expected[:, None] - drawn).max(axis=2).min(axis=1)


@pytest.mark.parametrize("kind", [PredictedPlot, ResidualPlot])
def test_at_rest_each_of_three_thousand_rows_is_a_dot_within_the_axes(kind):
    frame, (_, _, y), h = table(3000)
    seen = look(kind, frame)
    dots = seen.one("dots", LIGHT.current).points
    expected = (y, h) if kind is PredictedPlot else (h, y - h)
    assert seen.read(dots) == approx(np.column_stack(expected), abs=1e-6)
    assert all(seen.area.contains(*dot) for dot in dots)


def test_in_motion_there_are_few_dots_and_the_worst_rows_are_among_them():
    frame, (_, _, y), h = table(3000)
    seen = look(ResidualPlot, replace(frame, moving=True))
    dots = seen.read(seen.one("dots", LIGHT.current).points)
    assert len(dots) <= MOST_MOVING_ROWS
    assert gaps(np.column_stack([h, y - h])[WILD], dots).max() < 1e-6


def test_in_a_density_each_outlier_is_a_dot():
    frame, (_, _, y), h = table(60_000)
    seen = look(ResidualPlot, frame)
    dots = seen.read(seen.one("dots", LIGHT.current).points)
    assert len(dots) < 300
    assert gaps(np.column_stack([h, y - h])[WILD], dots).max() < 0.3


@pytest.mark.parametrize("rows", [3000, 60_000])
def test_the_box_has_every_outlier_too(rows):
    frame, columns, _ = table(rows, "auto")
    seen = look(FitSurfacePlot, frame)
    dots = np.vstack([mark.points for mark in seen.all("dots", LIGHT.data)])
    dots = np.vstack([dots, *(mark.point for mark in seen.all("marker", LIGHT.data))])
    assert gaps(seen.project(np.column_stack(columns)[WILD]), dots).max() < 1e-6
    assert len(dots) == rows or rows > 10_000


def test_rows_beyond_the_axes_are_counted():
    frame, (_, _, y), _ = table(3000)
    seen = look(ResidualPlot, frame.at(0))
    top = seen.read([seen.area.left(), seen.area.top()])[0, 1]
    assert f"↑ {(y > top).sum()} rows are above" in seen.words


def test_a_video_ends_at_rest():
    frame = table(3000)[0]
    assert [Motion(5).frame_at(frame, moment).moving for moment in (1, 4.9)] == [True, False]


def test_added_and_changed_rows_have_marks_of_their_own():
    data = dataset_of("t", COLUMNS).with_added([(4, 0, 20), (7, 0, 6)]).with_cells(1, {2: 15.0})
    frame = Textbook().frame(data=data)
    seen = look(PointEditor, frame)
    for shape, places in (("square", [(4, 20), (7, 6)]), ("triangle", [(2, 15)])):
        assert seen.read([m.point for m in seen.all("marker", shape=shape)]) == approx(
            np.array(places)
        )
    assert {"added (2)", "changed (1)"} <= set(seen.words)
