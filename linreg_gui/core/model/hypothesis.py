"""The hypothesis h(x): written out with its numbers, and used to predict."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.features import build
from linreg_gui.core.data.notation import READABLE, Notation
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import listed, number
from linreg_gui.core.limits import LARGEST_VALUE
from linreg_gui.core.model.fit import Fit


def formula(
    fit: Fit,
    theta: Floats,
    notation: Notation = READABLE,
    write: Callable[[float], str] = lambda value: number(value, steady=True),
    times: str = "·",
    most: int | None = None,
) -> str:
    """The right-hand side, such as `71.30 + 0.1340·size`, for θ in the data's units."""
    factors = [times + notation.factor(feature.tree) for feature in fit.design.features[:most]]
    text = ""
    for value, factor in zip(theta.tolist(), [""] * fit.settings.intercept + factors, strict=False):
        sign = notation.operator("-") if value < 0 else "+"
        text += (f" {sign} " if text else sign.strip("+")) + write(abs(value)) + factor
    return text + " + …" * (len(factors) < len(fit.design.features))


def scaled_rows(fit: Fit, inputs: Mapping[int, Floats]) -> Floats:
    """Rows of scaled X for values of the input columns; NaN where a feature is undefined."""
    features = build(fit.design.features, inputs.__getitem__)
    with np.errstate(all="ignore"):
        X = fit.scaling.apply(features)
    X[~(np.abs(X) <= LARGEST_VALUE).all(axis=1)] = np.nan
    return X


@dataclass(frozen=True, eq=False)
class Query:
    """A point to predict at. Its prediction is `x @ θ`."""

    inputs: Mapping[int, float]
    x: Floats
    outside: tuple[str, ...]
    """The features that lie beyond all the fitted rows."""


def query_inputs(fit: Fit, given: Mapping[int, float]) -> dict[int, float]:
    """A value for each input column: the given one, or else that of a middling row."""
    design = fit.design
    rows = design.sample(101)
    middle = rows[np.argsort(design.data.take(design.inputs[0], rows))[len(rows) // 2], None]
    return {c: given.get(c, float(design.data.take(c, middle)[0])) for c in design.inputs}


def query(fit: Fit, inputs: Mapping[int, float]) -> Query:
    columns = {column: np.array([value]) for column, value in inputs.items()}
    features = build(fit.design.features, columns.__getitem__)[0]
    labels = np.array(fit.design.labels, object)
    undefined = ~(np.abs(features) <= LARGEST_VALUE)
    if undefined.any():
        raise InputError(f"There is no value of {listed(list(labels[undefined]))} here.")
    outside = (features < fit.reduction.low[:-1]) | (features > fit.reduction.high[:-1])
    return Query(inputs, scaled_rows(fit, columns)[0], tuple(labels[outside]))
