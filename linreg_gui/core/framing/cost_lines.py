"""The lines of the J chart: each run's J, its J on the held-out rows, and what a user printed."""

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.frame import OWN_RUN, Frame, Runner
from linreg_gui.core.judging.check import Check
from linreg_gui.core.messages import _


class CostLine(Struct, frozen=True, eq=False):
    runner: Runner
    printed: Check | None = None

    @property
    def last(self) -> int:
        return int(self.printed.steps[-1]) if self.printed else self.runner.fit.run.last

    def costs(self, steps: Indices) -> Floats:
        fit = self.runner.fit
        if self.printed and self.printed.costs is not None:
            return np.asarray(np.interp(steps, self.printed.steps, self.printed.costs).clip(0))
        if self.runner.role == "held" and fit.held_problem:
            with np.errstate(over="ignore"):
                return fit.held_problem.costs(fit.run.thetas[steps]).clip(max=1e300)
        return fit.costs(steps)


def cost_lines(frame: Frame) -> list[CostLine]:
    assert frame.fit
    check = (
        frame.check if isinstance(frame.check, Check) and frame.check.costs is not None else None
    )
    lines = [
        CostLine(r, check if r.pin is OWN_RUN else None) for r in (*frame.legs, *frame.runners)
    ]
    if check and frame.runners[-1].pin is not OWN_RUN:
        lines.append(CostLine(Runner(frame.fit, _("your run"), OWN_RUN), check))
    if frame.fit.held_problem:
        lines.append(CostLine(Runner(frame.fit, _("held-out rows"), None, "held")))
    return lines
