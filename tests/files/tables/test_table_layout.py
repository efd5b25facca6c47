import numpy as np
import pytest

from linreg_gui.core.errors import InputError
from linreg_gui.files.tables.reader import read_pasted
from linreg_gui.files.tables.reading import ReadOptions, SkippedLine

NAN = np.nan
ROWS = "1,2.5\n3,4\n5,6\n"
VALUES = [[1, 2.5], [3, 4], [5, 6]]
NAMED = "name,x,y\nAnn,1,2.5\nBob,3,4\nEve,5,6\n"


def numbers(reading):
    data = reading.data
    return np.column_stack([data.columns[place].values for place in data.numeric])


def check(text, names, values, reasons=(), **options):
    reading = read_pasted(text, ReadOptions(**options))
    assert reading.data.names == names
    np.testing.assert_array_equal(numbers(reading), values)
    assert [line.reason for line in reading.skipped] == list(reasons)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n" + ROWS,
        "x, y\n1, 2.5\n3, 4\n5, 6",
        '"x", "y"\r"1", "2.5"\r"3", "4"\r"5", "6"\r',
        "x;y\r\n1;2,5\n\n3;4\r\n  \n5;6\r\n\r\n",
        "x\ty\n1\t2,5\n3\t4\n5\t6\n",
        "x y\n1 2,5\n3 4\n5 6\n",
        "x\ty\n1\t\t2.5\n3\t4\n5\t\t6\n",
        "  x     y\n  1   2.5\n  3     4\n  5     6\n",
        "x|y\n1|2.5\n3|4\n5|6\n",
        "x~y\n1~2.5\n3~4\n5~6\n",
        "# x y\n1 2.5\n3 4\n5 6\n",
        "#x,y\n" + ROWS,
        "x,y\n1,2.5,\n3,4\n5,6,outlier\n",
    ],
)
def test_separators_and_line_ends(text):
    check(text, ["x", "y"], VALUES)


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        ("Lab 3\n\nx,y\n" + ROWS, ["title line"]),
        ("Pendulum, second try\nx,y\n" + ROWS, ["title line"]),
        ("sep=,\nx,y\n" + ROWS, ["title line"]),
        ("Samples,20\nRate,5\nx,y\n" + ROWS, ["title line"] * 2),
        ("Group,\nx,y\n" + ROWS, ["title line"]),
        ("x,y\ncm,kg\n" + ROWS, ["units row"]),
        ("x,y\nfurlong,stone\n" + ROWS, ["units row"]),
        ("x,y\n-,-\n" + ROWS, ["units row"]),
        ("Title\nx,y\n[s],\n" + ROWS, ["title line", "units row"]),
        ("x,y\n1,2.5\n# 2,3\n3,4\n,\n5,6\n", ["comment", "blank row"]),
        ("x,y\n1,2.5\nx,y\n3,4\n5,6\n", ["repeated header"]),
        ("x,y\n" + ROWS + "Measured twice,\nSource: NASA, 2020\n", ["note"] * 2),
        ("```csv\nx,y\n" + ROWS + "```\n", ["title line", "comment"]),
        ("x,y\n" + ROWS + "Total,12.5\n", ["totals row"]),
        ("x,y\n" + ROWS + "\nFit\nslope,offset\n7,8\n", ["line of a later table"] * 3),
        ("x,y\n1,2.5\n2,1,200\n3,4\n5,6\n", ["row with too many cells"]),
        ("x y\n1 2.5\n9\n3 4\n5 6\n", ["row with too few cells"]),
    ],
)
def test_lines_that_are_not_data(text, reasons):
    check(text, ["x", "y"], VALUES, reasons)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (ROWS, VALUES),
        ("1,5;2,5\n3,5;4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("1,5 2,5\n3,5 4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("NA,1\n" + ROWS, [[NAN, 1], *VALUES]),
        ("<0.1,1\n" + ROWS, [[NAN, 1], *VALUES]),
        ("#DIV/0!,1\n" + ROWS, [[NAN, 1], *VALUES]),
        ("0,1\n" + ROWS, [[0, 1], *VALUES]),
        ("1990,1995\n1992,1999\n", [[1990, 1995], [1992, 1999]]),
        ("7,8", [[7, 8]]),
    ],
)
def test_first_row_of_data_is_not_a_header(text, values):
    check(text, ["col1", "col2"], values)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("land,2019,2020", ["land", "2019", "2020"]),
        ("land,2024-01-01,2024-02-01", ["land", "2024-01-01", "2024-02-01"]),
        ("land,2019,change", ["land", "2019", "change"]),
        (",0,1", ["col1", "0", "1"]),
        ("x,y", ["col1", "x", "y"]),
        ("#,x,y", ["col1", "x", "y"]),
        ("a,a,a_2", ["a", "a_3", "a_2"]),
        ("dose,10 mg,20 mg", ["dose", "10 mg", "20 mg"]),
        ("well,Na,Nd", ["well", "Na", "Nd"]),
        ("n,m,s", ["n", "m", "s"]),
        ("<b>x</b>,=1+1,房价", ["<b>x</b>", "=1+1", "房价"]),
        ('"a ""b""","two\nlines","c,d"', ['a "b"', "two\nlines", "c,d"]),
    ],
)
def test_names(header, names):
    check(NAMED.replace("name,x,y", header), names, VALUES)


