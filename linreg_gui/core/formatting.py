"""Numbers and lists as people read them."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from linreg_gui.core.messages import _, ngettext

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_RAISE = str.maketrans("0123456789-", SUPERSCRIPTS)
_LOWER = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")
_SECONDS_A_DAY = 86_400
_LAST_DAY = 2_932_896  # 9999-12-31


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


def date(days: float) -> str:
    if not abs(days) <= _LAST_DAY:
        return number(days)
    moment = np.datetime64(round(days * _SECONDS_A_DAY), "s")
    return str(moment).removesuffix("T00:00:00").replace("T", " ")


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
    return " ".join(filter(None, texts))


def one_line(text: str) -> str:
    return " ".join(text.translate(_CONTROLS).split())
