"""Which plots show a frame. The window and the exports both ask here."""

from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.view import PlotName
from linreg_gui.plots.cost.contour import ContourPlot, RivalContourPlot
from linreg_gui.plots.cost.history import HistoryPlot
from linreg_gui.plots.cost.parabola import SlicePlot
from linreg_gui.plots.cost.surface import SurfacePlot
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.fit.point_editor import PointEditor
from linreg_gui.plots.fit.scatter import PredictedPlot, ResidualPlot
from linreg_gui.plots.fit.surface import FitSurfacePlot

_FIT_PLOTS: dict[str, type[Plot]] = {"predicted": PredictedPlot, "residuals": ResidualPlot}


def plots_of(frame: Frame) -> dict[PlotName, list[type[Plot]]]:
    """Those that the view shows, from left to right."""
    every: dict[PlotName, list[type[Plot]]] = {
        "fit": [_fit_plot(frame)],
        "cost": _cost_plots(frame),
        "history": [HistoryPlot],
    }
    return {name: kinds for name, kinds in every.items() if name in frame.view.plots}


def kinds_of(frame: Frame) -> list[type[Plot]]:
    return [kind for kinds in plots_of(frame).values() for kind in kinds]


def _fit_plot(frame: Frame) -> type[Plot]:
    if frame.shows_curve:
        return PointEditor
    natural = FitSurfacePlot if len(frame.analysis.design.inputs) == 2 else PredictedPlot
    return _FIT_PLOTS.get(frame.view.fit, natural) if frame.fit else natural


def _cost_plots(frame: Frame) -> list[type[Plot]]:
    choice = frame.view.cost
    if choice == "slice" or frame.analysis.experiment.settings.parameters == 1:
        return [SlicePlot]
    if choice == "scalings" and frame.rival:
        return [ContourPlot, RivalContourPlot]
    return [SurfacePlot if choice == "surface" else ContourPlot]


def share_of_width(kind: type[Plot]) -> int:
    return {SurfacePlot: 39, HistoryPlot: 29}.get(kind, 36)
