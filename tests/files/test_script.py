import json
import runpy
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_gui.core.data.generator import generate
from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.errors import Cancelled
from linreg_gui.core.judging.study import study_of
from linreg_gui.core.model.experiment import SCALINGS
from linreg_gui.files.outputs.script import write_script
from linreg_gui.files.samples import load_sample
from tests.core.problems import analysed, fitted, frame_showing, table_with_text


@pytest.fixture
def assert_repeats(tmp_path, capsys):
    def check(fit):
        write_script(frame_showing(fit).analysis, tmp_path / "run.py")
        runpy.run_path(str(tmp_path / "run.py"))
        printed = json.loads(capsys.readouterr().out.removeprefix("theta ="))
        assert_allclose(printed, fit.in_data_units(fit.theta(fit.run.last)), rtol=1e-7, atol=1e-12)

    return check


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("update", RULES)
def test_script_prints_the_same_theta(assert_repeats, update, scaling, intercept):
    settings = {"update": update, "scaling": scaling, "intercept": intercept, "seed": 3}
    assert_repeats(fitted("houses", "√size", "bedrooms", iterations=150, **settings))


@pytest.mark.parametrize("update", ["adam", "rmsprop"])
def test_script_repeats_a_whole_adaptive_run_in_a_narrow_valley(assert_repeats, update):
    assert_repeats(fitted("longley", *load_sample("longley").names[:-1], update=update))


def test_script_repeats_start_edits_and_odd_features(assert_repeats):
    data = load_sample("houses").without([0]).with_excluded([3], True).with_cells(5, {0: -1})
    features = ["log(size)", "cos(3)^bedrooms", "0*width+2", "-length^-1+1/(1/0)"]
    assert_repeats(fitted(data, *features, start=(1.0, 2, 3, 4, 5), iterations=40))


def test_script_repeats_a_diverging_run(assert_repeats):
    assert_repeats(fitted("houses", alpha=2.5))


@pytest.mark.parametrize("name", ['"""\nraise SystemExit #', "'] + 1/0 #", "{X}\\", "房价", "np"])
def test_names_stay_text(assert_repeats, name):
    assert_repeats(fitted({name: [1, 2, 4], name * 2: [1, 3, 2]}, "col1^2"))


def test_large_data_goes_beside_the_script_and_spares_other_files(tmp_path):
    own = tmp_path / "run-data.npy"
    own.write_text("mine")
    fit = fitted(generate("line", 5000, 1, 0, seed=0))
    write_script(frame_showing(fit).analysis, tmp_path / "run.py")
    printed = subprocess.check_output([sys.executable, "-I", tmp_path / "run.py"], text=True)
    assert_allclose(json.loads(printed.removeprefix("theta =")), fit.exact_in_data_units, 1e-8)
    assert own.read_text() == "mine"
    assert np.load(tmp_path / "run-data-2.npy").shape == (2, 5000)


def test_a_cancel_leaves_neither_file(tmp_path):
    def cancel_at_the_end(fraction):
        if fraction == 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        analysis = frame_showing(fitted(generate("line", 5000, 1, 0, 0))).analysis
        write_script(analysis, tmp_path / "a.py", cancel_at_the_end)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("rows", [40, 900])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"ridge": 3.0},
        {"ridge": 3.0, "update": "minibatch", "scaling": "max"},
        {"intercept": False},
    ],
)
def test_script_has_categories_ridge_the_hold_out_and_the_folds(tmp_path, capsys, settings, rows):
    random = np.random.default_rng(0)
    kinds = random.choice(["a'\n", 'b"', "held out"], rows).tolist()
    data = table_with_text(x=random.normal(size=rows), fold=kinds, y=random.uniform(1, 9, rows))
    features = "x", "fold", "x > 0 and x < 1"
    analysis = analysed(
        data, *features, target="log(y)", holdout=0.3, folds=4, iterations=90, **settings
    )
    write_script(analysis, tmp_path / "run.py")
    runpy.run_path(str(tmp_path / "run.py"))
    theta, held, unseen = (
        json.loads(line.split("=")[1]) for line in capsys.readouterr().out.splitlines()
    )
    fit = analysis.fit
    assert_allclose(theta, fit.in_data_units(fit.theta(90)))
    assert_allclose(
        [held, unseen], [fit.rmse(fit.held_cost(90)), study_of(analysis).present.score.validation]
    )
