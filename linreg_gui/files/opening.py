"""From a path and the user's options to a document, for the window and the command line alike."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from linreg_gui.core.data.features import sources
from linreg_gui.core.errors import Progress, ignore_progress
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.scene import Scene, view_after
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.files.saved import linreg
from linreg_gui.files.tables.reading import Reading, ReadOptions

_AUTOMATIC = ReadOptions()


def open_document(
    path: Path,
    read_options: ReadOptions = _AUTOMATIC,
    model: Mapping[str, Any] = MappingProxyType({}),
    progress: Progress = ignore_progress,
) -> tuple[Document, Reading | None]:
    """`model` holds `target` and fields of `Settings`. A saved file has no `Reading`."""
    if path.suffix.lower() == linreg.SUFFIX:
        document = linreg.load(path, progress)
        return replace(document, current=remodelled(document.current, model)), None
    from linreg_gui.files.tables.reader import read_table

    reading = read_table(path, read_options, progress)
    return Document(Scene(new_experiment(reading.data, **model))), reading


def remodelled(scene: Scene, model: Mapping[str, Any]) -> Scene:
    """The scene with these options in place of its own."""
    old = experiment = scene.experiment
    changes = dict(model)
    name = changes.pop("target", None)
    if name is not None and (target := old.data.numeric_column(name)) != old.target:
        experiment = old.predicting(target)
    if "features" in changes:
        changes["features"] = sources(changes["features"], old.data, experiment.target)
    experiment = experiment.but(**changes)
    if experiment == old:
        return scene
    # Pins predict the old target.
    pins = scene.pins if experiment.target == old.target else ()
    return replace(
        scene, experiment=experiment, pins=pins, view=view_after(scene.view, old, experiment)
    )
