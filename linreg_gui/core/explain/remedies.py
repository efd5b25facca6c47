"""Changes of settings that make a slow run arrive."""

import math

from msgspec import Struct

from linreg_gui.core.data.features import source_of
from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.descent.spectrum import Spectrum
from linreg_gui.core.explain.arithmetic import spectrum_under
from linreg_gui.core.formatting import listed, one_line, rounded_down, rounded_up
from linreg_gui.core.limits import MAX_RUN_VALUES, MAX_STEPS
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.experiment import Settings
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.ridge import RidgePath

_MARGIN = 1.1
_PATIENCE = RULES["batch"].step_limit


class Remedy(Struct, frozen=True):
    words: str
    settings: Settings


def centring(fit: Fit) -> Remedy | None:
    """The same polynomial in the distance from the middle of the data."""
    design, basis = fit.design, fit.design.basis
    if basis is None or not basis.tidy or design.in_basis is None or fit.settings.ridge:
        return None
    features = tuple(source_of(tree, design.data) for tree in basis.trees)
    names = listed([one_line(design.data.names[column]) for column in basis.columns], 2)
    settings = fit.settings.but(features=features, alpha=None)
    spectrum = spectrum_under(fit, settings.scaling, design.in_basis)
    steps = max(spectrum.condition, 10) * -math.log(_shrinking(fit)) / 2
    if steps < _PATIENCE:
        settings = settings.but(iterations=None) if steps > settings.step_limit else settings
        return Remedy(_("Centre {columns}", columns=names), settings)
    faster = _with_momentum(fit, spectrum, settings)
    return Remedy(_("Centre {columns}, with momentum", columns=names), faster) if faster else None


def ridge(fit: Fit) -> Remedy:
    """Not one that keeps the model: it picks one θ among the many that fit equally well."""
    mild = max(RidgePath(fit).mild, fit.settings.ridge)
    return Remedy(_("Use ridge"), fit.settings.but(ridge=mild))


def momentum(fit: Fit) -> Remedy | None:
    settings = _with_momentum(fit, fit.spectrum, fit.settings)
    if settings is None or settings == fit.settings or fit.shortfall > fit.goal:
        return None
    words = _("Use momentum and more steps") if settings.iterations else _("Use momentum")
    return Remedy(_("Use a larger α") if fit.settings.rule is settings.rule else words, settings)


def _with_momentum(fit: Fit, spectrum: Spectrum, settings: Settings) -> Settings | None:
    """With nearly the largest α that momentum can bear. None if even that would not arrive."""
    alpha = rounded_down(3 / spectrum.steepest)
    steps = spectrum.steps_with_momentum(_shrinking(fit), alpha)
    if not _is_allowed(fit, steps):
        return None
    settings = settings.but(update="momentum", alpha=alpha, iterations=None)
    enough = steps * _MARGIN <= settings.step_limit
    return settings if enough else settings.but(iterations=_limit_for(steps))


def _shrinking(fit: Fit) -> float:
    """The factor by which J − J_min has to fall."""
    return min(max(fit.goal / (fit.start_excess or 1.0), 1e-300), 1.0)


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
