"""A finished fit, for people and for programs."""

import json
import math
from collections.abc import Iterator
from unicodedata import east_asian_width

from linreg_gui.core.data.expressions import Reference
from linreg_gui.core.data.features import Feature, grouped
from linreg_gui.core.explain.advice import advice_on_model
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.own_run import advice_on_check
from linreg_gui.core.explain.tables import Cell, parameter_names, ranking
from linreg_gui.core.explain.written import Style, formula, tidy_cost, tidy_theta, units_of_dates
from linreg_gui.core.formatting import in_a_row, number, one_line, sentences
from linreg_gui.core.judging.check import Check
from linreg_gui.core.judging.scores import SWEEP_TITLES
from linreg_gui.core.judging.study import Study
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.scaling import SCALING_TITLES
from linreg_gui.core.model.uncertainty import standard_errors
from linreg_gui.files.tables.reading import Reading

_DIGITS = 7


def json_report(frame: Frame, reading: Reading | None) -> str:
    fit = frame.analysis.finished()
    design, run, settings = fit.design, fit.run, fit.settings
    theta, cost = fit.theta(run.last), fit.cost(run.last)
    advice, errors = advice_on_model(frame, fit), standard_errors(fit)
    report = {
        "columns": design.data.names,
        "target": frame.analysis.experiment.target_source,
        "features": grouped(design.features, _as_typed),
        "parameters": settings.for_each_theta("intercept", design.labels),
        "intercept": settings.intercept,
        "r_squared_about": "mean" if settings.intercept else "zero",
        "rows_used": design.m,
        "rows_dropped": design.data.row_count - design.m - design.m_held,
        "rows_held_out": design.m_held,
        "ridge": settings.ridge,
        "left_out": design.left_out,
        "read": reading.summary if reading else None,
        "gradient_descent": {
            "theta": fit.in_data_units(theta).tolist(),
            "theta_scaled": theta.tolist(),
            "cost": cost,
            "alpha": fit.alpha,
            "iterations": run.last,
            "status": run.status,
            "update": settings.update,
            "scaling": settings.scaling,
            "r_squared": fit.r_squared(fit.misfit(run.last)),
            "holdout_rmse": _finite(_held_rmse(fit, run.last)),
        },
        "normal_equation": {
            "theta": fit.exact_in_data_units.tolist(),
            "cost": fit.exact.cost,
            "rank": fit.exact.rank,
            "r_squared": fit.r_squared(fit.misfit(None)),
            "holdout_rmse": _finite(_held_rmse(fit, None)),
            "standard_errors": None if errors is None else errors.tolist(),
            "redundant": [design.labels[j] for j in fit.exact.redundant],
        },
        "diagnosis": {"finding": advice.finding, "sentence": advice.sentence},
    }
    return json.dumps(report | _judgements(frame), indent=2, allow_nan=False)


def _as_typed(feature: Feature) -> str:
    return feature.tree.name if isinstance(feature.tree, Reference) else feature.source


def _held_rmse(fit: Fit, step: int | None) -> float:
    cost = fit.held_cost(step)
    return math.nan if cost is None else fit.rmse(cost)


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _judgements(frame: Frame) -> dict[str, object]:
    study, check = _validation(frame), frame.check
    report: dict[str, object] = dict.fromkeys(("cross_validation", "sweep", "check"))
    if study and study.present:
        score = study.present.score
        original = {} if score.original is None else {"original_rmse": _finite(score.original)}
        report["cross_validation"] = {
            "folds": study.folds,
            "rmse": _finite(score.validation),
        } | original
    if study and frame.view.sweep:
        report["sweep"] = [
            {
                "value": value,
                "train_rmse": _finite(training),
                "validation_rmse": _finite(validation),
            }
            for value, training, validation in study.curves[frame.view.sweep].points
        ]
    if isinstance(check, Check):
        report["check"] = {"agrees": check.step is None, "step": check.step, "cause": check.cause}
    return report


def _validation(frame: Frame) -> Study | None:
    """If it was asked for."""
    asked = frame.analysis.experiment.split.folds or frame.view.sweep
    return frame.study if asked and frame.study and frame.study.present else None


