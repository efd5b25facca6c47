from datetime import date

import numpy as np
import pytest

from linreg_gui.files.tables.reader import read_pasted
from linreg_gui.files.tables.reading import ReadOptions

NAN = np.nan


def column(*cells, beside="7", separator=";", **options):
    text = "".join(f'{beside}{separator}"{cell}"\n' for cell in cells)
    return read_pasted(f"x{separator}y\n{text}", ReadOptions(**options)).data.columns[1]


def day(year, month, number):
    return (date(year, month, number) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("760.", 760),
        (".11019", 0.11019),
        ("-.30", -0.3),
        ("+4.07E+02", 407),
        ("1.5D-03", 0.0015),
        ("9007199254740993", 9007199254740992),
        ("2.2250738585072011e-308", 2.2250738585072011e-308),
        ("8,95", 8.95),
        ("1,5e3", 1500),
        ("1,234.5", 1234.5),
        ("1,234,567", 1234567),
        ("12,34,567", 1234567),
        ("1.234,5", 1234.5),
        ("1.234.567", 1234567),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("$3,000", 3000),
        ("-$559.00", -559),
        ("12,50 €", 12.5),
        ("26%", 26),
        ("3.5 kg", 3.5),
        ("(1,200.50)", -1200.5),
        ("1.5-", -1.5),
        ("−2", -2),
        ("１２．５", 12.5),
    ],
)
def test_number(cell, value):
    read = column("1", cell, "2")
    assert (read.values.tolist(), read.doubt) == ([1, value, 2], None)


@pytest.mark.parametrize(
    "cell",
    ["n/a", "***", "#DIV/0!", "inf", "NaN", "1e999", "about 5", "<0.1", "5k", "5²", "1-2", "(5"],
)
def test_other_cell_is_a_gap_that_keeps_its_text(cell):
    read = column("1", cell, "2")
    np.testing.assert_array_equal(read.values, [1, NAN, 2])
    assert list(read.text) == ["1", cell, "2"]


def test_number_in_another_unit_is_a_gap():
    np.testing.assert_array_equal(column("500 g", "2 kg", "3 kg").values, [NAN, 2, 3])


@pytest.mark.parametrize(
    ("cells", "beside", "separator", "value", "doubted"),
    [
        (["1.234", "2.5"], "1,5", ";", 1.234, False),
        (["1.234", "2,5"], "7", ";", 1234, False),
        (["1.234", "2.345"], "7", ",", 1.234, False),
        (["1.234", "2.345"], "7", "\t", 1.234, False),
        (["1.234", "2.345"], "0.5", ";", 1.234, False),
        (["1.234", "2.345"], "1.000,5", ";", 1234, False),
        (["1,234", "2,345"], "7", ",", 1234, False),
        (["1,234", "2,345"], "7", ";", 1.234, False),
        (["1,234", "2,345"], "0.5", "\t", 1234, False),
        (["1.234", "2.345"], "1,5", ";", 1234, True),
        (["1.234", "2.345"], "7", ";", 1.234, True),
        (["1.200", "950"], "7", "\t", 1200, True),
        (["1,234", "2,345"], "7", "\t", 1234, True),
    ],
)
def test_three_digits_after_a_mark(cells, beside, separator, value, doubted):
    read = column(*cells, beside=beside, separator=separator)
    assert (read.values[0], bool(read.doubt)) == (value, doubted)


def test_doubt_gives_both_readings():
    doubt = column("25.461", "28.972", beside="1,5").doubt.sentence("y")
    assert doubt == "In column “y”, “25.461” could be 25461 or 25.461. It was read as the first."


@pytest.mark.parametrize(("decimal", "value"), [(".", 25.461), (",", 25461)])
def test_decimal_option_settles_only_the_doubtful_column(decimal, value):
    text = "a;b;c\n1,5;25.461;0.5\n2,125;28.972;1.125\n"
    columns = read_pasted(text, ReadOptions(decimal=decimal)).data.columns
    assert [read.values[0] for read in columns] == [1.5, value, 0.5]
    assert [columns[0].values[1], columns[2].values[1]] == [2.125, 1.125]
    assert not any(read.doubt for read in columns)


