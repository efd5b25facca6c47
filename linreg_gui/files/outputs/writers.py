"""The exports that are not pictures, for the window and the command line alike."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.errors import Progress, ignore_progress
from linreg_gui.core.model.fit import Fit

Output = Literal["steps", "points", "predictions", "script"]


def write_output(
    kind: Output,
    data: Dataset,
    finished_fit: Callable[[], Fit],
    path: Path,
    progress: Progress = ignore_progress,
) -> None:
    """The points need no fit, so it is asked for only by the others. Writers load on first use."""
    if kind == "script":
        from linreg_gui.files.outputs.script import write_script

        write_script(finished_fit(), path, progress)
        return
    from linreg_gui.files.outputs import numbers

    if kind == "points":
        numbers.write_points(data, path, progress)
    elif kind == "steps":
        numbers.write_steps(finished_fit(), path, progress)
    else:
        fit = finished_fit()
        numbers.write_predictions(fit, fit.run.last, path, progress)
