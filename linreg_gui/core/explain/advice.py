"""The one sentence under the plots: on the user's own run, on the model, or on descent."""

from weakref import WeakKeyDictionary

from linreg_gui.core.descent.run import Status
from linreg_gui.core.explain.diagnosis import Advice, diagnose
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.own_run import advice_on_check
from linreg_gui.core.explain.remedies import Remedy
from linreg_gui.core.formatting import number, sentences
from linreg_gui.core.judging.study import Entry, Study
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit

_ABOUT_THE_MODEL = ("too few rows", "constant", "redundant")
_diagnoses: WeakKeyDictionary[Fit, tuple[Status | None, Advice]] = WeakKeyDictionary()


def advice_on(frame: Frame) -> Advice:
    fit = frame.fit
    if fit is None:
        return Advice("fine", frame.analysis.needs)
    if frame.asks and not frame.view.guessing:
        return Advice("fine", _("This scene holds back its answer."), _("Reveal"))
    if frame.conceals and frame.view.guessing:
        task = _("Drag the handles on the line to make J as small as you can, then see the answer.")
        return Advice("fine", task, _("Reveal"))
    if isinstance(frame.check, str):
        return Advice("your run", frame.check)
    return advice_on_check(frame.check, fit) if frame.check else advice_on_model(frame, fit)


def advice_on_model(frame: Frame, fit: Fit) -> Advice:
    """What stops a fit comes first. After that, a poor model matters more than a slow descent."""
    if fit not in _diagnoses or _diagnoses[fit][0] != fit.run.status:
        _diagnoses[fit] = fit.run.status, diagnose(fit)
    advice, descent = _diagnoses[fit][1], frame.view.descent
    if advice.finding in _ABOUT_THE_MODEL or (descent and advice.finding == "too large"):
        return advice
    study = (frame.study if frame.editing else frame.fresh_study) if frame.judges else None
    if study and study.present and study.cures:
        return _poor_model(study, study.present, fit, descent)
    if descent:
        return advice
    return Advice("fine", _("This is the exact fit, by the normal equation. Play shows descent."))


def _poor_model(study: Study, present: Entry, fit: Fit, descent: bool) -> Advice:
    score, cure = present.score, study.cures[0]
    remedies = [_adopting(entry, fit) for entry in study.cures]
    other = remedies[1] if remedies[1:] else None
    training, validation = number(score.training, 3), number(score.validation, 3)
    better = number(cure.score.validation, 3)
    if cure.score.training < score.training and score.validation < 1.5 * score.training:
        sentence = _(
            "Under-fitting: this model is too stiff for the data. "
            "It misses unseen rows by {error}, where {model} misses by {better}.",
            error=validation,
            model=cure.name,
            better=better,
        )
        return Advice("under-fitting", sentence, remedies[0].words, remedies[0].settings, other)
    sentence = _(
        "Over-fitting: this model follows the noise. "
        "It misses its own rows by {training}, but unseen ones by {validation}.",
        training=training,
        validation=validation,
    )
    if descent and fit.run.status == "stopped":
        sentence = sentences(sentence, _("Descent stops short of that fit: press E to see it."))
    return Advice("over-fitting", sentence, remedies[0].words, remedies[0].settings, other)


def _adopting(entry: Entry, fit: Fit) -> Remedy:
    new, old = entry.score.settings, fit.settings
    name = f"λ = {number(new.ridge)}" if new.features == old.features else entry.name
    return Remedy(_("Use {model}", model=name), old.adopting(new))