@pytest.mark.parametrize(
    ("cell", "days"),
    [
        ("2024-02-01", 0),
        ("2024/2/1", 0),
        ("2024年2月1日", 0),
        ("2024-02", 0),
        ("01.02.2024", 0),
        ("1 Feb 2024", 0),
        ("01-FEB-24", 0),
        ("February 1st, 2024", 0),
        ("Thu, 1 Feb 2024", 0),
        ("Feb 2024", 0),
        ("29/02/2024", 28),
        ("2/29/24 6:00 PM", 28.75),
        ("2024-02-01 12:00:00.000", 0.5),
        ("2024-02-01T06:00:00Z", 0.25),
        ("2024-02-01T06:30:00-05:30", 0.5),
    ],
)
def test_date(cell, days):
    read = column(cell, cell)
    assert (read.kind, read.values[0], read.doubt) == ("date", day(2024, 2, 1) + days, None)


def test_day_that_the_calendar_lacks_is_a_gap():
    read = column("2023-02-28", "2023-02-29", "1969-12-31", "1/2/0001")
    np.testing.assert_array_equal(read.values, [day(2023, 2, 28), NAN, -1, NAN])


@pytest.mark.parametrize(("other", "month", "number"), [("13/02/2024", 2, 1), ("02/13/2024", 1, 2)])
@pytest.mark.parametrize("option", [None, "dmy", "mdy"])
def test_one_cell_settles_the_date_order(other, month, number, option):
    read = column("01/02/2024", other, date_order=option)
    assert read.values.tolist() == [day(2024, month, number), day(2024, 2, 13)]
    assert not read.doubt


def test_unsettled_date_order_is_doubted_until_given():
    cells = "01/02/2024", "01/03/2024"
    assert "“01/02/2024” could be 2024-02-01 or 2024-01-02" in (
        column(*cells, separator=",").doubt.sentence("y")
    )
    given = column(*cells, date_order="mdy")
    assert (given.values.tolist(), given.doubt) == ([day(2024, 1, 2), day(2024, 1, 3)], None)


def test_text_column_costs_no_memory_and_gives_its_cells():
    read = column("Ann", "", "007", 'say ""hi""', "Eve")
    assert (read.kind, read.values.strides, np.isnan(read.values).all()) == ("text", (0,), True)
    assert list(read.text) == ["Ann", None, "007", 'say "hi"', "Eve"]
    assert (len(read.text), read.text[-1], read.text[2::-2]) == (5, "Eve", ["007", "Ann"])
    with pytest.raises(IndexError):
        read.text[5]


@pytest.mark.parametrize(
    "cell",
    [
        "60 p",
        "60 bp",
        "60r",
        "60E",
        "60*",
        "60 **",
        "*60",
        "60#",
        "60†",
        "60ᵃ",
        "60 [note 3]",
        "60(p)",
        "60¹⁾",
        "60,0 e",
    ],
)
def test_number_with_a_flag_or_a_footnote_mark(cell):
    assert column("1", cell, "2").values.tolist() == [1, 60, 2]


def test_letter_among_units_may_be_a_unit():
    np.testing.assert_array_equal(column("£2", "50p", "£3*").values, [2, NAN, 3])


@pytest.mark.parametrize(
    ("zero", "other"), [(" $-   ", "$   5.00"), ("£ -", "£5"), ("-   €", "5,00 €")]
)
def test_accounting_zero(zero, other):
    assert column(zero, other).values.tolist() == [0, 5]


@pytest.mark.parametrize(
    ("cell", "seconds"),
    [
        ("0:02:03", 123),
        ("26:00:00", 93_600),
        ("2:03.25", 123.25),
        ("0:00:01,5", 1.5),
        ("-0:30", -30),
        ("1 days 00:00:05", 86_405),
        ("12:30 AM", 1_800),
        ("12:30:05\u202fPM", 45_005),
        ("1:00 p.m.", 46_800),
    ],
)
def test_duration_or_time_of_day_is_in_seconds(cell, seconds):
    reading = read_pasted(f"t\ty\n{cell}\t1\n0:00:07\t2\n")
    assert reading.data.columns[0].values.tolist() == [seconds, 7]
    assert "in seconds" in reading.summary


