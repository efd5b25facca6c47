"""Whether gradient descent and the normal equation agree, and if not, why."""

import numpy as np

from linreg_gui.core.formatting import number
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.scaling import scaling_of


def verdict(fit: Fit, step: int) -> str:
    run = fit.run
    step = min(step, run.last)
    gap = number(fit.excess(step), 3)
    if run.status == "diverged":
        return _("They differ because descent diverges. The normal equation has no α to get wrong.")
    if run.status is None or step < (fit.arrival if run.status == "converged" else run.last):
        if step == 0:
            return _("They differ because descent has not started yet.")
        return ngettext(
            "Descent is not there yet: after {count} step, J is {gap} above its minimum.",
            "Descent is not there yet: after {count} steps, J is {gap} above its minimum.",
            step,
            gap=gap,
        )
    if run.status == "stopped":
        if fit.only_jitters:
            return _(
                "They differ by noise, because each step sees few of the rows: "
                "J is {gap} above its minimum.",
                gap=gap,
            )
        return _(
            "Descent is not there yet: it stopped at the step limit, "
            "and J is {gap} above its minimum.",
            gap=gap,
        )
    standard = scaling_of("std", fit.reduction, fit.settings.intercept)
    found, best = (fit.scaling.convert(theta, standard) for theta in (fit.theta(step), fit.minimum))
    if np.linalg.norm(found - best) <= 1e-6 * (float(np.linalg.norm(best)) or 1.0):
        if fit.exact.singular:
            return _(
                "Both methods reach the same θ. "
                "Many other θ fit equally well; this is the smallest after scaling."
            )
        return _("Both methods reach the same θ.")
    if fit.exact.singular:
        return _("They differ because many θ fit equally well: XᵀX has no inverse. J is the same.")
    return _(
        "Descent met its tolerance just short of the exact θ: J is {gap} above its minimum.",
        gap=gap,
    )
