"""A run of gradient descent, kept as data: θ and J at every step, computed in slices."""

import itertools
import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg_gui.core.arrays import Floats, operand
from linreg_gui.core.descent.least_squares import LeastSquares
from linreg_gui.core.descent.rules import Memory, Rule

Status = Literal["converged", "stopped", "diverged"]
_STEPS_TO_WATCH = 10
_CHUNK_SECONDS = 0.0005


def descend(
    rule: Rule, theta: Floats, alpha: float, problems: Iterable[LeastSquares]
) -> Iterator[Floats]:
    """θ after each step. `problems` gives the rows that each step sees."""
    memory: Memory = {}
    step, rate = rule.step, operand(alpha)
    for problem in problems:
        theta = step(theta, problem.gradient, rate, memory)
        yield theta


@dataclass(frozen=True)
class Ending:
    """When a run ends. The levels are values of J − J_min."""

    steps: int
    converged: float
    stop_early: bool
    flown_off: float
    overflowing: float
    unstable: bool
    """It is known that J will grow without bound."""
    shortfall: float = 0.0
    """What is left of J − J_min at the best θ that doubles can hold."""


class Run:
    def __init__(
        self,
        steps: Iterator[Floats],
        start: Floats,
        problem: LeastSquares,
        minimum: Floats,
        ending: Ending,
    ) -> None:
        self._steps, self._problem, self._minimum, self._ending = steps, problem, minimum, ending
        # The system gives these pages only as they are written.
        self._thetas = np.empty((ending.steps + 1, len(start)))
        self._excess = np.empty(ending.steps + 1)
        self._chunk = 32
        self.last = -1
        """The latest step computed."""
        self.status: Status | None = None
        """None until the run has ended."""
        self._record(start[None])

    @property
    def thetas(self) -> Floats:
        return self._thetas[: self.last + 1]

    @property
    def excess(self) -> Floats:
        """J − J_min at each step."""
        return self._excess[: self.last + 1]

    def extend(self, seconds: float = math.inf) -> None:
        """Take steps for about this long, or to the end."""
        now = time.perf_counter()
        deadline = now + seconds
        with np.errstate(all="ignore"):
            while self.status is None:
                count = min(self._chunk, self._ending.steps - self.last)
                self._record(np.array(list(itertools.islice(self._steps, count))))
                began, now = now, time.perf_counter()
                quick = now - began < _CHUNK_SECONDS
                self._chunk = self._chunk * 2 if quick else max(1, self._chunk * 3 // 4)
                if now >= deadline:
                    break

    def _record(self, thetas: Floats) -> None:
        """Keep these steps, up to the first that ends the run."""
        ending, first = self._ending, self.last + 1
        excess = np.maximum(self._problem.rise(thetas - self._minimum) + ending.shortfall, 0)
        keep = len(thetas)
        calm = excess.max() <= min(ending.flown_off, ending.overflowing)
        if not calm or (ending.stop_early and excess.min() <= ending.converged):
            watched = np.arange(first, first + keep) >= _STEPS_TO_WATCH
            overflowing = ~(excess <= ending.overflowing)
            diverged = overflowing | ((excess > ending.flown_off) & watched)
            ended = diverged | ((excess <= ending.converged) & ending.stop_early)
            if ended.any():
                index = int(ended.argmax())
                keep = index if overflowing[index] else index + 1
                self.status = "diverged" if diverged[index] else "converged"
        self._thetas[first : first + keep] = thetas[:keep]
        self._excess[first : first + keep] = excess[:keep]
        self.last += keep
        if self.status is None and self.last == ending.steps:
            self.status = self._status_at_limit()

    def _status_at_limit(self) -> Status:
        excess, ending = self.excess, self._ending
        rising = ending.unstable and self.last > 0 and excess[-1] > excess[-2]
        if excess[-1] <= ending.converged:
            return "converged"
        return "diverged" if rising or excess[-1] > ending.flown_off else "stopped"
