"""Columns of text as features: one that is 0 or 1 for each level but the first."""

import difflib
from collections.abc import Iterator, Sequence

import numpy as np

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.expressions import Level, Node, Operation, Reference
from linreg_gui.core.data.levels import count_among_first
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import listed, one_line, sentences
from linreg_gui.core.limits import MAX_LEVELS
from linreg_gui.core.messages import _


def level_test(tree: Node) -> tuple[Reference, Level] | None:
    """The parts of a feature such as `Student == "Yes"`."""
    match tree:
        case Operation("==", (Reference() as column, Level() as level)):
            return column, level
    return None


def for_each_level(tree: Node, data: Dataset, needed: Sequence[int]) -> list[Node]:
    """A formula with a bare column of text in it stands for several. Any other is itself.

    A level counts if one of its rows has a value in each of the `needed` columns.
    """
    bare = set(_bare_categories(tree, data))
    if not bare:
        return [tree]
    if len(bare) > 1:
        raise InputError(_("A formula can use one column of text as a whole, and no more."))
    column = bare.pop()
    tests = (Operation("==", (column, level)) for level in _levels_in_use(column, data, needed)[1:])
    return [_substituted(tree, column, test) for test in tests]


def refusal(data: Dataset, index: int) -> str:
    """Why that column cannot be a category, if its first rows show that."""
    cells, name = data.columns[index].text or (), one_line(data.names[index])
    return _refusal(name, count_among_first(cells), len(cells))


def require_known_levels(tree: Node, data: Dataset) -> None:
    match tree:
        case Operation(_, (Reference(column, name), Level(level, code))) if code < 0:
            names = data.columns[column].levels.names
            close = difflib.get_close_matches(level, names[:5000], n=1)
            hint = _("Its levels are {levels}.", levels=listed(names, 6))
            missing = _("Column “{name}” has no level “{level}”.", name=name, level=level)
            raise InputError(
                sentences(missing, _("Did you mean {name}?", name=close[0]) if close else hint)
            )
        case Operation(_, operands):
            for operand in operands:
                require_known_levels(operand, data)


def _refusal(name: str, levels: int, rows: int) -> str:
    if levels > MAX_LEVELS:
        return _(
            "Column “{name}” has too many levels to be a category: the limit is {limit}.",
            name=name,
            limit=MAX_LEVELS,
        )
    if levels == rows > 3:
        return _("Every row has a level of its own in “{name}”, so it predicts nothing.", name=name)
    if levels < 2:
        return _("Column “{name}” needs two levels to be a category.", name=name)
    return ""


def _levels_in_use(column: Reference, data: Dataset, needed: Sequence[int]) -> list[Level]:
    if count_among_first(data.columns[column.column].text or ()) > MAX_LEVELS:
        raise InputError(refusal(data, column.column))
    usable = data.included(0, data.size)
    for index in {column.column, *needed}:
        usable &= ~np.isnan(data.values(index))
    codes = np.flatnonzero(np.bincount(data.values(column.column)[usable].astype(np.intp)))
    if problem := _refusal(one_line(column.name), len(codes), int(usable.sum())):
        raise InputError(problem)
    names = data.columns[column.column].levels.names
    return [Level(names[code], code) for code in codes.tolist()]


def _bare_categories(tree: Node, data: Dataset) -> Iterator[Reference]:
    if isinstance(tree, Reference) and data.columns[tree.column].kind == "text":
        yield tree
    elif isinstance(tree, Operation) and not isinstance(tree.operands[-1], Level):
        for operand in tree.operands:
            yield from _bare_categories(operand, data)


def _substituted(tree: Node, column: Reference, test: Node) -> Node:
    if isinstance(tree, Operation) and not isinstance(tree.operands[-1], Level):
        return Operation(tree.name, tuple(_substituted(n, column, test) for n in tree.operands))
    return test if tree == column else tree
