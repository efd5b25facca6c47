"""An experiment: the data, the target and the settings. Immutable, so undo is a list of them."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self, TypedDict, TypeVar, Unpack, get_args

import msgspec
from numpy.typing import ArrayLike

from linreg_gui.core import limits
from linreg_gui.core.arrays import Mask
from linreg_gui.core.checked import changed
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.expressions import Node, columns_of, parse, reference_to
from linreg_gui.core.data.features import MAX_DEGREE, Feature, feature, powers, shaped, sources
from linreg_gui.core.data.levels import count_among_first
from linreg_gui.core.data.polynomials import origins_in
from linreg_gui.core.data.roles import default_input, default_target
from linreg_gui.core.data.targets import typed_target, with_formula
from linreg_gui.core.descent.rules import RULES, Rule
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import in_a_row, number
from linreg_gui.core.messages import _
from linreg_gui.core.model.basis import Basis, basis_for
from linreg_gui.core.model.split import Folds, Split, held_rows

ScalingName = Literal["none", "max", "range", "std"]
_Item = TypeVar("_Item")
USUAL_TOLERANCE = 1e-20
_LARGEST_RIDGE = 1e220
SCALINGS: tuple[ScalingName, ...] = get_args(ScalingName)


class SettingsChanges(TypedDict, total=False):
    """Any of the fields of `Settings`."""

    features: tuple[str, ...]
    intercept: bool
    scaling: ScalingName
    alpha: float | None
    start: tuple[float, ...] | None
    iterations: int | None
    tolerance: float
    update: str
    batch_size: int
    seed: int
    ridge: float


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    features: tuple[str, ...] = ()
    intercept: bool = True
    scaling: ScalingName = "std"
    alpha: float | None = None
    """None is automatic."""
    start: tuple[float, ...] | None = None
    """In the data's units. None is all zeros."""
    iterations: int | None = None
    """None is the update rule's own limit."""
    tolerance: float = USUAL_TOLERANCE
    update: str = "batch"
    batch_size: int = 8
    seed: int = 0
    ridge: float = 0.0
    """λ, the weight in J of the squares of the scaled θ, the intercept apart."""

    def __post_init__(self) -> None:
        if self.update not in RULES:
            raise InputError(
                _(
                    "There is no update rule “{name}”: use {names}.",
                    name=self.update,
                    names=in_a_row(RULES),
                )
            )
        if self.alpha is not None and not 0 < self.alpha < math.inf:
            raise InputError(_("α must be a number above zero."))
        if not 0 <= self.ridge <= _LARGEST_RIDGE:
            raise InputError(_("λ must be a number from 0 to {most}.", most=number(_LARGEST_RIDGE)))
        if not 0 <= self.tolerance < 1:
            raise InputError(_("The tolerance must be at least 0 and below 1."))
        if self.step_limit < 0:
            raise InputError(_("The step limit cannot be negative."))
        if self.batch_size < 1:
            raise InputError(_("A mini-batch needs at least one row."))
        if not 0 <= self.seed < 2**31:
            raise InputError(_("The seed must be from 0 to {most}.", most=f"{2**31 - 1:,}"))
        limits.require_at_most(len(self.features), limits.MAX_FEATURES, _("Features"))
        limits.require_at_most(self.step_limit, limits.MAX_STEPS, _("Steps"))
        limits.require_at_most(self.batch_size, limits.MAX_BATCH_SIZE, _("Rows in a mini-batch"))
        values = self.step_limit * self.parameters
        limits.require_at_most(values, limits.MAX_RUN_VALUES, _("Values (steps × parameters)"))
        if self.start is not None and len(self.start) != self.parameters:
            raise InputError(
                _(
                    "The start needs one number for each θ: {needed}, not {given}.",
                    needed=self.parameters,
                    given=len(self.start),
                )
            )
        if not all(map(math.isfinite, self.start or ())):
            raise InputError(_("The start must be finite numbers."))

    @property
    def rule(self) -> Rule:
        return RULES[self.update]

    @property
    def parameters(self) -> int:
        return len(self.features) + self.intercept

    @property
    def ridge_in_words(self) -> list[str]:
        """For a list of settings, which names λ only if there is one."""
        return [f"λ = {number(self.ridge)}"] if self.ridge else []

    def for_each_theta(self, intercept: _Item, features: Iterable[_Item]) -> list[_Item]:
        return [intercept, *features] if self.intercept else list(features)

    @property
    def step_limit(self) -> int:
        return self.rule.step_limit if self.iterations is None else self.iterations

    @property
    def coordinates(self) -> tuple[object, ...]:
        """What gives θ its meaning."""
        return self.features, self.intercept, self.scaling

    @property
    def model(self) -> tuple[object, ...]:
        """What gives the exact solution its predictions."""
        return self.features, self.intercept, self.ridge, self.ridge and self.scaling

    def adopting(self, other: "Settings") -> "Settings":
        """That model, and this way of descending as far as it still applies."""
        scaling = other.scaling if other.ridge else self.scaling
        same = (other.features, scaling) == (self.features, self.scaling)
        return self.but(
            features=other.features,
            intercept=other.intercept,
            ridge=other.ridge,
            scaling=scaling,
            alpha=self.alpha if same and other.ridge <= self.ridge else None,
        )

    def but(self, **changes: Unpack[SettingsChanges]) -> "Settings":
        """A checked copy with changes. Other parameters reset the start, unless one is given."""
        features = changes.get("features", self.features)
        if (features, changes.get("intercept", self.intercept)) != (self.features, self.intercept):
            changes.setdefault("start", None)
        return changed(self, changes)


