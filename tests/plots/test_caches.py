"""A plot that has shown one frame paints the next just as a new plot would."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from linreg_gui.core.data.dataset import Column, dataset_of
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.explain.timing import Timing
from linreg_gui.core.explain.view import Camera, Region, View
from linreg_gui.core.lecture.marks import Mark
from linreg_gui.core.lecture.markup import Script
from linreg_gui.export.step_line import StepCount, StepLine
from linreg_gui.plots.cost.contour import ContourPlot, RivalContourPlot
from linreg_gui.plots.cost.history import HistoryPlot
from linreg_gui.plots.cost.parabola import SlicePlot
from linreg_gui.plots.cost.surface import SurfacePlot
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.theme import DARK, LIGHT
from linreg_gui.plots.fit.point_editor import PointEditor
from linreg_gui.plots.fit.scatter import PredictedPlot, ResidualPlot
from linreg_gui.plots.fit.surface import FitSurfacePlot
from linreg_gui.plots.sheets.equation_sheet import EquationSheet
from linreg_gui.plots.sheets.readout import Readout, ShortReadout
from linreg_gui.plots.sheets.step_sheet import StepSheet
from linreg_gui.plots.sheets.sweep_chart import SweepChart
from linreg_gui.plots.sheets.table_sheet import TableSheet
from linreg_gui.plots.sheets.timing_chart import TimingChart
from linreg_gui.plots.typeset.words import Body, Heading
from tests.plots.textbook import COLUMNS, Textbook

KINDS = (
    *(PointEditor, FitSurfacePlot, PredictedPlot, ResidualPlot, SurfacePlot, ContourPlot),
    *(RivalContourPlot, SlicePlot, HistoryPlot, Readout, ShortReadout, StepSheet, EquationSheet),
    *(TimingChart, StepLine, SweepChart, StepCount, TableSheet, Heading, Body),
)
OTHER_VALUES = {
    "plots": [("history",), ("cost",)],
    "fit": ["predicted"],
    "fit_region": [Region(2, 7, 3, 15)],
    "fit_camera": [Camera(40, 35)],
    "residuals": ["lines", "squares"],
    "guessing": [True],
    "cost": ["scalings"],
    "camera": [Camera(10, 50)],
    "cost_region": [Region(-3, 9, -2, 14)],
    "axes": [(2, 0)],
    "others": ["current"],
    "equal_axes": [False],
    "gradient": [True],
    "slice_axis": [2],
    "log_cost": [True, False],
    "log_steps": [True, False],
    "compare": [True],
    "panel": ["step"],
    "left_out_only": [True],
    "query": [((0, 30.0),)],
    "steps_per_second": [3.0],
    "pace_steps": [500],
    "descent": [False],
    "band": [True],
    "colour": [3, "none"],
    "sweep": ["ridge"],
    "sort": [("residual", True)],
    "hidden": [("line",), ("quality",), ("minimum",), ("numbers",), ("plots",)],
    "withheld": [("line",), ("minimum",)],
    "revealed": [True],
    "plays": [False],
}
SIZE = 420, 300


def frame_for(kind):
    features = ("x", "x^2") if kind is PointEditor else ("x", "z")
    pins = [Textbook(alpha=0.1), Textbook(scaling="std")]
    data = dataset_of("seven", COLUMNS)
    kinds = Column("kind", np.full(7, np.nan), "text", list("abababa"))
    data = replace(data, columns=(*data.columns, kinds))
    frame = Textbook(*features).frame(3, pins, data, panel="predict").studied()
    return replace(frame, script=Script("Title", "A question: $$x^2$$", "Its answer"))


class Screen:
    """Like a widget, it is painted again only where its plot asks."""

    def __init__(self, kind):
        self.plot = kind()
        self.plot.resize(*SIZE)
        self.image = QImage(*SIZE, QImage.Format.Format_RGB32)

    def show(self, frame, theme=LIGHT):
        changed = self.plot.present(frame, theme)
        if not changed.isEmpty():
            with QPainter(self.image) as painter:
                painter.setClipRect(changed.toAlignedRect())
                self.plot.draw_cached(painter, "screen")
        return self.image.copy()


def test_every_plot_and_every_field_is_covered():
    def leaves(kind):
        return {leaf for child in kind.__subclasses__() for leaf in leaves(child)} or {kind}

    assert leaves(Plot) <= set(KINDS)
    assert set(OTHER_VALUES) == set(View.__struct_fields__)


@pytest.mark.parametrize("kind", KINDS)
def test_after_each_change_of_the_view_and_back(kind):
    plain, screen = frame_for(kind), Screen(kind)
    first, stale = screen.show(plain), []
    for field, values in OTHER_VALUES.items():
        for value in values:
            changed = plain.with_view(plain.view.but(**{field: value}))
            if screen.show(changed) != Screen(kind).show(changed) or screen.show(plain) != first:
                stale.append(field)
    assert stale == []


@pytest.mark.parametrize("features", [("x",), ("x", "z"), ("x", "x^2", "z")])
@pytest.mark.parametrize(
    "settings",
    [{}, {"alpha": 1.0}, {"alpha": 3.0}, {"update": "stochastic"}, {"update": "momentum"}],
)
@pytest.mark.parametrize("kind", [SurfacePlot, HistoryPlot])
@pytest.mark.parametrize("pins", [0, 1])
def test_no_step_leaves_a_trace_outside_the_part_that_is_painted_again(
    pins, kind, features, settings
):
    run, pin = (Textbook(*features, scaling="std", alpha=alpha) for alpha in (0.05, 0.3))
    first = run.frame(0, [pin][:pins], settings=settings | {"iterations": 3000})
    screen, whole = Screen(kind), Screen(kind)
    whole.plot.range_of_motion = lambda earlier: whole.plot.page
    for step in (0, 1, 2, 5, 40, 41, 90, 700, 701, 1501, 2999, 800, 3, 0):
        frame = first.at(min(step, first.length), 0.5)
        assert screen.show(frame) == whole.show(frame), step


def dragged(first, experiments):
    for experiment in experiments:
        frame = frame_of(Scene(experiment, view=first.view, step=3), first.analyses)
        frame.analysis.finished()
        yield replace(frame, editing=True)


@pytest.mark.parametrize("kind", [PointEditor, SurfacePlot, HistoryPlot, ContourPlot, ShortReadout])
@pytest.mark.parametrize("change", ["alpha", "ridge", "start", "point"])
def test_what_is_kept_through_a_drag_is_still_right(kind, change):
    first = Textbook().frame(3, plots=("fit", "cost"), band=True)
    was = first.analysis.experiment
    moved = {
        "alpha": lambda n: was.but(alpha=0.02 * n),
        "ridge": lambda n: was.but(ridge=n),
        "start": lambda n: was.but(start=(n, 1.0)),
        "point": lambda n: replace(was, data=was.data.with_cells(1, {was.target: 3 * n})),
    }[change]
    kept, afresh, pictures = Screen(kind), Screen(kind), []
    kept.show(first), afresh.show(first)
    for frame in dragged(first, map(moved, (1.0, 1.0, 2.0, 3.0, 3.0))):
        afresh.plot.add_to_cache(None)
        pictures.append(kept.show(frame))
        assert pictures[-1] == afresh.show(frame)
    assert pictures[1] != pictures[2]


@pytest.mark.parametrize("kind", [PointEditor, SurfacePlot, HistoryPlot])
@pytest.mark.parametrize("scaling", ["std", "max"])
def test_no_drag_leaves_a_trace_outside_the_part_that_is_painted_again(kind, scaling):
    first = Textbook(scaling=scaling).frame(3, compare=True)
    was, screen, whole = first.analysis.experiment, Screen(kind), Screen(kind)
    whole.plot.range_of_drag = lambda: (None, whole.plot.page)
    screen.show(first), whole.show(first)
    moves = [was.but(ridge=ridge) for ridge in (0.01, 0.02, 0.03, 0.5, 0.51, 40, 41, 0)]
    moves += [was.but(alpha=alpha) for alpha in (0.1, 0.11, 1.2, 1.9, 5, 5.1, 0.2, 0.21)]
    moves += [was.but(start=(start, 1.0)) for start in (-1, -2, -30, -31, 0)]
    for move, frame in enumerate(dragged(first, moves)):
        assert screen.show(frame) == whole.show(frame), move


@pytest.mark.parametrize("kind", [SurfacePlot, HistoryPlot])
def test_a_drag_of_many_slight_moves_lags_by_less_than_a_pixel_and_not_after_it(kind):
    x = np.linspace(0, 10, 2000)
    first = Textbook().frame(3, data=dataset_of("many", {"x": x, "z": x**2, "y": 3 * x + x % 1}))
    was, screen, turns = first.analysis.experiment, Screen(kind), set()
    screen.show(first)
    moves = [replace(was, data=was.data.with_cells(9, {was.target: 0.5 * n})) for n in range(60)]
    for frame in dragged(first, moves):
        lagging = screen.show(frame)
        turns.add(getattr(screen.plot, "_sets", None))
    assert kind is HistoryPlot or 1 < len(turns) < 50
    exact = Screen(kind)
    exact.show(first)
    a, b = (np.array(each.constBits(), int) for each in (lagging, exact.show(frame)))
    assert (np.abs(a - b) > 130).mean() < 2e-4
    released = replace(frame, editing=False)
    assert screen.show(released) == Screen(kind).show(released)


@pytest.mark.parametrize("kind", KINDS)
def test_after_each_other_change_of_the_frame(kind):
    plain, screen = frame_for(kind), Screen(kind)
    changes = {
        "glide": 0.4,
        "step": 1,
        "ahead": True,
        "moving": True,
        "script": Script("Other", "words"),
        "marks": (Mark("pen", "history", "y", ((0, 9), (3, 30))),),
        "tool": "points",
        "selection": np.array([1]),
    }
    changes["timings"] = (Timing(16, 64, 60, 1e-3, 1e-4), Timing(32, 128, 60, 3e-3, 5e-4))
    for field, value in (changes | {"hover": np.ones(3)}).items():
        screen.show(plain)
        changed = replace(plain, **{field: value})
        assert screen.show(changed) == Screen(kind).show(changed), field
    screen.show(plain)
    assert screen.show(plain, DARK) == Screen(kind).show(plain, DARK)
