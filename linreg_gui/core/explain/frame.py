"""All that a plot is given: an analysis, the pinned runs, the view and a step."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.explain.pins import run_labels
from linreg_gui.core.explain.scene import Pin, Scene, View
from linreg_gui.core.model.analysis import Analysis, analyse
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Query, query, query_inputs
from linreg_gui.plots.drawing.theme import PIN_DASHES, Dashes, Theme

Tool = Literal["points", "spray", "eraser", "locked"]


@dataclass(frozen=True, eq=False)
class Runner:
    """One run on show: the current one, or a pinned one."""

    fit: Fit
    label: str
    pin: Pin | None

    def colour(self, theme: Theme) -> str:
        return theme.pins[self.pin.colour] if self.pin else theme.current

    @property
    def dashes(self) -> Dashes:
        return PIN_DASHES[self.pin.colour] if self.pin else ()

    @property
    def width(self) -> float:
        return 2.0 if self.pin else 2.8

    @property
    def radius(self) -> float:
        return 4.5 if self.pin else 7.0


@dataclass(frozen=True, eq=False)
class Frame:
    analyses: tuple[Analysis, ...]
    """The current one, then one for each pin."""
    runners: tuple[Runner, ...]
    """The current run first. Pins are painted over it, so one that coincides still shows."""
    view: View
    step: int = 0
    editing: bool = False
    """A drag is under way, so axes hold still."""
    ahead: bool = False
    """Show faintly where the runs will go."""
    tool: Tool = "locked"
    selection: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    hover: Floats | None = None
    """A θ to preview."""
    query: Query | None = None

    @property
    def analysis(self) -> Analysis:
        return self.analyses[0]

    @property
    def fit(self) -> Fit | None:
        return self.analyses[0].fit

    @property
    def length(self) -> int:
        """Runs shown together share one step counter."""
        return max((runner.fit.length for runner in self.runners), default=0)

    @property
    def conceals(self) -> bool:
        """The user is guessing, and has not yet asked for the answer."""
        return self.view.guessing and not self.view.compare

    def at(self, step: int) -> "Frame":
        return replace(self, step=step)

    def with_view(self, view: View) -> "Frame":
        if (view.panel, view.query) == (self.view.panel, self.view.query):
            return replace(self, view=view)
        point = None
        if view.panel == "predict" and self.fit:
            with suppress(InputError):  # the panel says why there is no answer
                point = query(self.fit, query_inputs(self.fit, dict(view.query)))
        return replace(self, view=view, query=point)

    def is_turned(self, earlier: "Frame") -> bool:
        """Whether a camera has moved, and nothing else. Each change makes a frame of its own."""
        cameras = {"camera": earlier.view.camera, "fit_camera": earlier.view.fit_camera}
        same = self.runners is earlier.runners and self.step == earlier.step
        return same and self.view != earlier.view and self.view.but(**cameras) == earlier.view

    def runners_on(self, fit: Fit) -> list[Runner]:
        """Those whose θ belongs on the cost surface of `fit`."""
        return [runner for runner in self.runners if runner.fit.shares_axes_with(fit)]


def frame_of(
    scene: Scene, earlier: Sequence[Analysis] = (), progress: Progress = ignore_progress
) -> Frame:
    """The runs are not yet taken: see `Run.extend`."""
    analyses: list[Analysis] = []
    for experiment in scene.experiments:
        analyses.append(analyse(experiment, [*analyses, *earlier], progress))
    pairs = zip(analyses, [None, *scene.pins], strict=True)
    fits = [(analysis.fit, pin) for analysis, pin in pairs if analysis.fit and analyses[0].fit]
    labels = run_labels([fit for fit, _ in fits])
    runners = (Runner(fit, label, pin) for (fit, pin), label in zip(fits, labels, strict=True))
    return Frame(tuple(analyses), tuple(runners), View(), scene.step).with_view(scene.view)
