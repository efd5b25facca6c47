"""Whether gradient descent and the normal equation agree, and if not, why."""

import numpy as np

from linreg_gui.core.formatting import counted, number
from linreg_gui.core.model.fit import Fit


def verdict(fit: Fit, step: int) -> str:
    run = fit.run
    step = min(step, run.last)
    above = f"J is {number(float(run.excess[step]), 3)} above its minimum"
    if run.status == "diverged":
        return "They differ because descent diverges. The normal equation has no α to get wrong."
    if run.status is None or step < run.last:
        if step == 0:
            return "They differ because descent has not started yet. Press Play."
        return f"Descent is not there yet: after {counted(step, 'step')}, {above}."
    if run.status == "stopped":
        if fit.noisy:
            return f"They differ by noise, because each step sees few of the rows: {above}."
        return f"Descent is not there yet: it stopped at the step limit, and {above}."
    gap = fit.scaling.convert(fit.theta(step), fit.exact.scaling) - fit.exact.theta
    if np.linalg.norm(gap) <= 1e-6 * (float(np.linalg.norm(fit.exact.theta)) or 1.0):
        extra = (
            " Many other θ fit equally well; this is the smallest after scaling."
            * fit.exact.singular
        )
        return "Both methods reach the same θ." + extra
    if fit.exact.singular:
        return "They differ because many θ fit equally well: XᵀX has no inverse. J is the same."
    return f"Descent met its tolerance just short of the exact θ: {above}."
