"""Find the rows that sum up other rows. A label alone proves little: Total Recall is a film."""

from enum import IntEnum
from math import isclose

import numpy as np
import polars as pl

from linreg_gui.core.arrays import Floats, Indices, Mask
from linreg_gui.files.tables.cells import matches
from linreg_gui.files.tables.forms import Form, Forms

_TOTAL = (
    r"(?:(?:grand |sub-?)?total(?:s|e|es|t)?|totaal|sum|summ[ae]|suma|somme|soma|(?:ins)?gesamt"
    r"|итого|всего|合计|总计|小计|合計|総計|합계|σ)"
)
_MEAN = r"(?:mean|average|avg|overall|all|mittelwert|durchschnitt|moyenne|m[eé]dia|среднее|平均值?)"
_STATISTIC = (
    r"(?:median|min|max|m(?:in|ax)imum|count|n|sd|st(?:d|andard)?\.? ?(?:dev\w*)?|variance)"
)
_SUM_ROUNDING = 0.001
_MEAN_ROUNDING = 0.01
_CHECKED_COLUMNS = 30


class Label(IntEnum):
    """In rising order of how much the word alone says."""

    STATISTIC = 0  # Max, Count
    MENTION = 1  # Total sales, Average
    TOTAL = 2  # Total, Sum


_PATTERNS = {
    Label.STATISTIC: rf"(?i)^{_STATISTIC}[ .:]*$",
    Label.MENTION: rf"(?i)^(?:{_TOTAL}|{_MEAN})(?:$|[ .:(：])| (?:{_TOTAL}|{_MEAN}):?$",
    Label.TOTAL: rf"(?i)^{_TOTAL}[ .:：]*$",
}


def labels_in(cells: pl.Series, forms: Forms, start: int) -> dict[int, Label]:
    """The rows, counted from `start`, whose first word could announce a totals row."""
    worded = forms == Form.TEXT
    rows = np.flatnonzero(worded.any(axis=1))
    if not len(rows):
        return {}
    words = cells.gather(rows * forms.shape[1] + worded[rows].argmax(axis=1))
    return {
        start + row: label
        for label, pattern in _PATTERNS.items()
        # Thousands of them are a category in the data.
        if len(found := rows[matches(words, pattern)]) < 2_000
        for row in found.tolist()
    }


def find_totals(
    columns: list[Floats], forms: Forms, tally: Indices, labels: dict[int, Label]
) -> Indices:
    size = forms.shape[1]
    numeric = tally[:, : Form.DATE].sum(axis=1) > tally[:, Form.TEXT]
    valued = tally[:, : Form.TEXT].sum(axis=1) > tally[:, Form.TEXT]
    numbers = [columns[place] for place in np.flatnonzero(numeric)][:_CHECKED_COLUMNS]
    footer = size
    while footer - 1 in labels and footer > 2:
        footer -= 1
    data = np.ones(size, bool)
    data[footer:] = False

    def sums_up(row: int, rows: slice, means: bool = False) -> bool:
        agrees = _agreement(numbers, row, rows, data, means)
        return any(agrees) and 2 * sum(agrees) >= len(agrees)

    totals: list[int] = []
    categories: set[Label] = set()  # words that label rows of data prove nothing further down
    group = 0
    for row, label in sorted(labels.items()):
        data[row] = False
        misplaced = (forms[valued, row] == Form.TEXT).any()
        if row >= footer:
            announced = (label == Label.TOTAL or misplaced) and label not in categories
            found = announced or bool(totals and totals[-1] >= footer)
            found = found or (label > Label.STATISTIC and sums_up(row, slice(size), means=True))
        else:
            found = label > Label.STATISTIC and bool(
                misplaced or (not row and sums_up(0, slice(size)))
            )
        if found or (label > Label.STATISTIC and sums_up(row, slice(group, row))):
            totals.append(row)
        else:
            data[row] = True
            categories.add(label)
        group = row + 1 if label > Label.STATISTIC else group

    if footer == size > 3 and _stands_out(forms[:, -1], tally):
        agrees = _agreement(numbers, size - 1, slice(size - 1), data, means=False)
        # With no word to go by, chance has to be ruled out by a second column or by length.
        if agrees and all(agrees) and (len(agrees) > 1 or size > 8):
            totals.append(size - 1)
    return np.array(totals, np.intp)


def _stands_out(forms: Forms, tally: Indices) -> bool:
    """Whether a row has a label, or the only gap of some column."""
    only_gap = (forms == Form.EMPTY) & (tally[:, Form.EMPTY] == 1)
    return bool(only_gap.any() or (forms == Form.TEXT).any())


def _agreement(columns: list[Floats], row: int, rows: slice, data: Mask, means: bool) -> list[bool]:
    """For each number of a row, whether it is the sum (or mean) of the data among `rows`."""
    agrees = []
    for values in columns:
        value = float(values[row])
        if value and not np.isnan(value):
            present = data[rows] & ~np.isnan(values[rows])
            count = int(present.sum())
            with np.errstate(over="ignore", invalid="ignore"):
                total = float(values[rows].sum(where=present))
            is_sum = isclose(total, value, rel_tol=_SUM_ROUNDING)
            is_mean = means and isclose(total, value * count, rel_tol=_MEAN_ROUNDING)
            agrees.append(count > 1 and (is_sum or is_mean))
    return agrees
