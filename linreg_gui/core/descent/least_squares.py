"""J(θ) = ‖Aθ − z‖² / 2m, with A of shape (rows, parameters) and z of shape (rows,).

The raw (X, y), a mini-batch and the small reduced (A, z) are all this one type.
"""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.core.arrays import Floats, operand


@dataclass(frozen=True, eq=False, slots=True)
class LeastSquares:
    A: Floats
    z: Floats
    m: int

    def cost(self, theta: Floats) -> float:
        errors = self.A.dot(theta) - self.z
        return float(errors.dot(errors)) / (2 * self.m)

    def gradient(self, theta: Floats) -> Floats:
        errors = self.A.dot(theta)
        errors -= self.z
        slopes: Floats = errors.dot(self.A)
        slopes /= operand(self.m)
        return slopes

    def penalised(self, weight: float, intercept: bool) -> "LeastSquares":
        """With `weight` · Σθⱼ² inside the sum, as further rows. The intercept goes free."""
        if not weight:
            return self
        rows = math.sqrt(weight) * np.eye(self.A.shape[1])[int(intercept) :]
        return LeastSquares(
            np.vstack([self.A, rows]), np.append(self.z, np.zeros(len(rows))), self.m
        )

    def costs(self, thetas: Floats) -> Floats:
        costs: Floats = ((thetas @ self.A.T - self.z) ** 2).sum(axis=-1) / (2 * self.m)
        return costs

    def rise(self, offsets: Floats) -> Floats:
        """J − J_min at each offset from a minimum. Subtracting would leave only rounding."""
        rises: Floats = ((offsets @ self.A.T) ** 2).sum(axis=-1) / (2 * self.m)
        return rises
