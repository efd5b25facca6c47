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
from linreg_gui.core.explain.scene import Region
from linreg_gui.core.formatting import counted, listed
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.ticks import Axis


def theta_label(fit: Fit, index: int) -> str:
    return f"{fit.symbols[index]} ({fit.parameter_labels[index]})"


def scaling_caption(fit: Fit) -> str:
    scaling = fit.settings.scaling
    return "θ in the data’s units" if scaling == "none" else f"θ for {scaling}-scaled features"


class CostPlot(Plot):
    title = "Cost"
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

    def caption(self) -> str:
        fit = self.fit
        axes = chosen_axes(fit, self.frame.view)
        others = listed([name for j, name in enumerate(fit.symbols) if j not in axes], 3)
        text = scaling_caption(fit)
        if others:
            text += (
                f"; slice at the current {others}" if self.slices else f"; lowest J over {others}"
            )
        absent = len(self.frame.runners) - len(self.frame.runners_on(fit))
        if absent and self.frame.view.cost != "scalings":
            text += f"; {counted(absent, 'pinned run has', 'pinned runs have')} other axes"
        return text

    def survey(self, close: bool = False) -> Region:
        """Choose the landscape, and return the part of it to show."""
        fit, frame = self.fit, self.frame
        axes = chosen_axes(fit, frame.view)
        identity = fit.settings.axes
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
