"""Cross-validation on a million rows, beside scikit-learn."""

import json
from dataclasses import replace

import numpy as np
from sklearn.model_selection import PredefinedSplit
from threadpoolctl import ThreadpoolController

from linreg_gui.core.judging.scores import Judge
from linreg_gui.core.model.analysis import analyse
from tests.benchmarks import inputs, report
from tests.benchmarks.baselines import validation
from tests.benchmarks.processes import app, baseline, in_turns

BLAS = ThreadpoolController()


def judge_of(experiment):
    """With new objects, so that nothing is remembered from the last time."""
    data = replace(experiment.data, columns=tuple(map(replace, experiment.data.columns)))
    return Judge(analyse(replace(experiment, data=data).with_folds(5)))


def as_in_the_app(work):
    """The baselines keep all of BLAS's threads."""
    with BLAS.limit(limits=1):
        return work()


def problem(features):
    experiment = inputs.scene(inputs.MILLION, features).experiment
    *X, y = (column.values for column in experiment.data.columns)
    return experiment, np.array(X).T, y, PredefinedSplit(judge_of(experiment).fold_of_each_row())


def require_near(ours, theirs, tolerance):
    report.require(np.allclose(ours, theirs, rtol=tolerance, atol=0), "The errors differ.")


def degrees():
    experiment, X, y, folds = problem(1)
    mine, others, curve, errors = in_turns(
        1,
        lambda: as_in_the_app(lambda: judge_of(experiment).curve("degree")),
        lambda: validation.degrees(X[:, 0], y, folds),
        7,
    )
    require_near(curve.validation, errors, 1e-6)
    what = "Five folds of degrees 1 to 10, 1,000,000 rows"
    report.faster(what, mine, "`validation_curve`, once", others, 100)


def degrees_as_a_process():
    path, options = inputs.csv(inputs.MILLION, 1), ("--sweep=degree", "--folds=5", "--json")
    mine, others, answer, errors = in_turns(
        1, lambda: app("fit", path, *options), lambda: baseline("validation", path), 9
    )
    # The folds are drawn in another way.
    require_near(
        [p["validation_rmse"] for p in json.loads(answer)["sweep"]], json.loads(errors), 0.01
    )
    report.faster("… as a whole process", mine, "pandas and the same, once", others, 20)


def ridges():
    experiment, X, y, folds = problem(20)
    ladder = np.geomspace(0.01, 1e6, 50).tolist()
    mine, others, curve, least = in_turns(
        1,
        lambda: as_in_the_app(lambda: judge_of(experiment).ridge_curve(ladder)),
        lambda: validation.least_ridge_error(X, y, ladder, folds),
        3,
    )
    require_near(curve.validation.min(), least, 1e-6)
    report.faster("Five folds of 50 λ, 1,000,000 × 20", mine, "`RidgeCV`, once", others, 50)


if __name__ == "__main__":
    report.comparisons("Judging models")
    degrees()
    degrees_as_a_process()
    ridges()
