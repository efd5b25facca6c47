"""A scene: an experiment, its pinned runs and how they are looked at."""

from dataclasses import dataclass, field, replace
from typing import Annotated
from weakref import ref

import msgspec
from msgspec import Meta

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
        """The current one, then one for each pin."""
        pinned = [replace(self.experiment, settings=pin.settings) for pin in self.pins]
        return [self.experiment, *pinned]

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
