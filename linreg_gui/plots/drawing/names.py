"""What the runs and the other marks are called, and which plot says so."""

from linreg_gui.core.explain.frame import OWN_RUN, Frame, Runner
from linreg_gui.core.explain.view import PlotName
from linreg_gui.core.explain.written import tidy_cost
from linreg_gui.core.formatting import number
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.design import Design
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.drawing.labels import Label
from linreg_gui.plots.drawing.theme import Theme, style_of


def naming_plot(frame: Frame) -> PlotName:
    """Of those on show, the one in which the runs are most easily told apart."""
    designs = [runner.fit.design for runner in frame.runners]
    curves = frame.shows_curve and len({design.quantities for design in designs}) == 1
    by_fit = len(designs) < 2 or (curves and _models_differ(frame))
    order: tuple[PlotName, ...] = ("fit", "history") if by_fit else ("history", "fit")
    return next((name for name in order if name in frame.plots), "cost")


def run_labels_in(plot: PlotName, frame: Frame, theme: Theme) -> dict[Runner, Label]:
    if plot != naming_plot(frame) or not frame.view.shows("line"):
        return {}
    return {
        runner: Label(
            _name_of(runner, frame),
            colour_of(runner, frame, theme),
            dashes=style_of(runner).dashes if len(frame.runners) > 1 else None,
            removes=None if frame.tool == "locked" else runner.pin,
        )
        for runner in frame.runners
    }


def colour_of(runner: Runner, frame: Frame, theme: Theme) -> str:
    return style_of(runner).colour(theme) if frame.view.descent or runner.pin else theme.exact


def _models_differ(frame: Frame) -> bool:
    return len({runner.fit.settings.model for runner in frame.runners}) > 1


def _name_of(runner: Runner, frame: Frame) -> str:
    fit, current, name = runner.fit, frame.runners[0], runner.label
    alone = all(other.pin in (None, OWN_RUN) for other in frame.runners)
    if runner.pin is OWN_RUN or not frame.view.descent:
        return _("normal equation") if alone and not runner.pin else name
    if alone:
        view, name = frame.view, _("gradient descent")
        if view.guessing and not frame.step and "minimum" not in view.hidden:
            return _("the guess")
        if not view.plays and (view.guessing or not frame.step):
            return "h(x)"
    elif runner is not current and name == current.label:
        name = _("{run} (pinned)", run=name)
    if frame.asks:
        return name
    if fit.run.status == "diverged":
        return _("{run} (diverges)", run=name)
    # Different models are compared by how low they get.
    if fit.run.status and _models_differ(frame) and not any(f.settings.ridge for f in frame.fits):
        cost = number(tidy_cost(fit, fit.cost(fit.length)))
        return _("{run} (J ends at {cost})", run=name, cost=cost)
    return name


def row_labels(
    design: Design, theme: Theme, as_data: bool = True, counted: bool = True
) -> list[Label]:
    """Rows that are left out have a place only among the data, and not among the predictions."""
    rows = ngettext("{count} row", "{count} rows", design.m)
    labels = [Label(rows, theme.data, "ball")] if as_data and counted and design.m else []
    if count := design.m_held:
        labels.append(Label(_("held out ({rows})", rows=f"{count:,}"), theme.held, "diamond"))
    if as_data and (count := len(design.undefined)):
        words = _("feature undefined ({rows})", rows=f"{count:,}")
        labels.append(Label(words, theme.warning, "cross"))
    if as_data and (count := len(design.data.excluded)):
        labels.append(Label(_("excluded ({rows})", rows=f"{count:,}"), theme.muted, "ring"))
    if count := len(design.added_rows):
        labels.append(Label(_("added ({rows})", rows=f"{count:,}"), theme.ink, "square"))
    if count := len(design.changed_rows):
        labels.append(Label(_("changed ({rows})", rows=f"{count:,}"), theme.ink, "triangle"))
    return labels


def minimum_label(frame: Frame, fit: Fit, theme: Theme) -> Label | None:
    """None where it is not marked."""
    if fit.shortfall or frame.conceals:
        return None
    if frame.view.compares:
        return Label(_("normal equation"), theme.exact, "star")
    return Label(
        _("one of many minima") if fit.exact.singular else _("minimum"), theme.ink, "cross"
    )
