"""Numbers and lists as people read them."""

import math
import re
from collections.abc import Iterable, Sequence

import numpy as np

from linreg_gui.core.messages import _, ngettext

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_RAISE = str.maketrans("0123456789-", SUPERSCRIPTS)
PLAIN_DIGITS = str.maketrans(SUPERSCRIPTS, "0123456789-")
_LOWER = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")
MICROSECONDS_A_DAY = 86_400_000_000
FIRST_DAY, LAST_DAY = -719_162, 2_932_896  # the years 1 to 9999


def superscript(power: int) -> str:
    return str(power).translate(_RAISE)


def subscript(index: int) -> str:
    return str(index).translate(_LOWER)


def number(value: float, digits: int = 4, *, steady: bool = False) -> str:
    """`value` to `digits` significant digits; `steady` keeps trailing zeros, for live numbers."""
    if not math.isfinite(value):
        return "—"
    if value == 0:
        return "0"
    mantissa, power = f"{value:.{digits - 1}e}".split("e")
    exponent, suffix = int(power), ""
    if -4 <= exponent < max(9, digits):
        mantissa = f"{value:,.{max(0, digits - 1 - exponent)}f}"
    else:
        suffix = f"×10{superscript(exponent)}"
    if "." in mantissa and not steady:
        mantissa = mantissa.rstrip("0").rstrip(".")
    return mantissa.replace("-", "−") + suffix


def date(days: float, within: float = 0.0) -> str:
    """To the day, the minute, the second or finer: whichever first comes within so many days."""
    if not FIRST_DAY <= days <= LAST_DAY:
        return number(days)
    # Doubles hold microseconds only within 180 years of 1970.
    units = (MICROSECONDS_A_DAY, 60_000_000, 1_000_000, 1_000, 1 if abs(days) < 2**16 else 1_000)
    unit = next((unit for unit in units if unit / 2 <= within * MICROSECONDS_A_DAY), units[-1])
    whole = math.floor(days)
    part = round((days - whole) * MICROSECONDS_A_DAY / unit) * unit
    day, time = str(np.datetime64(whole * MICROSECONDS_A_DAY + part, "us")).split("T")
    time = time.removesuffix("000").removesuffix(".000")
    return day if time == "00:00:00" else f"{day} {time}"


def numbers(values: Iterable[float], digits: int = 4, *, steady: bool = False) -> str:
    """With semicolons between, since commas group the thousands."""
    return "; ".join(number(value, digits, steady=steady) for value in values)


def in_full(value: float) -> str:
    """With every digit that it takes to read it back, and no more."""
    return repr(float(value)).removesuffix(".0")


def rounded_down(value: float) -> float:
    """To two digits, so that an α on screen is the α in use."""
    mantissa, exponent = f"{value:.9e}".split("e")
    return float(f"{mantissa[:3]}e{exponent}")


def rounded_up(count: int) -> int:
    """To two digits."""
    unit: int = 10 ** max(len(str(count)) - 2, 0)
    return -(-count // unit) * unit


def roughly(count: int) -> str:
    """A count to two significant digits."""
    return number(float(f"{count:.2g}"), 2)


def listed(names: Sequence[str], most: int = 4) -> str:
    if len(names) > most:
        first, rest = in_a_row(names[: most - 1]), len(names) - most + 1
        return ngettext("{names} and {count} more", "{names} and {count} more", rest, names=first)
    if len(names) < 2:
        return "".join(names)
    return _("{names} and {last}", names=in_a_row(names[:-1]), last=names[-1])


def in_a_row(items: Iterable[str]) -> str:
    """Names or whole labels, with commas between."""
    return _(", ").join(items)


def sentences(*texts: str) -> str:
    """Whole sentences, one after another. Empty ones are passed over."""
    # Chinese punctuation holds its own space.
    return re.sub("(?<=[。？！]) ", "", " ".join(filter(None, texts)))


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def one_line(text: str) -> str:
    return " ".join(text.translate(CONTROLS).split())
