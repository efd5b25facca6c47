"""Find the rows that sum up other rows. A label alone proves little: Total Recall is a film."""

from bisect import bisect_left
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
_ROUNDING = 0.01
_CHECKED_COLUMNS = 30


class Label(IntEnum):
    """In rising order of how much the word alone says."""

    STATISTIC = 0  # Max, Count
    MENTION = 1  # Total sales, Average
    TOTAL = 2  # Total, Sum


_PATTERNS = {
    Label.STATISTIC: rf"(?i)^{_STATISTIC}[ .:]*$",
    Label.MENTION: rf"(?i)^(?:{_TOTAL}|{_MEAN})(?:$|[ .,:(：…])| (?:{_TOTAL}|{_MEAN}):?$",
    Label.TOTAL: rf"(?i)^{_TOTAL}[ .:：…_]*$",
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

    marks = [row for row, label in sorted(labels.items()) if label > Label.STATISTIC]
    lone_total = list(labels.values()).count(Label.TOTAL) == 1
    totals: list[int] = []
    categories: set[Label] = set()  # words that label rows of data prove nothing further down
    for row, label in sorted(labels.items()):
        data[row] = False
        closing = row >= footer
        found = closing and bool(totals and totals[-1] >= footer)
        if closing or label > Label.STATISTIC:
            outermost = label not in categories if closing else lone_total and not row
            found |= bool((forms[valued, row] == Form.TEXT).any())
            found |= label == Label.TOTAL and outermost
        if not found and label > Label.STATISTIC:
            place = bisect_left(marks, row)
            above, below = [-1, *marks][place] + 1, [*marks, size][place + 1]
            groups = [slice(above, row), slice(row, below)]
            groups += [slice(size)] if closing or not row else []
            shares = [_agreement(numbers, row, rows, data, means=closing) for rows in groups]
            # The other columns of a leading total may be means or rates.
            found = max(shares) >= 0.5 or (max(shares) > 0 and not row)
        if found:
            totals.append(row)
        else:
            data[row] = True
            categories.add(label)

    # With no word to go by, chance has to be ruled out by a second column or by length.
    last = size - 1
    proofs = sum(abs(values[last]) > 0 for values in numbers) + (size > 8)
    suspect = footer == size > 3 and _stands_out(forms[:, last], tally) and proofs > 1
    if suspect and _agreement(numbers, last, slice(last), data, rounding=_ROUNDING / 10) == 1:
        totals.append(last)
    return np.array(totals, np.intp)


def _stands_out(forms: Forms, tally: Indices) -> bool:
    """Whether a row has a label, or the only gap of some column."""
    only_gap = (forms == Form.EMPTY) & (tally[:, Form.EMPTY] == 1)
    return bool(only_gap.any() or (forms == Form.TEXT).any())


def _agreement(
    columns: list[Floats],
    row: int,
    rows: slice,
    data: Mask,
    means: bool = False,
    rounding: float = _ROUNDING,
) -> float:
    """The share of a row's numbers that are the sum (or mean) of the data among `rows`."""
    agrees = []
    for values in columns:
        if abs(value := float(values[row])) > 0:
            present = data[rows] & ~np.isnan(values[rows])
            count = int(present.sum())
            with np.errstate(over="ignore", invalid="ignore"):
                total = float(values[rows].sum(where=present))
            sums = (value, value * count) if means else (value,)
            agrees.append(count > 1 and any(isclose(total, s, rel_tol=rounding) for s in sums))
    return sum(agrees) / max(len(agrees), 1)
