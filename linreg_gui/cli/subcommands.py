"""The `linreg-gui` command. Qt is imported only for the window and for pictures."""

import dataclasses
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from linreg_gui.cli.arguments import LECTURE_SUFFIXES, PICTURE_SUFFIXES, language_in, parse
from linreg_gui.cli.console import prepare_streams, say
from linreg_gui.cli.importing import quick_imports
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.frame import Frame, frame_of
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.explain.view import View
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.core.model.analysis import analyse
from linreg_gui.core.model.experiment import Experiment, Settings
from linreg_gui.files.languages import ENGLISH, speak
from linreg_gui.files.opening import open_document, remodelled
from linreg_gui.files.outputs.report import json_report, text_report
from linreg_gui.files.outputs.writers import Output, write_output
from linreg_gui.files.saved import linreg
from linreg_gui.files.tables.reading import NO_OTHER_CODE, ReadOptions

_BAD_INPUT = 2
_INTERRUPTED = 130
_REMEDIES = {
    "decimal": N_("Settle it with “--decimal .” or “--decimal ,”."),
    "date_order": N_(
        "Settle it with “--date-order dmy”, “--date-order mdy” or “--date-order ymd”."
    ),
    "missing": N_("Give “--missing {cell}” if it is a gap, or “--missing none” if it is a number."),
}


def main(words: Sequence[str] | None = None) -> int:
    prepare_streams()
    words = sys.argv[1:] if words is None else words
    try:
        speak(language_in(words))
        arguments = parse(words)
        return {"window": _window, "fit": _fit, "export": _export}[arguments.command](arguments)
    except (InputError, MemoryError) as error:
        message = str(error) if isinstance(error, InputError) else _("There is not enough memory.")
        say(f"linreg-gui: {one_line(message)}", sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED


def _window(arguments: Namespace) -> int:
    with quick_imports(qt=True):
        from linreg_gui.window.startup import run_window

    return run_window(
        arguments.file, _read_options(arguments), _model(arguments), arguments.language
    )


def _fit(arguments: Namespace) -> int:
    if arguments.json:
        speak(ENGLISH)
    with quick_imports():  # of the reader, and of parts of NumPy
        document, reading = open_document(
            arguments.file, _read_options(arguments), _model(arguments)
        )
        _refuse_doubt(document.current.experiment)
        frame = _judged_frame(document.current, "sweep" in arguments)
    say((json_report if arguments.json else text_report)(frame, reading), sys.stdout)
    return 0


def _judged_frame(scene: Scene, sweeps: bool) -> Frame:
    """The window shows what cannot be judged in words; a script needs it to be an error."""
    frame = frame_of(replace(scene, view=View(sweep=scene.view.sweep if sweeps else None)))
    frame.analysis.finished()
    if isinstance(frame.check, str):
        raise InputError(frame.check)
    if sweeps or frame.asks_for_judgement:
        frame = frame.studied()
    study = frame.study if sweeps or scene.experiment.split.folds else None
    if study and (problem := study.lacks(frame.view.sweep or "ridge")):
        raise InputError(problem)
    return frame


def _export(arguments: Namespace) -> int:
    path: Path = arguments.output
    if all(map(os.path.exists, (path, arguments.file))) and path.samefile(arguments.file):
        raise InputError(
            _("“{name}” is the input file. Give the output another name.", name=path.name)
        )
    if path.suffix.lower() in (*PICTURE_SUFFIXES, *LECTURE_SUFFIXES):
        with quick_imports(qt=True):
            from linreg_gui.export.headless import start_qt

        start_qt(arguments.language)
    if arguments.scene == "all":
        return _export_lecture(arguments)
    if path.suffix.lower() in LECTURE_SUFFIXES:
        raise InputError(_("“{name}” is for a whole lecture: add “--scene all”.", name=path.name))
    document = _document_to_export(arguments)
    experiment, suffix = document.current.experiments[0], path.suffix.lower()
    _refuse_doubt(experiment)
    if {"sweep", "folds", "check"} & vars(arguments).keys():
        _judged_frame(document.current, "sweep" in arguments)
    if suffix in PICTURE_SUFFIXES:
        from linreg_gui.export.headless import export_picture

        looks = _given(arguments, ["size", "theme", "seconds", "orbit"])
        as_shown = arguments.scene is not None
        view = arguments.view or ("scene" if as_shown else "all")
        export_picture(document.current, path, view=view, as_shown=as_shown, **looks)
    elif suffix == linreg.SUFFIX:
        analyse(experiment)  # what cannot be shown is not worth saving
        linreg.save(document, path)
    else:
        kind: Output = "script" if suffix == ".py" else arguments.numbers
        write_output(kind, experiment, lambda: analyse(experiment), path)
    return 0


def _export_lecture(arguments: Namespace) -> int:
    from linreg_gui.export.headless import export_lecture

    if _model(arguments) or _read_options(arguments) != ReadOptions() or arguments.view:
        raise InputError(
            _("“--scene all” exports the scenes as they are, and takes only --size and --theme.")
        )
    document = open_document(arguments.file)[0]
    for scene in document.scenes:
        _refuse_doubt(scene.experiment)
    export_lecture(document, arguments.output, arguments.size, arguments.theme)
    return 0


def _document_to_export(arguments: Namespace) -> Document:
    options, model = _read_options(arguments), _model(arguments)
    if arguments.scene is None:
        return open_document(arguments.file, options, model)[0]
    document = open_document(arguments.file)[0]
    if not 1 <= arguments.scene <= len(document.scenes):
        raise InputError(
            ngettext(
                "There is no scene {number}: “{name}” has {count} scene.",
                "There is no scene {number}: “{name}” has {count} scenes.",
                len(document.scenes),
                number=arguments.scene,
                name=arguments.file.name,
            )
        )
    document = document.turned_to(arguments.scene - 1).with_scene_reverted()
    return replace(document, current=remodelled(document.current, model, options))


def _refuse_doubt(experiment: Experiment) -> None:
    """The window can show a doubt beside its answer; a script would never see it."""
    for column in (experiment.data.columns[index] for index in experiment.columns):
        if doubt := column.doubt:
            remedy = _(_REMEDIES[doubt.option], cell=doubt.cell)
            raise InputError(f"{doubt.sentence(column.name)} {remedy}")


def _model(arguments: Namespace) -> dict[str, Any]:
    names = ["rename", "target", "holdout", "folds", "sweep", "check", *Settings.__struct_fields__]
    model = _given(arguments, names)
    return model | {"features": tuple(model["features"])} if "features" in model else model


def _read_options(arguments: Namespace) -> ReadOptions:
    options = _given(arguments, [field.name for field in dataclasses.fields(ReadOptions)])
    if codes := options.get("missing"):
        options["missing"] = () if set(codes) == {NO_OTHER_CODE} else tuple(codes)
    return ReadOptions(**options)


def _given(arguments: Namespace, names: list[str]) -> dict[str, Any]:
    return {name: value for name, value in vars(arguments).items() if name in names}
