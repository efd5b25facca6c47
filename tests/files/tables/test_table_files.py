import subprocess
import sys
from datetime import date, datetime, time, timedelta

import numpy as np
import openpyxl
import pytest

from linreg_gui.core import limits
from linreg_gui.core.errors import Cancelled, InputError
from linreg_gui.files.tables import text as text_module
from linreg_gui.files.tables.reader import read_table
from linreg_gui.files.tables.reading import ReadOptions

LONG = 40_000


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, ReadOptions(**options))

    return read


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(text_module, "PIECE", 1 << 16)


def long_table(changes, separator=","):
    lines = [changes.get(row, f"{row}{separator}{row % 7}") for row in range(LONG)]
    return "\n".join([f"x{separator}y", *lines])


def workbook(folder, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["m²", "€"]),
        ("utf-8", ["48 ℃ № ✅", "µ"]),
        ("utf-8-sig", ["x", "y"]),
        ("utf-16", ["Größe", "y"]),
        ("gbk", ["房屋面积", "销售价格"]),
        ("cp1252", ["Größe", "Preis in €"]),
        ("cp1251", ["Площадь квартиры", "Цена"]),
        ("gbk", ["面积", "价格"]),
        ("big5", ["房屋面積", "銷售價格"]),
        ("cp949", ["광고비용", "매출액"]),
        ("cp1250", ["wysokość", "ciśnienie"]),
        ("cp1253", ["ηλικία", "μισθός"]),
        ("utf-16-le", ["x", "y"]),
        ("utf-8", ["θ", "α"]),
        ("cp932", ["部屋の広さ", "ねだん"]),
    ],
)
@pytest.mark.parametrize("rows", [2, LONG])
def test_encodings(read, encoding, names, rows):
    data = read((",".join(names) + "\r\n" + "1,2\r\n" * rows).encode(encoding)).data
    assert (data.names, data.size) == (names, rows)


def test_encoding_can_be_given(read):
    assert read("ąę,y\n1,2\n".encode("cp1250"), encoding="cp1250").data.names == ["ąę", "y"]


@pytest.mark.usefixtures("small_pieces")
class TestLongFiles:
    @pytest.mark.parametrize(
        ("cell", "value"),
        [("", np.nan), ("n/a", np.nan), ("inf", np.nan), ("2.5", 2.5), ('"1,200"', 1200)],
    )
    def test_surprise_on_a_late_row(self, read, cell, value):
        x, y = read(long_table({30_000: f"30000,{cell}"})).data.columns
        expected = np.arange(LONG) % 7.0
        expected[30_000] = value
        np.testing.assert_array_equal(y.values, expected)
        np.testing.assert_array_equal(x.values, np.arange(LONG))

    def test_late_decimal_comma_settles_earlier_cells(self, read):
        changes = {0: "0;1.200", 20_000: "0;1.300", 39_000: "0;2,5"}
        y = read(long_table(changes, ";")).data.columns[1]
        assert (y.values[list(changes)].tolist(), y.doubt) == ([1200, 1300, 2.5], None)

    def test_late_accent_decides_the_encoding(self, read):
        content = long_table({30_000: "30000,non mesuré à côté"}).encode("cp1252")
        cells = read(content).data.columns[1].text
        assert cells[29_999:30_001] == ["4", "non mesuré à côté"]
        assert list(cells)[:30_000] == [str(row % 7) for row in range(30_000)]

    def test_late_lines_keep_their_numbers(self, read):
        reading = read(long_table({10_000: "", 20_000: "1,2,3", 35_000: "# pause"}))
        assert [line.number for line in reading.skipped] == [20_002, 35_002]
        assert reading.data.size == LONG - 3

    def test_line_breaks_in_cells_survive_the_cuts(self, read):
        data = read("name,x\n" + '"a\nb\nc",1\n' * LONG).data
        assert list(data.columns[0].text) == ["a\nb\nc"] * LONG

    def test_mixed_line_ends(self, read):
        values = read("x,y\n" + "1,2\r3,4\n" * LONG).data.columns[0].values
        assert values.tolist() == [1, 3] * LONG

    def test_list_of_skipped_lines_is_capped(self, read):
        reading = read("x,y\n" + "1,2\n# no\n" * LONG)
        assert (len(reading.skipped), "40,000 lines" in reading.summary) == (100, True)

    def test_progress_rises_and_can_cancel(self, tmp_path):
        path = tmp_path / "long.csv"
        path.write_text(long_table({}))
        seen = []
        read_table(path, progress=seen.append)
        assert seen == sorted(seen) and len(set(seen)) > 5 and seen[-1] == 1

        def cancel_midway(fraction):
            if 0.3 < fraction < 0.7:
                raise Cancelled

        with pytest.raises(Cancelled):
            read_table(path, progress=cancel_midway)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "It is empty"),
        ("x,y\n", {}, "no rows of numbers"),
        ("Dear reader,\nhello.\n", {}, "no rows of numbers"),
        (np.random.default_rng(0).bytes(5000), {}, "neither text nor a workbook"),
        (bytes(5000), {}, "neither text nor a workbook"),
        (b"PK\x03\x04 and no more", {}, "damaged"),
        ("1," * limits.MAX_COLUMNS + "1", {}, "5,001.*5,000"),
        ("1\n" * (limits.MAX_ROWS + 500), {}, "10,000,50.*10,000,000"),
        ("1" * 5_000_000, {}, "too long"),
        ("1,2\n", {"encoding": "klingon"}, "no encoding called “klingon”"),
        ("1,2\n", {"separator": "ab"}, "cannot be the separator"),
        ("1,2\n", {"decimal": ";"}, "decimal mark"),
        ("1,2\n", {"header_row": 9}, "Row 9 cannot be the header"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusal_names_the_file_and_the_cause(read, content, options, cause):
    with pytest.raises(InputError, match=f"^Cannot read “table.csv”. .*{cause}"):
        read(content, **options)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match=r"“gone\.csv”\. There is no such file"):
        read_table(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="It is a folder"):
        read_table(tmp_path)


