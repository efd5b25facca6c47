"""A scene: an experiment, its pinned runs and how they are looked at. Lessons are lists of them."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from linreg_gui.core.limits import MAX_PINS, MAX_STEPS
from linreg_gui.core.model.experiment import Experiment, Settings

PlotName = Literal["fit", "cost", "history"]
FitView = Literal["auto", "predicted", "residuals"]
CostView = Literal["surface", "contour", "scalings", "slice"]
Residuals = Literal["off", "lines", "squares"]
Panel = Literal["", "compare", "step", "predict", "data", "equation", "timing", "scenes", "file"]
Coordinate = Annotated[float, Meta(ge=-1e250, le=1e250)]
Parameter = Annotated[int, Meta(ge=0)]

EVERY_PLOT: tuple[PlotName, ...] = get_args(PlotName)
ELEVATIONS = (2.0, 90.0)
ZOOMS = (0.5, 4.0)


class Camera(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    azimuth: Annotated[float, Meta(ge=-360, le=360)] = 62.0
    elevation: Annotated[float, Meta(ge=ELEVATIONS[0], le=ELEVATIONS[1])] = 30.0
    zoom: Annotated[float, Meta(ge=ZOOMS[0], le=ZOOMS[1])] = 1.0

    def moved(self, turn: float = 0, tilt: float = 0, magnify: float = 1) -> "Camera":
        return Camera(
            (self.azimuth + turn + 180) % 360 - 180,
            min(max(self.elevation + tilt, ELEVATIONS[0]), ELEVATIONS[1]),
            min(max(self.zoom * magnify, ZOOMS[0]), ZOOMS[1]),
        )


class Region(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A rectangle in a plot's own units."""

    left: Coordinate
    right: Coordinate
    bottom: Coordinate
    top: Coordinate

    @property
    def drawable(self) -> bool:
        """Whether doubles can still tell its pixels apart."""
        return all(
            1e-220 < high - low < 1e220 and high - low > 1e-13 * abs(high)
            for low, high in ((self.left, self.right), (self.bottom, self.top))
        )


class View(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Changing the view never causes descent or an undo step."""

    plots: Annotated[tuple[PlotName, ...], Meta(min_length=1)] = EVERY_PLOT
    """Those that the window shows."""
    fit: FitView = "auto"
    fit_region: Region | None = None
    fit_camera: Camera = Camera(-25.0, 20.0)
    residuals: Residuals = "off"
    guessing: bool = False
    cost: CostView = "surface"
    camera: Camera = Camera()
    cost_region: Region | None = None
    axes: tuple[Parameter, Parameter] | None = None
    """Positions in θ. None is the pair with the narrowest valley."""
    others: Literal["lowest", "current"] = "lowest"
    """Where the remaining parameters are held."""
    equal_axes: bool | None = None
    """None is equal where the two θ are of like size."""
    gradient: bool = False
    slice_axis: Parameter = 0
    log_cost: bool = False
    log_steps: bool | None = None
    """None is logarithmic only where a linear axis would hide the first steps."""
    compare: bool = False
    panel: Panel = ""
    left_out_only: bool = False
    """The Data panel lists only the rows that are not fitted."""
    query: tuple[tuple[Parameter, Coordinate], ...] = ()
    """Columns and their values, for the Predict panel."""
    steps_per_second: Annotated[float, Meta(gt=0, le=1e6)] | None = None
    """None paces the run to take about ten seconds."""
    pace_steps: Annotated[int, Meta(ge=1, le=MAX_STEPS)] | None = None
    """Pace as if the run had this many steps, so that scenes can share one pace."""

    def but(self, **changes: Any) -> "View":
        return msgspec.structs.replace(self, **changes)


class Pin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A run kept for comparison. It follows the data as points are edited."""

    settings: Settings
    colour: Annotated[int, Meta(ge=0, lt=MAX_PINS)]


@dataclass(frozen=True)
class Scene:
    experiment: Experiment
    pins: tuple[Pin, ...] = ()
    view: View = field(default_factory=View)
    step: int = 0
    title: str = ""
    caption: str = ""

    @property
    def experiments(self) -> list[Experiment]:
        """The current one, then one for each pin."""
        pinned = [replace(self.experiment, settings=pin.settings) for pin in self.pins]
        return [self.experiment, *pinned]


@dataclass(frozen=True)
class Document:
    """What a `.linreg` file holds."""

    current: Scene
    """What is on screen when it opens."""
    scenes: tuple[Scene, ...] = ()
    title: str = ""
