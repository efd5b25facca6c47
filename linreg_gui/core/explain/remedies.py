"""Changes of settings that make a slow run arrive, and keep its model."""

import math
from dataclasses import dataclass

from linreg_gui.core.data.features import source_of
from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.formatting import listed, one_line, rounded_down, rounded_up
from linreg_gui.core.limits import MAX_RUN_VALUES, MAX_STEPS
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.experiment import Settings
from linreg_gui.core.model.fit import Fit

_MARGIN = 1.1


@dataclass(frozen=True)
class Remedy:
    words: str
    settings: Settings


def centring(fit: Fit) -> Remedy | None:
    """The same polynomial in the distance from the middle of the data."""
    design, basis = fit.design, fit.design.basis
    if basis is None or not basis.tidy:
        return None
    features = tuple(source_of(tree, design.data) for tree in basis.trees)
    names = listed([one_line(design.data.names[column]) for column in basis.columns], 2)
    settings = fit.settings.but(features=features, alpha=None)
    return Remedy(_("Centre {columns}", columns=names), settings)


def momentum(fit: Fit) -> Remedy | None:
    """With nearly the largest α that momentum can bear. None if even that would not arrive."""
    spectrum, rule = fit.spectrum, RULES["momentum"]
    alpha = rounded_down(3 / spectrum.steepest)
    steps = spectrum.steps_with_momentum(fit.goal / (fit.start_excess or 1.0), alpha)
    if not _is_allowed(fit, steps) or fit.shortfall > fit.goal:
        return None
    limit = _limit_for(steps) if steps * _MARGIN > rule.step_limit else None
    settings = fit.settings.but(update="momentum", alpha=alpha, iterations=limit)
    if settings == fit.settings:
        return None
    words = _("Use momentum and more steps") if limit else _("Use momentum")
    return Remedy(_("Use a larger α") if fit.settings.rule is rule else words, settings)


def more_steps(fit: Fit) -> Remedy | None:
    settings, steps = fit.settings, fit.predicted_steps
    if settings.rule.plain and fit.noisy:
        steps = fit.steps_to_noise
    elif not settings.rule.follows_spectrum:
        short = settings.step_limit < settings.rule.step_limit and not settings.rule.adaptive
        return Remedy(_("Let it finish"), settings.but(iterations=None)) if short else None
    if steps is None or not _is_allowed(fit, steps) or _limit_for(steps) <= settings.step_limit:
        return None
    if steps * _MARGIN <= settings.rule.step_limit:
        return Remedy(_("Let it finish"), settings.but(iterations=None))
    limit = _limit_for(steps)
    words = ngettext("Allow {count} step", "Allow {count} steps", limit)
    return Remedy(words, settings.but(iterations=limit))


def _limit_for(steps: float) -> int:
    return rounded_up(math.ceil(steps * _MARGIN))


def _is_allowed(fit: Fit, steps: float) -> bool:
    most = min(MAX_STEPS, MAX_RUN_VALUES // fit.settings.parameters)
    return steps < most and _limit_for(steps) <= most
