"""A scene: an experiment, its pinned runs and how they are looked at."""

from dataclasses import dataclass, field, replace
from typing import Annotated
from weakref import ref

import msgspec
from msgspec import Meta

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.expressions import is_always_defined, with_names_of
from linreg_gui.core.data.features import source_of
from linreg_gui.core.explain.view import View
from linreg_gui.core.limits import MAX_PINS
from linreg_gui.core.model.experiment import Experiment, Settings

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

    @property
    def experiments(self) -> list[Experiment]:
        """The current one, then one for each pin. They share their rows, so that J compares."""
        first = self.experiment
        runs = [first, *(replace(first, settings=pin.settings) for pin in self.pins)]
        if all(run.settings.features == first.settings.features for run in runs):
            return runs
        features = {each.source: each.tree for run in runs for each in run.features}
        costly = [s for s, tree in features.items() if not is_always_defined(tree, first.data)]
        return [
            replace(run, peers=tuple(sorted(set(costly) - set(run.settings.features))))
            for run in runs
        ]

    def with_data(self, data: Dataset) -> "Scene":
        """The same columns, perhaps under other names."""

        def respelt(run: Experiment) -> Settings:
            features = tuple(source_of(with_names_of(data, f.tree), data) for f in run.features)
            return run.settings.but(features=features, start=run.settings.start)

        settings, *pinned = map(respelt, self.experiments)
        pins = tuple(Pin(new, pin.colour) for new, pin in zip(pinned, self.pins, strict=True))
        return replace(
            self, experiment=Experiment(data, self.experiment.target, settings), pins=pins
        )

    @property
    def content(self) -> object:
        """What it shows, beyond the cameras and the step. It keeps no table in memory."""
        experiment, view = self.experiment, self.view.with_cameras_of(_PLAIN)
        return ref(experiment.data), experiment.target, experiment.settings, self.pins, view


def view_after(view: View, old: Experiment, new: Experiment) -> View:
    """The view, without the choices that belonged to axes which are gone."""
    was, now = old.settings, new.settings
    if (old.target, was.coordinates) == (new.target, now.coordinates):
        return view
    if (old.inputs, old.target) != (new.inputs, new.target):
        view = view.but(fit_region=None)
    if (was.features, was.intercept) != (now.features, now.intercept):
        view = view.but(axes=None, slice_axis=0)
    return view.but(cost_region=None)
