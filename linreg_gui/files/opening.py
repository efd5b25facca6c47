"""From a path and the user's options to a document, for the window and the command line alike."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.features import sources
from linreg_gui.core.data.targets import typed_target
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.scene import Scene, view_after
from linreg_gui.core.formatting import sentences
from linreg_gui.core.judging.printout import printed_columns
from linreg_gui.core.limits import MAX_CHECKED_CHARACTERS, require_at_most
from linreg_gui.core.messages import _
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.core.model.split import typed_holdout
from linreg_gui.files.saved import linreg
from linreg_gui.files.tables.reading import NO_OTHER_CODE, Reading, ReadOptions

_AUTOMATIC = ReadOptions()
_JUDGING = ("holdout", "folds", "sweep", "check")


def open_document(
    path: Path,
    read_options: ReadOptions = _AUTOMATIC,
    model: Mapping[str, Any] = MappingProxyType({}),
    progress: Progress = ignore_progress,
) -> tuple[Document, Reading | None]:
    """`model` holds the command line's options for it. A saved file has no `Reading`."""
    if path.suffix.lower() == linreg.SUFFIX:
        document = linreg.load(path, progress)
        return replace(document, current=remodelled(document.current, model, read_options)), None
    from linreg_gui.files.tables.reader import read_table

    reading = read_table(path, read_options, progress)
    garbled = len(reading.data.numeric) < 2 and "features" not in model
    if garbled and reading.options.encoding not in (None, "utf-8"):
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
    judging = {name: changes.pop(name) for name in _JUDGING if name in changes}
    return Document(_judged(Scene(new_experiment(data, **changes)), judging)), reading


def read_own_run(path: Path) -> str:
    """As text, since the digits that it was printed with matter."""
    from linreg_gui.files.tables.text import decoded

    try:
        if not path.is_file():
            raise InputError(_("There is no such file."))
        require_at_most(path.stat().st_size, MAX_CHECKED_CHARACTERS, _("Characters in a run"))
        text = decoded(path.read_bytes())
        printed_columns(text)
    except (OSError, InputError) as error:
        cause = error.strerror if isinstance(error, OSError) else None
        message = sentences(_("Cannot read “{name}”.", name=path.name), cause or str(error))
        raise InputError(message) from error
    return text


def _judged(scene: Scene, options: Mapping[str, Any]) -> Scene:
    experiment = scene.experiment
    if "holdout" in options:
        experiment = experiment.holding_out(typed_holdout(options["holdout"], experiment.data))
    if "folds" in options:
        experiment = experiment.with_folds(options["folds"])
    scene = scene.with_experiment(experiment)
    if "sweep" in options:
        scene = replace(scene, view=scene.view.but(sweep=options["sweep"], panel="models"))
    return replace(scene, own_run=read_own_run(options["check"])) if "check" in options else scene


def remodelled(scene: Scene, model: Mapping[str, Any], options: ReadOptions = _AUTOMATIC) -> Scene:
    """The scene with these options in place of its own."""
    changes = dict(model)
    data = _renamed(_settled(scene.experiment.data, options), changes.pop("rename", ()))
    scene = scene if data is scene.experiment.data else scene.with_data(data)
    scene = _judged(scene, {name: changes.pop(name) for name in _JUDGING if name in changes})
    old = experiment = scene.experiment
    name = changes.pop("target", None)
    if name is not None and (target := typed_target(name, old.data)) != (old.target, old.formula):
        experiment = old.predicting(*target)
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
