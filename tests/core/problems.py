"""Small problems, and their answers worked out without the project's code."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from linreg_gui.core.data.dataset import Column, Dataset, dataset_of
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.scene import Pin, Scene
from linreg_gui.core.explain.view import View
from linreg_gui.core.model.analysis import Analysis, analyse
from linreg_gui.core.model.experiment import Experiment, new_experiment
from linreg_gui.core.model.split import Split
from linreg_gui.files.samples import load_sample


def fitted(data, *features, **settings):
    """The finished fit of a Dataset, a sample's key, or a dict of columns."""
    if isinstance(data, str):
        data = load_sample(data)
    elif isinstance(data, dict):
        data = dataset_of("test", data)
    return analyse(new_experiment(data, features=features, **settings)).finished()


def analysed(data, *features, target=None, holdout=None, folds=None, **settings):
    """With its run finished."""
    data = dataset_of("test", data) if isinstance(data, dict) else data
    experiment = new_experiment(data, target, features=features, **settings)
    analysis = analyse(replace(experiment, split=Split(holdout, folds)))
    analysis.finished()
    return analysis


def table_with_text(**columns):
    """Lists of strings become columns of text."""

    def column(name, cells):
        if any(isinstance(cell, str) for cell in cells):
            return Column(name, np.full(len(cells), np.nan), "text", list(cells))
        return Column(name, np.array(cells, float))

    return Dataset("test", tuple(column(*pair) for pair in columns.items()))


def fitted_to(features, y, **settings):
    columns = {f"x{j}": column for j, column in enumerate(np.transpose(features), 1)}
    return fitted(columns | {"y": y}, *columns, **settings)


def refitted(fit, settings):
    return analyse(Experiment(fit.design.data, fit.design.target, settings)).finished()


def frame_showing(fit, *pins, **view):
    """Of this fit's experiment, with a pin for each change of settings, and every run finished."""
    experiment = Experiment(fit.design.data, fit.design.target, fit.settings)
    pinned = tuple(Pin(fit.settings.but(**changes), n) for n, changes in enumerate(pins))
    frame = frame_of(
        Scene(experiment, pinned, View(**view)), [Analysis(experiment, fit.design, fit)]
    )
    for analysis in frame.analyses:
        analysis.finished()
    return frame


def random_rows(seed, m=40, n=3):
    random = np.random.default_rng(seed)
    features = random.normal(size=(m, n)) * random.uniform(0.5, 3, n) + random.normal(size=n)
    return features, features @ random.normal(size=n) + 2 + random.normal(size=m)


def textbook_matrix(features, scaling, intercept=True):
    spread = {
        "none": 1,
        "max": abs(features).max(axis=0),
        "range": np.ptp(features, axis=0),
        "std": features.std(axis=0),
    }[scaling]
    centred = intercept and scaling in ("range", "std")
    scaled = (features - centred * features.mean(axis=0)) / spread
    return np.column_stack([np.ones(len(scaled)), scaled]) if intercept else scaled


def textbook_cost(X, y, theta):
    return ((X @ theta - y) ** 2).mean() / 2


def exact_theta(X, y):
    """XᵀXθ = Xᵀy by Gauss–Jordan elimination in fractions, so with no rounding at all."""
    table = np.vectorize(Fraction, otypes=[object])(np.column_stack([X, y]))
    rows = table[:, :-1].T @ table
    for j in range(len(rows)):
        pivot = rows[j] / rows[j, j]
        rows = rows - np.outer(rows[:, j], pivot)
        rows[j] = pivot
    return rows[:, -1].astype(float)
