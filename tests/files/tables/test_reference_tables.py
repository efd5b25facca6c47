import json

import numpy as np
import pytest

from linreg_gui.files.tables.columns import unique_names
from linreg_gui.files.tables.reader import read_table

TABLE_COUNT = 16


@pytest.mark.parametrize("place", range(TABLE_COUNT))
def test_real_table_gives_its_header_rows_and_line(reference_data, place):
    folder = reference_data / "tables"
    tables = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    name, expected = sorted(tables.items())[place]
    reading = read_table(folder / name)
    data = reading.data

    x, y = (data.columns[data.numeric_column(expected[role])] for role in ("feature", "target"))
    used = ~np.isnan(x.values + y.values)
    assert used.sum() == expected["rows_used"], name
    line = np.polynomial.Polynomial.fit(x.values[used], y.values[used], 1).convert()
    assert line.coef == pytest.approx(expected["theta"], rel=1e-9), name
    assert data.names == unique_names(expected["header"] or [""] * len(data.columns))
    doubted = [column.name for column in data.columns if column.doubt]
    assert doubted == (data.names[-1:] if "ambiguous" in (expected["note"] or "") else [])

    again = read_table(folder / name, reading.options)
    assert again.summary == reading.summary
    for first, second in zip(data.columns, again.data.columns, strict=True):
        np.testing.assert_array_equal(first.values, second.values)


@pytest.mark.parametrize(("pattern", "header_lines"), [("nist/*.csv", 1), ("course/*.txt", 0)])
def test_plain_files_are_read_to_the_last_bit(reference_data, pattern, header_lines):
    paths = sorted(reference_data.glob(pattern))
    assert paths
    for path in paths:
        lines = path.read_text().split()[header_lines:]
        expected = [[float(cell) for cell in line.split(",")] for line in lines]
        columns = read_table(path).data.columns
        assert np.column_stack([column.values for column in columns]).tolist() == expected
        assert not any(column.doubt for column in columns)
