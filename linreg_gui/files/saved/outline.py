"""All of a saved document but its tables, which scenes refer to by position."""

from dataclasses import replace
from typing import Annotated, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from linreg_gui.core import limits
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.features import sources
from linreg_gui.core.data.targets import typed_target
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.scene import Pin, Scene
from linreg_gui.core.explain.view import Region, View
from linreg_gui.core.lecture.marks import Mark
from linreg_gui.core.lecture.markup import as_text
from linreg_gui.core.messages import _
from linreg_gui.core.model.experiment import Experiment, Settings
from linreg_gui.core.model.split import Split, typed_holdout

_Position = Annotated[int, Meta(ge=0)]


class _Screen(Struct, forbid_unknown_fields=True):
    title: str = ""
    caption: str = ""
    table: _Position = 0
    target: str | None = None
    settings: Settings = Settings()
    pins: Annotated[tuple[Pin, ...], Meta(max_length=limits.MAX_PINS)] = ()
    view: View = View()
    step: Annotated[int, Meta(ge=0, le=limits.MAX_STEPS)] = 0
    legs: Annotated[tuple[Settings, ...], Meta(max_length=limits.MAX_LEGS)] = ()
    split: Split = Split()
    own_run: Annotated[str, Meta(max_length=limits.MAX_CHECKED_CHARACTERS)] = ""
    answer: str = ""
    notes: str = ""
    marks: Annotated[tuple[Mark, ...], Meta(max_length=limits.MAX_MARKS)] = ()


class _KeptScene(_Screen):
    draft: _Screen | None = None


_AnyScreen = TypeVar("_AnyScreen", bound=_Screen)


class Outline(Struct, forbid_unknown_fields=True):
    title: str = ""
    current: _Screen | None = None
    page: _Position | UnsetType | None = UNSET
    aside: _Screen | None = None
    scenes: tuple[_KeptScene, ...] = ()


def tables_of(document: Document) -> list[Dataset]:
    return list(dict.fromkeys(scene.experiment.data for scene in document.every_scene))


def outline_of(document: Document) -> Outline:
    tables = tables_of(document)

    def screen(scene: Scene) -> _Screen:
        data = scene.experiment.data
        return _Screen(
            scene.title,
            scene.caption,
            tables.index(data),
            scene.experiment.target_source,
            scene.experiment.settings,
            scene.pins,
            scene.view,
            scene.step,
            scene.legs,
            scene.experiment.split,
            scene.own_run,
            scene.answer,
            scene.notes,
            scene.marks,
        )

    def kept(scene: Scene) -> _KeptScene:
        draft = screen(scene.draft) if scene.draft else None
        return _KeptScene(**msgspec.structs.asdict(screen(scene)), draft=draft)

    aside = screen(document.aside) if document.aside else None
    scenes = tuple(map(kept, document.scenes))
    return Outline(document.title, screen(document.current), document.page, aside, scenes)


def from_version_1(outline: Outline) -> Outline:
    """Version 1 had no markup, so its dollars and stars are to stay what they are."""

    def escaped(screen: _AnyScreen) -> _AnyScreen:
        title, caption = as_text(screen.title), as_text(screen.caption)
        return msgspec.structs.replace(screen, title=title, caption=caption)

    def optional(screen: _Screen | None) -> _Screen | None:
        return escaped(screen) if screen else None

    scenes = (msgspec.structs.replace(escaped(s), draft=optional(s.draft)) for s in outline.scenes)
    current, aside = optional(outline.current), optional(outline.aside)
    return Outline(outline.title, current, outline.page, aside, tuple(scenes))


def document_from(outline: Outline, tables: list[Dataset]) -> Document:
    def optional(screen: _Screen | None) -> Scene | None:
        return _scene(screen, tables) if screen else None

    scenes = tuple(replace(_scene(s, tables), draft=optional(s.draft)) for s in outline.scenes)
    current, aside, page = optional(outline.current), optional(outline.aside), outline.page
    if isinstance(page, int) and page >= len(scenes):
        raise InputError(_("The page on show is not one of its scenes."))
    if current is None:
        if not scenes:
            raise InputError(_("It holds no scene."))
        page = page or 0
        first = replace(scenes[page], draft=None)
        current = scenes[page].draft or first
        scenes = (*scenes[:page], first, *scenes[page + 1 :])
    elif page is UNSET:
        page = 0 if scenes[:1] == (current,) else None
    if aside if page is None else scenes[page].draft:
        raise InputError(_("It holds two versions of the page on show."))
    return Document(current, scenes, outline.title, page, aside)


def _scene(saved: _Screen, tables: list[Dataset]) -> Scene:
    if saved.table >= len(tables):
        raise InputError(
            _("A scene uses table {number}, which is not in the file.", number=saved.table)
        )
    if len({pin.colour for pin in saved.pins}) < len(saved.pins):
        raise InputError(_("Two pinned runs have the same colour."))
    fields = msgspec.structs.astuple(saved.view)
    if not all(region.drawable for region in fields if isinstance(region, Region)):
        raise InputError(_("A plot’s range cannot be drawn."))
    data = tables[saved.table]
    target, formula = typed_target(saved.target or data.names[data.last_number_column], data)
    holdout = saved.split.holdout
    holdout = typed_holdout(holdout, data, strict=False) if isinstance(holdout, str) else holdout

    def respelt(settings: Settings) -> Settings:
        features = sources(settings.features, data, target, strict=False)
        return settings.but(features=features, start=settings.start)

    experiment = Experiment(
        data,
        target,
        respelt(saved.settings),
        formula=formula,
        split=Split(holdout, saved.split.folds),
    )
    pins = tuple(Pin(respelt(pin.settings), pin.colour) for pin in saved.pins)
    legs = tuple(map(respelt, saved.legs))
    if any(leg.coordinates != experiment.settings.coordinates for leg in legs):
        raise InputError(_("An earlier part of the path has other features or another scaling."))
    return Scene(
        experiment,
        pins,
        saved.view,
        saved.step,
        saved.title,
        saved.caption,
        legs=legs,
        own_run=saved.own_run,
        answer=saved.answer,
        notes=saved.notes,
        marks=saved.marks,
    )
