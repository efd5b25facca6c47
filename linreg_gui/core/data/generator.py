"""Synthetic points of a chosen shape."""

from collections.abc import Callable

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Column, Dataset, Span, dataset_of, is_drawable
from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import LARGEST_VALUE, require_table_size
from linreg_gui.core.messages import N_, _

SHAPES: dict[str, Callable[[Floats], Floats]] = {
    N_("line"): lambda x: 2 + 0.7 * x,
    N_("parabola"): lambda x: 2 + 0.2 * (x - 4) ** 2,
    N_("square root"): lambda x: 1 + 2.6 * np.sqrt(x),
    N_("cubic"): lambda x: 5 + 0.06 * (x - 1) * (x - 5) * (x - 9),
    N_("wave"): lambda x: 5 + 3 * np.sin(0.8 * x),
}


def generate(shape: str, points: int, noise: float, outliers: int, seed: int) -> Dataset:
    """x is uniform on 0 to 10, and `noise` is the σ added to y."""
    require_table_size(points, 2)
    random = np.random.default_rng(seed)
    x = random.uniform(0, 10, points)
    y = SHAPES[shape](x) + noise * random.standard_normal(points)
    wild = min(outliers, points)
    y[:wild] += random.choice([-1, 1], wild) * random.uniform(4, 8, wild)
    credit = _(
        "These points are synthetic. Noise: {noise}. Outliers: {outliers}. Seed: {seed}.",
        noise=f"{noise:g}",
        outliers=wild,
        seed=seed,
    )
    return dataset_of(_("Generated points: {shape}", shape=_(shape)), {"x": x, "y": y}, credit)


def suits_a_canvas(span: Span) -> bool:
    return is_drawable(span) and max(map(abs, span)) <= LARGEST_VALUE


def empty_canvas(x_name: str, x_span: Span, y_name: str, y_span: Span) -> Dataset:
    x_name, y_name = x_name.strip(), y_name.strip()
    if not x_name or not y_name or x_name.casefold() == y_name.casefold():
        raise InputError(_("Give the two axes different names."))
    if not all(map(suits_a_canvas, (x_span, y_span))):
        raise InputError(_("Each range must go from a smaller number to a larger one."))
    axes = ((x_name, x_span), (y_name, y_span))
    return Dataset(_("Canvas"), tuple(Column(name, np.empty(0), span=span) for name, span in axes))
