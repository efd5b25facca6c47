"""The numbers of each panel as a table: a header, then rows of words and unrounded numbers."""

import math
from collections.abc import Callable

import numpy as np

from linreg_gui.core.arrays import Indices
from linreg_gui.core.data.entry import editable
from linreg_gui.core.explain.arithmetic import normal_matrices, update_at
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.view import PanelName
from linreg_gui.core.explain.written import tidy_cost, tidy_theta
from linreg_gui.core.judging.study import Study
from linreg_gui.core.limits import MAX_COPIED_CELLS, require_at_most
from linreg_gui.core.messages import _
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Examples
from linreg_gui.core.model.uncertainty import margins, standard_errors

Cell = str | float
Table = list[list[Cell]]


def parameter_names(fit: Fit) -> list[str]:
    return [" ".join(pair) for pair in zip(fit.symbols, fit.parameter_labels, strict=True)]


def compared_values(fit: Fit, step: int) -> list[list[float]]:
    """Each θ and then J: of descent, of the normal equation, and their differences."""
    theta, best = fit.in_data_units(fit.theta(step)), fit.exact_in_data_units
    costs = fit.cost(step), fit.exact.cost, fit.excess(step)
    thetas = tidy_theta(fit, np.array([theta, best, theta - best])).tolist()
    return [[*values, tidy_cost(fit, cost)] for values, cost in zip(thetas, costs, strict=True)]


def comparison(fit: Fit, step: int) -> Table:
    rows = zip([*parameter_names(fit), _("cost J")], *compared_values(fit, step), strict=True)
    return [["", _("Gradient descent"), _("Normal equation"), _("Difference")], *map(list, rows)]


def details(fit: Fit) -> Table:
    errors = standard_errors(fit)
    columns = (
        tidy_theta(fit, fit.exact_in_data_units).tolist(),
        [math.nan] * fit.settings.parameters if errors is None else errors.tolist(),
        fit.settings.for_each_theta(math.nan, fit.reduction.origin[:-1].tolist()),
        fit.settings.for_each_theta(math.nan, fit.reduction.deviation[:-1].tolist()),
    )
    header: list[Cell] = ["", _("Exact θ"), _("Standard error"), _("Mean μ"), _("σ, over m")]
    return [header, *map(list, zip(parameter_names(fit), *columns, strict=True))]


def ranking(study: Study, original_name: str) -> Table:
    if not study.ranking:
        return []
    first = study.ranking[0].score
    columns: dict[str, str] = {_("Validation"): "validation"}
    if first.original is not None:
        name = _("In {column}", column=original_name)
        columns[name if len(first.misses) == study.rows else f"≈ {name}"] = "original"
    columns[_("Training")] = "training"
    if first.held is not None:
        columns[_("Held out")] = "held"
    rows = ([e.name, *(getattr(e.score, name) for name in columns.values())] for e in study.ranking)
    return [[_("RMSE of each model"), *columns], *rows]


def table_of(frame: Frame, panel: PanelName, rows: Indices) -> Table:
    """Empty where the panel has none. `rows` are those of the Data panel, in its order."""
    if panel == "data":
        return _rows(frame, rows)
    makers: dict[PanelName, Callable[[Fit], Table]] = {
        "compare": lambda fit: comparison(fit, frame.step),
        "errors": details,
        "equation": _matrices,
        "step": lambda fit: _step(fit, frame.step),
        "predict": lambda fit: _predictions(frame, fit),
        "timing": lambda fit: _timings(frame),
        "models": lambda fit: ranking(frame.study, fit.design.original_name) if frame.study else [],
    }
    return makers[panel](frame.fit) if frame.fit and panel in makers else []


def _matrices(fit: Fit) -> Table:
    products, moments, theta = normal_matrices(fit)[2:]
    values = np.hstack([products.values, moments.values, theta.values]).tolist()
    header: list[Cell] = [products.name, *fit.symbols, moments.name, theta.name]
    return [header, *([name, *row] for name, row in zip(fit.symbols, values, strict=True))]


def _step(fit: Fit, step: int) -> Table:
    update = update_at(fit, min(step, fit.run.last))
    if update is None:
        return []
    columns = update.old, np.full(len(update.old), fit.alpha), update.direction, update.new
    rows = zip(parameter_names(fit), *(column.tolist() for column in columns), strict=True)
    return [["", _("Before"), "α", _("Slope"), _("After")], *map(list, rows)]


def _predictions(frame: Frame, fit: Fit) -> Table:
    if frame.query is None:
        return []
    exact, margin = frame.query.prediction(fit.exact), margins(fit, frame.query.probe)
    rows = [(_("Gradient descent"), frame.query.prediction(fit.theta(frame.step)))]
    rows += [(_("Normal equation"), exact)]
    if margin is not None:
        rows += [(_("95% from"), exact - margin[0]), (_("95% to"), exact + margin[0])]
    inverse, design = fit.design.inverse, fit.design
    header: list[Cell] = ["", design.target_name]
    if inverse:
        header.append(design.original_name)
    table = [header]
    for name, y in rows:
        table.append([name, float(y), *([float(inverse(y))] if inverse else [])])
    return table


def _timings(frame: Frame) -> Table:
    header: list[Cell] = ["n", _("Gradient descent (s)"), _("Normal equation (s)")]
    rows: Table = [[t.n, t.descent_seconds, t.normal_seconds] for t in frame.timings]
    return [header, *rows] if rows else []


def _rows(frame: Frame, rows: Indices) -> Table:
    data, fit = frame.analysis.design.data, frame.fit
    require_at_most(len(rows) * len(data.columns), MAX_COPIED_CELLS, _("Cells to copy"))
    rising = np.sort(rows)
    columns: list[list[Cell]] = [data.numbers_of(rising).tolist()]
    for index, column in enumerate(data.columns):
        values = data.cells(index, rising).tolist()
        shown = [editable(v, column) for v in values] if column.kind == "date" else values
        columns.append(
            [text or cell for text, cell in zip(data.texts(index, rising), shown, strict=True)]
        )
    header: list[Cell] = [_("row"), *data.names]
    if fit:
        examples = Examples(fit, rising)
        columns += [examples.heights(fit.exact).tolist(), examples.residuals(fit.exact).tolist()]
        header += ["h(x)", _("residual")]
    table = list(map(list, zip(*columns, strict=True)))
    return [header, *(table[place] for place in np.searchsorted(rising, rows).tolist())]
