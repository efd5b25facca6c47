"""A small table, worked out by the course's own formulas beside the app's frame of it."""

import numpy as np

from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.scene import Pin, Scene
from linreg_gui.core.explain.view import View
from linreg_gui.core.model.experiment import new_experiment
from tests.core.problems import textbook_cost, textbook_matrix

COLUMNS = {
    "x": np.array([1.0, 2, 3, 5, 6, 8, 9]),
    "z": np.array([4.0, 1, 6, 2, 7, 3, 8]),
    "y": np.array([5.0, 4, 11, 9, 17, 13, 22]),
}
Y = COLUMNS["y"]
BUILD = {"x": lambda c: c["x"], "z": lambda c: c["z"], "x^2": lambda c: c["x"] ** 2}


class Textbook:
    def __init__(self, *features, scaling="max", alpha=0.3, intercept=True, steps=40):
        self.features = features or ("x",)
        self.settings = {"scaling": scaling, "alpha": alpha, "intercept": intercept}
        self.settings |= {"iterations": steps}
        self.raw = self.rows(**COLUMNS)
        self.X = X = textbook_matrix(self.raw[:, int(intercept) :], scaling, intercept)
        self.best = np.linalg.lstsq(X, Y)[0]
        self.exact = self.unscaled(self.best)
        thetas = [np.zeros(X.shape[1])]
        for _ in range(steps):
            thetas.append(thetas[-1] - alpha * self.gradient(thetas[-1]))
        self.thetas = np.array(thetas)
        self.costs = np.array([self.cost(theta) for theta in thetas])

    def rows(self, **columns):
        features = np.column_stack([BUILD[name](columns) for name in self.features])
        return textbook_matrix(features, "none", self.settings["intercept"])

    def gradient(self, theta):
        return self.X.T @ (self.X @ theta - Y) / len(Y)

    def cost(self, theta):
        return textbook_cost(self.X, Y, theta)

    def unscaled(self, theta):
        return np.linalg.lstsq(self.raw, self.X @ theta)[0]

    def h(self, theta, **columns):
        return self.rows(**columns) @ self.unscaled(theta)

    def scene(self, step=3, pins=(), data=None, settings=(), **view):
        data = data or dataset_of("seven", COLUMNS)
        experiment = new_experiment(
            data, "y", features=self.features, **self.settings | dict(settings)
        )
        pinned = (Pin(experiment.settings.but(**p.settings), n) for n, p in enumerate(pins))
        return Scene(experiment, tuple(pinned), View(**view), step)

    def frame(self, *arguments, **options):
        frame = frame_of(self.scene(*arguments, **options))
        for analysis in frame.analyses:
            analysis.finished()
        return frame