def text_report(frame: Frame, reading: Reading | None) -> str:
    fit = frame.analysis.finished()
    design, run = fit.design, fit.run
    advice, style = advice_on_model(frame, fit), Style(write=number, digits=_DIGITS)
    predicting = ngettext(
        "Predicting {target} from {count} row.",
        "Predicting {target} from {count} rows.",
        design.m,
        target=one_line(design.target_name),
    )
    held = ngettext("{count} more is held out.", "{count} more are held out.", design.m_held)
    lines = [
        *([reading.summary] if reading else []),
        sentences(predicting, held if design.m_held else "", *design.left_out),
        "",
        *_aligned(_comparison(fit)),
        "",
        f"h(x) = {formula(fit, fit.theta(run.last), style)}",
        *_notes(fit, style),
        _ending(fit),
        sentences(advice.sentence, advice.remedy and _("Remedy: {remedy}.", remedy=advice.remedy)),
        *_judged(frame, fit),
    ]
    return "\n".join(lines)


def _judged(frame: Frame, fit: Fit) -> Iterator[str]:
    if study := _validation(frame):
        tables = [ranking(study, fit.design.original_name)]
        if sweep := frame.view.sweep:
            header: list[Cell] = [_(SWEEP_TITLES[sweep]), _("Training"), _("Validation")]
            tables.append([header])
            for value, training, validation in study.curves[sweep].points:
                tables[-1].append([number(value), training, validation])
        for table in tables:
            yield ""
            yield from _aligned(
                [[c if isinstance(c, str) else number(c, 5) for c in row] for row in table]
            )
        yield from ("", sentences(study.verdict, study.method))
    if isinstance(frame.check, Check):
        yield from ("", advice_on_check(frame.check, fit).sentence)


def _notes(fit: Fit, style: Style) -> Iterator[str]:
    if fit.run.status != "converged":
        yield _("By the normal equation, h(x) = {formula}", formula=formula(fit, fit.exact, style))
    if units := units_of_dates(fit):
        yield sentences(units, _("The table’s θ count them from 1970-01-01."))
    if not fit.settings.intercept:
        yield _(
            "With no intercept, R² measures the fit against y = 0 and not against y’s mean, "
            "so it cannot be compared with the usual R²."
        )


def _ending(fit: Fit) -> str:
    settings, steps = fit.settings, fit.run.last
    rule, scaling = _(settings.rule.title), _(SCALING_TITLES[settings.scaling])
    how = in_a_row([rule, scaling, f"α = {number(fit.alpha)}", *settings.ridge_in_words])
    if fit.run.status == "converged":
        return ngettext(
            "Descent ({how}) converged after {count} step.",
            "Descent ({how}) converged after {count} steps.",
            fit.arrival,
            how=how,
        )
    if fit.run.status == "diverged":
        return ngettext(
            "Descent ({how}) diverged after {count} step.",
            "Descent ({how}) diverged after {count} steps.",
            steps,
            how=how,
        )
    return ngettext(
        "Descent ({how}) stopped after {count} step.",
        "Descent ({how}) stopped after {count} steps.",
        steps,
        how=how,
    )


def _comparison(fit: Fit) -> list[list[str]]:
    scaled = fit.theta(fit.run.last)
    costs = [tidy_cost(fit, cost) for cost in (fit.cost(fit.run.last), fit.exact.cost)]
    misfits = [tidy_cost(fit, fit.misfit(step)) for step in (fit.run.last, None)]
    errors = standard_errors(fit)
    thetas = zip(
        tidy_theta(fit, fit.in_data_units(scaled)),
        tidy_theta(fit, fit.exact_in_data_units),
        tidy_theta(fit, scaled, scaled=True),
        *([] if errors is None else [errors]),
        strict=True,
    )
    rows = [
        *zip(parameter_names(fit), thetas, strict=True),
        ("J", costs),
        (_("RMSE"), [fit.rmse(cost) for cost in misfits]),
    ]
    if fit.design.m_held:
        rows.append((_("RMSE held out"), [_held_rmse(fit, step) for step in (fit.run.last, None)]))
    shares = [share and round(share, 12) for share in map(fit.r_squared, misfits)]
    rows.append(("R²" if fit.settings.intercept else _("R² (about 0)"), shares))
    header = ["", _("gradient descent"), _("normal equation"), _("descent, scaled")]
    if errors is not None:
        header.append(_("standard error"))
    return [header] + [
        [name, *(number(math.nan if value is None else value, _DIGITS) for value in values)]
        for name, values in rows
    ]


def _aligned(rows: list[list[str]]) -> list[str]:
    first = max(_columns_of(row[0]) for row in rows)
    width = max(_columns_of(cell) for row in rows for cell in row[1:]) + 3
    return [
        row[0]
        + " " * (first - _columns_of(row[0]))
        + "".join(" " * (width - _columns_of(cell)) + cell for cell in row[1:])
        for row in rows
    ]


def _columns_of(text: str) -> int:
    """A Chinese character takes two columns of a terminal."""
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text)
