from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg_gui.core.data.dataset import Column, Dataset, dataset_of
from linreg_gui.core.data.generator import empty_canvas, generate
from linreg_gui.core.errors import InputError
from linreg_gui.core.model import design
from linreg_gui.core.model.analysis import analyse
from linreg_gui.core.model.experiment import Settings, new_experiment
from linreg_gui.core.model.reduction import reduce_rows
from tests.core.problems import fitted


@pytest.mark.parametrize("seed", range(6))
def test_edits_and_undo_across_blocks_match_a_plain_table(seed, monkeypatch):
    monkeypatch.setattr(design, "BLOCK_ROWS", 8)
    random = np.random.default_rng(seed)
    table = random.normal(size=(30, 2)) + np.array([1, 1e4])
    data = dataset_of("t", {"x": table[:, 0], "y": table[:, 1]})
    history = [(data, dict(enumerate(table.tolist())), set())]
    analysis = analyse(new_experiment(data, features=("x", "sqrt(x)")))
    for _ in range(60):
        data, rows, excluded = history[
            -1 if random.random() < 0.8 else random.integers(len(history))
        ]
        row, point = int(random.choice(list(rows))), [random.normal(1), random.normal(1e4)]
        match random.integers(5):
            case 0:
                data, rows = data.with_added([point]), rows | {data.size: point}
            case 1:
                data, rows = (
                    data.with_cells(row, {0: point[0]}),
                    rows | {row: [point[0], rows[row][1]]},
                )
            case 2:
                data, rows = data.with_cells(row, {1: np.nan}), rows | {row: [rows[row][0], np.nan]}
            case 3:
                data, rows = data.without([row]), {r: rows[r] for r in rows if r != row}
            case 4:
                data, excluded = data.with_excluded([row], row not in excluded), excluded ^ {row}
        history.append((data, rows, excluded))
        analysis = analyse(replace(analysis.experiment, data=data), [analysis])

        used = [r for r, (x, y) in rows.items() if r not in excluded and x >= 0 and y == y]
        x, y = np.array([rows[r] for r in used]).T
        expected = np.linalg.lstsq(np.column_stack([x**0, x, x**0.5]), y)[0]
        assert analysis.design.rows.tolist() == used
        assert_allclose(analysis.fit.exact_in_data_units, expected, atol=1e-8)
        assert_allclose(analysis.fit.scaling.spread, [x.std(), (x**0.5).std()])


def test_an_edit_reduces_one_block_again_and_a_setting_none(monkeypatch):
    data = generate("line", 3 * design.BLOCK_ROWS, 1, 0, seed=0)
    first = analyse(new_experiment(data))
    reduced = []
    monkeypatch.setattr(design, "reduce_rows", lambda rows: reduced.append(1) or reduce_rows(rows))
    analyse(first.experiment.but(alpha=0.3, scaling="max"), [first])
    assert not reduced
    edited = data.with_cells(20_000, {1: 50.0})
    analyse(replace(first.experiment, data=edited), [first])
    assert len(reduced) == 1
    assert edited.columns is data.columns


def test_rows_left_out_are_counted_by_reason():
    columns = {"x": [1, 4, -1, np.nan, 9, 16], "unused": [np.nan] * 6, "y": range(6)}
    fit = fitted(dataset_of("t", columns).with_excluded([5], True), "√x")
    assert_array_equal(fit.design.rows, [0, 1, 4])
    assert fit.design.left_out == [
        "Left out: 1 row without a number (x).",
        "Left out: 1 row where a feature is undefined (√x).",
        "Left out: 1 excluded row.",
    ]


def test_a_deleted_row_cannot_be_excluded():
    data = dataset_of("t", {"x": [1, 2, 3]}).without([1]).with_excluded([1, 2], True)
    assert data.excluded.tolist() == [2]


def test_text_shows_only_where_the_file_had_no_number():
    data = Dataset("t", (Column("x", np.array([1, np.nan, np.nan]), text=["1", "n/a", "?"]),))
    data = data.with_cells(0, {0: np.nan}).with_cells(2, {0: 5}).with_added([[np.nan]])
    assert [data.text(0, row) for row in range(4)] == ["", "n/a", "", ""]


def test_canvas_says_what_it_needs():
    data = empty_canvas("x", (0, 1), "y", (0, 1))
    for needs in ("are none", "is only one"):
        analysis = analyse(new_experiment(data))
        assert analysis.fit is None
        assert needs in analysis.needs
        data = data.with_added([[data.size, 2 * data.size + 1]])
    assert_allclose(fitted(data).exact_in_data_units, [1, 2])


def test_default_feature_skips_a_row_number():
    data = dataset_of("t", {"id": [1, 2, 3], "size": [5, 3, 8], "price": [1, 2, 4]})
    experiment = new_experiment(data)
    assert (experiment.target, experiment.settings.features) == (2, ("size",))
    assert experiment.predicting(1).settings.features == ("price",)


def test_other_features_reset_the_start_and_another_scaling_keeps_it():
    settings = Settings(features=("x",), start=(1.0, 2.0))
    assert settings.but(scaling="max").start == (1, 2)
    assert settings.but(features=("z",)).start is None


@pytest.mark.parametrize(
    "absurd",
    [
        lambda: Settings(iterations=10**12),
        lambda: Settings(features=("x",) * 201),
        lambda: Settings(features=("x",) * 100, iterations=2_000_000),
        lambda: generate("line", 10**12, 1, 0, 0),
    ],
)
def test_absurd_sizes_are_refused(absurd):
    with pytest.raises(InputError, match="the limit of"):
        absurd()


@pytest.mark.parametrize(("rows", "width"), [(10_001, 3), (4_097, 2), (3_500, 150)])
def test_rows_reduced_in_slabs_give_the_products_of_the_whole(rows, width):
    columns = np.random.default_rng(0).normal(50, 3, (width, rows))
    reduction = reduce_rows(columns)
    X = np.column_stack([np.ones(rows), columns.T - reduction.origin])
    np.testing.assert_allclose(reduction.R.T @ reduction.R, X.T @ X, atol=1e-7)
