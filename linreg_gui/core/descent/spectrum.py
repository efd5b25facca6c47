"""What the eigenvalues λ of XᵀX/m say about batch descent.

Along each eigenvector a step multiplies the error by 1 − αλ, so everything here is exact.
"""

import math
from typing import Literal

import numpy as np

from linreg_gui.core.arrays import EPSILON, Floats
from linreg_gui.core.descent.least_squares import LeastSquares

Zone = Literal["crawls", "smooth", "oscillates", "diverges"]
_FOREVER = 10**18
MOMENTUM = 0.9  # the rule spells it out, since its source is copied into exported scripts


class Spectrum:
    def __init__(self, problem: LeastSquares, rank: int) -> None:
        _, values, directions = np.linalg.svd(problem.A, full_matrices=False)
        # With nothing to fit, J is flat and any α will do.
        values = values if rank else np.full(len(values), math.sqrt(problem.m))
        self.every_eigenvalue: Floats = np.maximum(values, values[0] * EPSILON) ** 2 / problem.m
        self.directions: Floats = directions
        self.eigenvalues = self.every_eigenvalue[: max(rank, 1)]
        self.steepest = float(self.eigenvalues[0])
        self.flattest = float(self.eigenvalues[-1])

    @property
    def condition(self) -> float:
        return self.steepest / self.flattest

    @property
    def limit(self) -> float:
        return 2 / self.steepest

    @property
    def fastest(self) -> float:
        return 2 / (self.steepest + self.flattest)

    @property
    def zone_ends(self) -> dict[Zone, float]:
        """The largest α of each zone."""
        crawl = min(0.1 / self.steepest, 0.01 / self.flattest)
        return {
            "crawls": crawl,
            "smooth": self.limit / 2,
            "oscillates": self.limit,
            "diverges": math.inf,
        }

    def zone(self, alpha: float) -> Zone:
        # The slack keeps α = 1/λ, computed another way, from landing on either side.
        return next(zone for zone, end in self.zone_ends.items() if alpha <= end * (1 + 1e-9))

    def excess_after(self, steps: int, alpha: float, offset: Floats) -> float:
        """J − J_min after so many steps, from `offset` = θ − θ*."""
        with np.errstate(all="ignore"):
            shares, decay = self._modes(alpha, offset)
            return float(shares @ np.exp(decay * steps)) if steps else float(shares.sum())

    def offset_after(self, steps: int, alpha: float, offset: Floats) -> Floats:
        """θ − θ* after so many steps at an α that does not diverge."""
        directions, rates = self.directions[: len(self.eigenvalues)], alpha * self.eigenvalues
        gone = np.where(
            rates < 0.5, -np.expm1(steps * np.log1p(-rates.clip(max=0.5))), 1 - (1 - rates) ** steps
        )
        return np.asarray(offset - (gone * (directions @ offset)) @ directions)

    def steps_with_momentum(self, shrinking: float, alpha: float) -> float:
        """At most how many steps shrink J − J_min by this factor, if α is below 3.8/λmax."""
        half = (1 + MOMENTUM - alpha * self.flattest) / 2
        slowest = max(half + math.sqrt(max(half**2 - MOMENTUM, 0)), math.sqrt(MOMENTUM))
        if slowest >= 1 or not shrinking > 0:
            return math.inf
        return 100 + math.log(min(shrinking, 1)) / (2 * math.log(slowest))

    def _modes(self, alpha: float, offset: Floats) -> tuple[Floats, Floats]:
        """Each eigenvector's share of J − J_min, and the log of what a step leaves of it."""
        rates = alpha * self.eigenvalues
        shares = (np.sqrt(self.eigenvalues / 2) * (self.directions[: len(rates)] @ offset)) ** 2
        return shares, 2 * np.log1p(np.where(rates <= 1, -rates, rates - 2))

    def steps_until(self, goal: float, alpha: float, offset: Floats) -> int | None:
        """The first step at which J − J_min ≤ `goal`, from `offset` = θ − θ*; None if never."""
        if alpha >= self.limit:
            return None
        with np.errstate(divide="ignore", over="ignore"):
            shares, decay = self._modes(alpha, offset)
            total = shares.sum()
        if total <= goal or total == math.inf:
            return 0 if total <= goal else None

        def reached(steps: int) -> bool:
            return bool(shares.dot(np.exp(decay * float(steps))) <= goal)

        low, high = 0, 1
        while not reached(high):
            low, high = high, high * 8
            if high > _FOREVER:
                return None
        while high - low > max(1, high // 1000):
            middle = (low + high) // 2
            low, high = (low, middle) if reached(middle) else (middle, high)
        return high
