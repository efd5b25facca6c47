"""Features: expressions of the input columns, and the ones that are a click away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.expressions import Node, Reference, columns_of, evaluate, parse
from linreg_gui.core.data.notation import READABLE, TYPED
from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_FEATURES, require_at_most
from linreg_gui.core.messages import _

MAX_DEGREE = 10
SHAPES = {"x": "{}", "x²": "{}^2", "x³": "{}^3", "√x": "sqrt({})", "log x": "log({})"}


@dataclass(frozen=True)
class Feature:
    tree: Node
    source: str
    """The one spelling by which settings know this feature."""
    label: str
    columns: tuple[int, ...]


def feature(text: str, data: Dataset, target: int) -> Feature:
    tree = parse(text, data)
    columns = columns_of(tree)
    if not columns:
        raise InputError(
            _("“{text}” uses no column. The intercept is the constant feature.", text=text)
        )
    if target in columns:
        raise InputError(
            _("“{name}” is the target, so no feature can use it.", name=data.names[target])
        )
    source = TYPED.write(tree)
    if not isinstance(tree, Reference) and data.find(source) is not None:
        source = f"({source})"  # bare, it would mean the column that is named like this formula
    return Feature(tree, source, READABLE.write(tree), columns)


def sources(texts: Sequence[str], data: Dataset, target: int) -> tuple[str, ...]:
    """Features as they were typed, checked and in the spelling that settings use."""
    require_at_most(len(texts), MAX_FEATURES, _("Features"))
    return tuple(feature(text, data, target).source for text in texts)


def shaped(shape: str, data: Dataset, column: int) -> str:
    """The source of a pattern such as `{}^2`, applied to a column."""
    source = shape.format(TYPED.write(Reference(column, data.columns[column].name)))
    return f"({source})" if shape != "{}" and data.find(source) is not None else source


def powers(data: Dataset, column: int, degree: int = MAX_DEGREE) -> list[str]:
    shapes = ["{}", *(f"{{}}^{power}" for power in range(2, degree + 1))]
    return [shaped(shape, data, column) for shape in shapes]


def build(features: Sequence[Feature], column: Callable[[int], Floats]) -> Floats:
    """One row for each example and one column for each feature; not finite where undefined."""
    with np.errstate(all="ignore"):
        return np.array([evaluate(feature.tree, column) for feature in features]).T
