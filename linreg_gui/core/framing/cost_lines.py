"""The lines of the J chart: each run's J, its J on the held-out rows, and what a user printed."""

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.frame import OWN_RUN, Frame, Runner
from linreg_gui.core.judging.check import Check, KnownCosts
from linreg_gui.core.messages import _


class CostLine(Struct, frozen=True, eq=False):
    runner: Runner
    printed: KnownCosts | None = None

    @property
    def has_gaps(self) -> bool:
        return self.printed is not None and len(self.printed.steps) <= self.last

    @property
    def last(self) -> int:
        return int(self.printed.steps[-1]) if self.printed else self.runner.fit.run.last

    def costs(self, steps: Indices) -> Floats:
        fit = self.runner.fit
        if self.printed:
            return np.asarray(np.interp(steps, *self.printed))
        if self.runner.role == "held" and fit.held_problem:
            with np.errstate(over="ignore"):
                return fit.held_problem.costs(fit.run.thetas[steps]).clip(max=1e300)
        return fit.costs(steps)

    def known_around(self, steps: Indices) -> Indices:
        """The steps on either side of these at which J was printed."""
        assert self.printed
        after = self.printed.steps.searchsorted(steps)
        return self.printed.steps.take(np.union1d(after - 1, after), mode="clip")


def cost_lines(frame: Frame) -> list[CostLine]:
    assert frame.fit
    own = frame.check.costs if isinstance(frame.check, Check) else None
    lines = [CostLine(r, own if r.pin is OWN_RUN else None) for r in (*frame.legs, *frame.runners)]
    if own and frame.runners[-1].pin is not OWN_RUN:
        lines.append(CostLine(Runner(frame.fit, _("your run"), OWN_RUN), own))
    if frame.fit.held_problem:
        lines.append(CostLine(Runner(frame.fit, _("held-out rows"), None, "held")))
    return lines
