"""What the surface and the contour plot share: their two axes, and choosing a start on them."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, Qt

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.frame import Runner
from linreg_gui.core.explain.view import Region
from linreg_gui.core.formatting import listed
from linreg_gui.core.framing.axis_names import axis_labels
from linreg_gui.core.framing.landscape import Landscape, same_plane, slice_landscape
from linreg_gui.core.framing.survey import Survey, survey_of
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.core.model.experiment import Experiment
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.ridge import way_of_minimum
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.markable import MarkablePlot
from linreg_gui.plots.drawing.ticks import Axis
from linreg_gui.plots.drawing.trail import clipped_line

_UNITS = {
    "none": N_("θ in the data’s units"),
    "max": N_("max-scaled θ"),
    "range": N_("range-scaled θ"),
    "std": N_("std-scaled θ"),
}
_FAR_OUT = 1e11


def units_note(fit: Fit) -> str:
    return _(_UNITS[fit.settings.scaling])


class CostPlot(MarkablePlot):
    title = N_("Cost")
    survey: Survey
    landscape: Landscape
    runners: list[Runner]
    ridge_way: Floats | None
    """On the page, the way of the minimum from where it is without the penalty."""
    _surveyed: object = None

    def point_at(self, position: QPointF) -> Floats | None:
        """The point of the landscape under the pointer, if it is on the plot."""
        raise NotImplementedError

    @property
    def drawn_experiment(self) -> Experiment:
        return next(each.experiment for each in self.frame.analyses if each.fit is self.fit)

    def values_at(self, points: Floats) -> Floats:
        """The whole θ, since the plane may turn, and then any height."""
        values = super().values_at(points)
        return np.hstack([self.landscape.theta(values[:, :2]), values[:, 2:]])

    def place_values(self, values: Floats) -> Floats:
        thetas, heights = np.hsplit(values, [self.fit.settings.parameters])
        return super().place_values(np.hstack([self.landscape.point(thetas), heights]))

    @property
    def slices(self) -> bool:
        return self.frame.view.others == "current" and self.fit.settings.parameters > 2

    def dependencies(self) -> object:
        frame = self.frame
        step = frame.step if frame.fit and self.slices else None
        return frame.editing, step, [fit.run.status for fit in frame.fits]

    def prepare(self) -> None:
        """Through a drag, the plane and the frame hold still."""
        fit, frame = self.fit, self.frame
        if frame.editing and self._surveyed == fit.settings.coordinates:
            self.survey = replace(self.survey, landscape=same_plane(fit, self.survey.landscape))
        else:
            self.survey, self._surveyed = survey_of(frame, fit), fit.settings.coordinates
        self.landscape, self.runners = self.survey.landscape, frame.runners_on(fit)
        if self.slices and self.landscape.axes:
            self.landscape = slice_landscape(fit, self.landscape.axes, fit.theta(frame.step))

    def notes(self) -> list[str]:
        fit, axes = self.fit, self.landscape.axes
        notes = [units_note(fit)]
        if axes is None:
            notes.append(_("the plane of the run"))
        elif others := listed([name for j, name in enumerate(fit.symbols) if j not in axes], 3):
            notes.append(
                _("slice at the current {thetas}", thetas=others)
                if self.slices
                else _("lowest J over {thetas}", thetas=others)
            )
        if self.survey.misses_path:
            notes.append(_("much of the path lies off this plane"))
        if fit.shortfall:
            notes.append(_("the minimum lies far beyond the end of this valley"))
        absent = len(self.frame.runners) - len(self.runners)
        if absent and self.frame.cost_view != "scalings":
            notes.append(
                ngettext(
                    "{count} pinned run has other axes",
                    "{count} pinned runs have other axes",
                    absent,
                )
            )
        return notes

    def theta_axes(self, region: Region) -> tuple[Axis, Axis]:
        first, second = axis_labels(self.fit, self.landscape)
        return Axis(first, (region.left, region.right)), Axis(second, (region.bottom, region.top))

    def points_of(self, thetas: Floats) -> Floats:
        """Those that have flown off are drawn in along their own direction, which is kept."""
        points, centre = self.landscape.point(thetas), self.landscape.centre
        if np.abs(points).max() < _FAR_OUT * min(self.survey.region.size):
            return points
        offsets = points - centre
        with np.errstate(over="ignore"):
            beyond = np.abs(offsets / self.survey.region.size).max(axis=-1) / _FAR_OUT
        return np.asarray(centre + offsets / np.maximum(beyond, 1)[..., None])

    def place_ridge_way(self, place: Callable[[Floats], Floats]) -> None:
        """`place` puts points of the landscape on the page."""
        ridge = self.fit.settings.ridge
        self.ridge_way = place(self.points_of(way_of_minimum(self.fit))) if ridge else None

    def paint_ridge_way(self, canvas: Canvas) -> None:
        if (way := self.ridge_way) is not None and not self.frame.conceals:
            canvas.line(clipped_line(way, self.area), self.theme.exact, 2, (1, 2))
            canvas.marker(way[0], "ring", self.theme.exact, 4.5)
            if self.area.contains(*way[0]) and math.dist(way[0], way[-1]) > 22:
                canvas.tag(way[0] + (30, 0), "λ = 0", self.theme.exact, self.area)

    def start_at(self, position: QPointF) -> None:
        point = self.point_at(position)
        if point is not None:
            self.gestures.startRequested.emit(self.fit.in_data_units(self.landscape.theta(point)))

    def click(self, position: QPointF, button: Qt.MouseButton) -> None:
        if button == Qt.MouseButton.LeftButton:
            self.start_at(position)

    def hover(self, position: QPointF | None) -> None:
        point = None if position is None else self.point_at(position)
        self.gestures.hoverChanged.emit(None if point is None else self.landscape.theta(point))
