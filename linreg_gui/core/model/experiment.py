"""An experiment: the data, the target and the settings. Immutable, so undo is a list of them."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, get_args

import msgspec

from linreg_gui.core import limits
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.features import feature, shaped, sources
from linreg_gui.core.data.roles import default_input, default_target
from linreg_gui.core.descent.rules import RULES, Rule
from linreg_gui.core.errors import InputError

ScalingName = Literal["none", "max", "range", "std"]
SCALINGS: tuple[ScalingName, ...] = get_args(ScalingName)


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
    tolerance: float = 1e-20
    update: str = "batch"
    batch_size: int = 8
    seed: int = 0

    def __post_init__(self) -> None:
        if self.update not in RULES:
            raise InputError(f"There is no update rule “{self.update}”: use {', '.join(RULES)}.")
        if self.alpha is not None and not 0 < self.alpha < math.inf:
            raise InputError("α must be a number above zero.")
        if not 0 <= self.tolerance < 1:
            raise InputError("The tolerance must be at least 0 and below 1.")
        if self.step_limit < 0:
            raise InputError("The step limit cannot be negative.")
        if self.batch_size < 1:
            raise InputError("A mini-batch needs at least one row.")
        if not 0 <= self.seed < 2**31:
            raise InputError(f"The seed must be from 0 to {2**31 - 1:,}.")
        limits.require_at_most(len(self.features), limits.MAX_FEATURES, "features")
        limits.require_at_most(self.step_limit, limits.MAX_STEPS, "steps")
        limits.require_at_most(self.batch_size, limits.MAX_BATCH_SIZE, "rows in a mini-batch")
        values = self.step_limit * self.parameters
        limits.require_at_most(values, limits.MAX_RUN_VALUES, "values (steps × parameters)")
        if self.start is not None and len(self.start) != self.parameters:
            raise InputError(
                f"The start needs one number for each θ: {self.parameters}, not {len(self.start)}."
            )
        if not all(map(math.isfinite, self.start or ())):
            raise InputError("The start must be finite numbers.")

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
    def axes(self) -> tuple[object, ...]:
        """What gives θ its meaning."""
        return self.features, self.intercept, self.scaling

    def but(self, **changes: Any) -> "Settings":
        """A checked copy with changes. Other parameters reset the start, unless one is given."""
        old = msgspec.structs.asdict(self)
        if any(changes.get(name, old[name]) != old[name] for name in ("features", "intercept")):
            old["start"] = None
        return Settings(**old | changes)


@dataclass(frozen=True)
class Experiment:
    data: Dataset
    target: int
    settings: Settings

    def but(self, **changes: Any) -> Self:
        return replace(self, settings=self.settings.but(**changes))

    def predicting(self, target: int) -> Self:
        """With another target, and without the features that use it."""
        kept = tuple(
            text
            for text in self.settings.features
            if target not in feature(text, self.data, self.target).columns
        )
        features = kept or _default_features(self.data, target)
        return replace(self, target=target).but(features=features, start=None)


def new_experiment(
    data: Dataset, target: str | None = None, features: tuple[str, ...] = (), **settings: Any
) -> Experiment:
    """Names and expressions as a user gives them, with defaults for what is left out."""
    if len(data.numeric) < 2:
        raise InputError(
            f"{data.name} needs two columns of numbers, one to predict from and one to predict, "
            f"and has {len(data.numeric) or 'none'}."
        )
    column = default_target(data) if target is None else data.numeric_column(target)
    features = sources(features, data, column) or _default_features(data, column)
    return Experiment(data, column, Settings(features=features, **settings))


def _default_features(data: Dataset, target: int) -> tuple[str, ...]:
    column = default_input(data, target)
    return () if column is None else (shaped("{}", data, column),)
