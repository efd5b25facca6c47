"""A formula, evaluated exactly as it is written, gives back the curve."""

import re
from datetime import datetime, timedelta
from fractions import Fraction

import numpy as np
import pytest

from linreg_gui.core.data.dataset import Column, Dataset
from linreg_gui.core.data.entry import typed_numbers
from linreg_gui.core.explain.written import Style, formula, target_value, units_of_dates
from linreg_gui.core.formatting import number, numbers
from linreg_gui.files.outputs.formula import as_latex, as_text
from linreg_gui.files.outputs.report import text_report
from tests.core.problems import fitted, frame_showing

RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
DATE = r"\d{4}-\d\d-\d\d(?: [\d:.]+\d)?"


def days(text):
    since = datetime.fromisoformat(text) - datetime(1970, 1, 1)
    return Fraction(since // timedelta(microseconds=1), 86_400_000_000)


def evaluated(text, **columns):
    """As a reader with a calculator of endless precision would."""
    text = re.sub(r"\\text\{([^}]*)\}", r"\1", text.split(r"\quad")[0].splitlines()[0])
    text = re.sub(r"\\sqrt\{(\w+)\}|√(\w+)", r"sqrt(\1\2)", text.rpartition("=")[2])
    text = re.sub(r"([⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)", lambda power: f"**({power[0].translate(RAISED)})", text)
    signs = {r"\cdot": "*", r"\times": "*", "·": "*", "×": "*", "−": "-", "^": "**", ",": ""}
    for sign, plain in (signs | {"{": "(", "}": ")"}).items():
        text = text.replace(sign, plain)
    text = re.sub(
        rf"({DATE})|\d[\d.]*(?:e[-+]?\d+)?",
        lambda found: f"days('{found[1]}')" if found[1] else f"Fraction('{found[0]}')",
        text,
    )
    known = {"Fraction": Fraction, "days": days, "sqrt": lambda v: Fraction(float(v) ** 0.5)}
    rows = (
        dict(zip(columns, map(Fraction, row), strict=True))
        for row in zip(*columns.values(), strict=True)
    )
    return np.array([float(eval(text.strip(), known | row)) for row in rows])


def exact_fit(terms, y):
    """The least-squares predictions, by Gram–Schmidt in fractions."""
    y, basis = np.array([Fraction(value) for value in y]), []
    for term in terms:
        for earlier in basis:
            term = term - earlier * (term @ earlier) / (earlier @ earlier)
        basis.append(term)
    return sum(term * (y @ term) / (term @ term) for term in basis).astype(float)


MODELS = {
    "x": lambda x, z: x,
    "x^2": lambda x, z: x**2,
    "x^3": lambda x, z: x**3,
    "x^4": lambda x, z: x**4,
    "x^5": lambda x, z: x**5,
    "z": lambda x, z: z,
    "x*z": lambda x, z: x * z,
    "sqrt(z)": lambda x, z: np.array([Fraction(float(v) ** 0.5) for v in z]),
}
CHOICES = (
    *(["x"], ["x", "x^2"], ["x^2"], ["x^2", "x^3"], ["x", "x^2", "x^3", "x^4", "x^5"]),
    *(["x", "z", "x*z"], ["x^3", "x", "sqrt(z)"], ["z", "sqrt(z)", "x", "x^2"]),
)
AXES = (
    *((0, 10), (-5, 10), (400, 3600), (2005, 15), (1.7e9, 290), (-273.15, 1.5), (1e-6, 3e-9)),
    *((19_783.5, 240 / 86_400, "date"), (18_000, 900, "date")),
)


@pytest.mark.parametrize("seed", range(90))
def test_every_way_of_writing_h_gives_back_the_curve(seed):
    random = np.random.default_rng(seed)
    (start, width, *kind), features = AXES[seed % len(AXES)], CHOICES[seed % len(CHOICES)]
    u, z = random.uniform(size=20), random.uniform(1, 50, 20).round(1)
    x, scale = start + width * u, 10.0 ** random.integers(-6, 7)
    y = scale * (np.sin(4 * u) + z / 40 + random.normal(0, 0.1, 20) + random.choice([0, 0, 5e4]))
    intercept, step = random.random() < 0.8, int(random.choice([0, 2, 30, 200]))
    data = Dataset("t", (Column("x", x, *kind), Column("z", z), Column("y", y)))
    fit = fitted(data, *features, intercept=intercept, iterations=step)

    exactly = [np.array([Fraction(v) for v in column]) for column in (x, z)]
    terms = [MODELS[name](*exactly) for name in features]
    best = exact_fit([exactly[0] ** 0] * intercept + terms, y)
    raw = np.array(terms, float).T
    scaled = (raw - intercept * raw.mean(axis=0)) / raw.std(axis=0)
    theta = fit.theta(step)
    curve = scaled @ theta[intercept:] + intercept * theta[0]

    [printed] = [
        line
        for line in text_report(frame_showing(fit), None).splitlines()
        if line.startswith("h(x)")
    ]
    for text in (
        formula(fit, theta),
        as_text(fit, fit.theta(step)),
        as_latex(fit, fit.theta(step)),
        printed,
    ):
        assert np.abs(evaluated(text, x=x, z=z) - curve).max() <= 1e-3 * y.std(), text
    text = formula(fit, fit.exact)
    assert np.abs(evaluated(text, x=x, z=z) - best).max() <= 1e-3 * y.std(), text
    assert fit.exact.cost == pytest.approx(((y - best) ** 2).mean() / 2, rel=1e-6)
    assert not fit.exact.singular


def test_years_are_written_about_a_round_year():
    year = np.arange(2005.0, 2021)
    fit = fitted(
        {"year": year, "y": 3 + 2 * (year - 2010) + (year - 2010) ** 2 / 10}, "year", "year^2"
    )
    short = Style(write=number)
    assert formula(fit, fit.exact, short) == "3 + 2·(year − 2010) + 0.1·(year − 2010)²"
    assert fit.exact_in_data_units == pytest.approx([3 - 4020 + 404_010, 2 - 402, 0.1], rel=1e-12)


def test_an_exact_line_has_no_dust():
    fit = fitted({"x": [1, 2, 3], "y": [2, 4, 6]})
    assert as_text(fit, fit.theta(fit.run.last)) == "h(x) = 0 + 2*x"
    assert formula(fit, fit.exact) == "0 + 2.0000·x"
    assert "×10⁻" not in text_report(frame_showing(fit), None)


def test_dates_are_written_as_dates_with_their_unit():
    day = Column("day", np.array([19_732.0, 19_742, 19_762]), "date")
    share = Column("share", np.array([10.0, 15, 25]))
    forward, backward = (
        fitted(Dataset("t", (day, share))),
        fitted(Dataset("t", (share, day)), target="day"),
    )
    assert formula(forward, forward.exact) == "21.000 + 0.5000·(day − 2024-02-01)"
    assert formula(backward, backward.exact) == "2023-12-21 + 2.0000·share"
    assert units_of_dates(forward) == units_of_dates(backward) == "Dates are counted in days."
    assert "since 1970-01-01" in as_text(forward, forward.theta(0))
    assert target_value(backward, 19_763.0) == "2024-02-10"


@pytest.mark.parametrize("values", [(334_302.0, 99_411.0, 3267.0), (-1.25e-7, 1650.0), (12_500.0,)])
def test_a_list_of_numbers_is_read_back_as_it_is_written(values):
    written = f"({numbers(values, 6)})"
    for text in (written, written.replace(";", ","), ",".join(map(repr, values))):
        assert typed_numbers(text, len(values)) == values
