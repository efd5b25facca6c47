"""Which features are right: a ranking of models, one sweep, and what would be better."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np
from msgspec import Struct

from linreg_gui.core.data.features import grouped
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.formatting import in_a_row, listed, number, sentences
from linreg_gui.core.judging.rivals import highest_degree, of_degree, other_shapes, takes_powers
from linreg_gui.core.judging.scores import Curve, Judge, Score, Sweep
from linreg_gui.core.messages import _
from linreg_gui.core.model.analysis import Analysis
from linreg_gui.core.model.experiment import Experiment, Settings

_WORTH_A_CURE = 1.05


class Entry(Struct, frozen=True, eq=False):
    name: str
    score: Score
    really_worse: bool
    """Than the best, or ranked below one that is."""

    @property
    def marked_name(self) -> str:
        return f"{'○' if self.really_worse else '●'} {self.name}"


@dataclass(frozen=True, eq=False)
class Study:
    key: object
    problem: str = ""
    """Why there is nothing else here, if so."""
    folds: int = 0
    rows: int = 0
    ranking: tuple[Entry, ...] = ()
    present: Entry | None = None
    curves: dict[Sweep, Curve] = field(default_factory=dict)
    cures: tuple[Entry, ...] = ()
    """Models that are really better than the present one: the simplest, then one with ridge."""

    def lacks(self, sweep: Sweep) -> str:
        """Why there is no such curve, if so."""
        if self.problem or sweep in self.curves:
            return self.problem
        if sweep == "degree":
            return _("Degrees are compared for one input column of numbers.")
        return _("Working it out…")

    @property
    def method(self) -> str:
        if self.folds == self.rows:
            return _("Each row is predicted by a fit to all the others.")
        return _("Each of {folds} folds is predicted by a fit to the others.", folds=self.folds)

    @property
    def verdict(self) -> str:
        if self.problem or self.present is None:
            return self.problem
        best, *others = self.ranking
        level = [best, *(entry for entry in others if not entry.really_worse)]
        if not others:
            return _("There is no other model to compare. Pin one to rank it here.")
        if len(level) == 1:
            return _(
                "The best is {model}: its error is {error}, against {other} for the next.",
                model=best.name,
                error=number(best.score.validation, 3),
                other=number(others[0].score.validation, 3),
            )
        simplest = min(level, key=_complexity)
        tie = _("There is no real difference between the first {count}.", count=len(level))
        if all(_complexity(entry)[:2] == _complexity(simplest)[:2] for entry in level):
            return tie
        return sentences(tie, _("The simplest is {model}.", model=simplest.name))


def study_key(analysis: Analysis, pins: Sequence[Settings], sweep: Sweep | None) -> object:
    """Studies with equal keys are the same."""
    experiment = analysis.experiment
    models = [settings.model for settings in (experiment.settings, *pins)]
    asked = experiment.split.folds, experiment.settings.seed, experiment.settings.scaling
    return analysis.design, models, asked, sweep == "rows"


def usual_sweep(analysis: Analysis) -> Sweep:
    ridged = analysis.experiment.settings.ridge > 0
    return "degree" if len(analysis.design.quantities) == 1 and not ridged else "ridge"


@np.errstate(all="ignore")
def study_of(
    analysis: Analysis,
    pins: Sequence[Settings] = (),
    sweep: Sweep | None = None,
    progress: Progress = ignore_progress,
) -> Study:
    key, experiment, design = study_key(analysis, pins, sweep), analysis.experiment, analysis.design
    if analysis.fit is None:
        return Study(key, analysis.needs)
    try:
        judge = Judge(analysis, progress)
    except InputError as error:
        return Study(key, str(error))
    settings = experiment.settings
    models: dict[object, Settings] = {}
    for model in (settings, *pins, settings.but(ridge=0.0), *other_shapes(experiment, design)):
        models.setdefault(_identity(model), model)
    scores = judge.scores([model for model in models.values() if model.features])
    wanted: dict[Sweep, object] = {
        "ridge": True,
        "degree": highest_degree(experiment, design),
        "rows": sweep == "rows",
    }
    curves = {name: judge.curve(name) for name, needed in wanted.items() if needed}
    if "degree" in curves:
        degree = min(int(curves["degree"].best), max(takes_powers(design, design.quantities[0]), 1))
        if _identity(model := of_degree(experiment, design.quantities[0], degree)) not in models:
            scores += judge.scores([model])

    level = _level_with_the_best(scores, design.m)
    entries = [Entry(_name(score.experiment), score, score not in level) for score in scores]
    ranking = tuple(sorted(entries, key=lambda entry: entry.score.validation))
    # Scoring it takes another look at the rows, which only a clear gain is worth.
    if curves["ridge"].validation.min() * _WORTH_A_CURE < scores[0].validation:
        with suppress(InputError):
            [tuned] = judge.scores([settings.but(ridge=curves["ridge"].best)])
            entries.append(Entry(_name(tuned.experiment), tuned, False))
    return Study(
        key, "", judge.folds, design.m, ranking, entries[0], curves, _cures(entries, design.m)
    )


def _level_with_the_best(scores: list[Score], rows: int) -> list[Score]:
    """Erratic misses can hide a model's loss, so none counts that is behind a really worse one."""
    ranked = sorted(scores, key=lambda score: score.validation)
    return list(takewhile(lambda score: not score.is_really_worse(ranked[0], rows), ranked))


def _identity(settings: Settings) -> object:
    return frozenset(settings.features), settings.model[1:]


def _cures(entries: list[Entry], rows: int) -> tuple[Entry, ...]:
    present = entries[0].score
    better = [e for e in entries[1:] if present.is_really_worse(e.score, rows, _WORTH_A_CURE)]
    cures = []
    for ridged in (False, True):
        if kind := [entry for entry in better if bool(entry.score.settings.ridge) == ridged]:
            level = _level_with_the_best([entry.score for entry in kind], rows)
            cures.append(min((entry for entry in kind if entry.score in level), key=_complexity))
    return tuple(cures)


def _complexity(entry: Entry) -> tuple[bool, int, float]:
    settings = entry.score.settings
    return settings.ridge > 0, settings.parameters, entry.score.validation


def _name(rival: Experiment) -> str:
    settings = rival.settings
    names = grouped(rival.features, lambda feature: feature.label)
    parts = [listed(names, 4) if len(names) > 4 else in_a_row(names)]
    count, inputs = len(settings.features), rival.inputs
    if len(inputs) == 1 and count > 2 and list(settings.features) == rival.powers(inputs[0], count):
        parts = [_("degree {degree}", degree=count)]
    if not settings.intercept:
        parts.append(_("no θ₀"))
    return in_a_row(parts + settings.ridge_in_words)
