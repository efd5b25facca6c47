"""One plain sentence on how a run goes, and the change of settings that would mend it."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from linreg_gui.core.descent.spectrum import Spectrum
from linreg_gui.core.formatting import counted, listed, number, roughly
from linreg_gui.core.model.experiment import Settings
from linreg_gui.core.model.fit import Fit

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
    "fine",
]
_NARROW = 300
_HOPELESS = 8_000


@dataclass(frozen=True)
class Advice:
    finding: Finding
    sentence: str
    remedy: str = ""
    """The words on the button."""
    mended: Settings | None = None


def diagnose(fit: Fit) -> Advice:
    checks = (_flying_off, _singular, _different_scales, _poor_alpha, _narrow_valley)
    return next(filter(None, (check(fit) for check in checks)), None) or _outcome(fit)


def _flying_off(fit: Fit) -> Advice | None:
    if fit.run.status != "diverged" and not (fit.unstable and fit.run.status != "converged"):
        return None
    alpha = f"α = {number(fit.alpha)}"
    reason = f"{alpha} is too large, so each step overshoots and J grows"
    if fit.unstable:
        reason = f"{alpha} is above the limit of {number(fit.spectrum.limit, 3)}"
        if (cause := _scale_gap(fit)) and fit.spectrum.limit < _scaled_spectrum(fit).limit / 10:
            return _scale_features(fit, f"Diverges: {reason}, which is so low because {cause}.")
        reason += ", so each step overshoots further than the last"
    return _automatic_alpha(fit, "too large", f"Diverges: {reason}.")


def _singular(fit: Fit) -> Advice | None:
    if not fit.exact.singular:
        return None
    settings, m, labels = fit.settings, fit.design.m, fit.design.labels
    redundant = fit.exact.redundant
    # A feature that is redundant all alone is constant but for its last digits.
    constant = [j for j in redundant if fit.reduction.constant[j] or len(redundant) == 1]
    if len(constant) == len(labels):
        sentence = f"Every point has the same {listed(labels)}, so no slope is best"
        return Advice("constant", f"{sentence}: add one elsewhere.")
    if settings.parameters > m:
        kept = m - settings.intercept
        return Advice(
            "too few rows",
            f"There are more parameters ({settings.parameters}) than rows ({m}), "
            "so XᵀX has no inverse and many θ fit equally well.",
            f"Keep {counted(kept, 'feature')}",
            settings.but(features=settings.features[:kept]),
        )
    if constant:
        sentence = f"{labels[constant[-1]]} is the same in every row, so XᵀX has no inverse."
        return _remove(fit, "constant", sentence, constant[-1])
    names = listed([labels[j] for j in redundant])
    sentence = f"{names} carry the same information, so XᵀX has no inverse and many θ fit equally."
    return _remove(fit, "redundant", sentence, redundant[-1])


def _different_scales(fit: Fit) -> Advice | None:
    if cause := _scale_gap(fit):
        return _scale_features(fit, f"The bowl is a long narrow valley because {cause}.")
    return None


def _poor_alpha(fit: Fit) -> Advice | None:
    alpha = f"α = {number(fit.alpha)}"
    if fit.settings.alpha is None or fit.run.last == fit.length == 0:
        return None
    if fit.settings.update != "batch":
        small = fit.alpha <= fit.automatic_alpha / 10
        sentence = f"{alpha} is small for {fit.settings.update} descent, so it crawls."
        return _automatic_alpha(fit, "too small", sentence) if small else None
    zone, steps = fit.spectrum.zone(fit.alpha), fit.predicted_steps
    if zone == "crawls":
        needs = f": it needs about {roughly(steps)} steps" if steps else ""
        return _automatic_alpha(
            fit, "too small", f"{alpha} is too small, so descent crawls{needs}."
        )
    if zone == "oscillates":
        ending = "yet J still falls" if steps else "and never gets closer"
        sentence = f"{alpha} overshoots: θ crosses the valley at every step, {ending}."
        return _automatic_alpha(fit, "oscillates", sentence)
    return None


def _narrow_valley(fit: Fit) -> Advice | None:
    # Columns of equal length leave only their likeness. Without an intercept, σ does not do that.
    problem = fit.exact.scaling.problem(fit.reduction)
    spectrum = Spectrum(
        replace(problem, A=problem.A / np.linalg.norm(problem.A, axis=0)), fit.exact.rank
    )
    if spectrum.condition < _NARROW or len(fit.design.features) < 2:
        return None
    weights = np.abs(spectrum.directions[-1, int(fit.settings.intercept) :])
    alike = np.flatnonzero(weights >= min(weights.max() / 8, np.sort(weights)[-2])).tolist()
    names = listed([fit.design.labels[j] for j in alike])
    sentence = f"{names} are nearly redundant, so the valley is narrow and descent is slow."
    if spectrum.condition > _HOPELESS:
        return _remove(fit, "nearly redundant", sentence, alike[-1])
    if fit.settings.update != "batch":
        return None
    faster = fit.settings.but(update="momentum", alpha=None)
    return Advice("nearly redundant", sentence, "Add momentum", faster)


def _outcome(fit: Fit) -> Advice:
    settings, run = fit.settings, fit.run
    steps = counted(fit.length, "step")
    if fit.batches and fit.noisy and run.status != "converged":
        return Advice(
            "noise",
            f"Each step sees only {counted(fit.batches.size, 'row')}, so at a constant α, "
            f"θ never settles: it stops after {steps}, still jittering with that noise.",
        )
    if settings.update == "sequential":
        products = fit.problem.A.T @ fit.problem.A
        sizes = np.sqrt(np.diag(products))
        uncoupled = (np.abs(np.triu(products, 1)) <= 1e-9 * np.outer(sizes, sizes)).all()
        sentence = "Each θ is updated with the new values of those before it, "
        if uncoupled:
            sentence += "but these centred features do not interact, so the path is batch’s."
            if settings.scaling != "max" and settings.intercept:
                return Advice(
                    "sequential", sentence, "Use max scaling", settings.but(scaling="max")
                )
        else:
            sentence += "which is not gradient descent, although it often converges too."
        return Advice("sequential", sentence, "Update all at once", settings.but(update="batch"))
    if run.status == "stopped":
        sentence = f"Descent stops at the limit of {steps}, before it has converged."
        if settings.rule.adaptive:
            sentence = f"At a constant α, {settings.update} may never settle: it stops at {steps}."
        if settings.iterations is None or settings.iterations >= settings.rule.step_limit:
            return Advice("stopped", sentence)
        return Advice("stopped", sentence, "Let it finish", settings.but(iterations=None))
    if run.status is None:
        return Advice("fine", "Working out the run…")
    if run.last == 0:
        return Advice("fine", "The start is the minimum already, so there is no step to take.")
    return Advice("fine", f"With α = {number(fit.alpha)}, descent converges in {steps}.")


def _scaled_spectrum(fit: Fit) -> Spectrum:
    return Spectrum(fit.exact.scaling.problem(fit.reduction), fit.exact.rank)


def _scale_gap(fit: Fit) -> str:
    """Why standardising would make the valley much rounder, if it would."""
    condition = fit.spectrum.condition
    if condition < _NARROW or condition < 30 * _scaled_spectrum(fit).condition:
        return ""
    sizes = np.linalg.norm(fit.problem.A, axis=0) / np.sqrt(fit.problem.m)
    big, small = int(sizes.argmax()), int(np.where(sizes > 0, sizes, np.inf).argmin())
    names = ["x₀"] * fit.settings.intercept + fit.design.labels
    if sizes[big] < 5 * sizes[small]:
        return "the features are not centred on their means"
    return (
        " and ".join(
            f"{names[j]} ({'always' if names[j] == 'x₀' else 'about'} {number(sizes[j], 2)})"
            for j in (big, small)
        )
        + " are on very different scales"
    )


def _scale_features(fit: Fit, sentence: str) -> Advice:
    suits = _scaled_spectrum(fit).zone(fit.alpha) == "smooth"
    mended = fit.settings.but(scaling="std", alpha=fit.settings.alpha if suits else None)
    also = " and reset α" * (mended.alpha != fit.settings.alpha)
    return Advice("scales", sentence, f"Scale the features{also}", mended)


def _automatic_alpha(fit: Fit, finding: Finding, sentence: str) -> Advice:
    remedy = f"Use α = {number(fit.automatic_alpha)}"
    return Advice(finding, sentence, remedy, fit.settings.but(alpha=None))


def _remove(fit: Fit, finding: Finding, sentence: str, index: int) -> Advice:
    features = fit.settings.features
    mended = fit.settings.but(features=features[:index] + features[index + 1 :])
    return Advice(finding, sentence, f"Remove {fit.design.labels[index]}", mended)
