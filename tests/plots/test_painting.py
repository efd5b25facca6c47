import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.explain.view import View
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.files.samples import load_sample
from linreg_gui.plots.catalogue import kinds_of
from linreg_gui.plots.cost.surface import SurfacePlot
from linreg_gui.plots.drawing.theme import LIGHT
from linreg_gui.plots.fit.point_editor import PointEditor

pytestmark = pytest.mark.usefixtures("qapp")


def frame(data=None, view=None, **settings):
    experiment = new_experiment(data or load_sample("houses"), **settings)
    result = frame_of(Scene(experiment, view=view or View()))
    result.analysis.finished()
    return result


def pixels(plot, shown):
    plot.resize(420, 460)
    plot.present(shown, LIGHT)
    image = QImage(420, 460, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        plot.draw_cached(painter, "screen")
    return np.array(image.constBits()).reshape(460, 420, 4)[..., 2::-1].astype(int)


def count(picture, colour):
    return int((np.abs(picture - QColor(colour).getRgb()[:3]).max(axis=2) < 12).sum())


def colour_at(picture, point):
    x, y = np.rint(point).astype(int)
    return QColor(*picture[y, x].tolist()).name()


@pytest.mark.parametrize("cost", ["surface", "contour", "slice"])
def test_a_step_looks_the_same_however_it_was_reached(cost):
    shown = frame(view=View(cost=cost), scaling="max", alpha=1.3)
    for kind in kinds_of(shown):
        plot = kind()
        for step in (3, 90, 2, 10, 11):
            pixels(plot, shown.at(step))
        played, direct = pixels(plot, shown.at(40)), pixels(kind(), shown.at(40))
        assert (np.abs(played - direct).max(axis=2) > 60).sum() < 40
        assert (np.abs(pixels(kind(), shown.at(1)) - direct).max(axis=2) > 60).sum() > 100


def test_the_exact_solution_appears_in_all_three_views_only_when_asked_for():
    shown = frame()
    for kind in kinds_of(shown):
        plot = kind()
        assert count(pixels(plot, shown), LIGHT.exact) == 0
        assert count(pixels(plot, shown.with_view(View(compare=True))), LIGHT.exact) > 50


def test_the_ball_is_at_its_true_cost_and_the_bowl_has_no_seams():
    shown, plot = frame().at(4), SurfacePlot()
    picture, fit = pixels(plot, shown), shown.fit
    assert (
        colour_at(picture, plot.box.project(plot.box.unit(np.append(fit.theta(4), fit.cost(4)))))
        == LIGHT.current
    )
    x, bottom = plot.box.project(plot.box.unit(np.append(fit.minimum, fit.exact.cost))).astype(int)
    wall = picture[bottom - 200 : bottom - 30, x + 10 : x + 30]
    assert wall[..., 0].max() < 235


@pytest.mark.parametrize("x", [[1e300] * 3, [1e280, 1e300, 1.7e308], [5e-324, 1e-320, 1e-310]])
@pytest.mark.parametrize("features", [("log(x)",), ("log(x)", "z")])
def test_columns_at_the_ends_of_the_doubles_are_drawn_through_a_tame_feature(x, features):
    shown = frame(dataset_of("far", {"x": x, "z": [1, 5, 2], "y": [3, 4, 8]}), features=features)
    picture = pixels(kinds_of(shown)[0](), shown.at(shown.length))
    assert count(picture, LIGHT.current) > 20


def test_density_shows_a_lone_outlier_among_many_rows():
    x = np.random.default_rng(0).uniform(0, 1, 50_000)
    y = x.copy()
    x[123], y[123] = 0.21, 0.87
    plot = PointEditor()
    picture = pixels(plot, frame(dataset_of("many", {"x": x, "y": y})))
    across, down = plot.axes.pixels(0.21, 0.87).astype(int)
    assert picture[down - 2 : down + 3, across - 2 : across + 3, 0].min() < 205
    assert picture[down - 20 : down - 10, across + 10 : across + 20, 0].min() > 228
