"""Where each α lies on its slider, and what it is going to do."""

import math

import numpy as np

from linreg_gui.core.formatting import number, roughly
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.fit import Fit

# The zone that oscillates is only a factor of two wide, so each zone has a log scale of its own.
ZONE_EDGES = (0.0, 0.23, 0.49, 0.76, 1.0)
_NOTCH = 1 / 16


class AlphaScale:
    def __init__(self, fit: Fit) -> None:
        self.zoned = fit.settings.rule.follows_spectrum
        if self.zoned:
            crawl, smooth, limit = list(fit.spectrum.zone_ends.values())[:3]
            edges = [crawl / 30, crawl, smooth, limit, limit * 5]
        else:
            edges = [fit.automatic_alpha * 10 ** (4.5 * edge - 2.25) for edge in ZONE_EDGES]
        self._knots = [math.log10(edge) for edge in edges]

    def fraction_of(self, alpha: float) -> float:
        return float(np.interp(math.log10(alpha), self._knots, ZONE_EDGES))

    def alpha_at(self, fraction: float) -> float:
        return float(f"{10 ** np.interp(fraction, ZONE_EDGES, self._knots):.3g}")

    def nudged(self, alpha: float, notches: int) -> float:
        """An α that is past an end of the scale is not moved the wrong way."""
        moved = self.alpha_at(self.fraction_of(alpha) + notches * _NOTCH)
        return moved if (moved - alpha) * notches > 0 else alpha


def forecast(fit: Fit) -> str:
    """What this α will do, said before the run is played."""
    run = fit.run
    if fit.settings.rule.follows_spectrum and fit.settings.tolerance:
        if (steps := fit.predicted_steps) is not None:
            return ngettext(
                "needs about {steps} step", "needs about {steps} steps", steps, steps=roughly(steps)
            )
        if fit.unstable:
            return _("diverges: the limit is {limit}", limit=number(fit.spectrum.limit, 3))
        return _("never converges")
    if run.status == "converged":
        return ngettext("converges in {count} step", "converges in {count} steps", fit.arrival)
    if run.status == "stopped":
        return ngettext("stops after {count} step", "stops after {count} steps", run.last)
    return _("diverges") if run.status else _("working out the run…")
