"""All that a plot is given: an analysis, the pinned runs, the view and a step."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.explain.pins import run_labels
from linreg_gui.core.explain.scene import Pin, Scene
from linreg_gui.core.explain.timing import Timing
from linreg_gui.core.explain.view import CostView, FitView, PlotName, View
from linreg_gui.core.judging.check import Check, check_run
from linreg_gui.core.judging.scores import Sweep
from linreg_gui.core.judging.study import Study, study_key, study_of, usual_sweep
from linreg_gui.core.lecture.marks import Mark, Marker
from linreg_gui.core.lecture.markup import Script
from linreg_gui.core.limits import MAX_PINS
from linreg_gui.core.messages import _
from linreg_gui.core.model.analysis import Analysis, analyse
from linreg_gui.core.model.experiment import Settings
from linreg_gui.core.model.fit import LARGEST_COST, Fit
from linreg_gui.core.model.hypothesis import Answer, Query, query, query_inputs
from linreg_gui.core.model.phases import phases_of

MOST_MOVING_ROWS = 800
_UNSEEN = 1e-9
_NO_SCRIPT = Script()
OWN_RUN = Pin(Settings(), MAX_PINS)
"""Stands for the user's own run, which is drawn and removed as a pinned one is."""
Tool = Literal["points", "add", "spray", "eraser", "locked"]


class Runner(Struct, frozen=True, eq=False):
    """One run on show: the current one, or a pinned one."""

    fit: Fit
    label: str
    pin: Pin | None
    role: Literal["run", "leg", "held"] = "run"
    """A leg led to the start of the current run. `held` is a run's J on the held-out rows."""