@pytest.mark.parametrize(
    ("row", "values"),
    [
        ("Total Recall,2,3", [2, 3]),
        ("Max,5,6", [5, 6]),
        ("#1,2,3", [2, 3]),
        ("Dan,n/a,n/a", [NAN, NAN]),
        ("Dan,absent,absent", [NAN, NAN]),
        ("Dan,,", [NAN, NAN]),
        ("Dan,2", [2, NAN]),
        ('5" pipe,2,3', [2, 3]),
        ('"Dan\nsmith",2,3', [2, 3]),
    ],
)
def test_odd_row_is_data_both_first_and_last(row, values):
    check(NAMED.replace("Ann", f"{row}\nAnn"), ["name", "x", "y"], [values, *VALUES])
    check(NAMED + row, ["name", "x", "y"], [*VALUES, values])


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (NAMED + "Grand Total,9,12.5", 1),
        (NAMED + ",9,12.5", 1),
        (NAMED + "Yhteensä,9,12.5", 1),
        (NAMED + "Average,3,4.17\nSD,2,1.76", 2),
        (NAMED.replace("Ann", "Total,9,12.5\nAnn"), 1),
        (NAMED.replace("Eve", "Subtotal,4,6.5\nEve") + "Total,9,12.5", 2),
    ],
)
def test_totals(text, count):
    check(text, ["name", "x", "y"], VALUES, ["totals row"] * count)
    assert list(read_pasted(text).data.columns[0].text) == ["Ann", "Bob", "Eve"]


def test_row_that_happens_to_be_a_sum_or_to_be_called_total_is_data():
    check("x,y\n" + ROWS + "9,12.5", ["x", "y"], [*VALUES, [9, 12.5]])
    check(NAMED.replace("Bob", "Total"), ["name", "x", "y"], VALUES)


def test_short_row_whose_cells_have_moved_is_left_out():
    check(NAMED + "7,8", ["name", "x", "y"], VALUES, ["row with too few cells"])


def test_tabs_beat_the_spaces_inside_cells():
    check("Room 1\t1\t2.5\nRoom 2\t3\t4\nRoom 3\t5\t6\n", ["col1", "col2", "col3"], VALUES)


def test_aligned_text_with_phrases_and_gaps():
    check(
        "big city   x  y\nNew York   1  2.5\nRome   3  4\nSan Jose   5  6",
        ["big city", "x", "y"],
        VALUES,
    )
    check("t (s) v (m/s)\n1 2.5\n3 4\n5 6\n", ["t (s)", "v (m/s)"], VALUES)
    check(
        " a   b   c\n 1  20   3\n 4       6\n    80   9\n 1   2   3\n",
        list("abc"),
        [[1, 20, 3], [4, NAN, 6], [NAN, 80, 9], [1, 2, 3]],
    )


def test_one_column_of_decimal_commas():
    check("price\n1,5\n2,25\n", ["price"], [[1.5], [2.25]])


def test_options_overrule_the_reader():
    check("1,2\n" + ROWS, ["1", "2"], VALUES, header_row=1)
    check("a,b\nx,y\n" + ROWS, ["x", "y"], VALUES, ["title line"], header_row=2)
    check("x,y\n" + ROWS, ["col1", "col2"], [[NAN, NAN], *VALUES], header_row=0)
    check("1,5\n2,5\n", ["col1"], [[1.5], [2.5]], separator=";")


def test_summary_and_line_numbers():
    reading = read_pasted('Lab 3\nname;x;y\n"A\nB";1;2,5\nC;3;oops\nD;5;1\nE;1\nTotal;10;3,5\n')
    assert reading.summary == (
        "Read 4 rows. Found 3 columns. Split at semicolons. Decimals have commas. "
        "Left out 1 line without data. Left out 1 totals row. "
        "1 short row ends in gaps. 1 unreadable cell is a gap."
    )
    assert reading.skipped == (
        SkippedLine(1, "Lab 3", "title line"),
        SkippedLine(8, "Total | 10 | 3,5", "totals row"),
    )
    assert reading.options == ReadOptions(";", ",", 2, "utf-8")


def test_two_columns_of_whole_numbers_are_not_decimals():
    check("x,y\n1,2\n\n3,4\n", ["x", "y"], [[1, 2], [3, 4]])
    check("Price ($),y\n1,2\n3,4\n", ["Price ($)", "y"], [[1, 2], [3, 4]])
    check("Table 3\n1,2\n3,4\n", ["col1", "col2"], [[1, 2], [3, 4]], ["title line"])
    check("Full name,score\nPupil 1,85\nPupil 2,90\n", ["Full name", "score"], [[85], [90]])


def test_numbers_split_by_their_own_commas_are_refused():
    with pytest.raises(InputError, match="Line 1 has 2 names but the rows have 3 cells"):
        read_pasted("name,price\nAnn,399,900\nBob,329,900\n")


@pytest.mark.parametrize("title", ["# made 2020-01-01", "Growth by week of the year"])
def test_title_above_rows_without_a_header_names_nothing(title):
    check(f'{title}\n"1" 2.5\n"3" 4\n"5" 6\n', ["col1", "col2"], VALUES, ["title line"])
