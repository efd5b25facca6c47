import numpy as np
import pytest

from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.core.data.roles import default_input, default_target, target_is_evident
from linreg_gui.files.samples import load_sample
from linreg_gui.files.tables.reader import read_table

RANDOM = np.random.default_rng(1)
A, B, C = RANDOM.uniform(10, 90, (3, 30))
COUNT, YEARS = np.arange(1, 31), np.arange(1991, 2021)
CODES = RANDOM.permutation(30) * 1_037 + 500_000
SPARSE = np.where(COUNT < 5, C, np.nan)


def roles(data):
    target = default_target(data)
    return data.names[default_input(data, target)], data.names[target], target_is_evident(data)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("g", np.full(30, 9.81)),
        ("CustomerID", CODES),
        ("customerid", CODES),
        ("Δv (s)", C / 100),
        ("dv", C / 100),
        ("u(v)", C / 100),
        ("zip_code", CODES // 9_000),
        ("Sample No.", CODES),
        ("col1", COUNT),
        ("Rank", COUNT),
        ("Unnamed: 0", COUNT - 1),
        ("std. error", C),
        ("mass_unc (g)", C),
        ("± (cm)", C),
        ("scratch", SPARSE),
    ],
)
def test_column_that_is_never_chosen(name, values):
    for columns in ({name: values, "u": A, "v": B}, {"u": A, "v": B, name: values}):
        assert roles(dataset_of("t", columns)) == ("u", "v", True)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"y": A, "x1": B, "x2": C}, ("x1", "y", True)),
        ({"x": A, "y": B, "z": C}, ("x", "z", False)),
        ({"target": A, "u": B, "v": C}, ("u", "target", True)),
        ({"level": A, "year": YEARS}, ("year", "level", True)),
        ({"week": COUNT, "rain": A, "height": B}, ("week", "height", False)),
        ({"load (N)": COUNT, "rain": A, "height": B}, ("load (N)", "height", False)),
        ({"fahrenheit": A * 1.8 + 32, "wind": B, "celsius": A}, ("wind", "celsius", False)),
        ({"area ft": A, "tax": B, "area m": A * 0.0929}, ("area ft", "tax", False)),
        ({"temp_c": A / 9, "v": B, "temp_f": np.rint(A / 5 + 32)}, ("temp_c", "v", False)),
        ({"pay_2019": A, "v": B, "pay_2020": A + C / 9}, ("pay_2019", "pay_2020", False)),
        ({"u": A, "v": B, "Δv": C}, ("u", "Δv", False)),
        ({"u": A, "v": B, "train": COUNT % 2}, ("u", "v", False)),
        ({"no of rooms": CODES, "price index": B}, ("no of rooms", "price index", True)),
        ({"col1": CODES, "u": A, "v": B}, ("u", "v", True)),
        ({"col1": YEARS, "u": A, "v": B}, ("col1", "v", False)),
        ({"price": A, "demand": B}, ("price", "demand", True)),
        # Nothing else exists.
        ({"step": COUNT, "error": A}, ("step", "error", True)),
        ({"u": A, "v": np.ones(30)}, ("u", "v", True)),
        ({"score": A, "id": CODES}, ("id", "score", True)),
        ({"u": A, "twice": 2 * A, "id": CODES}, ("u", "twice", True)),
        ({"u": [], "v": []}, ("u", "v", True)),
        ({"u": [1e300, -1e300, 5], "v": [1e308, 1e308, 0]}, ("u", "v", True)),
    ],
)
def test_roles(columns, expected):
    assert roles(dataset_of("t", columns)) == expected


def test_added_rows_count():
    data = dataset_of("t", {"u": [], "v": [], "w": []}).with_added([[1, 5, 7], [3, 2, 7]])
    assert roles(data)[:2] == ("u", "v")


@pytest.mark.parametrize("key", ["houses", "galileo", "engel", "stackloss", "longley"])
def test_samples_predict_their_last_column_from_their_first(key):
    data = load_sample(key)
    assert roles(data)[:2] == (data.names[0], data.names[-1])


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("textbook/ames.csv", ("area", "price", False)),
        ("textbook/Advertising.csv", ("TV", "Sales", True)),
        ("textbook/Auto.csv", ("cylinders", "mpg", False)),
        ("textbook/Credit.csv", ("Income", "Balance", False)),
        ("textbook/prostate.data", ("lcavol", "lpsa", False)),
        ("tables/currency_thousands.csv", ("Carat", "Price", False)),
        ("nist/Longley.csv", ("x1", "y", True)),
        ("course/ex1data2.txt", ("col1", "col3", False)),
    ],
)
def test_real_tables(reference_data, path, expected):
    assert roles(read_table(reference_data / path).data) == expected
