import csv
import io
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.core.errors import InputError
from linreg_gui.files.tables.reader import read_pasted, read_table
from linreg_gui.files.tables.reading import ENCODINGS, SEPARATORS, ReadOptions

CELLS = st.sampled_from(
    [
        *[
            "",
            "1",
            "2",
            "0",
            "2.5",
            "3,5",
            "1.234",
            "1,234",
            "1e308",
            "-1e999",
            "$5",
            "(3)",
            "5 kg",
        ],
        *[
            "x",
            "y",
            "Total",
            "Mean",
            "n/a",
            "#",
            "# a",
            "a:",
            "---",
            "kg",
            "é",
            "\0",
            '"',
            '"a\nb"',
        ],
        *["2019", "2020", "01/02/2024", "13.02.24", "2024-02-30", "0000-01-01", "1/2/0000", " "],
        *["2009-10", "Feb-08", "1:30", "6 p", "$-", "-999", "missing -999", "@attribute a"],
    ]
) | st.text(max_size=3)
OPTIONS = st.just(ReadOptions()) | st.builds(
    ReadOptions,
    separator=st.sampled_from([None, ".", *SEPARATORS.values()]),
    decimal=st.sampled_from([None, ".", ","]),
    header_row=st.none() | st.integers(0, 4),
    encoding=st.sampled_from([None, *ENCODINGS]),
    date_order=st.sampled_from([None, "dmy", "mdy"]),
)
SEPARATOR = st.sampled_from(list(SEPARATORS.values()))


def check_promises(reading):
    data = reading.data
    assert data.size and data.numeric
    assert all(data.names) and len(set(data.names)) == len(data.names)
    assert "\n" not in reading.summary
    for column in data.columns:
        assert len(column.values) == data.size and not np.isinf(column.values).any()
        assert column.text is None or len(list(column.text)) == data.size


@given(st.lists(st.lists(CELLS, max_size=5), max_size=8), SEPARATOR, OPTIONS)
def test_any_text_is_read_or_refused(rows, separator, options):
    with suppress(InputError):
        check_promises(read_pasted("\n".join(separator.join(row) for row in rows), options))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "table.csv"


@given(st.sampled_from([b"", b"x,y\n1,2\n", b"\xff\xfe", b"PK\x03\x04"]), st.binary(), OPTIONS)
def test_any_bytes_are_read_or_refused(path, start, rest, options):
    path.write_bytes(start + rest)
    with suppress(InputError):
        check_promises(read_table(path, options))


NUMBERS = st.floats(allow_nan=False, allow_infinity=False)


@given(st.lists(st.tuples(NUMBERS, NUMBERS, NUMBERS), min_size=1), SEPARATOR, st.booleans())
def test_written_numbers_come_back_exactly(rows, separator, header):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([("a", "b", "c")] * header + rows)
    columns = read_pasted(stream.getvalue()).data.columns
    assert list(zip(*(column.values for column in columns), strict=True)) == rows
