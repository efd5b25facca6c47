"""A formula as the thing to predict, such as log(price)."""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Column, Dataset
from linreg_gui.core.data.expressions import Node, Operation, Reference, columns_of, evaluate, parse
from linreg_gui.core.data.features import source_of
from linreg_gui.core.data.notation import READABLE
from linreg_gui.core.errors import InputError
from linreg_gui.core.messages import _

Inverse = Callable[[ArrayLike], Floats]

_INVERSES: dict[str, Inverse] = {
    "log": lambda y: np.exp(np.minimum(y, 700)),
    "log10": lambda y: 10.0 ** np.minimum(y, 300),
    "log2": lambda y: 2.0 ** np.minimum(y, 1000),
    "sqrt": lambda y: np.clip(y, 0, 1e150) ** 2,
}
_derived: WeakKeyDictionary[Column, tuple[object, Column]] = WeakKeyDictionary()


def typed_target(text: str, data: Dataset) -> tuple[int, str]:
    """Its first column, which no feature may use, and its formula if it is more than that."""
    tree = parse(text, data)
    if not (columns := columns_of(tree)):
        raise InputError(_("“{text}” uses no column, so there is nothing to predict.", text=text))
    if isinstance(tree, Reference):
        return data.numeric_column(tree.name), ""
    for column in columns:
        data.numeric_column(data.names[column])
    return columns[0], source_of(tree, data)


def inverse_of(tree: Node) -> Inverse | None:
    """The way back to the column's own units, for a log or a root of it."""
    match tree:
        case Operation(name, (Reference(),)):
            return _INVERSES.get(name)
    return None


def with_formula(data: Dataset, tree: Node) -> Dataset:
    """With one more column, which is NaN where the formula is undefined."""
    first, *others = (data.columns[column] for column in columns_of(tree))
    known = _derived.get(first)
    if known is None or known[0] != (tree, others):
        values = _finite(tree, lambda column: data.columns[column].values)
        known = _derived[first] = (tree, others), Column(READABLE.write(tree), values)
    edits = data.edited_values.reshape(-1, len(data.columns))
    edits = np.column_stack([edits, _finite(tree, lambda column: edits[:, column])])
    return replace(data, columns=(*data.columns, known[1]), edited_values=edits)


def _finite(tree: Node, column: Callable[[int], Floats]) -> Floats:
    with np.errstate(all="ignore"):
        values = evaluate(tree, column)
    return np.where(np.isfinite(values), values, np.nan)
