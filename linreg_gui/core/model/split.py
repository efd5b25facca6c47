"""Which rows are kept back to judge a model by."""

from functools import lru_cache
from typing import Literal
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from linreg_gui.core.arrays import Mask
from linreg_gui.core.data.categories import for_each_level, require_known_levels
from linreg_gui.core.data.dataset import Column, Dataset
from linreg_gui.core.data.entry import narrowed
from linreg_gui.core.data.expressions import Node, columns_of, evaluate, is_condition, parse
from linreg_gui.core.data.features import source_of
from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_FOLDS
from linreg_gui.core.messages import _

Folds = int | Literal["all"]


class Split(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All the runs on show share one, so that they are judged on the same rows."""

    holdout: float | str | None = None
    """A share of the rows, or a condition. The table can also mark rows of its own."""
    folds: Folds | None = None
    """For cross-validation. None is leave-one-out on few rows, and otherwise five."""

    def __post_init__(self) -> None:
        if isinstance(self.holdout, float | int) and not 0 < self.holdout < 1:
            raise InputError(_("The share to hold out must be above 0 and below 1, such as 0.3."))
        if isinstance(self.folds, int) and not 2 <= self.folds <= MAX_FOLDS:
            raise InputError(
                _("There can be from 2 to {most} folds, or one for each row.", most=MAX_FOLDS)
            )


def typed_holdout(text: str, data: Dataset, strict: bool = True) -> float | str | None:
    """`0.3`, `30%` or a condition. With `strict`, a level that no row has is a mistake."""
    text = text.strip()
    try:
        share = float(narrowed(text).removesuffix("%").replace(",", ".") or 0)
    except ValueError:
        tree = parse(text, data)
        if strict:
            require_known_levels(tree, data)
        if (
            not is_condition(tree)
            or not columns_of(tree)
            or for_each_level(tree, data, ()) != [tree]
        ):
            raise InputError(
                _("Hold out a share, such as 0.3, or a condition, such as year > 2015.")
            ) from None
        return source_of(tree, data)
    return (share / 100 if narrowed(text).endswith("%") else share) or None


def held_rows(data: Dataset, split: Split, seed: int) -> Mask | None:
    """None if no row is held out. A row whose condition cannot be told is not."""
    held = None
    if isinstance(split.holdout, str):
        held = _where(data, parse(split.holdout, data))
    elif split.holdout:
        held = _drawn(_Rows(data), split.holdout, seed)
    if len(data.held):
        held = np.zeros(data.size, bool) if held is None else held.copy()
        held[data.held] = True
    return held


_conditions: WeakKeyDictionary[Column, tuple[object, Mask]] = WeakKeyDictionary()


def _where(data: Dataset, condition: Node) -> Mask:
    """Only the edited rows are looked at anew."""
    first, *others = (data.columns[column] for column in columns_of(condition))
    known = _conditions.get(first)
    with np.errstate(all="ignore"):
        if known is None or known[0] != (condition, others):
            holds = evaluate(condition, lambda column: data.columns[column].numbers) > 0
            known = _conditions[first] = (condition, others), holds
        held = np.append(known[1], np.zeros(data.size - data.original_size, bool))
        held[data.edited] = evaluate(condition, lambda column: data.take(column, data.edited)) > 0
    return held


class _Rows:
    """Tables that have the same rows, whatever is in them, are equal as these."""

    def __init__(self, data: Dataset) -> None:
        self.size, self.deleted, self.gaps = data.size, data.deleted, data.deleted_before

    def __hash__(self) -> int:
        return self.size

    def __eq__(self, other: object) -> bool:
        assert isinstance(other, _Rows)
        return self.size == other.size and self.deleted is other.deleted and self.gaps is other.gaps


@lru_cache(maxsize=2)
def _drawn(rows: _Rows, share: float, seed: int) -> Mask:
    """Each row draws a lot by its number, so an edit or a save leaves the others' as they were."""
    lots = np.delete(np.random.default_rng(seed).random(rows.size + len(rows.gaps)), rows.gaps)
    lots[rows.deleted] = np.inf
    present = rows.size - len(rows.deleted)
    count = min(max(round(share * present), 1), present)
    return lots <= np.partition(lots, count - 1)[count - 1] if count else lots < 0
