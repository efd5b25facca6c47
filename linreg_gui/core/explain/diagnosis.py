"""One plain sentence on how a run goes, and the change of settings that would mend it."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from linreg_gui.core.descent.spectrum import Spectrum
from linreg_gui.core.explain import remedies
from linreg_gui.core.explain.arithmetic import spectrum_under
from linreg_gui.core.formatting import listed, number, roughly, sentences
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.experiment import Settings
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.scaling import scaling_of

Finding = Literal[
    "too large",
    "too small",
    "scales",
    "too few rows",
    "constant",
    "redundant",
    "nearly redundant",
    "oscillates",
    "noise",
    "sequential",
    "stopped",
    "over-fitting",
    "under-fitting",
    "your run",
    "fine",
]
_ALARMS: tuple[Finding, ...] = (
    "too large",
    "scales",
    "too few rows",
    "constant",
    "redundant",
    "over-fitting",
    "your run",
)
_NARROW = 300
_NEARLY = 0.01


@dataclass(frozen=True)
class Advice:
    finding: Finding
    sentence: str
    remedy: str = ""
    """The words on the button."""
    mended: Settings | None = None
    other: remedies.Remedy | None = None
    """A second way out."""
    harmless: bool = False
    """The run gets there, or nearly, in spite of what was found."""

    @property
    def alarming(self) -> bool:
        return self.finding in _ALARMS and not self.harmless


def diagnose(fit: Fit) -> Advice:
    checks = (_flying_off, _singular, _different_scales, _poor_alpha, _narrow_valley)
    return next(filter(None, (check(fit) for check in checks)), None) or _outcome(fit)


def _flying_off(fit: Fit) -> Advice | None:
    if fit.run.status != "diverged" and not (fit.unstable and fit.run.status != "converged"):
        return None
    alpha, limit = number(fit.alpha), number(fit.spectrum.limit, 3)
    if not fit.unstable:
        sentence = _(
            "Diverges: α = {alpha} is too large, so each step overshoots and J grows.", alpha=alpha
        )
    elif (cause := _scale_gap(fit)) and fit.spectrum.limit < spectrum_under(fit, "std").limit / 10:
        sentence = _(
            "Diverges: α = {alpha} is above the limit, which is as low as {limit}.",
            alpha=alpha,
            limit=limit,
        )
        return _scale_features(fit, sentences(sentence, cause))
    else:
        sentence = _(
            "Diverges: α = {alpha} is above the limit of {limit}, "
            "so each step overshoots further than the last.",
            alpha=alpha,
            limit=limit,
        )
    return _automatic_alpha(fit, "too large", sentence)


def _singular(fit: Fit) -> Advice | None:
    if not fit.exact.singular:
        return None
    advice = _why_singular(fit)
    return advice if advice.finding == "constant" else replace(advice, other=remedies.ridge(fit))


def _why_singular(fit: Fit) -> Advice:
    settings, m, labels = fit.settings, fit.design.m, fit.design.labels
    redundant = fit.exact.redundant
    # A feature that is redundant all alone is constant but for its last digits.
    constant = [j for j in redundant if fit.reduction.constant[j] or len(redundant) == 1]
    if len(constant) == len(labels):
        sentence = _(
            "Every point has the same {features}, so no slope is best: add one elsewhere.",
            features=listed(labels),
        )
        return Advice("constant", sentence)
    if settings.parameters > m:
        kept = m - settings.intercept
        sentence = _(
            "There are more parameters ({parameters}) than rows ({rows}), "
            "so XᵀX has no inverse and many θ fit equally well.",
            parameters=settings.parameters,
            rows=m,
        )
        remedy = ngettext("Keep {count} feature", "Keep {count} features", kept)
        mended = settings.but(features=settings.features[:kept])
        return Advice("too few rows", sentence, remedy, mended)
    if constant:
        sentence = _(
            "{feature} is the same in every row, so XᵀX has no inverse.",
            feature=labels[constant[-1]],
        )
        return _remove(fit, "constant", sentence, constant[-1])
    sentence = _(
        "{features} carry the same information, so XᵀX has no inverse and many θ fit equally.",
        features=listed([labels[j] for j in redundant]),
    )
    return _remove(fit, "redundant", sentence, redundant[-1])


def _different_scales(fit: Fit) -> Advice | None:
    if not (cause := _scale_gap(fit)):
        return None
    left = fit.excess(fit.length)
    if fit.settings.rule.follows_spectrum:
        left = fit.spectrum.excess_after(fit.length, fit.alpha, fit.start - fit.minimum)
    if left > max(_NEARLY * fit.exact.cost, fit.goal):
        return _scale_features(fit, sentences(_("The bowl is a long narrow valley."), cause))
    sentence = _("Descent gets there, but slowly, along a narrow valley.")
    if left > 2 * fit.goal and fit.run.status != "converged":
        sentence = ngettext(
            "Nearly there: after {count} step along a narrow valley, J is {gap} above its minimum.",
            "Nearly there: after {count} steps along a narrow valley, "
            "J is {gap} above its minimum.",
            fit.length,
            gap=number(left, 2),
        )
    return replace(_scale_features(fit, sentences(sentence, cause)), harmless=True)


def _poor_alpha(fit: Fit) -> Advice | None:
    alpha, rule = number(fit.alpha), fit.settings.rule
    if fit.settings.alpha is None or fit.run.last == fit.length == 0:
        return None
    if not rule.follows_spectrum:
        if fit.alpha > fit.automatic_alpha / 10:
            return None
        sentence = _(
            "α = {alpha} is small for the {rule} rule, so descent crawls.",
            alpha=alpha,
            rule=_(rule.title),
        )
        return _automatic_alpha(fit, "too small", sentence)
    zone, steps = fit.spectrum.zone(fit.alpha), fit.predicted_steps
    if zone == "crawls":
        sentence = _("α = {alpha} is too small, so descent crawls.", alpha=alpha)
        if steps:
            sentence = ngettext(
                "α = {alpha} is too small, so descent crawls: it needs about {steps} step.",
                "α = {alpha} is too small, so descent crawls: it needs about {steps} steps.",
                steps,
                alpha=alpha,
                steps=roughly(steps),
            )
        return _automatic_alpha(fit, "too small", sentence)
    if zone == "oscillates":
        sentence = _(
            "α = {alpha} overshoots: θ crosses the valley at every step, yet J still falls.",
            alpha=alpha,
        )
        if not steps:
            sentence = _(
                "α = {alpha} overshoots: θ crosses the valley at every step, "
                "and never gets closer.",
                alpha=alpha,
            )
        return _automatic_alpha(fit, "oscillates", sentence)
    return None


def _narrow_valley(fit: Fit) -> Advice | None:
    if len(fit.design.features) < 2:
        return None
    # Columns of equal length leave only their likeness. Without an intercept, σ does not do that.
    problem = scaling_of("std", fit.reduction, fit.settings.intercept).problem(fit.reduction)
    problem = problem.penalised(fit.settings.ridge, fit.settings.intercept)
    spectrum = Spectrum(
        replace(problem, A=problem.A / np.linalg.norm(problem.A, axis=0)), fit.exact.rank
    )
    if spectrum.condition < _NARROW:
        return None
    arrives = fit.run.status == "converged" or fit.only_jitters
    if not fit.settings.rule.follows_spectrum and (arrives or fit.run.status is None):
        return None
    weights = np.abs(spectrum.directions[-1, int(fit.settings.intercept) :])
    alike = np.flatnonzero(weights >= min(weights.max() / 8, np.sort(weights)[-2])).tolist()
    names = listed([fit.design.labels[j] for j in alike])
    sentence = _(
        "{features} rise and fall almost together, so the valley is narrow and descent is slow.",
        features=names,
    )
    remedy = remedies.centring(fit) or remedies.momentum(fit)
    if remedy is None and not arrives:
        sentence = _(
            "{features} rise and fall almost together, so the valley is too narrow for descent to "
            "finish. The normal equation gives the exact fit.",
            features=names,
        )
    return _with(remedy, "nearly redundant", sentence)


def _outcome(fit: Fit) -> Advice:
    run = fit.run
    if run.status == "stopped" and fit.only_jitters:
        sentence = ngettext(
            "Each step sees only some of the rows, so at a constant α, θ never settles: "
            "it stops after {count} step, still jittering with that noise.",
            "Each step sees only some of the rows, so at a constant α, θ never settles: "
            "it stops after {count} steps, still jittering with that noise.",
            fit.length,
        )
        return Advice("noise", sentence)
    if not fit.settings.rule.simultaneous:
        return _one_at_a_time(fit)
    if run.status == "stopped":
        return _stopped(fit)
    if run.status is None:
        return Advice("fine", _("Working out the run…"))
    if fit.arrival == 0:
        return Advice("fine", _("The start is the minimum already, so there is no step to take."))
    sentence = ngettext(
        "With α = {alpha}, descent converges in {count} step.",
        "With α = {alpha}, descent converges in {count} steps.",
        fit.arrival,
        alpha=number(fit.alpha),
    )
    if run.last > fit.arrival:
        going_on = _("With no tolerance, it goes on to step {step}.", step=f"{run.last:,}")
        sentence = sentences(sentence, going_on)
    return Advice("fine", sentence)


def _one_at_a_time(fit: Fit) -> Advice:
    settings, products = fit.settings, fit.problem.A.T @ fit.problem.A
    sizes = np.sqrt(np.diag(products))
    if (np.abs(np.triu(products, 1)) <= 1e-9 * np.outer(sizes, sizes)).all():
        sentence = _(
            "Each θ is updated with the new values of those before it, "
            "but these centred features do not interact, so the path is batch’s."
        )
        if settings.scaling != "max" and settings.intercept:
            return Advice("sequential", sentence, _("Use max scaling"), settings.but(scaling="max"))
    else:
        sentence = _(
            "Each θ is updated with the new values of those before it, "
            "which is not gradient descent, although it often converges too."
        )
    return Advice("sequential", sentence, _("Update all at once"), settings.but(update="batch"))


def _stopped(fit: Fit) -> Advice:
    settings = fit.settings
    sentence = ngettext(
        "Descent stops at the limit of {count} step, before it has converged.",
        "Descent stops at the limit of {count} steps, before it has converged.",
        fit.length,
    )
    if settings.rule.adaptive:
        sentence = ngettext(
            "At a constant α, {rule} may never settle: it stops at {count} step.",
            "At a constant α, {rule} may never settle: it stops at {count} steps.",
            fit.length,
            rule=_(settings.rule.title),
        )
    elif fit.noisy:
        sentence = ngettext(
            "Descent still crawls at the limit of {count} step: J is {gap} above its minimum.",
            "Descent still crawls at the limit of {count} steps: J is {gap} above its minimum.",
            fit.length,
            gap=number(fit.excess(fit.length), 3),
        )
    remedy = remedies.more_steps(fit)
    return _with(
        remedy or (None if settings.rule.adaptive else remedies.momentum(fit)), "stopped", sentence
    )


def _with(remedy: remedies.Remedy | None, finding: Finding, sentence: str) -> Advice:
    return (
        Advice(finding, sentence, remedy.words, remedy.settings)
        if remedy
        else Advice(finding, sentence)
    )


def _scale_gap(fit: Fit) -> str:
    """Why standardising would make the valley much rounder, if it would."""
    condition = fit.spectrum.condition
    if condition < _NARROW or condition < 30 * spectrum_under(fit, "std").condition:
        return ""
    sizes = np.linalg.norm(fit.problem.A, axis=0) / np.sqrt(fit.problem.m)
    big, small = int(sizes.argmax()), int(np.where(sizes > 0, sizes, np.inf).argmin())
    if sizes[big] < 5 * sizes[small]:
        return _("The features are not centred on their means.")
    names = fit.parameter_labels
    if fit.settings.intercept and 0 in (big, small):
        return _(
            "The features are on very different scales: {feature} is about {size}, and x₀ is 1.",
            feature=names[max(big, small)],
            size=number(sizes[max(big, small)], 2),
        )
    return _(
        "The features are on very different scales: {large} is about {large_size}, "
        "and {small} about {small_size}.",
        large=names[big],
        large_size=number(sizes[big], 2),
        small=names[small],
        small_size=number(sizes[small], 2),
    )


def _scale_features(fit: Fit, sentence: str) -> Advice:
    suits = spectrum_under(fit, "std").zone(fit.alpha) == "smooth"
    mended = fit.settings.but(scaling="std", alpha=fit.settings.alpha if suits else None)
    same_alpha = mended.alpha == fit.settings.alpha
    remedy = _("Scale the features") if same_alpha else _("Scale the features and reset α")
    return Advice("scales", sentence, remedy, mended)


def _automatic_alpha(fit: Fit, finding: Finding, sentence: str) -> Advice:
    remedy = _("Use α = {alpha}", alpha=number(fit.automatic_alpha))
    return Advice(finding, sentence, remedy, fit.settings.but(alpha=None))


def _remove(fit: Fit, finding: Finding, sentence: str, index: int) -> Advice:
    features = fit.settings.features
    mended = fit.settings.but(features=features[:index] + features[index + 1 :])
    remedy = _("Remove {feature}", feature=fit.design.labels[index])
    return Advice(finding, sentence, remedy, mended)
