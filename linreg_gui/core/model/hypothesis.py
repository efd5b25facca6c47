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
from linreg_gui.core.messages import _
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


class Probe:
    """Values of the input columns at which h is wanted for many θ, such as the x of a curve."""

    def __init__(self, fit: Fit, inputs: Mapping[int, Floats]) -> None:
        features = build(fit.design.features, inputs.__getitem__)
        with np.errstate(all="ignore"):
            self._X = fit.scaling.apply(features)
        self._X[~(np.abs(self._X) <= LARGEST_VALUE).all(axis=1)] = np.nan

    def heights(self, theta: Floats) -> Floats:
        """h at each place; NaN where a feature is undefined."""
        with np.errstate(invalid="ignore", over="ignore"):
            return self._X @ theta

    def theta_through(self, heights: Floats) -> Floats:
        """The θ whose h comes closest to these, wherever it is defined."""
        return np.asarray(np.linalg.lstsq(np.nan_to_num(self._X), np.nan_to_num(heights))[0], float)


@dataclass(frozen=True, eq=False)
class Query:
    """A point to predict at."""

    inputs: Mapping[int, float]
    probe: Probe
    outside: tuple[str, ...]
    """The features that lie beyond all the fitted rows."""

    def answer(self, theta: Floats) -> float:
        return float(self.probe.heights(theta)[0])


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
        raise InputError(
            _("There is no value of {features} here.", features=listed(list(labels[undefined])))
        )
    outside = (features < fit.reduction.low[:-1]) | (features > fit.reduction.high[:-1])
    return Query(inputs, Probe(fit, columns), tuple(labels[outside]))
