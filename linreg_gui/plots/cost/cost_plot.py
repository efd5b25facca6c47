"""What the surface and the contour plot share: two θ axes, and choosing a start on them."""

from PySide6.QtCore import QPointF, Qt

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.landscape import (
    Landscape,
    chosen_axes,
    framing,
    lowest_landscape,
    slice_landscape,
)
from linreg_gui.core.explain.view import Region
from linreg_gui.core.formatting import listed
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.ticks import Axis

_UNITS = {
    "none": N_("θ in the data’s units"),
    "max": N_("θ for max-scaled features"),
    "range": N_("θ for range-scaled features"),
    "std": N_("θ for std-scaled features"),
}


def theta_label(fit: Fit, index: int) -> str:
    return f"{fit.symbols[index]} ({fit.parameter_labels[index]})"


def units_note(fit: Fit) -> str:
    return _(_UNITS[fit.settings.scaling])


class CostPlot(Plot):
    title = N_("Cost")
    shows = "minimum"
    landscape: Landscape
    _held: tuple[object, Region] | None = None

    def theta_at(self, position: QPointF) -> Floats | None:
        """The two θ under the pointer, if it is on the plot."""
        raise NotImplementedError

    @property
    def slices(self) -> bool:
        return self.frame.view.others == "current" and self.fit.settings.parameters > 2

    def dependencies(self) -> object:
        frame = self.frame
        return frame.editing, frame.step if frame.fit and self.slices else None

    def notes(self) -> list[str]:
        fit = self.fit
        axes = chosen_axes(fit, self.frame.view)
        others = listed([name for j, name in enumerate(fit.symbols) if j not in axes], 3)
        notes = [units_note(fit)]
        if others and self.slices:
            notes.append(_("slice at the current {thetas}", thetas=others))
        elif others:
            notes.append(_("lowest J over {thetas}", thetas=others))
        if fit.shortfall:
            notes.append(_("the minimum lies far beyond the end of this valley"))
        absent = len(self.frame.runners) - len(self.frame.runners_on(fit))
        if absent and self.frame.view.cost != "scalings":
            notes.append(
                ngettext(
                    "{count} pinned run has other axes",
                    "{count} pinned runs have other axes",
                    absent,
                )
            )
        return notes

    def survey(self, close: bool = False) -> Region:
        """Choose the landscape, and return the part of it to show."""
        fit, frame = self.fit, self.frame
        axes = chosen_axes(fit, frame.view)
        identity = fit.settings.coordinates
        holding = frame.editing and self._held and self._held[0] == identity
        if holding:
            axes = self.landscape.axes
        self.pair = list(axes)
        self.landscape = lowest_landscape(fit, axes)
        if not (holding and self._held):
            starts = [runner.fit.start for runner in frame.runners_on(fit)]
            self._held = identity, framing(fit, self.landscape, starts, close)
        if self.slices:
            self.landscape = slice_landscape(fit, axes, fit.theta(frame.step))
        return self._held[1]

    def theta_axes(self, region: Region) -> tuple[Axis, Axis]:
        first, second = (theta_label(self.fit, index) for index in self.pair)
        return Axis(first, (region.left, region.right)), Axis(second, (region.bottom, region.top))

    def start_at(self, position: QPointF) -> None:
        point = self.theta_at(position)
        if point is not None:
            self.gestures.startRequested.emit(self.fit.in_data_units(self.landscape.theta(point)))

    def click(self, position: QPointF, button: Qt.MouseButton) -> None:
        if button == Qt.MouseButton.LeftButton:
            self.start_at(position)

    def hover(self, position: QPointF | None) -> None:
        point = None if position is None else self.theta_at(position)
        self.gestures.hoverChanged.emit(None if point is None else self.landscape.theta(point))
