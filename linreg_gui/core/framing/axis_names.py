"""The axes of a cost view, in words."""

from collections.abc import Sequence

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.categories import level_test
from linreg_gui.core.data.expressions import without_unit
from linreg_gui.core.data.features import Feature
from linreg_gui.core.framing.landscape import Landscape
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit

_MOSTLY, _A_PAIR = 0.75, 0.5


def theta_label(fit: Fit, index: int) -> str:
    return f"{fit.symbols[index]} ({fit.parameter_labels[index]})"


def axis_labels(fit: Fit, landscape: Landscape) -> tuple[str, str]:
    if landscape.axes:
        return theta_label(fit, landscape.axes[0]), theta_label(fit, landscape.axes[1])
    steep, flat = (_described(fit, direction) for direction in landscape.follow.T)
    if landscape.H[0, 0] < 2 * landscape.H[1, 1]:
        return steep, flat
    return _("steep: {direction}", direction=steep), _("flat: {direction}", direction=flat)


def _short_name(feature: Feature | None, names: Sequence[str]) -> str:
    """A direction has no unit, so a column's is left out where its name is clear without it."""
    if feature is None:
        return "θ₀"
    label = test[0].name if (test := level_test(feature.tree)) else feature.label
    for name in (names[column] for column in feature.columns):
        stem = without_unit(name)
        namesakes = (other for other in names if stem in other and without_unit(other) == stem)
        if stem not in ("", name) and list(namesakes) == [name]:
            label = label.replace(name, stem)
    return label


def _described(fit: Fit, direction: Floats) -> str:
    features = fit.settings.for_each_theta(None, fit.design.features)
    first, second = np.argsort(-np.abs(direction))[:2].tolist()
    names = {j: _short_name(features[j], fit.design.data.names) for j in (first, second)}
    if direction[first] ** 2 > _MOSTLY or names[first] == names[second]:
        return _("mostly {name}", name=names[first])
    if direction[first] ** 2 + direction[second] ** 2 < _A_PAIR:
        return _("{name} and many others", name=names[first])
    earlier, later = (names[index] for index in sorted((first, second)))
    if direction[first] * direction[second] < 0:
        return _("{first} against {second}", first=earlier, second=later)
    return _("{first} with {second}", first=earlier, second=later)
