"""The workings that the sheets show: one step of descent, and the normal equation's matrices."""

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats
from linreg_gui.core.descent.spectrum import Spectrum
from linreg_gui.core.explain.written import tidy_theta
from linreg_gui.core.model.experiment import ScalingName
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Examples
from linreg_gui.core.model.reduction import Reduction
from linreg_gui.core.model.scaling import scaling_of

MOST_ROWS = 30


class Update(Struct, frozen=True, eq=False):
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
        problem = fit.batches.problem(rows.X, rows.y)
    direction = problem.gradient(old)
    with np.errstate(over="ignore"):
        return Update(old, direction, old - fit.alpha * direction)


class Matrix(Struct, frozen=True, eq=False):
    name: str
    values: Floats
    """All of it, or its first rows and its last."""
    rows: int


def normal_matrices(fit: Fit) -> list[Matrix]:
    """In the data's units, unless there is a penalty, which is on the scaled θ."""
    design, count, ridge = fit.design, fit.settings.parameters, fit.settings.ridge
    units = fit.scaling if ridge else fit.unscaled
    problem = fit.problem if ridge else units.problem(fit.reduction)
    theta = (
        tidy_theta(fit, fit.minimum, True) if ridge else tidy_theta(fit, fit.exact_in_data_units)
    )
    products = problem.A.T @ problem.A
    sizes = np.sqrt(np.diag(products))
    products[np.abs(products) < 1e-13 * np.outer(sizes, sizes)] = 0
    features, y = design.examples(np.append(design.rows[:-1][:MOST_ROWS], design.rows[-1]))
    return [
        Matrix("X", units.apply(features), design.m),
        Matrix("y", y[:, None], design.m),
        Matrix("XᵀX + λL" if ridge else "XᵀX", products, count),
        Matrix("Xᵀy", (problem.z @ problem.A)[:, None], count),
        Matrix("θ", theta[:, None], count),
    ]


def spectrum_under(fit: Fit, scaling: ScalingName, rows: Reduction | None = None) -> Spectrum:
    """`rows` are those of the same model in other features."""
    rows = rows or fit.reduction
    settings = fit.settings
    problem = scaling_of(scaling, rows, settings.intercept).problem(rows)
    return Spectrum(problem.penalised(settings.ridge, settings.intercept), fit.exact.rank)
