"""The two phases of descent: a plunge down the steep directions, and a crawl along the flat ones.

Along each eigenvector of XᵀX/m the error shrinks at a rate of its own, λ. So the way from a start
to the minimum can be parted in two before a step is taken, whatever α and the rule.
"""

from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats
from linreg_gui.core.model.fit import Fit

_PLUNGE_SHARE = 0.9
_SAME_PACE = 5
"""Directions whose λ are within this factor are seen to be run down together."""
_NOTHING = 1e-12


class Phases(Struct, frozen=True, eq=False):
    steep: Floats
    flat: Floats
    """Unit directions from the minimum, which span the start. They are perpendicular."""
    crawl: float
    """What is left of J − J_min after the plunge. It is 0 where the two go together."""


_known: WeakKeyDictionary[Fit, Phases] = WeakKeyDictionary()


def phases_of(fit: Fit) -> Phases:
    if fit not in _known:
        _known[fit] = phases_from(fit, fit.start)
    return _known[fit]


def phases_from(fit: Fit, start: Floats) -> Phases:
    rates = fit.spectrum.eigenvalues
    directions = fit.spectrum.directions[: len(rates)]
    offsets = directions @ (start - fit.minimum)
    offsets /= np.abs(offsets).max() or 1.0
    shares = rates / rates[0] * offsets**2
    total = float(shares.sum())
    plunge = rates[min(np.searchsorted(shares.cumsum(), _PLUNGE_SHARE * total), len(rates) - 1)]
    quick = int((rates >= plunge / _SAME_PACE).sum())
    cut = min(quick, len(rates) - 1)

    def direction(part: slice, otherwise: int) -> Floats:
        if not shares[part].sum() > _NOTHING * total:
            return np.asarray(directions[otherwise])
        weights = offsets[part] / np.abs(offsets[part]).max()
        return np.asarray(weights @ directions[part] / np.linalg.norm(weights))

    crawl = float(shares[quick:].sum())
    return Phases(
        direction(slice(cut), 0),
        direction(slice(cut, None), -1),
        crawl / total * float(fit.problem.rise(start - fit.minimum))
        if crawl > _NOTHING * total
        else 0.0,
    )