def test_workbook_cells_keep_their_exact_values(tmp_path):
    rows = [
        [],
        [None, "Readings"],
        [None, "day", "tiny", "stored", "typed"],
        [None, date(1970, 1, 3), 1.234567890123e-12, 1.234, "2,5"],
        [None, datetime(1970, 1, 4, 6), "#DIV/0!", 2.345, 3.125],
    ]
    reading = read_table(workbook(tmp_path, Data=rows))
    data = reading.data
    assert (data.names, reading.options.header_row) == (["col1", *rows[2][1:]], 3)
    np.testing.assert_array_equal(
        [column.values for column in data.columns[1:]],
        [[2, 3.25], [1.234567890123e-12, np.nan], [1.234, 2.345], [2.5, 3.125]],
    )
    assert (data.columns[1].kind, data.text(2, 1)) == ("date", "#DIV/0!")
    assert not any(column.doubt for column in data.columns)


def test_workbook_opens_on_its_first_table_of_numbers(tmp_path):
    cover = [["Version", 2], ["Year", 2024], ["By", "Ann"]]
    path = workbook(tmp_path, Empty=[], Cover=cover, A=[[1, 2], [3, 4]], B=[[5, 6], [7, 8]])
    reading = read_table(path)
    assert (reading.options.sheet, reading.sheets) == ("A", ("Empty", "Cover", "A", "B"))
    assert read_table(path, ReadOptions(sheet="B")).data.columns[0].values.tolist() == [5, 7]
    with pytest.raises(InputError, match="no sheet “C”, only “Empty”"):
        read_table(path, ReadOptions(sheet="C"))


def test_workbook_cut_short_or_too_large(tmp_path):
    path = workbook(tmp_path, A=[[1, 2], [3, 4]])
    book = openpyxl.load_workbook(path)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match="cut short"):
        read_table(path)
    book.active["XFD1048576"] = 1
    book.save(path)
    with pytest.raises(InputError, match="more than 100,000,000 cells"):
        read_table(path)


def test_heavy_libraries_wait_until_they_are_needed(tmp_path):
    path = tmp_path / "plain.csv"
    path.write_text("x,y\n1,2\n3,4\n")
    script = """
import pathlib, sys
import linreg_gui.files.tables.reading
assert "polars" not in sys.modules
from linreg_gui.files.tables.reader import read_table
read_table(pathlib.Path(sys.argv[1]))
assert not {"chardet", "python_calamine"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, path], check=True)


def test_merged_cells_fill_their_range(tmp_path):
    rows = [
        ["Rainfall by plot"],
        ["year", "rain", None],
        [None, "north", "south"],
        [2020, 1, 2],
        [None, 3, 4],
        [2021, 5, None],
        ["Gauges were moved once"],
    ]
    path = workbook(tmp_path, A=[[None, *row] for row in [[], *rows]])
    book = openpyxl.load_workbook(path)
    for cells in ("B2:D2", "B3:B4", "C3:D3", "B5:B6", "C7:D7", "B8:D8"):
        book.active.merge_cells(cells)
    book.save(path)
    data = read_table(path).data
    assert data.names[1:] == ["year", "north", "south"]
    values = [column.values.tolist() for column in data.columns[1:]]
    assert values == [[2020, 2020, 2021], [1, 3, 5], [2, 4, 5]]


def test_workbook_durations_are_in_seconds(tmp_path):
    rows = [["lap", "at"], [timedelta(hours=26), time(8, 30)], [timedelta(seconds=1.5), time(0, 1)]]
    columns = read_table(workbook(tmp_path, A=rows)).data.columns
    assert [column.values.tolist() for column in columns] == [[93_600, 1.5], [30_600, 60]]


def test_first_lines_are_numbered_like_the_header(read, tmp_path):
    reading = read('  Lab "3"\r\n\r\n' + "é" * 900 + "\r\nx;y\r\n" + "1;2\r\n" * 900)
    assert reading.first_lines[:3] == ('  Lab "3"', "", "é" * 300)
    assert (reading.first_lines[reading.options.header_row - 1], len(reading.first_lines)) == (
        "x;y",
        100,
    )
    assert read("# note\n" * 250 + "x,y\n1,2\n").first_lines[250:] == ("x,y", "1,2")
    sheet = read_table(workbook(tmp_path, A=[[], [None, "x", "y"], [None, 1, 2.5], [None, 3, 4]]))
    assert sheet.first_lines == ("", "\tx\ty", "\t1\t2.5", "\t3\t4")


@pytest.mark.parametrize("cell", ["£{}", "{}°", "{}°C", "{} €", "{} m²"])
def test_signs_in_the_cells_of_a_western_windows_file(read, cell):
    text = "x,y\r\n" + "".join(f"{n},{cell.format(650 + n)}\r\n" for n in range(40))
    assert read(text.encode("cp1252")).data.values(1).tolist() == list(range(650, 690))
