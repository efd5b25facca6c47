"""Features: expressions of the input columns, and the ones that are a click away."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.categories import for_each_level, level_test, require_known_levels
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
from linreg_gui.core.formatting import one_line
from linreg_gui.core.limits import MAX_FEATURES, require_at_most
from linreg_gui.core.messages import _

MAX_DEGREE = 10
SHAPES = {"x": "{}", "x²": "{}^2", "x³": "{}^3", "√x": "sqrt({})", "log x": "log({})"}


class Feature(Struct, frozen=True):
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


def sources(
    texts: Sequence[str],
    data: Dataset,
    target: int,
    strict: bool = True,
    beside: Sequence[int] = (),
) -> tuple[str, ...]:
    """Features as they were typed, checked and in the spelling that settings use.

    A category becomes one for each of its levels in the rows that these and the columns `beside`
    them leave. With `strict`, a level that no row has is a mistake.
    """
    require_at_most(len(texts), MAX_FEATURES, _("Features"))
    typed = [feature(text, data, target) for text in texts]
    needed = [target, *beside, *(column for each in typed for column in each.columns)]
    found: list[str] = []
    for each in typed:
        if strict:
            require_known_levels(each.tree, data)
        found += [source_of(tree, data) for tree in for_each_level(each.tree, data, needed)]
        require_at_most(len(found), MAX_FEATURES, _("Features"))
    return tuple(found)


def grouped(features: Sequence[Feature], name: Callable[[Feature], str]) -> list[str]:
    """Their names, with the column's alone for the levels of a category."""
    tests = [level_test(each.tree) for each in features]
    counts = Counter(test[0] for test in tests if test)
    names, seen = [], set()
    for each, test in zip(features, tests, strict=True):
        if not test or counts[test[0]] < 2:
            names.append(name(each))
        elif test[0] not in seen:
            seen.add(test[0])
            names.append(name(Feature(test[0], test[0].name, one_line(test[0].name), each.columns)))
    return names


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
