"""Columns of text, conditions, and formulas as the target."""

import numpy as np
import pytest
from pytest import approx

from linreg_gui.core.data.features import feature, sources
from linreg_gui.core.data.levels import levels_of
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.model.analysis import analyse
from linreg_gui.core.model.split import typed_holdout
from linreg_gui.files.saved import linreg
from tests.core.problems import analysed, table_with_text

TOWNS = ["Ely", " Bath", "York ", "york", "Bath", "", "Ely", "York", "n/a", 'St "A"']
AGES = np.array([20.0, 35, 41, 50, 28, 33, 61, np.nan, 45, 40])
DATA = table_with_text(age=AGES, town=TOWNS, y=np.arange(10.0) ** 1.5 + 1)


@pytest.mark.parametrize(
    ("cells", "names", "codes"),
    [
        (["b", " a ", None, "b", "NA"], ("a", "b"), [1, 0, np.nan, 1, np.nan]),
        (["Yes", "no", "YES", "No", "No", "Yes"], ("No", "Yes"), [1, 0, 1, 0, 0, 1]),
        (["AA", "Aa", "aa"], ("AA", "Aa", "aa"), [0, 1, 2]),
        (["EU", "NA", "AS", ""], ("AS", "EU", "NA"), [1, 2, 0, np.nan]),
        (["None", "New  York", "New York"], ("New York", "None"), [1, 0, 0]),
    ],
)
def test_levels_are_trimmed_and_sorted(cells, names, codes):
    levels = levels_of(cells)
    assert (levels.names, levels.codes.tolist()) == (names, approx(codes, nan_ok=True))


def test_a_category_fits_the_mean_of_each_level_against_the_first():
    analysis, y = analysed(DATA, "town"), DATA.columns[2].values
    assert analysis.design.labels == ["town = Ely", 'town = St "A"', "town = York"]
    means = np.array([y[rows].mean() for rows in ([1, 4], [0, 6], [9], [2, 3, 7])])
    assert analysis.fit.exact_in_data_units == approx([means[0], *(means[1:] - means[0])])
    assert analysis.design.missing.tolist() == [5, 8]


def test_a_level_with_no_usable_row_gets_no_feature():
    data = DATA.with_cells(9, {0: np.nan})
    assert sources(["age", "age*town"], data, 2) == (
        "age",
        'age*(town == "Ely")',
        'age*(town == "York")',
    )


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("age > 40", [2, 3, 6, 8]),
        ("age≥40", [2, 3, 6, 8, 9]),
        ("30 < age <= 41", [1, 2, 5, 9]),
        ('town == "york"', [2, 3, 7]),
        ("town = Ely", [0, 6]),
        ("'Bath' != town", [0, 2, 3, 6, 7, 9]),
        ('town == "St ""A"""', [9]),
        ("town == Ely and age < 30 or age == 50", [0, 3]),
        ("town == Ely & (age < 30 | age > 60)", [0, 6]),
    ],
)
def test_conditions_are_worth_one_where_they_hold_and_read_back(text, rows):
    typed = feature(text, DATA, 2)
    assert feature(typed.source, DATA, 2) == typed
    design = analysed(DATA, text, iterations=0).design
    assert design.rows[design.examples(design.rows)[0][:, 0] == 1].tolist() == rows
    assert (
        analysed(
            DATA, "town" if "age" not in text else "age", holdout=typed_holdout(text, DATA)
        ).design.held_rows.tolist()
        == rows
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("town == Yrok", "Did you mean York"),
        ("town > Ely", "only be compared with a level"),
        ('age == "old"', "not a column or a formula"),
        ("age >", "not a column or a formula"),
        ("y > 3", "is the target"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(InputError, match=words):
        sources([text], DATA, 2)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([f"n{n // 2}" for n in range(600)], "too many levels"),
        ([*"abcdef"], "of its own"),
        (["a"] * 5, "two levels"),
    ],
)
def test_what_cannot_be_a_category(cells, words):
    with pytest.raises(InputError, match=words):
        analysed(table_with_text(x=range(len(cells)), name=cells, y=range(len(cells))), "name")


def test_a_formula_as_the_target_follows_edits_and_counts_where_it_is_undefined():
    data = (
        table_with_text(x=[1, 2, 3, 4], y=[2, 4, -1, 16])
        .with_cells(0, {1: 2.0})
        .with_added([[5, 32]])
    )
    analysis = analysed(data, "x", target="log2(y)")
    assert analysis.fit.exact_in_data_units == approx([0, 1], abs=1e-12)
    assert analysis.design.left_out == ["Left out: 1 row where a formula is undefined (log2(y))."]
    assert analysed(data, "x", target="y/x").design.target_name == "y/x"


def test_it_all_survives_renaming_and_saving(tmp_path):
    data = DATA.without([9]).with_held([1]).with_cells(0, {1: 0.0})
    scene = Scene(
        analysed(
            data,
            "age",
            'town == "St ""A"""',
            "town",
            target="log(y)",
            holdout="age > 55",
            folds=3,
            ridge=0.5,
        ).experiment
    )
    scene = scene.with_data(data.renamed({0: "years old", 1: "place", 2: "z"}))
    linreg.save(Document(scene), tmp_path / "t.linreg")
    before, after = (
        analyse(s.experiment) for s in (scene, linreg.load(tmp_path / "t.linreg").current)
    )
    assert (after.experiment.formula, after.experiment.split.holdout) == (
        "log(z)",
        "`years old` > 55",
    )
    assert after.design.held_rows.tolist() == before.design.held_rows.tolist() == [1, 6]
    assert after.fit.minimum == approx(before.fit.minimum)
    assert after.design.data.text(1, 0) == "Bath"


def test_rows_keep_their_numbers_and_their_lots_through_two_saves(tmp_path):
    experiment = analysed({"x": range(50), "y": np.sin(range(50))}, holdout=0.4).experiment
    numbers = set(range(1, 51))
    for gone in ([0, 7, 8], [0, 20]):
        numbers -= set(experiment.data.numbers_of(np.array(gone)).tolist())
        scene = Scene(experiment).with_data(experiment.data.without(gone))
        before = analyse(scene.experiment).design
        linreg.save(Document(scene), tmp_path / "t.linreg")
        experiment = linreg.load(tmp_path / "t.linreg").current.experiment
        after = analyse(experiment).design
        assert set(after.data.numbers_of(np.arange(after.data.size)).tolist()) == numbers
        assert (
            after.data.take(0, after.held_rows).tolist()
            == before.data.take(0, before.held_rows).tolist()
        )
