"""Which plots show a frame. The window and the exports both ask here."""

from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.scene import FitView
from linreg_gui.plots.cost.contour import ContourPlot, RivalContourPlot, rival_of
from linreg_gui.plots.cost.history import HistoryPlot
from linreg_gui.plots.cost.parabola import SlicePlot
from linreg_gui.plots.cost.surface import SurfacePlot
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.fit.point_editor import PointEditor
from linreg_gui.plots.fit.scatter import PredictedPlot, ResidualPlot
from linreg_gui.plots.fit.surface import FitSurfacePlot

_FIT_PLOTS: dict[str, type[Plot]] = {"predicted": PredictedPlot, "residuals": ResidualPlot}


def fit_plot(frame: Frame, choice: FitView) -> type[Plot]:
    inputs = len(frame.analysis.design.inputs)
    natural = PointEditor if inputs < 2 else FitSurfacePlot if inputs == 2 else PredictedPlot
    return _FIT_PLOTS.get(choice, natural) if frame.fit else natural


def cost_plots(frame: Frame) -> list[type[Plot]]:
    choice = frame.view.cost
    if choice == "slice" or frame.analysis.experiment.settings.parameters == 1:
        return [SlicePlot]
    if choice == "scalings" and rival_of(frame):
        return [ContourPlot, RivalContourPlot]
    return [SurfacePlot if choice == "surface" else ContourPlot]


def plots_of(frame: Frame) -> list[type[Plot]]:
    """From left to right."""
    return [fit_plot(frame, frame.view.fit), *cost_plots(frame), HistoryPlot]


def share_of_width(kind: type[Plot]) -> int:
    return {SurfacePlot: 39, HistoryPlot: 29}.get(kind, 36)
