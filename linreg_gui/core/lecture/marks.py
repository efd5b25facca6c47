"""What is drawn by hand on a plot. It is kept in the plot's own values, and so stays with them."""

from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta

from linreg_gui.core.limits import MAX_FEATURES, MAX_LABEL_CHARACTERS, MAX_STROKE_POINTS
from linreg_gui.core.model.experiment import Experiment
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Answer, Probe

Marker = Literal["", "laser", "pen", "arrow", "label"]
"""What the pointer is, in place of a hand that edits."""
Kind = Literal["pen", "arrow", "label", "curve"]
"""An arrow points at the first of its points. A curve is a frozen hypothesis."""
Ground = Literal[
    "curve", "sheet", "predicted", "residuals", "surface", "contour", "slice", "history"
]
_Value = Annotated[float, Meta(ge=-1e250, le=1e250)]
_Point = Annotated[tuple[_Value, ...], Meta(min_length=1, max_length=MAX_FEATURES + 2)]
_CURVE_POINTS = 400


class Mark(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    kind: Kind
    plot: Ground
    axes: str
    """What the plot's axes stood for. Under others the mark is kept, but not shown."""
    points: Annotated[tuple[_Point, ...], Meta(min_length=1, max_length=MAX_STROKE_POINTS)]
    text: Annotated[str, Meta(max_length=MAX_LABEL_CHARACTERS)] = ""
    answer: bool = False
    """It is held back until the scene's answer is revealed."""


def axes_of(plot: Ground, experiment: Experiment) -> str:
    data, settings = experiment.data, experiment.settings
    target = experiment.formula or data.names[experiment.target]
    if plot in ("curve", "sheet"):
        columns = [data.columns[index] for index in experiment.inputs]
        return f"{target} ~ {', '.join(c.name for c in columns if c.kind != 'text')}"
    if plot in ("surface", "contour", "slice"):
        terms = settings.for_each_theta("1", settings.features)
        return f"{target} ~ {' + '.join(terms)}; {settings.scaling}"
    return target


def frozen_curve(experiment: Experiment, fit: Fit, answer: Answer, name: str) -> Mark | None:
    """It reaches well past the data, for a view that is zoomed out. None if it has flown off."""
    column = fit.design.inputs[0]
    low, high = fit.design.extent(column)
    reach = 1.5 * (high - low) or 1.0
    x = np.linspace(low - reach, high + reach, _CURVE_POINTS)
    points = np.column_stack([x, Probe(fit, {column: x}).heights(answer)])
    points = points[np.abs(points[:, 1]) < 1e250]
    if not len(points):
        return None
    return Mark(
        "curve", "curve", axes_of("curve", experiment), tuple(map(tuple, points.tolist())), name
    )
