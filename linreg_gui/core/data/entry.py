"""Numbers and dates as they are typed into a field or a cell."""

import math
import re
from datetime import UTC, datetime, timedelta

from linreg_gui.core.data.dataset import Column
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import PLAIN_DIGITS, date, listed
from linreg_gui.core.messages import _

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "。、【】《》", "./[]<>"
)


def narrowed(text: str) -> str:
    """What the same keys type when a Chinese input method is off."""
    return text.replace("……", "^").translate(_NARROW)


def typed_number(text: str) -> float:
    """Commas group thousands, as on screen; one that cannot, as in 0,5, is a decimal mark."""
    plain = (
        "".join(narrowed(text).split())
        .replace("−", "-")
        .replace("×10", "e")
        .translate(PLAIN_DIGITS)
    )
    grouped = re.fullmatch(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", plain)
    try:
        value = float(plain.replace(",", "" if grouped else "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(_("“{text}” is not a number.", text=text.strip()))
    return value


def typed_numbers(text: str, count: int) -> tuple[float, ...]:
    """As the app writes a list, or with commas or spaces between, whichever gives `count`."""
    text = narrowed(text).strip().strip("()[]")
    gaps = [r";"] if ";" in text else [r",\s+", r"[,\s]+", r"\s+"]
    readings = [list(filter(str.strip, re.split(gap, text))) for gap in gaps]
    parts = next((parts for parts in readings if len(parts) == count), None)
    return tuple(map(typed_number, parts or max(readings, key=len)))


def typed_cell(text: str, column: Column) -> float:
    if column.kind == "text":
        if (code := column.levels.code_of(text)) is None:
            levels = listed(column.levels.names, 6)
            raise InputError(_("Type one of this column’s levels: {levels}.", levels=levels))
        return float(code)
    if column.kind != "date":
        return typed_number(text)
    try:
        moment = datetime.fromisoformat(narrowed(text).strip())
        return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) / timedelta(days=1)
    except ValueError:
        raise InputError(
            _("“{text}” is not a date such as 2024-03-31.", text=text.strip())
        ) from None


def editable(value: float, column: Column | None = None) -> str:
    """The text to offer for editing."""
    if math.isnan(value):
        return ""
    return date(value) if column and column.kind == "date" else f"{value:.15g}"
