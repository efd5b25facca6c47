"""Whatever the features, the plots show the plunge and the crawl, and playback moves them."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from pytest import approx

from linreg_gui.core.framing.pacing import pace_of
from linreg_gui.plots.cost.contour import ContourPlot, RivalContourPlot
from linreg_gui.plots.cost.history import HistoryPlot
from linreg_gui.plots.cost.surface import SurfacePlot
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.labels import along
from linreg_gui.plots.drawing.text import SMALL, width_of
from linreg_gui.plots.drawing.theme import LIGHT
from linreg_gui.plots.fit.point_editor import PointEditor
from linreg_gui.plots.fit.scatter import PredictedPlot
from tests.core.problems import fitted, frame_showing
from tests.plots.sight import look, numbers_in, value_of
from tests.plots.textbook import Textbook

PANE = 390, 500
LONGLEY = ("deflator", "GNP", "unemployed", "armed_forces", "population", "year")
VALLEYS = {
    "square": ("houses", ["size", "size^2"], {}),
    "root": ("houses", ["size", "√size"], {}),
    "all three": ("houses", ["size", "size^2", "√size"], {}),
    "degree 6": ("houses", ["size", *(f"size^{n}" for n in range(2, 7))], {}),
    "unscaled": ("houses", ["size"], {"scaling": "none"}),
    "two unscaled": ("houses", ["size", "bedrooms"], {"scaling": "none"}),
    "longley": ("longley", LONGLEY, {}),
    "momentum": ("houses", ["size", "√size"], {"update": "momentum"}),
    "stochastic": ("houses", ["size", "√size"], {"update": "stochastic"}),
    "ex1data1.txt": (None, ["x0"], {"scaling": "none", "alpha": 0.01, "iterations": 1500}),
    "ex1data2.txt": (None, ["x0", "x1"], {"scaling": "none"}),
}
CASES = VALLEYS | {"line": ("houses", ["size"], {})}
_frames = {}


@pytest.fixture
def frame(request):
    """At the end of its run."""
    name = request.param
    if name not in _frames:
        data, features, settings = CASES[name]
        if data is None:
            path = request.getfixturevalue("reference_data") / "course" / name
            *inputs, y = np.loadtxt(path, delimiter=",").T
            data = dict(zip(features, inputs, strict=True)) | {"y": y}
        _frames[name] = frame_showing(fitted(data, *features, **settings))
    return _frames[name].at(_frames[name].length)


def ball_of(seen):
    return np.array(seen.one("marker", LIGHT.current, shape="ball").point)


def path_of(seen, colour=LIGHT.current):
    ends = max((mark.ends for mark in seen.all("segments", colour)), key=len)
    return np.vstack([ends[:1, :2], ends[:, 2:]])


def plot_of(kind, frame):
    plot = kind()
    plot.resize(*PANE)
    plot.present(frame, LIGHT)
    return plot


@pytest.mark.parametrize("frame", CASES, indirect=True)
def test_the_ball_moves_for_most_of_playback(frame):
    pace, plot, balls = pace_of(frame), plot_of(SurfacePlot, frame), []
    for moment in np.arange(0, pace.duration, 0.25):
        step, glide = divmod(pace.step_at(moment), 1)
        plot.present(frame.at(int(step), glide), LIGHT)
        balls.append(ball_of(look(plot)))
    assert (np.hypot(*np.diff(balls, axis=0).T) > 2).mean() >= 0.75


@pytest.mark.parametrize("frame", VALLEYS, indirect=True)
def test_a_still_of_the_surface_has_a_plunge_and_a_crawl_at_an_angle(frame):
    seen = look(SurfacePlot, frame, PANE)
    path = path_of(seen)
    start, end = path[0], ball_of(seen)
    assert all(seen.area.contains(*point) for point in path)
    assert start == approx(seen.one("marker", shape="ring", radius=6).point)
    (across, down), offsets = (end - start) / np.hypot(*(end - start)), path - start
    knee = path[np.abs(offsets @ (-down, across)).argmax()]
    plunge, crawl = knee - start, end - knee
    assert min(np.hypot(*plunge), np.hypot(*crawl)) > 55
    assert plunge @ crawl / np.hypot(*plunge) / np.hypot(*crawl) < np.cos(np.radians(40))


@pytest.mark.parametrize("frame", VALLEYS, indirect=True)
def test_the_chart_gives_the_crawl_a_tenth_of_its_height_and_says_if_it_ends(frame):
    seen, fit = look(HistoryPlot, frame, PANE), frame.fit
    least = seen.one("line", LIGHT.muted).points[0, 1]
    after_plunge = round(8 / fit.alpha / fit.spectrum.steepest) + 8
    if fit.settings.update == "batch":
        knee = ball_of(look(HistoryPlot, frame.at(after_plunge), PANE))
        assert least - knee[1] > 0.1 * seen.area.height()
    verdict = seen.one("text", LIGHT.current).text
    assert verdict.startswith("reached" if fit.run.status == "converged" else "stops")


@pytest.mark.parametrize("frame", CASES, indirect=True)
def test_contours_are_round_numbers_that_no_path_crosses(frame):
    seen = look(ContourPlot, frame, PANE)
    labels = [mark for mark in seen.all("text", LIGHT.ink, size=SMALL) if mark.text[0].isdigit()]
    path = along(path_of(seen), 3000)
    assert len(labels) >= 4
    for label in labels:
        assert len(f"{value_of(label.text):e}".split("e")[0].strip("0.").replace(".", "")) <= 3
        turn = np.exp(1j * np.radians(label.angle))
        offsets = (path - label.point) @ (1, 1j) / turn
        half = width_of(label.text, SMALL) / 2
        assert not ((abs(offsets.real) < half) & (abs(offsets.imag) < 6)).any()


@pytest.mark.parametrize("frame", ["root", "degree 6", "unscaled"], indirect=True)
def test_the_floor_of_a_valley_has_rings(frame):
    seen = look(ContourPlot, frame, PANE)
    within = seen.area.adjusted(1, 1, -1, -1)
    lowest = seen.one("marker", shape="cross").point
    tips = [np.nanmax(np.hypot(*(ring.points - lowest).T)) for ring in seen.all("line", LIGHT.ring)]
    assert within.contains(*lowest)
    assert sum(30 < tip < 0.7 * max(tips) for tip in tips) >= 2


def test_a_run_that_hardly_moves_says_how_far_the_minimum_is():
    fit = fitted("houses", "size", scaling="none")
    seen = look(SurfacePlot, frame_showing(fit).at(fit.length), PANE)
    [words] = [words for words in seen.words if "times as far" in words]
    crawled = fit.theta(fit.length)[0] - fit.theta(5)[0]
    assert numbers_in(words) == approx([(fit.minimum[0] - crawled) / crawled], rel=0.05)


@pytest.mark.parametrize("frame", ["two unscaled", "ex1data2.txt"], indirect=True)
def test_unscaled_is_stuck_in_a_thin_valley_beside_a_round_bowl(frame):
    scaled = fitted(frame.fit.design.data, *frame.fit.settings.features)
    race = frame_showing(scaled, {"scaling": "none"}, cost="scalings")
    race = race.at(race.length)
    shapes = []
    for kind in (ContourPlot, RivalContourPlot):
        innermost = look(kind, race, PANE).all("line", LIGHT.ring)[0].points
        width, height = np.nanmax(innermost, axis=0) - np.nanmin(innermost, axis=0)
        shapes.append(max(width / height, height / width))
    assert shapes[0] < 3.5 and shapes[1] > 12
    chart = look(HistoryPlot, race, PANE)
    stuck = chart.one("marker", LIGHT.pins[0], shape="ball").point
    assert ball_of(chart)[1] - stuck[1] > 40


def test_a_glide_moves_the_marks_and_not_the_numbers():
    book = Textbook()
    frame, midway = book.frame().at(2, 0.25), 0.75 * book.thetas[2] + 0.25 * book.thetas[3]
    seen = look(ContourPlot, frame)
    assert seen.read(ball_of(seen))[0] == approx(midway)
    assert seen.read(seen.one("line", LIGHT.current).points) == approx(
        np.array([book.thetas[2], midway])
    )
    seen = look(PointEditor, frame)
    x, y = seen.read(seen.one("line", LIGHT.current).points).T
    assert y == approx(book.h(midway, x=x))
    gap = numbers_in(look(HistoryPlot, frame).one("text", LIGHT.current).text)
    assert gap == approx([book.costs[2] - book.cost(book.best)], rel=6e-3)


@pytest.mark.parametrize("step", [1, 2, 3])
def test_the_arrow_of_a_diverging_run_goes_on_from_its_path(step):
    fit = fitted("houses", "size", scaling="none", alpha=0.1)
    seen = look(ContourPlot, frame_showing(fit, equal_axes=True).at(step), PANE)
    arrow, last = seen.one("arrow"), seen.one("segments", LIGHT.current).ends[-1]
    heading, way = arrow.tip - arrow.tail, last[2:] - last[:2]
    assert heading / np.hypot(*heading) == approx(way / np.hypot(*way), abs=1e-6)
    assert np.hypot(*(arrow.tip - last[2:])) < 12


def test_crossings_just_under_the_limit_stay_apart():
    fit = fitted("houses", "size", alpha=1.998)
    ends = (
        look(SurfacePlot, frame_showing(fit).at(fit.length), PANE)
        .all("segments", LIGHT.current)[1]
        .ends
    )
    crossings = ends[np.hypot(*(ends[:, 2:] - ends[:, :2]).T) > 30]
    heights = np.sort(crossings[2:, 1] + crossings[2:, 3]) / 2
    assert len(heights) > 10 and np.diff(heights).min() > 6


@pytest.mark.parametrize("step", [0, 3, 10**6])
def test_each_run_is_named_once_and_no_name_covers_another(step):
    alphas = (0.003, 0.01, 0.03, 0.3, 0.6, 1.0, 1.5, 2.1)
    frame = frame_showing(fitted("houses", "size"), *({"alpha": alpha} for alpha in alphas))
    frame = frame.at(min(step, frame.length))
    assert not [words for words in look(PointEditor, frame).words if "α" in words]
    seen = look(HistoryPlot, frame, (290, 380))
    names = [mark for mark in seen.all("text") if mark.text.startswith("α")]
    assert [(numbers_in(name.text)[0], name.colour) for name in names] == list(
        zip((0.1, *alphas), (LIGHT.current, *LIGHT.pins[:8]), strict=True)
    )
    boxes = [QRectF(n.point[0], n.point[1] - 6, width_of(n.text, SMALL), 12) for n in names]
    assert all(seen.area.contains(box) for box in boxes)
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("plots", [("fit",), ("cost",), ("history",), ("fit", "cost")])
def test_a_plot_on_its_own_names_the_runs(plots):
    frame = Textbook().frame(3, [Textbook(alpha=0.1)], plots=plots)
    kinds = {"fit": PointEditor, "cost": SurfacePlot, "history": HistoryPlot}
    words = [words for name in plots for words in look(kinds[name], frame).words]
    assert [name for name in words if "α" in name] == ["α = 0.3", "α = 0.1"]


def test_points_that_land_on_the_exact_ones_do_not_mix_with_them():
    seen = look(PredictedPlot, Textbook("x", "z").frame(40, compare=True))
    assert seen.one("dots", LIGHT.current).opacity == 1
    assert not seen.all("dots", LIGHT.exact) and seen.all("marker", LIGHT.exact, shape="ring")


@pytest.mark.parametrize("kind", [PointEditor, SurfacePlot])
@pytest.mark.parametrize("step", [72, 73])
def test_the_words_of_a_diverging_run_cover_no_others(kind, step, monkeypatch):
    boxes = []
    monkeypatch.setattr(Canvas, "patch", lambda canvas, box, rounded=True: boxes.append(box))
    look(kind, frame_showing(fitted("houses", "size", alpha=2.1)).at(step), (280, 300))
    assert len(boxes) > 1 and not any(a.intersects(b) for a, b in combinations(boxes, 2))
