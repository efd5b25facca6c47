"""Gradient descent as a course writes it. As a script: FILE ALPHA STEPS, and it prints θ."""

import sys

import numpy as np

GRID = 27  # 676 faces, where matplotlib's default would be 2,401


def standardised(features):
    scaled = (features - features.mean(axis=0)) / features.std(axis=0)
    # Column order, as pandas gives it, makes both products of a step about twice as fast.
    return np.asfortranarray(np.column_stack([np.ones(len(features)), scaled]))


def descend(X, y, alpha, steps):
    """θ and J at every step."""
    m, theta = len(y), np.zeros(X.shape[1])
    thetas, costs = [], []
    for _ in range(steps + 1):
        error = X @ theta - y
        thetas.append(theta)
        costs.append(error @ error / (2 * m))
        theta = theta - alpha / m * (X.T @ error)
    return np.array(thetas), np.array(costs)


class Problem:
    """One feature, with all that the three plots show."""

    def __init__(self, x, y, alpha, steps):
        self.x, self.y, self.alpha, self.steps = x.copy(), y.copy(), alpha, steps
        self.ends = np.array([x.min(), x.max()])
        self.run()
        self.survey()

    def run(self):
        self.X = standardised(self.x)
        self.mean, self.deviation = self.x.mean(), self.x.std()
        self.thetas, self.costs = descend(self.X, self.y, self.alpha, self.steps)

    def survey(self):
        """J is expanded, so that the rows are not visited for each point of the grid."""
        X, y = self.X, self.y
        best = np.linalg.lstsq(X, y)[0]
        reach = np.linspace(-1.1, 1.1, GRID) * np.abs(best).max()
        grid = np.stack(np.meshgrid(best[0] + reach, best[1] + reach, indexing="ij"), axis=-1)
        squares = ((grid @ (X.T @ X)) * grid).sum(axis=-1) - 2 * grid @ (X.T @ y) + y @ y
        self.surface = grid[..., 0], grid[..., 1], squares / (2 * len(y))

    def line(self, step):
        intercept, slope = self.thetas[step]
        return self.ends, intercept + slope * (self.ends - self.mean) / self.deviation

    def readout(self, step):
        slope, cost = self.thetas[step, 1] / self.deviation, self.costs[step]
        intercept = self.thetas[step, 0] - slope * self.mean
        return (
            f"step {step}     h(x) = {intercept:.4g} + {slope:.4g}·x1     "
            f"J = {cost:.5g}     R² = {1 - 2 * cost / self.y.var():.3f}"
        )


if __name__ == "__main__":
    import pandas as pd

    table = pd.read_csv(sys.argv[1]).to_numpy()
    X, y = standardised(table[:, :-1]), np.ascontiguousarray(table[:, -1])
    print(descend(X, y, float(sys.argv[2]), int(sys.argv[3]))[0][-1].tolist())
