"""Where an axis has its ticks, and what they say."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from linreg_gui.core.data.dataset import Column, Span
from linreg_gui.core.formatting import date, number, one_line, superscript

Ticks = list[tuple[float, str]]
Ticker = Callable[[float, float, int], Ticks]
"""From the two ends and the most ticks that fit."""
_SUFFIXES = {3: "k", 6: "M", 9: "B", 12: "T"}


@lru_cache(maxsize=256)
def linear_ticks(low: float, high: float, most: int, least_step: float = 0.0) -> Ticks:
    rough = max((high - low) / max(most, 2), least_step)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    size = max(abs(low), abs(high), step)
    digits = math.floor(math.log10(size)) - math.floor(math.log10(step) + 1e-9) + 1
    values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    if 2e4 < size < 1e15 and digits <= 3:
        power = 3 * (int(math.log10(size)) // 3)
        suffix = _SUFFIXES[power]
        return [(v, number(v / 10**power, digits) + suffix if v else "0") for v in values]
    return [(value, number(value, digits)) for value in values]


def least_gap(ticks: Ticks) -> float:
    return min((b - a for (a, _), (b, _) in pairwise(ticks)), default=math.inf)


def short_number(value: float) -> str:
    """A round number with all its digits, in thousands or millions where that is shorter."""
    plain = number(value, 14)
    if not 1e4 <= value < 1e15:
        return min(plain, number(value, len(f"{value:.13e}".split("e")[0].rstrip("0"))), key=len)
    power = 3 * (int(math.log10(value)) // 3)
    return min(plain, number(value / 10**power, 14) + _SUFFIXES[power], key=len)


def whole_ticks(low: float, high: float, most: int) -> Ticks:
    return linear_ticks(low, high, most, 1.0)


def from_zero(ticker: Ticker) -> Ticker:
    """For an axis with room below values that are never negative."""
    return lambda low, high, most: ticker(max(low, 0), high, most)


def year_ticks(low: float, high: float, most: int) -> Ticks:
    return [(value, label.replace(",", "")) for value, label in linear_ticks(low, high, most)]


def log_ticks(low: float, high: float, most: int) -> Ticks:
    """For an axis that holds log₁₀ of its values."""
    if high - low < 1:
        return [(math.log10(v), label) for v, label in linear_ticks(10**low, 10**high, most)]
    if 2 * (high - low) <= most:
        factors = (1, 2, 5) if 3 * (high - low) <= most else (1, 3)
        decades = range(math.floor(low), math.ceil(high) + 1)
        values = [factor * 10.0**power for power in decades for factor in factors]
        return [(math.log10(v), short_number(v)) for v in values if low <= math.log10(v) <= high]
    plain = low > -4 and high < 15
    return [
        (power, short_number(10**power) if plain else f"10{superscript(int(power))}")
        for power, _ in whole_ticks(low, high, most)
    ]


def log_step_ticks(low: float, high: float, most: int) -> Ticks:
    """For an axis that holds log₁₀(1 + step)."""
    powers = [int(power) for power, _ in whole_ticks(0, high, most) if power]
    steps = [0, *(10**power for power in powers)]
    return [(math.log10(1 + step), _short(step)) for step in steps if 1 + step <= 10**high]


def _short(step: int) -> str:
    return re.sub("000$", "k", re.sub("000000$", "M", str(step)))


def date_ticks(low: float, high: float, most: int) -> Ticks:
    days = (high - low) / max(most, 2)
    if low < -700_000 or high > 2_900_000:
        return linear_ticks(low, high, most)
    if days < 0.5 / 1440:
        midnight, seconds = math.floor(low), days * 86_400
        first, last = (low - midnight) * 86_400, (high - midnight) * 86_400
        ticks = linear_ticks(first, last, most, 1e-6)
        if seconds > 1:
            every = next(step for step in (2, 5, 10, 15, 30) if step >= seconds)
            ticks = [
                (n * every, "") for n in range(math.ceil(first / every), int(last // every) + 1)
            ]
        moments = [midnight + second / 86_400 for second, label in ticks]
        return [(moment, date(moment)[11:] or date(moment)) for moment in moments]
    if days < 0.5:
        minutes = next(m for m in (1, 5, 15, 30, 60, 180, 360, 720) if m / 1440 >= days)
        counts = range(math.ceil(low * 1440 / minutes), math.floor(high * 1440 / minutes) + 1)
        moments = [count * minutes / 1440 for count in counts]
        return [(moment, date(moment)[11:16] or date(moment)) for moment in moments]
    if days <= 20:
        return [(day, date(day)) for day, _ in whole_ticks(low, high, most)]
    if days <= 183:
        every = next(months for months in (1, 2, 3, 6) if months * 30.5 >= days)
        counts = range(int(low / 30.44) - 1, int(high / 30.43) + 2)
        starts = [np.datetime64(month, "M") for month in counts if month % every == 0]
    else:
        years = whole_ticks(1970 + low / 365.2425, 1970 + high / 365.2425, most)
        starts = [np.datetime64(int(year) - 1970, "Y") for year, _ in years]
    ticks = [(float(start.astype("M8[D]").astype(int)), str(start)) for start in starts]
    return [(day, label) for day, label in ticks if low <= day <= high]


@dataclass(frozen=True)
class Axis:
    label: str
    span: Span
    ticker: Ticker = linear_ticks

    def ticks(self, most: float) -> Ticks:
        return self.ticker(*self.span, int(most))

    def is_nearly(self, other: "Axis") -> bool:
        """So nearly that one can stand for the other through a drag, and so hold still."""
        slack = 0.01 * (self.span[1] - self.span[0])
        return self.label == other.label and math.dist(self.span, other.span) <= slack


def column_axis(column: Column, span: Span, label: str = "") -> Axis:
    looks_like_years = span[0] > 1000 and span[1] < 2500
    plain = year_ticks if looks_like_years else linear_ticks
    return Axis(
        label or one_line(column.name), span, date_ticks if column.kind == "date" else plain
    )
