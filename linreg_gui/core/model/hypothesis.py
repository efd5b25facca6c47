"""The hypothesis h(x), at rows of the data and at values that the user gives."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.data.expressions import Node
from linreg_gui.core.data.features import build
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import listed
from linreg_gui.core.limits import LARGEST_VALUE
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.normal_equation import Solution
from linreg_gui.core.model.scaling import Scaling

Answer = Floats | Solution
"""A scaled θ, or the exact solution, which keeps more digits than its θ can."""


class Probe:
    """Values of the input columns at which h is wanted for many θ, such as the x of a curve."""

    def __init__(self, fit: Fit, inputs: Mapping[int, Floats]) -> None:
        self._fit, self._inputs = fit, inputs

    @cached_property
    def X(self) -> Floats:
        """Scaled, with x₀. A row is NaN where a feature is undefined."""
        return self._matrix(self._fit.design.trees, self._fit.scaling)

    @cached_property
    def exact_rows(self) -> Floats:
        """In the columns that the exact solution is expressed in."""
        return self._matrix(self._fit.exact_trees, self._fit.exact.scaling)

    @cached_property
    def _exact_heights(self) -> Floats:
        with np.errstate(invalid="ignore", over="ignore"):
            return self.exact_rows @ self._fit.exact.theta

    def _matrix(self, trees: Sequence[Node], scaling: Scaling) -> Floats:
        with np.errstate(all="ignore"):
            X = scaling.apply(build(trees, self._inputs.__getitem__))
        X[~(np.abs(X) <= LARGEST_VALUE).all(axis=1)] = np.nan
        return X

    def heights(self, answer: Answer) -> Floats:
        if isinstance(answer, Solution):
            return self._exact_heights
        with np.errstate(invalid="ignore", over="ignore"):
            return self.X @ answer

    def theta_through(self, heights: Floats) -> Floats:
        """The θ whose h comes closest to these, wherever it is defined."""
        return np.asarray(np.linalg.lstsq(np.nan_to_num(self.X), np.nan_to_num(heights))[0], float)


class Examples(Probe):
    """Some of the rows."""

    def __init__(self, fit: Fit, rows: Indices) -> None:
        design = fit.design
        super().__init__(fit, {column: design.data.take(column, rows) for column in design.inputs})
        self.y = design.table.take(design.target, rows)

    def residuals(self, answer: Answer) -> Floats:
        """y − h(x)"""
        return self.y - self.heights(answer)


class Query(Struct, frozen=True, eq=False):
    """A point to predict at."""

    inputs: Mapping[int, float]
    probe: Probe
    outside: tuple[str, ...]
    """The features that lie beyond all the fitted rows."""

    def prediction(self, answer: Answer) -> float:
        return float(self.probe.heights(answer)[0])


def query_inputs(fit: Fit, given: Mapping[int, float]) -> dict[int, float]:
    """A value for each input column: the given one, or else that of a middling row."""
    design = fit.design
    rows = design.sample(101)
    middle = rows[np.argsort(design.data.take(design.inputs[0], rows))[len(rows) // 2], None]
    inputs = {c: float(design.data.take(c, middle)[0]) for c in design.inputs}
    known = {c: range(len(design.data.columns[c].levels.names)) for c in design.categories}
    return inputs | {c: v for c, v in given.items() if c in inputs and v in known.get(c, [v])}


def query(fit: Fit, inputs: Mapping[int, float]) -> Query:
    columns = {column: np.array([value]) for column, value in inputs.items()}
    features = build(fit.design.trees, columns.__getitem__)[0]
    labels = np.array(fit.design.labels, object)
    undefined = ~(np.abs(features) <= LARGEST_VALUE)
    if undefined.any():
        raise InputError(
            _("There is no value of {features} here.", features=listed(list(labels[undefined])))
        )
    outside = (features < fit.reduction.low[:-1]) | (features > fit.reduction.high[:-1])
    return Query(inputs, Probe(fit, columns), tuple(labels[outside]))
