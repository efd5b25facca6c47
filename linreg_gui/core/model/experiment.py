"""An experiment: the data, the target and the settings. Immutable, so undo is a list of them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self, TypedDict, Unpack, get_args

import msgspec

from linreg_gui.core import limits
from linreg_gui.core.checked import changed
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.features import Feature, feature, shaped, sources
from linreg_gui.core.data.polynomials import origins_in
from linreg_gui.core.data.roles import default_input, default_target
from linreg_gui.core.descent.rules import RULES, Rule
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import in_a_row
from linreg_gui.core.messages import _
from linreg_gui.core.model.basis import Basis, basis_for

ScalingName = Literal["none", "max", "range", "std"]
USUAL_TOLERANCE = 1e-20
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
    def step_limit(self) -> int:
        return self.rule.step_limit if self.iterations is None else self.iterations

    @property
    def coordinates(self) -> tuple[object, ...]:
        """What gives θ its meaning."""
        return self.features, self.intercept, self.scaling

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
    settings: Settings
    peers: tuple[str, ...] = ()
    """Features of the runs beside it. Rows that they cannot use are left out here too."""

    def but(self, **changes: Unpack[SettingsChanges]) -> Self:
        return replace(self, settings=self.settings.but(**changes))

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        return tuple(feature(text, self.data, self.target) for text in self.settings.features)

    @property
    def inputs(self) -> tuple[int, ...]:
        """The columns that the features use."""
        return tuple(dict.fromkeys(column for each in self.features for column in each.columns))

    @cached_property
    def origins(self) -> dict[int, float]:
        """Of the columns that have been centred, about which their further powers are taken too."""
        return {c: at for each in self.features for c, at in origins_in(each.tree).items()}

    @cached_property
    def basis(self) -> Basis | None:
        trees = [each.tree for each in self.features]
        return basis_for(trees, self.data, self.target, self.settings.intercept)

    def predicting(self, target: int) -> Self:
        """With another target, and without the features that use it."""
        kept = tuple(each.source for each in self.features if target not in each.columns)
        features = kept or _default_features(self.data, target)
        return replace(self, target=target).but(features=features, start=None)


def new_experiment(
    data: Dataset, target: str | None = None, **changes: Unpack[SettingsChanges]
) -> Experiment:
    """Names and expressions as a user gives them, with defaults for what is left out."""
    if len(data.numeric) < 2:
        raise InputError(
            _(
                "{table} needs two columns of numbers, one to predict from and one to predict, "
                "and has {count}.",
                table=data.name,
                count=len(data.numeric),
            )
        )
    column = default_target(data) if target is None else data.numeric_column(target)
    features = sources(changes.get("features", ()), data, column)
    changes["features"] = features or _default_features(data, column)
    return Experiment(data, column, Settings().but(**changes))


def _default_features(data: Dataset, target: int) -> tuple[str, ...]:
    column = default_input(data, target)
    return () if column is None else (shaped("{}", data, column),)
