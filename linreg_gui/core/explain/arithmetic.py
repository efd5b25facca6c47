"""The workings that the sheets show: one step of descent, and the normal equation's matrices."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.descent.least_squares import LeastSquares
from linreg_gui.core.descent.spectrum import Spectrum
from linreg_gui.core.explain.written import tidy_theta
from linreg_gui.core.model.experiment import ScalingName
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Examples
from linreg_gui.core.model.reduction import Reduction
from linreg_gui.core.model.scaling import scaling_of

MOST_ROWS = 30


@dataclass(frozen=True, eq=False)
class Update:
    """new = old − α · direction"""

    old: Floats
    direction: Floats
    new: Floats


def update_at(fit: Fit, step: int) -> Update | None:
    """None at the end of a run whose next step would depend on its rule's memory."""
    old = fit.theta(step)
    if not fit.settings.rule.plain:
        new = fit.theta(step + 1)
        return Update(old, (old - new) / fit.alpha, new) if step < fit.run.last else None
    problem = fit.problem
    if fit.batches:
        rows = Examples(fit, fit.batches.rows(step))
        problem = LeastSquares(rows.X, rows.y, fit.batches.size)
    direction = problem.gradient(old)
    with np.errstate(over="ignore"):
        return Update(old, direction, old - fit.alpha * direction)


@dataclass(frozen=True, eq=False)
class Matrix:
    name: str
    values: Floats
    """All of it, or its first rows and its last."""
    rows: int


def normal_matrices(fit: Fit) -> list[Matrix]:
    """In the data's units."""
    design, count = fit.design, fit.settings.parameters
    problem = fit.unscaled.problem(fit.reduction)
    features, y = design.examples(np.append(design.rows[:-1][:MOST_ROWS], design.rows[-1]))
    return [
        Matrix("X", fit.unscaled.apply(features), design.m),
        Matrix("y", y[:, None], design.m),
        Matrix("XᵀX", problem.A.T @ problem.A, count),
        Matrix("Xᵀy", (problem.z @ problem.A)[:, None], count),
        Matrix("θ", tidy_theta(fit, fit.exact_in_data_units)[:, None], count),
    ]


def spectrum_under(fit: Fit, scaling: ScalingName, rows: Reduction | None = None) -> Spectrum:
    """`rows` are those of the same model in other features."""
    rows = rows or fit.reduction
    problem = scaling_of(scaling, rows, fit.settings.intercept).problem(rows)
    return Spectrum(problem, fit.exact.rank)
