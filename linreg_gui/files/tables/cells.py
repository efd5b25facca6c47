"""The value and form of each cell on its own. All columns pass through as one long series."""

import numpy as np
import polars as pl

from linreg_gui.core.arrays import Floats, Indices, Mask
from linreg_gui.files.tables.dates import parse_dates
from linreg_gui.files.tables.forms import Form, Forms

_CURRENCY = (
    r"(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|Rs\.?|kr\.?|zł|Kč|元|円|руб\.?)"
)
# A bare k, K, M or B is absent on purpose: it may multiply the number.
UNIT = (
    rf"(?:{_CURRENCY}|%|‰|°[CF]?|℃|㎡|年|[kcmµμn]?m[²³23]?|[kmµμ]?g|[mµμn]?s|[mµμd]?[lL]|[km]V|mA"
    r"|[kMG]?(?:Hz|Wh?|Pa|Ω)|[kM]J|[kMG]B|hPa|m?bar|psi|k?cal|k?m/[hs]|mph|mpg|rpm|ppm|dB|ha|mi"
    r"|ft[²2]?|sq\.? ?ft|in|lbs?|oz|sec|min|h|hrs?|hours?|days?|yrs?|years?)"
)
_MISSING = (
    r"(?i)^(?:[-–—.*?_/…:]+|(?-i:NA|na|ND|nd)|n[./][adcr]\.?|k\.a\.|<na>|nan|nat|null|\\n|none|nil"
    r"|missing|unknown|[+-]?(?:inf|infinity|∞)|#(?:n/a|nv|[a-z/0]+[!?]|#+)|: [a-z]{1,2})$"
)
_DRESSED = (
    rf"^(?P<before>[-+(]? ?(?:{_CURRENCY} *)?[-+(]? ?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)(?:[.,]-?)?"
    r"(?P<exponent>[eE][-+]?[0-9]+|[dD][-+][0-9]+)?"
    rf"(?P<after>[-)]? ?(?:{UNIT}| [VANJK])?\)?)"
    r"(?P<flag> [bcdefnprsuz]{1,2}| ?[EPRepr])?$"  # as agencies mark a provisional value
)
_FOOTNOTE = r"^\*+([0-9])|([0-9%]) ?(?:[*†‡#ᵃᵇᶜᵈᵉᵖʳ]+|[¹²³⁴⁵]⁾|\[(?:note )?\w{1,2}\]|\(\w{1,2}\))$"
_ACCOUNTING_ZERO = rf"^({_CURRENCY}) *[-–]$|^[-–] *({_CURRENCY})$"
_DURATION = (
    r"(?i)^-?(?:(?P<days>[0-9]{1,6}) days?,? )?(?:(?P<hours>[0-9]{1,6}):)?(?P<minutes>[0-9]{1,6})"
    r":(?P<seconds>[0-5][0-9](?:[.,][0-9]+)?) ?(?P<half>[ap]m)?$"
)
# What stands for the unit of a duration, and of a flagged number: 50p among pounds is not 50.
SECONDS, FLAGGED = "h:mm:ss", "flag"
_LOOKALIKES = dict(
    zip("０１２３４５６７８９．，＋－％−–’\u00a0\u202f\u2009", "0123456789.,+-%--'   ", strict=True)
) | {"a.m.": "am", "p.m.": "pm"}
_SPACED = r"[0-9]{1,3}(?:[ '][0-9]{3})+"
# Pattern, decimal mark and form; the first that matches holds.
_GROUPINGS = (
    (rf"[0-9]+|{_SPACED}", ".", Form.PLAIN),
    (r"[1-9][0-9]{0,2}\.[0-9]{3}", ".", Form.EITHER_POINT),
    (r"[1-9][0-9]{0,2},[0-9]{3}", ",", Form.EITHER_COMMA),
    (rf"(?:[0-9]*|{_SPACED})\.[0-9]+", ".", Form.POINT),
    (rf"(?:[0-9]*|{_SPACED}),[0-9]+", ",", Form.COMMA),
    (r"[1-9][0-9]{0,2}(?:(?:,[0-9]{3})*|(?:,[0-9]{2})+),[0-9]{3}(?:\.[0-9]+)?", ".", Form.POINT),
    (r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?", ",", Form.GROUPED_POINTS),
)
_FEW = 10_000


def matches(cells: pl.Series, pattern: str) -> Mask:
    return cells.str.contains(pattern).fill_null(False).to_numpy()


def cells_at(cells: pl.Series, places: Indices) -> pl.Series:
    """Given an array, Polars imports numpy.ma, which takes longer than reading a plain table."""
    return cells.gather(places.tolist() if len(places) < _FEW else places)


def parse_cells(cells: pl.Series) -> tuple[Floats, Forms, pl.DataFrame]:
    """Values, forms, and the `place` and `unit` of the numbers that carry one."""
    values, forms = _bare_numbers(cells, ".")
    forms[cells.is_null().to_numpy()] = Form.EMPTY
    units = [pl.DataFrame(schema={"place": pl.Int64, "unit": pl.String})]

    # Each step is slower than the last, and sees only what is still unread.
    if len(places := np.flatnonzero(forms == Form.TEXT)):
        unread = cells_at(cells, places)
        if (commas := matches(unread, ",")).any():
            places = places[commas]
            values[places], forms[places] = _bare_numbers(unread.filter(commas), ",")
    if len(places := np.flatnonzero(forms == Form.TEXT)):
        unread = cells_at(cells, places)
        missing = matches(unread, _MISSING)
        forms[places[missing]] = Form.MISSING
        places = places[~missing & matches(unread, f"[0-9０-９]|{_ACCOUNTING_ZERO}")]
    if len(places):
        unread = cells_at(cells, places).str.replace_many(_LOOKALIKES)
        unread = unread.str.replace(_FOOTNOTE, "$1$2").str.replace(_ACCOUNTING_ZERO, "${1}0$2")
        values[places], forms[places] = parse_dates(unread)
        for pattern, parse in ((_DRESSED, _dressed_numbers), (_DURATION, _durations)):
            if (found := (forms[places] == Form.TEXT) & matches(unread, pattern)).any():
                values[places[found]], forms[places[found]], unit = parse(unread.filter(found))
                units.append(
                    pl.DataFrame({"place": places[found], "unit": unit}).filter(unit != "")
                )

    forms[(forms < Form.TEXT) & ~np.isfinite(values)] = Form.MISSING
    values[forms >= Form.TEXT] = np.nan
    return values, forms, pl.concat(units)


def _bare_numbers(cells: pl.Series, mark: str) -> tuple[Floats, Forms]:
    sure, either = (
        (Form.POINT, Form.EITHER_POINT) if mark == "." else (Form.COMMA, Form.EITHER_COMMA)
    )
    pointed = cells if mark == "." else cells.str.replace(",", ".", literal=True)
    numbers = pointed.cast(pl.Float64, strict=False)
    forms = np.zeros(len(cells), np.uint8)
    # A mark with no digit after it may as well be punctuation, as in “1, 2, 3”.
    forms[matches(pointed, r"\.[0-9]")] = sure
    forms[matches(pointed, r"^[-+]?[1-9][0-9]{0,2}\.[0-9]{3}$")] = either
    unread = numbers.is_null()
    if mark == ",":
        unread |= cells.str.ends_with(",")
    forms[unread.to_numpy()] = Form.TEXT
    return numbers.to_numpy(writable=True), forms


def _dressed_numbers(cells: pl.Series) -> tuple[Floats, Forms, pl.Series]:
    """Numbers with thousands marks, a currency, a unit or an accountant's minus."""
    parts = cells.str.extract_groups(_DRESSED).struct.unnest()
    digits, dress = parts["digits"], parts["before"] + parts["after"]
    forms = np.full(len(cells), Form.TEXT, np.uint8)
    comma = np.zeros(len(cells), bool)
    for pattern, mark, form in reversed(_GROUPINGS):
        found = matches(digits, f"^(?:{pattern})$")
        forms[found], comma[found] = form, mark == ","
    bracketed = matches(dress, r"\(")
    forms[(bracketed != matches(dress, r"\)")) | matches(cells, ",$")] = Form.TEXT

    pointed = digits.str.replace_many([".", ",", " ", "'"], ["", ".", "", ""]).zip_with(
        pl.Series(comma), digits.str.replace_many([",", " ", "'"], [""])
    )
    exponent = parts["exponent"].str.replace("[dD]", "e").fill_null("")
    values = (pointed + exponent).cast(pl.Float64, strict=False).to_numpy(writable=True)
    values[bracketed | matches(dress, "-")] *= -1
    # Where dollars, pounds and yen are written so, a comma only ever groups thousands.
    grouped = (forms == Form.EITHER_COMMA) & matches(dress, r"^[-+( ]*(?:US)?[$£¥]")
    values[grouped], forms[grouped] = np.rint(values[grouped] * 1000), Form.PLAIN
    units = dress.str.replace_many(list("-+() "), [""])
    return values, forms, units.set((units == "") & parts["flag"].is_not_null(), FLAGGED)


def _durations(cells: pl.Series) -> tuple[Floats, Forms, pl.Series]:
    """In seconds. Two parts are minutes and seconds, unless AM or PM follows."""
    parts = cells.str.replace(",([0-9])", ".$1").str.extract_groups(_DURATION).struct.unnest()
    numbers = parts.drop("half").cast(pl.Float64, strict=False).fill_null(0).to_numpy()
    seconds = numbers @ [86_400, 3_600, 60, 1]
    half = parts["half"]
    seconds[matches(half, "m|M") & parts["hours"].is_null().to_numpy()] *= 60
    seconds = np.where(matches(half, "m|M"), seconds % 43_200, seconds)
    seconds += 43_200 * matches(half, "p|P")
    seconds[matches(cells, "^-")] *= -1
    return seconds, np.zeros(len(cells), np.uint8), pl.repeat(SECONDS, len(cells), eager=True)
