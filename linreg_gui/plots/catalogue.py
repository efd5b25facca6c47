"""Which plots show a frame. The window and the exports both ask here."""

from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.view import CostView, FitView, PlotName
from linreg_gui.plots.cost.contour import ContourPlot, RivalContourPlot
from linreg_gui.plots.cost.history import HistoryPlot
from linreg_gui.plots.cost.parabola import SlicePlot
from linreg_gui.plots.cost.surface import SurfacePlot
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.fit.point_editor import PointEditor
from linreg_gui.plots.fit.scatter import PredictedPlot, ResidualPlot
from linreg_gui.plots.fit.surface import FitSurfacePlot

SLIDE_EDGE = 10
SLIDE = 900, 506
"""The size at which a scene is laid out, before it is scaled to a screen or a page."""
_FIT_PLOTS: dict[FitView, type[Plot]] = {
    "auto": FitSurfacePlot,
    "predicted": PredictedPlot,
    "residuals": ResidualPlot,
}
_COST_PLOTS: dict[CostView, list[type[Plot]]] = {
    "surface": [SurfacePlot],
    "contour": [ContourPlot],
    "scalings": [ContourPlot, RivalContourPlot],
    "slice": [SlicePlot],
}


def plots_of(frame: Frame) -> dict[PlotName, list[type[Plot]]]:
    """Those that the view shows, from left to right."""
    every: dict[PlotName, list[type[Plot]]] = {
        "fit": [_fit_plot(frame)],
        "cost": list(_COST_PLOTS[frame.cost_view]),
        "history": [HistoryPlot],
    }
    return {name: kinds for name, kinds in every.items() if name in frame.plots}


def kinds_of(frame: Frame) -> list[type[Plot]]:
    return [kind for kinds in plots_of(frame).values() for kind in kinds]


def _fit_plot(frame: Frame) -> type[Plot]:
    return PointEditor if frame.shows_curve else _FIT_PLOTS[frame.fit_view]


def share_of_width(kind: type[Plot]) -> int:
    return {SurfacePlot: 39, HistoryPlot: 29}.get(kind, 36)
