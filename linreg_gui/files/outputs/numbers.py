"""Steps, points and predictions as CSV, with every digit."""

import csv
import io
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from linreg_gui.core.arrays import Floats, Indices, Mask
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.errors import Progress, ignore_progress
from linreg_gui.core.explain.listing import naming_column
from linreg_gui.core.formatting import FIRST_DAY, LAST_DAY, MICROSECONDS_A_DAY
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Examples
from linreg_gui.files.atomic import replacing
from linreg_gui.files.outputs.copied import FORMULA_START

_CELLS_AT_ONCE = 200_000

Cells = pl.Series | Floats | Indices


def write_steps(fit: Fit, path: Path, progress: Progress = ignore_progress) -> None:
    run = fit.run
    first = int(not fit.settings.intercept)
    # Programs read these names, so they are the same in every language.
    labels = fit.settings.for_each_theta("intercept", fit.design.labels)
    thetas = [f"theta{j} ({label})" for j, label in enumerate(labels, first)]

    def cells(steps: Indices) -> list[Cells]:
        scaled = run.thetas[steps]
        held = [fit.held_problem.costs(scaled)] if fit.held_problem else []
        return [steps, fit.costs(steps), *fit.in_data_units(scaled).T, *scaled.T, *held]

    header = ["step", "J", *thetas, *(f"scaled {theta}" for theta in thetas)]
    if fit.held_problem:
        header.append("J held out")
    _write(path, header, np.arange(run.last + 1), cells, progress)


def write_points(data: Dataset, path: Path, progress: Progress = ignore_progress) -> None:
    marked = bool(len(data.excluded))

    def cells(rows: Indices) -> list[Cells]:
        columns: list[Cells] = [_cells(data, index, rows) for index in range(len(data.columns))]
        if marked:
            columns.append(_yes_or_no(np.isin(rows, data.excluded)))
        return columns

    header = [*data.names, "excluded"] if marked else data.names
    _write(path, header, data.present_rows(), cells, progress)


def write_predictions(
    fit: Fit, step: int, path: Path, progress: Progress = ignore_progress
) -> None:
    """For each row that is fitted or held out: h(x) and y − h(x), at `step` and exactly."""
    design = fit.design
    theta = fit.theta(step)
    shown, label, inverse = (
        [*design.inputs, design.target],
        naming_column(design.data),
        design.inverse,
    )
    labels = [] if label is None or label in shown else [label]

    def cells(rows: Indices) -> list[Cells]:
        examples = Examples(fit, rows)
        columns: list[Cells] = [_cells(design.table, column, rows) for column in shown]
        predictions = [examples.heights(answer) for answer in (theta, fit.exact)]
        for heights in predictions:
            dated = design.target_column.kind == "date"
            columns += [_dates(heights) if dated else heights, examples.y - heights]
        columns += [design.data.numbers_of(rows), *(_cells(design.data, c, rows) for c in labels)]
        if design.m_held:
            columns.append(_yes_or_no(design.held[rows]))
        return columns + ([inverse(y) for y in (examples.y, *predictions)] if inverse else [])

    methods = ("gradient descent", "normal equation")
    header = [design.table.names[column] for column in shown]
    header += [f"{what} ({method})" for method in methods for what in ("prediction", "residual")]
    header += ["row", *(design.data.names[c] for c in labels)]
    if design.m_held:
        header.append("held out")
    if inverse:
        name = design.original_name
        header += [name, *(f"predicted {name} ({method})" for method in methods)]
    _write(path, header, np.flatnonzero(design.used | design.held), cells, progress)


def _yes_or_no(marks: Mask) -> pl.Series:
    return pl.Series(np.where(marks, "yes", "no"))


def _write(
    path: Path,
    header: list[str],
    rows: Indices,
    cells: Callable[[Indices], Sequence[Cells]],
    progress: Progress,
) -> None:
    line = io.StringIO()
    csv.writer(line).writerow(_never_formulas(header))
    at_once = max(1, _CELLS_AT_ONCE // len(header))
    with replacing(path) as temporary, temporary.open("wb") as file:
        # Without the byte order mark, Excel shows names beyond ASCII as other letters.
        file.write(line.getvalue().encode("ascii" if line.getvalue().isascii() else "utf-8-sig"))
        for start in range(0, len(rows), at_once):
            progress(start / len(rows))
            columns = enumerate(cells(rows[start : start + at_once]))
            frame = pl.DataFrame({str(index): column for index, column in columns})
            file.write(frame.write_csv(include_header=False, line_terminator="\r\n").encode())


def _cells(data: Dataset, index: int, rows: Indices) -> pl.Series:
    column = data.columns[index]
    if column.kind == "text":
        return _never_formulas(data.texts(index, rows))
    values = data.take(index, rows)
    cells = pl.Series(values, nan_to_null=True)
    if column.kind == "date":
        cells = _dates(values)
    if column.text is None:
        return cells
    return cells.cast(pl.String).fill_null(_never_formulas(data.texts(index, rows)))


def _dates(days: Floats) -> pl.Series:
    days = days.clip(FIRST_DAY, LAST_DAY + 1)
    # Doubles hold microseconds only within 180 years of 1970.
    whole, unit = np.floor(days), np.where(np.abs(days) < 2**16, 1, 1000)
    part = np.rint((days - whole) * MICROSECONDS_A_DAY / unit) * unit
    day, time = (pl.Series(values, nan_to_null=True).cast(pl.Int64) for values in (whole, part))
    written = (
        (day * MICROSECONDS_A_DAY + time)
        .cast(pl.Datetime("us"))
        .dt.to_string("%Y-%m-%d %H:%M:%S%.f")
    )
    return written.str.strip_suffix(" 00:00:00")


def _never_formulas(texts: Sequence[str | None]) -> pl.Series:
    """A spreadsheet takes a cell that begins with an apostrophe for text."""
    return pl.Series(texts, dtype=pl.String).str.replace(FORMULA_START, "'$1")
