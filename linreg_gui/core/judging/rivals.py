"""The models that are worth trying in place of the present one."""

from collections.abc import Iterator

import numpy as np

from linreg_gui.core.data.features import MAX_DEGREE, shaped
from linreg_gui.core.limits import MAX_FEATURES, MAX_RUN_VALUES
from linreg_gui.core.model.analysis import Analysis
from linreg_gui.core.model.design import Design
from linreg_gui.core.model.experiment import Experiment, Settings


def other_shapes(experiment: Experiment, design: Design) -> Iterator[Settings]:
    """The usual curves in the first input, where every row has them."""
    if not design.quantities:
        return
    column, data = design.quantities[0], experiment.data
    low, high = design.extent(column)
    others = [each.source for each in experiment.features if each.columns != (column,)]
    line, square = experiment.powers(column, 2)
    shapes = [[line]]
    if 1e-49 < max(high, -low) < 1e49 and takes_powers(design, column) > 1:
        shapes.append([line, square])
        if low >= 0 and data.columns[column].kind != "date":
            root = shaped("sqrt({})", data, column)
            shapes += [[root], [line, root]]
            if low > 0:
                shapes.append([shaped("log({})", data, column)])
    for shape in shapes:
        if _is_allowed(experiment, len(shape) + len(others)):
            yield experiment.settings.but(features=(*shape, *others), ridge=0.0)


def of_degree(experiment: Experiment, column: int, degree: int) -> Settings:
    """With these powers in place of every feature that is made of that column alone."""
    others = (each.source for each in experiment.features if each.columns != (column,))
    chosen = experiment.powers(column, degree)
    return experiment.settings.but(features=(*chosen, *others))


def present_value(analysis: Analysis, sweep: str) -> float | None:
    """Where the present model lies in a sweep, if it is one of them."""
    experiment, design = analysis.experiment, analysis.design
    if sweep != "degree":
        return experiment.settings.ridge if sweep == "ridge" else None
    if len(design.quantities) != 1:
        return None
    column = design.quantities[0]
    own = {each.source for each in experiment.features if each.columns == (column,)}
    return len(own) if own == set(experiment.powers(column, len(own))) else None


def highest_degree(experiment: Experiment, design: Design) -> int:
    """0 unless there is one input column of numbers."""
    if len(design.quantities) != 1:
        return 0
    column = design.quantities[0]
    others = sum(each.columns != (column,) for each in experiment.features)
    size = max(map(abs, design.extent(column)))
    degrees = range(1, MAX_DEGREE + 1)
    return sum(
        _is_allowed(experiment, others + n) and abs(np.log10(size or 1)) * n < 99 for n in degrees
    )


def takes_powers(design: Design, column: int) -> int:
    """How many of them can differ, as far as a sample of the rows shows."""
    return len(set(design.data.take(column, design.sample(200)).tolist())) - 1


def _is_allowed(experiment: Experiment, features: int) -> bool:
    values = (features + 1) * experiment.settings.step_limit
    return features <= MAX_FEATURES and values <= MAX_RUN_VALUES