@dataclass(frozen=True)
class Experiment:
    data: Dataset
    target: int
    """The column to predict, or the first in `formula`."""
    settings: Settings
    peers: tuple[str, ...] = ()
    """Features of the runs beside it. Rows that they cannot use are left out here too."""
    formula: str = ""
    """What is predicted, if that is more than a column."""
    split: Split = field(default_factory=Split)
    draw: int | None = None
    """The seed of the rows that are held out, where that is another run's."""

    def but(self, **changes: Unpack[SettingsChanges]) -> Self:
        return replace(self, settings=self.settings.but(**changes))

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        return tuple(feature(text, self.data, self.target) for text in self.settings.features)

    @property
    def inputs(self) -> tuple[int, ...]:
        """The columns that the features use, with those of text last."""
        used = dict.fromkeys(column for each in self.features for column in each.columns)
        return tuple(sorted(used, key=lambda column: self.data.columns[column].kind == "text"))

    @cached_property
    def target_tree(self) -> Node:
        return (
            parse(self.formula, self.data) if self.formula else reference_to(self.data, self.target)
        )

    @property
    def columns(self) -> tuple[int, ...]:
        """All whose values matter."""
        holdout = self.split.holdout
        judged = columns_of(parse(holdout, self.data)) if isinstance(holdout, str) else ()
        return *self.inputs, *columns_of(self.target_tree), *judged

    @property
    def target_source(self) -> str:
        return self.formula or self.data.names[self.target]

    @cached_property
    def table(self) -> Dataset:
        """The data, with a last column for a formula's values."""
        return with_formula(self.data, self.target_tree) if self.formula else self.data

    @cached_property
    def held(self) -> Mask | None:
        return held_rows(
            self.data, self.split, self.settings.seed if self.draw is None else self.draw
        )

    @property
    def problem(self) -> tuple[object, ...]:
        """What is asked, and of which rows."""
        return self.target, self.formula, self.split.holdout

    @cached_property
    def origins(self) -> dict[int, float]:
        """Of the columns that have been centred, about which their further powers are taken too."""
        return {c: at for each in self.features for c, at in origins_in(each.tree).items()}

    def powers(self, column: int, degree: int = MAX_DEGREE) -> list[str]:
        return powers(self.data, column, degree, self.origins.get(column, 0.0))

    def degree_in(self, column: int) -> int:
        """Its highest power among the features, and at least 1."""
        every = enumerate(self.powers(column), 1)
        return max((n for n, power in every if power in self.settings.features), default=1)

    @cached_property
    def basis(self) -> Basis | None:
        trees = [each.tree for each in self.features]
        return basis_for(trees, self.data, self.target, self.settings.intercept)

    def predicting(self, target: int, formula: str = "") -> Self:
        """With another target, and without the features that use it."""
        kept = tuple(each.source for each in self.features if target not in each.columns)
        features = kept or _default_features(self.data, target)
        return replace(self, target=target, formula=formula).but(features=features, start=None)

    def holding_out(self, holdout: float | str | None, rows: ArrayLike = ()) -> Self:
        """In place of whatever was held out."""
        split = Split(holdout, self.split.folds)
        return replace(self, data=self.data.with_held(rows), split=split)

    def with_folds(self, folds: Folds | None) -> Self:
        return replace(self, split=Split(self.split.holdout, folds))


def new_experiment(
    data: Dataset, target: str | None = None, **changes: Unpack[SettingsChanges]
) -> Experiment:
    """Names and expressions as a user gives them, with defaults for what is left out."""
    if len(data.numeric) < 2 and not (data.numeric and _default_features(data, data.numeric[0])):
        raise InputError(
            _(
                "{table} needs two columns of numbers, one to predict from and one to predict, "
                "and has {count}.",
                table=data.name,
                count=len(data.numeric),
            )
        )
    column, formula = (default_target(data), "") if target is None else typed_target(target, data)
    features = sources(changes.get("features", ()), data, column)
    changes["features"] = features or _default_features(data, column)
    return Experiment(data, column, Settings().but(**changes), formula=formula)


def _default_features(data: Dataset, target: int) -> tuple[str, ...]:
    column = default_input(data, target)
    if column is not None:
        return (shaped("{}", data, column),)
    for index, other in enumerate(data.columns):
        if other.kind == "text" and 2 * count_among_first(other.text or ()) <= data.row_count:
            with suppress(InputError):
                return sources([shaped("{}", data, index)], data, target)
    return ()
