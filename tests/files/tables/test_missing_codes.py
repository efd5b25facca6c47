import numpy as np
import pytest

from linreg_gui.files.tables.reader import read_pasted, read_table
from linreg_gui.files.tables.reading import ReadOptions

MARKS = [51, 58, 60, 66, 71, 75, 80]


def read(values, above="", below="", missing=None):
    rows = "".join(f"{row + 0.5};{value}\n" for row, value in enumerate(values))
    return read_pasted(f"{above}\nx;y\n{rows}{below}", ReadOptions(missing=missing))


def outcome(*arguments, **named):
    """The number of gaps, and the code in doubt."""
    column = read(*arguments, **named).data.columns[1]
    return np.isnan(column.values).sum(), column.doubt and column.doubt.cell


@pytest.mark.parametrize(
    ("line", "cell"),
    [
        ("# Missing months are denoted by -99.99.", "-99.99"),
        ("# Months that are missing are\n# filled with -9.99", "-9.99"),
        ("Missing value: -5", "-5"),
        ("Missing: -999", "-999.0"),
        ("# _FillValue = 1.0e+20", "1e20"),
        ("NODATA_value -9999", "-9999"),
        ("NULL.   -999.25 : null value", "-999.2500"),
        ("Fehlwerte: -99,9", "-99,9"),
        ("# 999 = not measured", "999"),
        ("# 0 means no data", "0"),
        ("# Missing values are coded as 0", "0"),
        ("# -1 if missing", "-1"),
    ],
)
def test_declared_code_is_a_gap(line, cell):
    assert outcome([*MARKS, cell], above=line) == (1, None)
    assert outcome([*MARKS, cell], above=line, missing=()) == (0, None)


def test_code_declared_in_a_footnote_is_counted():
    reading = read([-99, *MARKS, -99], below="Note: -99 stands for a missing value")
    assert "2 cells of -99 are gaps." in reading.summary


@pytest.mark.parametrize("line", ["# Missing values: 80", "# Data for 51-80 are missing"])
def test_number_beside_the_word_missing_need_not_be_a_code(line):
    assert outcome([-80, *MARKS], above=line) == (0, None)


def test_code_declared_in_a_name():
    data = read_pasted("x,age (999 = missing)\n1,30\n2,999\n3,41\n").data
    np.testing.assert_array_equal(data.columns[1].values, [30, np.nan, 41])


def test_declared_code_in_the_midst_of_a_column_is_a_doubt():
    assert outcome([-3, -1, 0, 2], above="# Days: -1 if missing") == (0, "-1")


@pytest.mark.parametrize(
    ("code", "rest"),
    [
        (9999, MARKS),
        (999, [0, 90, 180, 270, 360]),
        (99, [1, 2, 3, 4, 5]),
        (99, [0, 1, 1, 0]),
        (999.9, [-5.2, 3.1, 28.4]),
        (-99.9, [-21.5, -18, -3.2, 4, 12.8, 35]),
        (-200, [2, 9, 14, 30, 55, 380, 1479]),
        (-200, [-1.9, 0.3, 12, 25, 44]),
        (-999, [1200, 3000, 5000, 9000]),
        (-1, MARKS),
        (-32768, [-12, 300, 4100]),
        (9.96921e36, MARKS),
    ],
)
def test_repeated_far_code_is_a_doubt_until_settled(code, rest):
    values = [code, *rest, code]
    assert outcome(values) == (0, str(code))
    assert outcome(values, missing=(str(code),)) == (2, None)
    assert outcome(values, missing=()) == (0, None)


@pytest.mark.parametrize(
    "values",
    [
        [0, 0, 0, 0, 510, 580, 600],
        [3, 5, 8, 12, 100, 100, 100],
        [*MARKS, 99, 99],
        [*MARKS, 999999],
        [1997, 1998, 1999, 1999],
        [199, 299, 349, 999, 999],
        [4.99, 19.99, 99.99, 99.99],
        [-1, -1, 1, 1],
        [-1, -1, 0, 1, 1],
        [-1, -1, 0, 2, 3, 7],
        [-9, -9, -3, -2, -1, 0, 1],
        [-100, -100, -20, 5, 10, 12],
        [0, 0, 99, 99],
    ],
)
def test_ordinary_values_raise_no_doubt(values):
    assert outcome(values) == (0, None)


def test_one_row_of_codes_is_a_repetition_too():
    columns = read_pasted("x,y\n1,5\n2,7\n-999,-999\n4,8\n").data.columns
    assert [column.doubt.cell for column in columns] == ["-999", "-999"]


@pytest.mark.parametrize("codes", [(-200, 9999), (8888, 9999), (-999, -99)])
def test_settling_one_code_leaves_the_other_in_doubt(codes):
    values = [*codes, *MARKS, *codes]
    for settled, other in (map(str, codes), map(str, codes[::-1])):
        assert outcome(values, missing=(settled,)) == (2, other)
        assert outcome(values, missing=(settled, other)) == (4, None)
        assert outcome(values, missing=(settled, "none")) == (2, None)


def test_given_code_adds_to_the_declared_one():
    assert outcome([0, -99, *MARKS], above="# missing: -99", missing=("0",)) == (2, None)


def test_word_or_date_can_be_a_code():
    assert outcome(["M"] * 9 + [3, 4], missing=("M",)) == (9, None)
    assert outcome(["1900-01-01", "2024-03-05"], missing=("1900-01-01",)) == (1, None)


def test_code_with_a_thousands_mark():
    assert outcome(["9,999", "1,200.5", 9999], missing=("9,999",)) == (2, None)


def test_real_tables_raise_no_such_doubt(reference_data):
    folders = ("textbook", "tables", "nist", "course")
    paths = [path for folder in folders for path in (reference_data / folder).iterdir()]
    for path in [*paths, reference_data / "awkward" / "one_huge_size.csv"]:
        if path.suffix != ".json":
            doubts = [column.doubt for column in read_table(path).data.columns]
            assert not any(doubt and doubt.option == "missing" for doubt in doubts), path


@pytest.mark.parametrize("codes", [(-99, -88), (999, 997), (-99, -77)])
def test_a_code_is_not_hidden_by_its_companion(codes):
    data, asked = read([*MARKS, *codes, *codes]).data, []
    while doubt := data.columns[1].doubt:
        data, asked = data.settled(1, other=True), [*asked, int(doubt.cell)]
    assert sorted(asked) == sorted(codes)
    assert data.values(1)[~np.isnan(data.values(1))].tolist() == MARKS
