"""How much each column would help the present model, judged on a sample of the rows."""

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.categories import refusal
from linreg_gui.core.errors import Progress, ignore_progress
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Examples

_ROWS = 3_000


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
        values = data.take(column, rows)
        if data.columns[column].kind == "text":
            codes = np.nan_to_num(values, nan=-1)
            added = (codes[:, None] == np.unique(codes)).astype(float)
        else:
            known = ~np.isnan(values)
            values = _unit(np.where(known, values, 0))
            added = np.where(known, values - values.sum() / max(known.sum(), 1), 0)[:, None]
        sizes = np.linalg.norm(added, axis=0)
        added /= np.where(sizes > 0, sizes, 1)
        new = _basis(added - basis @ (basis.T @ added), 1e-7)
        if freedom > new.shape[1]:
            rest = 1 - float(((left @ new) ** 2).sum()) / total
            gains[column] = max(1 - rest * freedom / (freedom - new.shape[1]), 0.0)
    return gains


def _unit(values: Floats) -> Floats:
    return values / (np.abs(values).max() or 1.0)


def _basis(columns: Floats, least: float = 1e-10) -> Floats:
    if columns.shape[1] == 1:
        size = float(np.linalg.norm(columns))
        return columns / size if size > least else columns[:, :0]
    U, sizes, _ = np.linalg.svd(np.nan_to_num(columns), full_matrices=False)
    return np.asarray(U[:, sizes > least * max(sizes[0], 1)])
