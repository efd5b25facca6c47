"""The exports that are not pictures, for the window and the command line alike."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from linreg_gui.core.errors import Progress, ignore_progress
from linreg_gui.core.model.analysis import Analysis
from linreg_gui.core.model.experiment import Experiment

Output = Literal["steps", "points", "predictions", "script"]


def write_output(
    kind: Output,
    experiment: Experiment,
    analysed: Callable[[], Analysis],
    path: Path,
    progress: Progress = ignore_progress,
) -> None:
    """The points need no fit, so it is asked for only by the others. Writers load on first use."""
    if kind == "script":
        from linreg_gui.files.outputs.script import write_script

        write_script(analysed(), path, progress)
        return
    from linreg_gui.files.outputs import numbers

    if kind == "points":
        numbers.write_points(experiment.data, path, progress)
    elif kind == "steps":
        numbers.write_steps(analysed().finished(progress), path, progress)
    else:
        fit = analysed().finished(progress)
        numbers.write_predictions(fit, fit.run.last, path, progress)
