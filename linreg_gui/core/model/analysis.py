"""An experiment worked out. Nothing is computed again that an earlier analysis already holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.formatting import sentences
from linreg_gui.core.messages import _
from linreg_gui.core.model.design import Design, design_work
from linreg_gui.core.model.experiment import Experiment, Settings
from linreg_gui.core.model.fit import Fit

_SLICE_SECONDS = 0.05


@dataclass(frozen=True, eq=False)
class Analysis:
    experiment: Experiment
    design: Design
    fit: Fit | None
    """None while there is too little to fit; `needs` then says what is lacking."""

    @property
    def needs(self) -> str:
        design = self.design
        if not design.features:
            return _("Pick at least one feature.")
        if design.m_held:
            return _("A fit needs two rows that are not held out.")
        if design.left_out:
            return sentences(_("A fit needs two rows."), *design.left_out)
        if design.m:
            return _("A fit needs two points, and there is only one.")
        return _("A fit needs two points, and there are none.")

    def for_another_thread(self) -> "Analysis":
        """Only one thread may extend a run, so an unfinished one is begun afresh."""
        fit = self.fit
        if fit is None or fit.run.status:
            return self
        return replace(self, fit=fit.run_again(fit.settings))

    def finished(self, progress: Progress = ignore_progress) -> Fit:
        """The fit with its whole run, for those who can wait."""
        if self.fit is None:
            raise InputError(self.needs)
        while self.fit.run.status is None:
            progress(0.0)
            self.fit.run.extend(_SLICE_SECONDS)
        return self.fit


def analyse(
    experiment: Experiment, earlier: Sequence[Analysis] = (), progress: Progress = ignore_progress
) -> Analysis:
    """The run is not yet taken: see `Run.extend`."""
    for analysis in earlier:
        if analysis.experiment == experiment:
            return analysis
    design = _nearest_design(experiment, earlier)
    if design is None or not design.serves(experiment):
        design = Design(experiment, design, progress)
    if design.reduction is None or design.m < 2 or not design.features:
        return Analysis(experiment, design, None)
    settings = experiment.settings
    solved = _solved(design, settings, earlier)
    fit = solved.run_again(settings) if solved else Fit(design, design.reduction, settings)
    return Analysis(experiment, design, fit)


def seconds_to_analyse(experiment: Experiment, earlier: Sequence[Analysis]) -> float:
    """A rough guess, for choosing whether to wait."""
    if any(analysis.experiment == experiment for analysis in earlier):
        return 0
    settings = experiment.settings
    shuffle = 0 if settings.rule.rows == "all" else 10 * experiment.data.size
    design = _nearest_design(experiment, earlier)
    solved = design and design.serves(experiment) and _solved(design, settings, earlier)
    solving = 0 if solved else 5 * settings.parameters**3
    return (design_work(experiment, design) + shuffle + solving) / 1e9


def _solved(design: Design, settings: Settings, earlier: Sequence[Analysis]) -> Fit | None:
    fits = (analysis.fit for analysis in earlier if analysis.fit)
    return next((fit for fit in fits if fit.has_surface_for(design, settings)), None)


def _nearest_design(experiment: Experiment, earlier: Sequence[Analysis]) -> Design | None:
    designs = dict.fromkeys(analysis.design for analysis in earlier)
    if len(designs) == 1:
        return earlier[0].design
    return min(designs, key=lambda design: design_work(experiment, design), default=None)
