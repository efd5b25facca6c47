"""A finished fit, for people and for programs."""

import json
import math
from collections.abc import Iterator

from linreg_gui.core.data.expressions import Reference
from linreg_gui.core.explain.diagnosis import diagnose
from linreg_gui.core.explain.written import Style, formula, tidy_cost, tidy_theta, units_of_dates
from linreg_gui.core.formatting import in_a_row, number, one_line, sentences
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.scaling import SCALING_TITLES
from linreg_gui.files.tables.reading import Reading

_DIGITS = 7


def json_report(fit: Fit, reading: Reading | None) -> str:
    design, run, settings = fit.design, fit.run, fit.settings
    theta, cost = fit.theta(run.last), fit.cost(run.last)
    advice = diagnose(fit)
    report = {
        "columns": design.data.names,
        "target": design.target_name,
        "features": [
            f.tree.name if isinstance(f.tree, Reference) else f.source for f in design.features
        ],
        "intercept": settings.intercept,
        "r_squared_about": "mean" if settings.intercept else "zero",
        "rows_used": design.m,
        "rows_dropped": design.data.row_count - design.m,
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
            "r_squared": fit.r_squared(cost),
        },
        "normal_equation": {
            "theta": fit.exact_in_data_units.tolist(),
            "cost": fit.exact.cost,
            "rank": fit.exact.rank,
            "r_squared": fit.r_squared(fit.exact.cost),
            "redundant": [design.labels[j] for j in fit.exact.redundant],
        },
        "diagnosis": {"finding": advice.finding, "sentence": advice.sentence},
    }
    return json.dumps(report, indent=2, allow_nan=False)


def text_report(fit: Fit, reading: Reading | None) -> str:
    design, run = fit.design, fit.run
    advice, style = diagnose(fit), Style(write=number, digits=_DIGITS)
    predicting = ngettext(
        "Predicting {target} from {count} row.",
        "Predicting {target} from {count} rows.",
        design.m,
        target=one_line(design.target_name),
    )
    lines = [
        *([reading.summary] if reading else []),
        sentences(predicting, *design.left_out),
        "",
        *_aligned(_comparison(fit)),
        "",
        f"h(x) = {formula(fit, fit.theta(run.last), style)}",
        *_notes(fit, style),
        _ending(fit),
        sentences(advice.sentence, advice.remedy and _("Remedy: {remedy}.", remedy=advice.remedy)),
    ]
    return "\n".join(lines)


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
    how = in_a_row(
        [_(settings.rule.title), _(SCALING_TITLES[settings.scaling]), f"α = {number(fit.alpha)}"]
    )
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
    names = map(" ".join, zip(fit.symbols, fit.parameter_labels, strict=True))
    thetas = zip(
        tidy_theta(fit, fit.in_data_units(scaled)),
        tidy_theta(fit, fit.exact_in_data_units),
        tidy_theta(fit, scaled, scaled=True),
        strict=True,
    )
    rows = [
        *zip(names, thetas, strict=True),
        ("J", costs),
        (_("RMSE"), [fit.rmse(cost) for cost in costs]),
        (
            "R²" if fit.settings.intercept else _("R² (about 0)"),
            [share and round(share, 12) for share in map(fit.r_squared, costs)],
        ),
    ]
    return [["", _("gradient descent"), _("normal equation"), _("descent, scaled")]] + [
        [name, *(number(math.nan if value is None else value, _DIGITS) for value in values)]
        for name, values in rows
    ]


def _aligned(rows: list[list[str]]) -> list[str]:
    first = max(len(row[0]) for row in rows)
    width = max(len(cell) for row in rows for cell in row[1:]) + 3
    return [row[0].ljust(first) + "".join(cell.rjust(width) for cell in row[1:]) for row in rows]
