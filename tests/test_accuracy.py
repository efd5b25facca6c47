"""The README's accuracy, on problems of our own that are as hard as NIST's reference sets.

Each table is written as decimal text and fitted through the command line. Its answer is worked out
from the same text in fractions, with no rounding at all.
"""

import json
from fractions import Fraction
from importlib.resources import files

import numpy as np
import pytest

from linreg_gui.cli import main
from tests.core.problems import exact_theta


def quintic(noise):
    """Large errors that no quintic can fit, which is what makes NIST's Wampler sets hard."""
    x = np.arange(21)
    errors = np.convolve(np.random.default_rng(0).integers(-9, 10, 15), [1, -6, 15, -20, 15, -6, 1])
    return zip(x, np.polyval([1] * 6, x) + noise * errors, strict=True)


def narrow_wave():
    """Degree 10 on a short range away from zero, as in Filip."""
    random = np.random.default_rng(1)
    x = random.uniform(-9, -3, 82)
    y = 0.85 + 0.07 * np.tanh(2 * x + 12) + random.normal(0, 0.003, 82)
    return zip(x.round(9), y.round(4), strict=True)


def heavy_loads():
    """A faint curvature in very large x, as in Pontius."""
    x = np.tile(np.arange(1, 21) * 150_000, 2)
    y = 7e-4 + 7e-7 * x - 3e-15 * x**2.0 + np.random.default_rng(2).normal(0, 2e-4, 40)
    return zip(x, y.round(5), strict=True)


def longley():
    text = files("linreg_gui.resources").joinpath("samples", "longley.csv").read_text("utf-8")
    return [line.split(",") for line in text.splitlines()[1:]]


@pytest.mark.parametrize(
    ("rows", "degree", "digits"),
    [
        (quintic(0), 5, 8.5),
        (quintic(10), 5, 8.5),
        (quintic(100_000), 5, 5),
        (narrow_wave(), 10, 10),
        (heavy_loads(), 2, 11),
        (longley(), 1, 11),
    ],
    ids=["exact quintic", "quintic", "noisy quintic", "degree 10", "large x", "Longley"],
)
def test_every_coefficient_has_its_digits(rows, degree, digits, tmp_path, capsys):
    cells = [[str(cell) for cell in row] for row in rows]
    path = tmp_path / "problem.csv"
    path.write_text("\n".join(map(",".join, cells)))
    terms = [(c, power) for c in range(len(cells[0]) - 1) for power in range(1, degree + 1)]
    features = [f"--feature=col{column + 1}^{power}" for column, power in terms]
    assert main(["fit", str(path), "--json", "--iterations=0", *features]) == 0
    found = json.loads(capsys.readouterr().out)["normal_equation"]["theta"]

    X = np.array([[1, *(Fraction(row[c]) ** power for c, power in terms)] for row in cells])
    expected = exact_theta(X, np.array([Fraction(row[-1]) for row in cells]))
    np.testing.assert_allclose(found, expected, rtol=10.0**-digits)
