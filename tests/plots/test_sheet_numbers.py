"""The numbers that the readout, the names of runs and the sheets paint."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from linreg_gui.core.descent.rules import RULES
from linreg_gui.export.step_line import StepLine
from linreg_gui.plots.cost.history import HistoryPlot
from linreg_gui.plots.drawing.theme import LIGHT
from linreg_gui.plots.fit.point_editor import PointEditor
from linreg_gui.plots.sheets.equation_sheet import EquationSheet
from linreg_gui.plots.sheets.readout import Readout
from linreg_gui.plots.sheets.step_sheet import StepSheet
from tests.plots.sight import arithmetic, look, numbers_in, value_of
from tests.plots.textbook import Textbook, Y

WIDE = (1100, 260)
FOUR_DIGITS = 6e-4


def under(seen, heading):
    x, y = seen.one("text", text=heading).point
    [cell] = [mark for mark in seen.all("text") if mark.point[0] == x and mark.point[1] > y]
    return value_of(cell.text)


@pytest.mark.parametrize("intercept", [True, False])
def test_the_readout(intercept):
    book = Textbook("x", "z", intercept=intercept)
    seen, errors = look(Readout, book.frame(), WIDE), book.X @ book.thetas[3] - Y
    total = ((Y - intercept * Y.mean()) ** 2).sum()
    measures = {
        "α": 0.3,
        "J": (errors**2).mean() / 2,
        "R²" if intercept else "R² (about 0)": 1 - (errors**2).sum() / total,
        "RMSE": np.sqrt((errors**2).mean()),
    }
    assert {name: under(seen, name) for name in measures} == approx(measures, rel=FOUR_DIGITS)
    hypothesis = seen.one("text", LIGHT.current).text
    assert numbers_in(hypothesis) == approx(book.unscaled(book.thetas[3]), rel=FOUR_DIGITS)
    assert hypothesis.index("·x") < hypothesis.index("·z")
    scaled = next(text for text in seen.words if "scaled θ" in text)
    assert numbers_in(scaled) == approx(book.thetas[3], rel=FOUR_DIGITS)
    exact = look(Readout, book.frame(compare=True), WIDE).one("text", LIGHT.exact).text
    assert numbers_in(exact) == approx(book.exact, rel=FOUR_DIGITS)


def test_a_long_exact_formula_is_written_whole_and_within_the_readout():
    book = Textbook()
    book.features = "x", "z", "x^2", "x*z", "sqrt(x)"
    frame = book.frame(compare=True)
    height = Readout.height_for(frame, 300)
    lines = look(Readout, frame, (300, round(height))).all("text", LIGHT.exact)
    assert len(lines) > 1
    written = numbers_in(" ".join(line.text for line in lines))
    assert written == approx(frame.fit.exact_in_data_units, rel=0.01)
    assert lines[-1].point[1] < height


def test_each_run_is_named_in_its_own_colour():
    frame = Textbook().frame(3, [Textbook(alpha=0.1), Textbook(alpha=5)], compare=True)
    marks = look(HistoryPlot, frame).all("text") + look(PointEditor, frame).all("text")
    named = {mark.colour: mark.text for mark in marks if mark.text.startswith(("α", "normal"))}
    assert named == {
        LIGHT.current: "α = 0.3",
        LIGHT.pins[0]: "α = 0.1",
        LIGHT.pins[1]: "α = 5 (diverges)",
        LIGHT.exact: "normal equation",
    }


def test_this_step_multiplies_alpha_by_the_gradient():
    book = Textbook("x", "z")
    seen, theta = look(StepSheet, book.frame(), WIDE), book.thetas[3]
    expected = np.column_stack([theta, [0.3] * 3, book.gradient(theta), book.thetas[4]])
    assert arithmetic(seen) == approx(expected, rel=FOUR_DIGITS)
    assert any(text.startswith("From step 3 to 4") for text in seen.words)


@pytest.mark.parametrize("update", RULES)
def test_this_step_leads_to_the_next_step_under_every_rule(update):
    frame = Textbook().frame(settings={"update": update, "batch_size": 3})
    old, alpha, direction, new = arithmetic(look(StepSheet, frame, WIDE)).T
    assert np.array([old, new]) == approx(frame.fit.run.thetas[3:5], rel=FOUR_DIGITS)
    assert old - alpha * direction == approx(new, rel=3e-3)


def test_the_matrices():
    book = Textbook("x", "z")
    seen, X = look(EquationSheet, book.frame(), WIDE), book.raw
    cells = [value_of(mark.text) for mark in seen.all("text", align=1)]
    matrices = (X, Y, X.T @ X, X.T @ Y, book.exact)
    assert cells == approx(np.concatenate([m.T.ravel() for m in matrices]), rel=FOUR_DIGITS)
    names = [mark.text for mark in seen.all("text", align=0.5)]
    assert names == ["X  7×3", "y", "XᵀX  3×3", "Xᵀy", "θ"]
    scaled = Textbook("x", "z", scaling="std").X
    conditions = [np.linalg.cond(A.T @ A) for A in (X, scaled)]
    summary = next(text for text in seen.words if "rank" in text)
    assert numbers_in(summary) == approx([3, 3, *conditions], rel=6e-3)


@pytest.mark.parametrize(("step", "words"), [(3, "step 3 of 40"), (40, "step 40 of 40, stopped")])
def test_a_figure_says_its_step(step, words):
    assert words in look(StepLine, Textbook().frame(step), WIDE).words


def test_a_rule_that_is_added_to_the_table_gets_its_own_arithmetic(monkeypatch):
    rule = replace(RULES["momentum"], title="minibatch momentum", rows="some")
    monkeypatch.setitem(RULES, "new", rule)
    frame = Textbook().frame(settings={"update": "new", "batch_size": 3})
    seen, book, v = look(StepSheet, frame, WIDE), Textbook(), 0
    for step in range(4):
        rows = frame.fit.batches.rows(step)
        v = 0.9 * v + book.X[rows].T @ (book.X[rows] @ frame.fit.theta(step) - Y[rows]) / 3
    assert arithmetic(seen)[:, 2] == approx(v, rel=FOUR_DIGITS)
    sheet = StepSheet()
    sheet.present(frame, LIGHT)
    assert sheet.rule() == rule.tex