@dataclass(frozen=True, eq=False)
class Frame:
    analyses: tuple[Analysis, ...]
    """The current one, then one for each pin and each leg."""
    runners: tuple[Runner, ...]
    """The current run first. Pins are painted over it, so one that coincides still shows."""
    view: View
    step: int = 0
    glide: float = 0.0
    """How far the marks are on their way to the next step. Numbers stay on `step`."""
    legs: tuple[Runner, ...] = ()
    """The runs that led to the current one's start."""
    editing: bool = False
    """A drag is under way, so axes hold still."""
    moving: bool = False
    """Another frame may follow at once, so a few of the rows may stand for all."""
    ahead: bool = False
    """Show faintly where the runs will go."""
    tool: Tool = "locked"
    selection: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    hover: Floats | None = None
    """A θ to preview."""
    query: Query | None = None
    timings: tuple[Timing, ...] = ()
    study: Study | None = None
    """It may lag behind a large table."""
    check: Check | str | None = None
    """Of the user's own run, or why that cannot be made."""
    script: Script = _NO_SCRIPT
    marks: tuple[Mark, ...] = ()
    marker: Marker = ""

    @property
    def analysis(self) -> Analysis:
        return self.analyses[0]

    @property
    def fit(self) -> Fit | None:
        return self.analyses[0].fit

    @property
    def fits(self) -> list[Fit]:
        """All whose steps have to be taken."""
        return [runner.fit for runner in (*self.legs, *self.runners)]

    @property
    def length(self) -> int:
        """Runs shown together share one step counter."""
        return max((runner.fit.length for runner in self.runners), default=0)

    @property
    def reached(self) -> int:
        """The last step that every run can show so far."""
        runs = (runner.fit.run for runner in self.runners)
        return min((run.last for run in runs if not run.status), default=self.length)

    @property
    def has_final_runs(self) -> bool:
        """None is still being stepped, and no drag is about to replace them."""
        return not self.editing and all(fit.run.status for fit in self.fits)

    @property
    def conceals(self) -> bool:
        """Whether the minimum is kept back, by the scene or because the user is guessing."""
        return not self.view.shows("minimum") or (self.view.guessing and not self.view.compares)

    @property
    def asks(self) -> bool:
        """Whether there is an answer that is still to be revealed."""
        view = self.view
        guess = view.guessing and not view.compare and "minimum" not in view.hidden
        kept = self.script.answer or view.withheld or any(mark.answer for mark in self.marks)
        return bool(guess or kept) and not view.revealed

    @property
    def can_play_on(self) -> bool:
        view = self.view
        shown = view.descent and view.shows("plots") and view.shows("line")
        return view.plays and shown and self.step < self.length

    @property
    def needs_steps(self) -> bool:
        """The exact fit alone can be shown before any step is taken."""
        return self.view.descent or self.view.panel not in ("", "models")

    @property
    def counts_steps(self) -> bool:
        return self.at(0).can_play_on or (self.view.panel == "step" and self.shows_numbers)

    @property
    def shown_marks(self) -> list[Mark]:
        return [mark for mark in self.marks if self.view.revealed or not mark.answer]

    @property
    def has_room_for_numbers(self) -> bool:
        """Even while they are held back, so that the plots do not jump at the answer."""
        return bool(self.plots) and not {"numbers", "line"} & set(self.view.hidden)

    @property
    def has_numbers_on_a_slide(self) -> bool:
        """A tall panel takes their place."""
        tall = self.view.open_panel in ("data", "equation", "errors", "models", "step", "timing")
        return self.has_room_for_numbers and not tall

    @property
    def shows_numbers(self) -> bool:
        return self.view.shows("numbers") and self.view.shows("line") and bool(self.plots)

    @property
    def has_curve(self) -> bool:
        """Whether h can be drawn as a curve over one column."""
        design = self.analysis.design
        return not design.inputs or (len(design.quantities) == 1 and len(design.categories) < 2)

    @property
    def has_sheet(self) -> bool:
        design = self.analysis.design
        return len(design.quantities) == 2 and not design.categories

    @property
    def plots(self) -> tuple[PlotName, ...]:
        """Those on show. The others are all about descent."""
        if not self.view.shows("plots"):
            return ()
        return self.view.plots if self.view.descent and self.view.shows("line") else ("fit",)

    @property
    def shows_exact(self) -> bool:
        """Beside descent."""
        return self.view.compares and self.view.descent

    @property
    def colour_column(self) -> int | None:
        design, choice = self.analysis.design, self.view.colour
        columns = design.data.columns
        if isinstance(choice, int) and choice < len(columns) and columns[choice].kind == "text":
            return choice
        return None if choice == "none" else next(iter(design.categories), None)

    @property
    def judges(self) -> bool:
        return self.asks_for_judgement or self._bends_freely

    @property
    def asks_for_judgement(self) -> bool:
        """Whether the user is asking how good the model is, and not only how descent finds it."""
        experiment, view = self.analysis.experiment, self.view
        asked = self.analysis.design.m_held > 0 or experiment.split.folds is not None
        return asked or view.panel == "models" or not view.descent

    @property
    def _bends_freely(self) -> bool:
        """A curve with so few rows for each θ raises the question by itself."""
        design, count = self.analysis.design, self.analysis.experiment.settings.parameters
        return len(design.inputs) == 1 and count > 4 and count <= design.m < 3 * count

    @property
    def sweep(self) -> Sweep:
        return self.view.sweep or usual_sweep(self.analysis)

    @property
    def study_subject(self) -> tuple[Analysis, list[Settings], Sweep]:
        pins = [runner.fit.settings for runner in self.runners if runner.pin not in (None, OWN_RUN)]
        return self.analysis, pins, self.sweep

    @property
    def fresh_study(self) -> Study | None:
        fresh = self.study and self.study.key == study_key(*self.study_subject)
        return self.study if fresh else None

    def studied(self, progress: Progress = ignore_progress) -> "Frame":
        return (
            self
            if self.fresh_study
            else replace(self, study=study_of(*self.study_subject, progress))
        )

    @property
    def shows_curve(self) -> bool:
        return self.has_curve and (self.view.fit == "auto" or self.fit is None)

    @property
    def fit_view(self) -> FitView:
        """The one that is drawn, where the chosen one cannot be."""
        if self.shows_curve:
            return "auto"
        if self.fit and self.view.fit != "auto":
            return self.view.fit
        return "auto" if self.has_sheet else "predicted"

    @property
    def cost_view(self) -> CostView:
        """Likewise."""
        if self.analysis.experiment.settings.parameters == 1:
            return "slice"
        return "contour" if self.view.cost == "scalings" and not self.rival else self.view.cost

    @property
    def has_many_moving_rows(self) -> bool:
        return not self.shows_curve and self.analysis.design.m > MOST_MOVING_ROWS

    @property
    def answers_at_rest(self) -> list[tuple[Fit, Answer]]:
        """Those whose prediction for every row is then drawn."""
        runs = [(runner.fit, self.answer(runner.fit)) for runner in self.runners]
        return [(self.fit, self.fit.exact), *runs] if self.fit else []

    @property
    def adds_on_click(self) -> bool:
        """A click must not invent a row in someone's measurements unless they ask for that."""
        sketch = self.analysis.design.data.is_sketch
        return self.tool == "add" or (self.tool == "points" and sketch)

    @property
    def shares_fewer_rows(self) -> bool:
        """Whether runs with different features have lost rows, and so share what is left."""
        design = self.analysis.design
        peers = any(analysis.experiment.peers for analysis in self.analyses)
        return peers and bool(len(design.missing) or len(design.undefined))

    @property
    def late_fall(self) -> float:
        """The most by which a run's J is above the least of all, once its plunge is over."""
        fits = self.fits
        held = (self.fit.held_cost(None) or 0.0) if self.fit else 0.0
        ends = (fit.exact.cost + max(phases_of(fit).crawl, fit.noise) for fit in fits)
        return max([*ends, held]) - min((fit.exact.cost for fit in fits), default=0.0)

    @property
    def log_cost(self) -> bool:
        if self.view.log_cost is not None or self.fit is None:
            return bool(self.view.log_cost)
        fall = self.fits[0].start_excess
        if self.analysis.design.m_held:
            return True
        return _UNSEEN * fall < self.late_fall < fall / 4

    @property
    def log_steps(self) -> bool:
        if self.view.log_steps is not None:
            return self.view.log_steps
        if self.legs and self.length < 3 * self.steps_before(self.runners[0].fit):
            return False  # it would squeeze the current run into the last few pixels
        shortest = min((runner.fit.length for runner in self.runners), default=0)
        crawls = self.length > 100 and any(phases_of(fit).crawl for fit in self.fits)
        return crawls or self.length > 3000 or self.length > max(300, 4 * shortest)

    @property
    def rival(self) -> Fit | None:
        """The first pinned run that has a cost surface of its own."""
        fits = (runner.fit for runner in self.runners if runner.fit.settings.parameters > 1)
        return next((fit for fit in fits if self.fit and not fit.shares_axes_with(self.fit)), None)

    def at(self, step: int, glide: float = 0.0) -> "Frame":
        """As `replace` would make it, but several times as quickly."""
        moved = object.__new__(Frame)
        vars(moved).update(vars(self), step=step, glide=glide)
        return moved

    def stride(self, fit: Fit) -> Indices:
        """This step and the next, as far as that run has them."""
        return np.minimum((self.step, self.step + 1), fit.run.last)

    def between(self, here: Floats, there: Floats) -> Floats:
        """Where a mark is now, which is `here` at this step and `there` at the next."""
        return here + self.glide * (there - here) if self.glide else here

    def answer(self, fit: Fit) -> Answer:
        """What the curve of this run shows."""
        if not self.view.descent:
            return fit.exact
        return self.between(fit.theta(self.step), fit.theta(self.step + 1))

    def steps_before(self, fit: Fit) -> int:
        """Of the legs, where they lead to this run or this is one of them."""
        legs = [leg.fit for leg in self.legs]
        if fit in legs:
            legs = legs[: legs.index(fit)]
        elif self.fit is None or fit.settings.start != self.fit.settings.start:
            legs = []
        return sum(leg.length for leg in legs)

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
        same = self.runners is earlier.runners and self.step == earlier.step
        same = same and self.glide == earlier.glide
        moved = same and self.view != earlier.view
        return moved and self.view.with_cameras_of(earlier.view) == earlier.view

    def has_glided(self, earlier: "Frame") -> bool:
        """Whether it is further on within the same step, and nothing else."""
        same = self.runners is earlier.runners and self.view is earlier.view
        return same and self.step == earlier.step and self.glide > earlier.glide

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
    pairs = zip(analyses, [None, *scene.pins], strict=False)
    fits = [(analysis.fit, pin) for analysis, pin in pairs if analysis.fit and analyses[0].fit]
    labels = run_labels([fit for fit, pin in fits])
    runners = (Runner(fit, label, pin) for (fit, pin), label in zip(fits, labels, strict=True))
    before = (analysis.fit for analysis in analyses[1 + len(scene.pins) :])
    legs = tuple(Runner(fit, "", None, "leg") for fit in before if fit)
    frame = Frame(tuple(analyses), tuple(runners), View(), scene.step, legs=legs)
    frame = replace(frame, script=scene.script, marks=scene.marks)
    return _with_own_run(frame, scene.own_run).with_view(scene.view)


def _with_own_run(frame: Frame, text: str) -> Frame:
    if not text or frame.fit is None:
        return frame
    try:
        check = check_run(frame.fit, text)
    except InputError as error:
        return replace(frame, check=str(error))
    with np.errstate(all="ignore"):
        drawn = check.thetas is not None and frame.fit.cost_of(check.thetas[0]) < LARGEST_COST
    if check.thetas is None or not drawn:
        return replace(frame, check=check)
    runner = Runner(frame.fit.retracing(check.thetas), _("your run"), OWN_RUN)
    return replace(frame, runners=(*frame.runners, runner), check=check)
