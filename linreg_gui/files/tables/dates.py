"""Dates as days since 1970-01-01."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import polars as pl

from linreg_gui.core.arrays import Floats
from linreg_gui.files.tables.forms import Form, Forms

_MONTH_NAMES = (
    "jan january januar janvier janv enero ene janeiro gennaio",
    "feb february februar février févr febrero fev fevereiro febbraio",
    "mar march mär märz mars marzo março",
    "apr april avr avril abr abril aprile",
    "may mai mayo maio maggio",
    "jun june juni juin junio junho giugno",
    "jul july juli juillet juil julio julho luglio",
    "aug august août ago agosto",
    "sep sept september septembre septiembre setembro settembre",
    "oct october okt oktober octobre octubre outubro ottobre",
    "nov november novembre noviembre novembro",
    "dec december dez dezember déc décembre dic diciembre dezembro dicembre",
)
_MONTHS = {
    name: str(month) for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()
}

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_NAME = rf"(?P<month>{'|'.join(_MONTHS)})\.?"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>[12][0-9]{3}|[0-9]{2})"
_CENTURY_YEAR = r"(?P<year>(?:1[6-9]|20)[0-9]{2})"
_TIME = (
    r"(?:(?:t|,? +)(?P<hour>[01]?[0-9]|2[0-4]):(?P<minute>[0-5][0-9])"
    r"(?::(?P<second>[0-6][0-9](?:\.[0-9]+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt)?(?:(?P<zone_hour>[+-][0-9]{2}):?(?P<zone_minute>[0-9]{2})?)?)?"
)
_MONTH_DAY = r"[-/.](?P<month>[0-9]{2})[-/.](?P<day>[0-9]{2})"
YEAR_FIRST = ((rf"(?P<year>[0-9]{{2}}){_MONTH_DAY}", Form.DATE),)
_SPELLINGS = (
    (r"(?P<year>[12][0-9]{3})[-/.年](?P<month>[0-9]{1,2})[-/.月](?P<day>[0-9]{1,2})日?", Form.DATE),
    (rf"(?P<day>[0-9]{{1,2}})[-/](?P<month>[0-9]{{1,2}})[-/]{_YEAR}", Form.EITHER_DATE),
    (rf"(?P<day>[0-9]{{1,2}})\. ?(?P<month>[0-9]{{1,2}})\. ?{_YEAR}", Form.DOTTED_DATE),
    (rf"(?P<year>3[2-9]|[4-9][0-9]|00){_MONTH_DAY}", Form.DATE),
    (rf"{_WEEKDAY}{_DAY}[-/ ]?{_NAME}[-/, ]*{_YEAR}", Form.DATE),
    (rf"{_WEEKDAY}{_NAME}[-/ ]{_DAY}[-/, ]+{_YEAR}", Form.DATE),
    (rf"{_NAME}[-/ ]{_CENTURY_YEAR}", Form.DATE),
    (rf"{_NAME}(?:-| ?')(?P<year>[0-9]{{2}})", Form.DATE),
    (rf"{_CENTURY_YEAR}[-/](?:19|20)?(?P<month>[0-9]{{2}})", Form.SEASON),
    (rf"{_CENTURY_YEAR}[-/年m](?P<month>[0-9]{{2}}|[0-9]月)月?", Form.DATE),
    (rf"(?P<month>[0-9]{{1,2}})/{_CENTURY_YEAR}", Form.DATE),
)
_YEARS_AHEAD = 10  # how far a series with two-digit years may run into the future


def parse_dates(
    cells: pl.Series, spellings: Sequence[tuple[str, Form]] = _SPELLINGS
) -> tuple[Floats, Forms]:
    days = np.full(len(cells), np.nan)
    forms = np.full(len(cells), Form.TEXT, np.uint8)
    cells = cells.str.to_lowercase()
    # Each spelling has a year, and takes a millisecond to compile.
    for spelling, form in spellings if cells.str.contains("[0-9][0-9]").any() else ():
        pattern = f"^{spelling}{_TIME}$"
        places = np.flatnonzero(cells.str.contains(pattern).to_numpy() & np.isnan(days))
        if len(places):
            parts = cells.gather(places).str.extract_groups(pattern).struct.unnest()
            days[places], forms[places] = _from_parts(parts, form)
        if not np.isnan(days).any():
            break
    forms[np.isnan(days)] = Form.TEXT
    return days, forms


def year_month_day(days: Floats) -> tuple[Floats, Floats, Floats]:
    dates = np.floor(days).astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    years, month = np.divmod(months.astype(float), 12)
    return years + 1970, month + 1, (dates - months).astype(float) + 1


def swap_day_and_month(days: Floats) -> Floats:
    year, month, day = year_month_day(days)
    return _days(year, day, month) + days % 1


def in_one_span(days: Floats) -> Floats:
    """Mends dates with two-digit years, all read as past, if they run across the present year."""
    year, month, day = year_month_day(days)
    years = np.unique(year)
    gaps = np.diff(years, append=years[0] + 100)
    if gaps.max() < 3 * gaps[-1]:
        return days
    year = np.where(year <= years[gaps.argmax()], year + 100, year)
    if year.max() > date.today().year + _YEARS_AHEAD:
        year -= 100
    return _days(year, month, day) + days % 1


def _from_parts(parts: pl.DataFrame, form: Form) -> tuple[Floats, Forms]:
    def part(name: str, default: float = 0) -> Floats:
        if name not in parts.columns:
            return np.full(parts.height, default)
        return parts[name].cast(pl.Float64).fill_null(default).to_numpy()

    parts = parts.with_columns(pl.col("month").str.strip_suffix("月").replace(_MONTHS))
    year, month, day = part("year"), part("month"), part("day", 1)
    now = date.today().year
    year = np.where(year < 100, now - (now - year) % 100, year)
    forms = np.full(parts.height, form, np.uint8)
    if form == Form.SEASON:
        month = np.where(month == (year + 1) % 100, month.clip(1, 12), 0)
    elif form != Form.DATE:
        forms[day == month] = Form.DATE
        forms[day > 12] = Form.DAY_FIRST
        forms[month > 12] = Form.MONTH_FIRST
        month, day = np.where(month > 12, (day, month), (month, day))

    hour = part("hour")
    for half, start in (("am", 0), ("pm", 12)):
        hour = np.where(parts["half"].eq_missing(half).to_numpy(), hour % 12 + start, hour)
    zone = part("zone_hour") * 60 + np.copysign(part("zone_minute"), part("zone_hour"))
    seconds = (hour * 60 + part("minute") - zone) * 60 + part("second")
    return _days(year, month, day) + seconds / 86_400, forms


def _days(year: Floats, month: Floats, day: Floats) -> Floats:
    """NaN for a day that the calendar lacks."""
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    first = months.astype("datetime64[D]").astype(float)
    length = (months + np.timedelta64(1, "M")).astype("datetime64[D]").astype(float) - first
    real = (month >= 1) & (month <= 12) & (day >= 1) & (day <= length)
    return np.asarray(np.where(real, first + day - 1, np.nan), float)
