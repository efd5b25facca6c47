"""Features: expressions of the input columns, and the ones that are a click away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.expressions import (
    Node,
    Reference,
    columns_of,
    evaluate,
    parse,
    reference_to,
)
from linreg_gui.core.data.notation import READABLE, TYPED
from linreg_gui.core.data.polynomials import about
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
    return Feature(tree, source_of(tree, data), READABLE.write(tree), columns)


def source_of(tree: Node, data: Dataset) -> str:
    source = TYPED.write(tree)
    # Bare, it would mean the column that is named like this formula.
    ambiguous = not isinstance(tree, Reference) and data.find(source) is not None
    return f"({source})" if ambiguous else source


def sources(texts: Sequence[str], data: Dataset, target: int) -> tuple[str, ...]:
    """Features as they were typed, checked and in the spelling that settings use."""
    require_at_most(len(texts), MAX_FEATURES, _("Features"))
    return tuple(feature(text, data, target).source for text in texts)


def shaped(shape: str, data: Dataset, column: int, origin: float = 0.0) -> str:
    """The source of a pattern such as `{}^2`, applied to a column. Powers are about `origin`."""
    base = about(reference_to(data, column), origin if shape.startswith("{}") else 0.0)
    if shape == "{}":
        return source_of(base, data)
    source = shape.format(TYPED.operand(base))
    return f"({source})" if data.find(source) is not None else source


def powers(data: Dataset, column: int, degree: int = MAX_DEGREE, origin: float = 0.0) -> list[str]:
    shapes = ["{}", *(f"{{}}^{power}" for power in range(2, degree + 1))]
    return [shaped(shape, data, column, origin) for shape in shapes]


def build(trees: Sequence[Node], column: Callable[[int], Floats]) -> Floats:
    """One row for each example and one column for each feature; not finite where undefined."""
    with np.errstate(all="ignore"):
        return np.array([evaluate(tree, column) for tree in trees]).T
