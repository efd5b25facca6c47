"""How an experiment is looked at."""

from typing import Annotated, Literal, TypedDict, Unpack, get_args

import msgspec
from msgspec import Meta

from linreg_gui.core.checked import changed
from linreg_gui.core.data.dataset import is_drawable
from linreg_gui.core.judging.scores import Sweep
from linreg_gui.core.limits import MAX_STEPS

PlotName = Literal["fit", "cost", "history"]
FitView = Literal["auto", "predicted", "residuals"]
CostView = Literal["surface", "contour", "scalings", "slice"]
Residuals = Literal["off", "lines", "squares"]
PanelName = Literal[
    "",
    "compare",
    "step",
    "predict",
    "data",
    "equation",
    "timing",
    "scenes",
    "file",
    "models",
    "errors",
]
Part = Literal["plots", "line", "numbers", "quality", "minimum", "panel"]
"""Of a scene. Without the line there are only the data; quality is R² and the RMSE."""
Others = Literal["lowest", "current"]
Coordinate = Annotated[float, Meta(ge=-1e250, le=1e250)]
Parameter = Annotated[int, Meta(ge=0)]
ColourBy = Parameter | Literal["auto", "none"]
SortKey = Parameter | Literal["prediction", "residual"]
Sort = tuple[SortKey, bool]
"""What the rows of the Data panel are in order of, and whether the largest is first."""

EVERY_PLOT: tuple[PlotName, ...] = get_args(PlotName)
ELEVATIONS = (2.0, 90.0)
ZOOMS = (0.5, 4.0)
_SHARED_TABS: dict[PanelName, PanelName] = {
    "equation": "compare",
    "timing": "compare",
    "errors": "compare",
    "file": "data",
}


def tab_of(panel: PanelName) -> PanelName:
    return _SHARED_TABS.get(panel, panel)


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
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.top - self.bottom

    @property
    def drawable(self) -> bool:
        return is_drawable((self.left, self.right)) and is_drawable((self.bottom, self.top))


class ViewChanges(TypedDict, total=False):
    """Any of the fields of `View`."""

    plots: tuple[PlotName, ...]
    fit: FitView
    fit_region: Region | None
    fit_camera: Camera
    residuals: Residuals
    guessing: bool
    cost: CostView
    camera: Camera | None
    cost_region: Region | None
    axes: tuple[int, int] | None
    others: Others
    equal_axes: bool | None
    gradient: bool
    slice_axis: int
    log_cost: bool | None
    log_steps: bool | None
    compare: bool
    panel: PanelName
    left_out_only: bool
    query: tuple[tuple[int, float], ...]
    steps_per_second: float | None
    pace_steps: int | None
    descent: bool
    band: bool
    colour: ColourBy
    sweep: Sweep | None
    sort: Sort | None
    hidden: tuple[Part, ...]
    withheld: tuple[Part, ...]
    revealed: bool
    plays: bool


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
    camera: Camera | None = None
    """None looks from the side that shows the run best."""
    cost_region: Region | None = None
    axes: tuple[Parameter, Parameter] | None = None
    """Positions in θ. None is the plane of the run, or with `others` the narrowest valley."""
    others: Others = "lowest"
    """Where the remaining parameters are held."""
    equal_axes: bool | None = None
    """None is equal where that leaves the run more than a sliver."""
    gradient: bool = False
    slice_axis: Parameter = 0
    log_cost: bool | None = None
    """None is logarithmic only where a linear axis would hide the crawl."""
    log_steps: bool | None = None
    """None is logarithmic only where a linear axis would hide the first steps."""
    compare: bool = False
    panel: PanelName = ""
    left_out_only: bool = False
    """The Data panel lists only the rows that are not fitted."""
    query: tuple[tuple[Parameter, Coordinate], ...] = ()
    """Columns and their values, for the Predict panel."""
    steps_per_second: Annotated[float, Meta(gt=0, le=1e6)] | None = None
    """None paces the run by what is seen to change, to take about ten seconds."""
    pace_steps: Annotated[int, Meta(ge=1, le=MAX_STEPS)] | None = None
    """Pace as if the run had this many steps, so that scenes can share one pace."""
    descent: bool = True
    """Without it, the fit plot has the exact solution alone."""
    band: bool = False
    """Where 95% of new rows will lie."""
    colour: ColourBy = "auto"
    """The column of text that colours the points. Automatic is the first that the model uses."""
    sweep: Sweep | None = None
    """What the Models panel varies. None is the degree if it can be, and otherwise λ."""
    sort: Sort | None = None
    hidden: tuple[Part, ...] = ()
    withheld: tuple[Part, ...] = ()
    """Hidden until the answer is revealed."""
    revealed: bool = False
    plays: bool = True
    """Whether going on from this scene plays its run first."""

    def shows(self, part: Part) -> bool:
        return part not in self.hidden and (self.revealed or part not in self.withheld)

    def showing(self, *parts: Part) -> ViewChanges:
        """For a user who asks for something that the scene keeps back."""
        revealed = self.revealed or any(part in self.withheld for part in parts)
        return {"hidden": tuple(p for p in self.hidden if p not in parts), "revealed": revealed}

    @property
    def compares(self) -> bool:
        """The exact solution is also the answer to a guess."""
        asked = self.compare or (self.guessing and self.revealed)
        return asked and self.shows("minimum") and self.shows("line")

    @property
    def open_panel(self) -> PanelName:
        return self.panel if self.shows("panel") and self.shows("plots") else ""

    def but(self, **changes: Unpack[ViewChanges]) -> "View":
        return changed(self, changes)

    def with_cameras_of(self, other: "View") -> "View":
        return msgspec.structs.replace(self, camera=other.camera, fit_camera=other.fit_camera)