def test_month_and_short_year():
    read = column("Nov-99", "Dec-99", "Jan '00")
    assert read.values.tolist() == [day(1999, 11, 1), day(1999, 12, 1), day(2000, 1, 1)]
    assert column("Dec-08", "Dec-09").values.tolist() == [day(2008, 12, 1), day(2009, 12, 1)]


def test_month_and_day_are_not_taken_for_month_and_year():
    assert column("Jan-30", "Jan-31", "Feb-01", "Feb-02").kind == "text"


@pytest.mark.parametrize(
    "ago", [(70, 60, 30), (96, 51, 36, 16), (2, 1, 0, -1, -2), range(115, 35, -5), (30, 25, 20)]
)
@pytest.mark.parametrize("form", ["1/15/{:02}", "15-Jan-{:02}"])
def test_two_digit_years_are_one_span_and_past_where_they_can_be(ago, form):
    years = [date.today().year - count for count in ago]
    read = column(*(form.format(year % 100) for year in years))
    assert read.values.tolist() == [day(year, 1, 15) for year in years]


def test_four_digit_years_stay_where_they_are():
    assert column("1/15/1901", "1/15/2070").values.tolist() == [day(1901, 1, 15), day(2070, 1, 15)]


@pytest.mark.parametrize(
    "cells", [("2008-09", "2009-10"), ("2008/09", "2009/10"), ("2008–2009", "2009–2010")]
)
def test_season_is_its_first_year(cells):
    read = column(*cells)
    assert (read.kind, read.values.tolist()) == ("number", [2008, 2009])


def test_among_months_a_season_is_a_month_or_nothing():
    read = column("2009-08", "2009-09", "2009-10", "2009-11", "2012-13")
    np.testing.assert_array_equal(read.values, [*(day(2009, n, 1) for n in range(8, 12)), NAN])


@pytest.mark.parametrize("mark", "-/.")
def test_dates_that_follow_each_other_with_the_year_first_are_a_doubt(mark):
    cells = [f"24{mark}03{mark}{number:02}" for number in (1, 2, 3, 15)]
    march = [day(2024, 3, number) for number in (1, 2, 3, 15)]
    doubted = column(*cells)
    assert (doubted.values.tolist(), doubted.doubt.other) == (march, "2001-03-24")
    for order, first in (("ymd", march[0]), ("dmy", day(2001, 3, 24))):
        settled = column(*cells, date_order=order)
        assert (settled.values[0], settled.doubt) == (first, None)


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (("31/12/01", "31/12/02", "31/12/03"), (2001, 12, 31)),
        (("01/01/20", "01/01/21", "01/01/22"), (2020, 1, 1)),
        (("13/03/24", "14/03/24", "15/03/24"), (2024, 3, 13)),
        (("98-03-01", "98-03-02", "99-03-15"), (1998, 3, 1)),
    ],
)
def test_other_two_digit_years_raise_no_doubt(cells, first):
    dates = column(*cells)
    assert (dates.values[0], dates.doubt) == (day(*first), None)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (("250", "500", "750", "1 L"), [250, 500, 750, NAN]),
        (("50%", "55%", "0.6", "65%"), [50, 55, NAN, 65]),
        (("08:30", "09:00", "09:30:15", "10:00"), [510, 540, NAN, 600]),
        (("55:00", "58:30", "1:02:10"), [3300, 3510, 3730]),
        (("92%", "2", "1.5", "3%"), [92, 2, 1.5, 3]),
        (("$5", "12", "8", "$900"), [5, 12, 8, 900]),
    ],
)
def test_cells_on_another_scale_are_gaps(cells, values):
    np.testing.assert_array_equal(column(*cells).values, values)
