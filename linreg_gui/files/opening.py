"""From a path and the user's options to a document, for the window and the command line alike."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.features import sources
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.scene import Scene, view_after
from linreg_gui.core.messages import _
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.files.saved import linreg
from linreg_gui.files.tables.reading import NO_OTHER_CODE, Reading, ReadOptions

_AUTOMATIC = ReadOptions()


def open_document(
    path: Path,
    read_options: ReadOptions = _AUTOMATIC,
    model: Mapping[str, Any] = MappingProxyType({}),
    progress: Progress = ignore_progress,
) -> tuple[Document, Reading | None]:
    """`model` holds `rename`, `target` and fields of `Settings`. A saved file has no `Reading`."""
    if path.suffix.lower() == linreg.SUFFIX:
        document = linreg.load(path, progress)
        return replace(document, current=remodelled(document.current, model, read_options)), None
    from linreg_gui.files.tables.reader import read_table

    reading = read_table(path, read_options, progress)
    if len(reading.data.numeric) < 2 and reading.options.encoding not in (None, "utf-8"):
        raise InputError(
            _(
                "Read as {encoding}, {table} has only one column of numbers. If that has "
                "garbled the others, save it as UTF-8, or name its encoding with “--encoding”.",
                encoding=reading.options.encoding,
                table=reading.data.name,
            )
        )
    changes = dict(model)
    data = _renamed(reading.data, changes.pop("rename", ()))
    return Document(Scene(new_experiment(data, **changes))), reading


def remodelled(scene: Scene, model: Mapping[str, Any], options: ReadOptions = _AUTOMATIC) -> Scene:
    """The scene with these options in place of its own."""
    changes = dict(model)
    data = _renamed(_settled(scene.experiment.data, options), changes.pop("rename", ()))
    scene = scene if data is scene.experiment.data else scene.with_data(data)
    old = experiment = scene.experiment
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
        scene.with_experiment(experiment), pins=pins, view=view_after(scene.view, old, experiment)
    )


def _renamed(data: Dataset, renames: Sequence[tuple[str, str]]) -> Dataset:
    return data.renamed({data.any_column(old): new for old, new in renames})


def _settled(data: Dataset, options: ReadOptions) -> Dataset:
    """A saved table cannot be read again, but its doubts can be settled by the same options."""
    for index in range(len(data.columns)):
        while doubt := data.columns[index].doubt:
            given = getattr(options, doubt.option)
            if given is None or given == "ymd" != doubt.choice:
                break
            if doubt.option != "missing":
                data = data.settled(index, other=given != doubt.choice)
            elif doubt.cell in given or not given or NO_OTHER_CODE in given:
                data = data.settled(index, other=doubt.cell in given)
            else:
                break
    return data
