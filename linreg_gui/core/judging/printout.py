"""The numbers that a user's own program printed for each step, and how finely it printed them."""

import re
from collections import Counter
from functools import lru_cache

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats
from linreg_gui.core.errors import InputError
from linreg_gui.core.limits import MAX_CHECKED_CHARACTERS, MAX_CHECKED_STEPS, require_at_most
from linreg_gui.core.messages import _

_TOKEN = re.compile(
    r"(?P<number>[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[-+]?\b(?i:nan|inf)\b)"
    r"|(?P<word>[^\W\d]\w*(?:\[\d+\](?=\s*[:=])|\([^\W\d][^()]*\))?)"
)
_WRAPPING = re.compile(r"np\.float\d+|array|tensor|matrix|dtype=[\w.]+")
_TOO_LARGE, _GLANCE = 1e150, 4000
STEP_NAME = re.compile(r"(?i)(steps?|iter\w*|epochs?|[ikt])$")
COST_NAME = re.compile(r"(?i)(j|cost|loss|mse)(?![a-z])")
_THETA_NAME = re.compile(r"(?i)theta|θ|[wb]\d*$")


class Printed(Struct, frozen=True, eq=False):
    """One column."""

    name: str
    values: Floats
    slack: Floats
    """How far each may be from the true value."""


@lru_cache(maxsize=4)
def printed_columns(text: str) -> tuple[Printed, ...]:
    """A table, lines such as `Iteration 10: cost 4.5`, or a printed list."""
    require_at_most(len(text), MAX_CHECKED_CHARACTERS, _("Characters in a run"))
    lines = _lines(_WRAPPING.sub("", text.replace("−", "-")))
    require_at_most(len(lines), MAX_CHECKED_STEPS + 100, _("Lines in a run"))
    found = [_cells(line) for line in lines]
    widths = Counter(len(cells) for cells in found if cells)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    if count < 2:
        raise InputError(
            _(
                "No run was found. Copy what your code printed: "
                "a line for each step, with θ, J or both."
            )
        )
    first = next(place for place, cells in enumerate(found) if len(cells) == width)
    rows = [cells for cells in found if len(cells) == width]
    names = [name for name, text in rows[len(rows) // 2]]
    rows = [cells for cells in rows if [name for name, text in cells] == names or not any(names)]
    if first and not any(names):
        header = lines[first - 1].strip("#% \t")
        splits = (re.split(gap, header) for gap in (",", ";", "\t", r"\s+"))
        names = next((parts for parts in splits if len(parts) == width), names)
    texts = [[text for name, text in cells] for cells in rows]
    values = np.array(texts, float)
    # What follows an overflow says no more.
    sound = int(np.append(~(np.abs(values) < _TOO_LARGE).all(axis=1), True).argmax())
    if sound < 1:
        raise InputError(_("The first line of the run has no usable numbers."))
    return tuple(
        Printed(name.strip(" \"'"), values[:sound, n], _slack([row[n] for row in texts[:sound]]))
        for n, name in enumerate(names)
    )


def is_printout(text: str) -> bool:
    """Whether its lines name their own numbers as a run's, which no table's do."""
    lines = [cells for line in text[:_GLANCE].splitlines() if (cells := _cells(line))]
    # A lone letter is more likely a cell of a table.
    steps = [cells for cells in lines if len(cells[0][0]) > 1 and STEP_NAME.match(cells[0][0])]
    names = {name for cells in steps for name, number in cells[1:]}
    valued = any(COST_NAME.match(name) or _THETA_NAME.match(name) for name in names)
    return valued and len(steps) >= max(len(lines) / 2, 2)


def _lines(text: str) -> list[str]:
    if re.search(r"(?<!\S)\.\.\.,?(?!\S)", text) and "[" in text:
        raise InputError(_("The run has “...” in place of some steps. Print every step."))
    if text.count("[") == 1 and "]" in text:
        opening, closing = text.index("["), text.rindex("]")
        listed = re.split(r"[,\s]+", text[opening + 1 : closing].strip())
        if len(listed) > text[:opening].count("\n"):  # and not the last θ under a log
            return listed
    if re.match(r"\s*\[\s*[\[(]", text):
        return re.split(r"[\])]+", " ".join(text.split()))
    if ";" in text or "\t" in text:
        text = re.sub(r"(?<=\d),(?=\d)", ".", text) if "." not in text else text
    return text.splitlines()


def _cells(line: str) -> list[tuple[str, str]]:
    """Each number, with the last word before it."""
    cells, name = [], ""
    for token in _TOKEN.finditer(line):
        if token["word"]:
            name = token["word"]
        else:
            cells.append((name, token["number"]))
    return cells


def _slack(texts: list[str]) -> Floats:
    """A unit of the last digit. A column's longest numbers show if short ones have lost zeros."""
    parts = [text.lower().lstrip("+-").partition("e") for text in texts]
    lasts = np.array([float(power or 0) - len(head.partition(".")[2]) for head, e, power in parts])
    digits = np.array([len(head.replace(".", "").lstrip("0")) for head, e, power in parts])
    sizes, with_power = np.abs(np.array(texts, float)), np.array([bool(part[1]) for part in parts])
    firsts = np.floor(np.log10(np.maximum(sizes, 1e-300))) + 1
    for alike in (with_power, ~with_power):
        if alike.any():
            finest = np.maximum(lasts[alike].min(), firsts[alike] - digits[alike].max())
            lasts[alike] = np.minimum(lasts[alike], finest)
    units = 10.0 ** lasts.clip(-300, 300)
    # Few digits may come from single precision, whose rounding adds up over the steps.
    rounding = 1e-9 if digits.max() > 9 else 2e-6
    return np.asarray(units + rounding * np.maximum.accumulate(sizes).clip(max=1e3 * sizes + units))
