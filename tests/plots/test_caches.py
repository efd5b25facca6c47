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
    """Like a widget, it is painted again only when its plot asks."""

    def __init__(self, kind):
        self.plot, self.stale = kind(), True
        self.plot.resize(*SIZE)
        self.plot.update = lambda: setattr(self, "stale", True)
        self.image = QImage(*SIZE, QImage.Format.Format_RGB32)

    def show(self, frame, theme=LIGHT):
        self.plot.present(frame, theme)
        if self.stale:
            self.stale = False
            with QPainter(self.image) as painter:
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


@pytest.mark.parametrize("kind", [PointEditor, SurfacePlot])
@pytest.mark.parametrize("change", [{"alpha": 0.02}, {"ridge": 3.0}, {"start": (4.0, 1.0)}])
def test_a_backdrop_that_is_kept_through_a_drag_is_still_right(kind, change, monkeypatch):
    first = Textbook().frame(3, plots=("fit", "cost"))
    experiment, pictures = first.analysis.experiment, []
    steps = [experiment, experiment.but(alpha=0.05), experiment.but(**change)]
    frames = [frame_of(Scene(each, view=first.view, step=3), first.analyses) for each in steps]
    for frame in frames:
        frame.analysis.finished()
    for needs_alpha in (False, True):
        monkeypatch.setattr(kind, "backdrop_needs_alpha", needs_alpha)
        screen = Screen(kind)
        screen.show(first)
        pictures.append([screen.show(replace(frame, editing=True)) for frame in frames])
    assert pictures[0] == pictures[1] and pictures[0][1] != pictures[0][2]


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
