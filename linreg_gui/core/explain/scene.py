"""A scene: an experiment, its pinned runs and how they are looked at."""

from dataclasses import dataclass, field, replace
from typing import Annotated
from weakref import ref

import msgspec
from msgspec import Meta

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.expressions import is_always_defined, parse, with_names_of
from linreg_gui.core.data.features import source_of
from linreg_gui.core.explain.view import View
from linreg_gui.core.lecture.marks import Mark, axes_of
from linreg_gui.core.lecture.markup import Script
from linreg_gui.core.limits import MAX_PINS
from linreg_gui.core.model.experiment import Experiment, Settings
from linreg_gui.core.model.split import Split

_PLAIN = View()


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
    draft: "Scene | None" = None
    """How this scene was left when the page turned, if that differs from how it is kept."""
    legs: tuple[Settings, ...] = ()
    """The runs that led to the present start, each from where the one before it was left."""
    own_run: str = ""
    """What the user's own program printed, to be checked."""
    answer: str = ""
    """Words that follow the caption when they are revealed."""
    notes: str = ""
    """For the speaker alone."""
    marks: tuple[Mark, ...] = ()

    @property
    def script(self) -> Script:
        return Script(self.title, self.caption, self.answer)

    def described(self, script: Script, notes: str) -> "Scene":
        return replace(self, **script._asdict(), notes=notes)

    @property
    def experiments(self) -> list[Experiment]:
        """The current one, the pins' and the legs'. They share their rows, so that J compares."""
        first, others = self.experiment, (*(pin.settings for pin in self.pins), *self.legs)
        draw = first.settings.seed if isinstance(first.split.holdout, float) else None
        runs = [first, *(replace(first, settings=settings, draw=draw) for settings in others)]
        if all(run.settings.features == first.settings.features for run in runs):
            return runs
        features = {each.source: each.tree for run in runs for each in run.features}
        costly = [s for s, tree in features.items() if not is_always_defined(tree, first.data)]
        return [
            replace(run, peers=tuple(sorted(set(costly) - set(run.settings.features))))
            for run in runs
        ]

    def with_experiment(self, new: Experiment) -> "Scene":
        """The legs stay for as long as they lead to its start."""

        def beginning(run: Experiment) -> object:
            drawn = isinstance(run.split.holdout, float) and run.settings.seed
            return run.data, run.problem, drawn, run.settings.coordinates, run.settings.start

        legs = self.legs if beginning(new) == beginning(self.experiment) else ()
        return replace(self, experiment=new, legs=legs)

    def with_data(self, data: Dataset) -> "Scene":
        """The same columns, perhaps under other names."""

        def respelt(run: Experiment) -> Settings:
            features = tuple(source_of(with_names_of(data, f.tree), data) for f in run.features)
            return run.settings.but(features=features, start=run.settings.start)

        settings, *others = map(respelt, self.experiments)
        pins = tuple(Pin(new, pin.colour) for new, pin in zip(others, self.pins, strict=False))
        old, holdout = self.experiment, self.experiment.split.holdout

        def renamed(text: str) -> str:
            return source_of(with_names_of(data, parse(text, old.data)), data)

        formula = old.formula and renamed(old.formula)
        split = Split(renamed(holdout) if isinstance(holdout, str) else holdout, old.split.folds)
        experiment = Experiment(data, old.target, settings, formula=formula, split=split)
        new = replace(self, experiment=experiment, pins=pins, legs=tuple(others[len(pins) :]))
        names = {
            axes_of(plot, was): axes_of(plot, now)
            for was, now in zip(self.experiments, new.experiments, strict=True)
            for plot in {mark.plot for mark in self.marks}
        }
        marks = (msgspec.structs.replace(m, axes=names.get(m.axes, m.axes)) for m in self.marks)
        return replace(new, marks=tuple(marks))

    @property
    def content(self) -> object:
        """What it shows, beyond the cameras, the step and a reveal. It keeps no table in memory."""
        experiment, view = self.experiment, self.view.with_cameras_of(_PLAIN)
        view = msgspec.structs.replace(view, revealed=False)
        runs = experiment.settings, self.pins, self.legs, self.own_run, self.marks
        return ref(experiment.data), experiment.problem, experiment.split.folds, *runs, view


def view_after(view: View, old: Experiment, new: Experiment) -> View:
    """The view, without the choices that belonged to axes which are gone."""
    was, now = old.settings, new.settings
    if (old.target, old.formula, was.coordinates) == (new.target, new.formula, now.coordinates):
        return view
    if (old.inputs[:1], old.target, old.formula) != (new.inputs[:1], new.target, new.formula):
        view = view.but(fit_region=None)
    if (was.features, was.intercept) != (now.features, now.intercept):
        view = view.but(axes=None, slice_axis=0)
    return view.but(cost_region=None, camera=None)
