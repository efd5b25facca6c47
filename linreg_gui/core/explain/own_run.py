"""What to tell a user about the run of their own code."""

import math

from linreg_gui.core.explain.diagnosis import Advice, Finding, diagnose
from linreg_gui.core.formatting import in_a_row, number, sentences
from linreg_gui.core.judging.check import Check
from linreg_gui.core.judging.setups import ROUND_ALPHAS, Cause, Setup, UsersScaling
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.core.model.experiment import SCALINGS, Settings
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.scaling import SCALING_TITLES

_CAUSES: dict[Cause, str] = {
    "sequential": N_("It changes one θ before it works out the next. Update them all at once."),
    "no_mean": N_("It leaves out the 1/m, so it has a sum over the rows where a mean belongs."),
    "wrong_sign": N_("It has the wrong sign, so it climbs. Subtract α times the slope of J."),
    "sample_deviation": N_(
        "Its σ is over m − 1, as in Octave and pandas, where this one is over m. "
        "Both reach the same fit."
    ),
    "no_half": N_("Its J lacks the half: divide the sum of squares by 2m, and not by m."),
    "unknown": N_("No known mistake explains it. Are the rows, features and settings the same?"),
}
_SCALING_WORDS: dict[UsersScaling, str] = {
    **{name: SCALING_TITLES[name] for name in SCALINGS},
    "none": N_("no scaling"),
    "min-max": "(x − min) / (max − min)",
    "thousands": "x / 1000",
}


def advice_on_check(check: Check, fit: Fit) -> Advice:
    if check.step is None or check.cause is None:
        return _agreement(check, fit)
    if check.setup:
        return _other_settings(check.setup, fit)
    step = f"{check.step:,}"
    departs = _("Your run departs at step {step}.", step=step)
    if check.gap and math.isfinite(check.gap.true):
        symbol, printed, true = check.gap
        digits = next((n for n in range(4, 17) if number(printed, n) != number(true, n)), 4)
        departs = _(
            "Your run departs at step {step}, with {symbol} = {printed} in place of {true}.",
            step=step,
            symbol=symbol,
            printed=number(printed, digits),
            true=number(true, digits),
        )
    return Advice("your run", sentences(departs, _(_CAUSES[check.cause])))


def _agreement(check: Check, fit: Fit) -> Advice:
    if fit.unstable or fit.run.status == "diverged":
        why = diagnose(fit)
        sentence = sentences(_("Your code is right."), why.sentence)
        return Advice(why.finding, sentence, why.remedy, why.mended, why.other)
    sentence = ngettext(
        "Your run agrees with gradient descent at α = {alpha}, for {count} step.",
        "Your run agrees with gradient descent at α = {alpha}, for all {count} steps.",
        int(check.steps[-1]),
        alpha=number(fit.alpha),
    )
    if check.hides_sequential:
        blind = _("So would one that updates one θ at a time: add x² to rule that out.")
        sentence = sentences(sentence, blind)
    return Advice("fine", sentence)


def _other_settings(setup: Setup, fit: Fit) -> Advice:
    settings, alpha = _differences(setup, fit), number(setup.alpha)
    if setup.cause:
        parts = [_("Your run seems to use {settings}.", settings=settings), _(_CAUSES[setup.cause])]
    else:
        parts = [_("Your run is right for {settings}.", settings=settings)]
        if setup.climbs:
            parts.append(_("That α is too large, so it diverges."))
        if (unsummed := float(f"{setup.alpha / fit.design.m:.9g}")) in ROUND_ALPHAS:
            parts.append(_("If your α is {alpha}, it leaves out the 1/m.", alpha=number(unsummed)))
    mended = _adopted(setup, fit)
    words = _("Use those settings")
    if mended == fit.settings.but(alpha=setup.alpha):
        words = _("Use α = {alpha}", alpha=alpha)
    finding: Finding = "your run" if len(parts) > 1 else "fine"
    return Advice(finding, sentences(*parts), words if mended else "", mended)


def _differences(setup: Setup, fit: Fit) -> str:
    parts = [f"α = {number(setup.alpha)}"]
    if setup.scaling != fit.settings.scaling:
        parts.append(_(_SCALING_WORDS[setup.scaling]))
    if not fit.settings.rule.follows_spectrum:
        parts.append(_("batch descent"))
    if setup.start is not None:
        parts.append(_("another start"))
    if setup.order != tuple(sorted(setup.order)):
        parts.append(_("another order of the features"))
    return in_a_row(parts)


def _adopted(setup: Setup, fit: Fit) -> Settings | None:
    """None if this app has no such scaling."""
    settings = fit.settings
    scaling = next((name for name in SCALINGS if name == setup.scaling), None)
    if scaling is None:
        return None
    first = int(settings.intercept)
    start = settings.start if setup.start is None else setup.start.tolist()
    return settings.but(
        alpha=setup.alpha,
        scaling=scaling,
        update="batch",
        features=tuple(settings.features[j - first] for j in setup.order[first:]),
        start=tuple(start[j] for j in setup.order) if start else None,
    )
