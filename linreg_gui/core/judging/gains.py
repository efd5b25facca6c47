"""How much each column would help the present model, judged on a sample of the rows."""

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.categories import refusal
from linreg_gui.core.errors import Progress, ignore_progress
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Examples

_ROWS, _NOTHING_NEW = 3_000, 1e-11


def gains_of(
    fit: Fit, columns: list[int], progress: Progress = ignore_progress
) -> dict[int, float]:
    """The share of the squared error that each would remove, beyond what any θ removes by chance.

    A gap counts as the column's mean, or as a level of its own.
    """
    data, rows = fit.design.data, fit.design.sample(_ROWS)
    examples = Examples(fit, rows)
    basis = _basis(np.column_stack([np.ones(len(rows)), examples.exact_rows]))
    left = _unit(examples.y - examples.y.mean())
    left -= basis @ (left @ basis)
    total, freedom = float(left @ left), len(rows) - basis.shape[1]
    gains = {}
    for place, column in enumerate(columns):
        progress(place / len(columns))
        if total < 1e-20 or (data.columns[column].kind == "text" and refusal(data, column)):
            continue
        measure = _of_category if data.columns[column].kind == "text" else _of_number
        removed, count = measure(data.take(column, rows), basis, left)
        if freedom > count:
            gains[column] = max(1 - (1 - removed / total) * freedom / (freedom - count), 0.0)
    return gains


def _of_number(values: Floats, basis: Floats, left: Floats) -> tuple[float, int]:
    """The squared error that it removes, and how many θ that takes."""
    known = ~np.isnan(values)
    values = _unit(np.where(known, values, 0))
    values = _unit(np.where(known, values - values.sum() / max(known.sum(), 1), 0))
    new = float(values @ values - ((values @ basis) ** 2).sum())
    return (float(values @ left) ** 2 / new, 1) if new > _NOTHING_NEW * len(values) else (0.0, 0)


def _of_category(codes: Floats, basis: Floats, left: Floats) -> tuple[float, int]:
    levels = np.unique(np.nan_to_num(codes, nan=-1), return_inverse=True)[1]
    sums = np.array([np.bincount(levels, column) for column in basis.T])
    sizes, directions = np.linalg.eigh(np.diag(np.bincount(levels)) - sums.T @ sums)
    new = sizes > _NOTHING_NEW * len(codes)
    return float(((np.bincount(levels, left) @ directions[:, new]) ** 2 / sizes[new]).sum()), int(
        new.sum()
    )


def _unit(values: Floats) -> Floats:
    return values / (np.abs(values).max() or 1.0)


def _basis(columns: Floats) -> Floats:
    U, sizes, _ = np.linalg.svd(np.nan_to_num(columns), full_matrices=False)
    return np.asarray(U[:, sizes > 1e-10 * sizes[0]])
