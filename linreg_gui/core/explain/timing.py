"""Time both methods on this machine as n grows, on generated rows that are not reduced."""

import itertools
import time
from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from linreg_gui.core.arrays import Floats
from linreg_gui.core.descent.least_squares import LeastSquares
from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.descent.run import descend
from linreg_gui.core.errors import Progress, ignore_progress
from linreg_gui.core.formatting import number, roughly, sentences
from linreg_gui.core.messages import N_, _

SIZES = (16, 32, 64, 128, 181, 256, 362, 512, 724, 1024, 1448, 2048)
ROWS_A_FEATURE = 4
TOLERANCE = 1e-6
RULE_OF_THUMB = 10_000
FURTHEST = 100_000
"""The n up to which the models are worth drawing."""

_ALPHA = 0.6  # λmax is near (1 + √(n/m))² = 2.25 for such rows
_BUDGET_SECONDS = 15.0
_REPEAT_SECONDS = 0.25
_BLOCK_ROWS = 1024
_NORMAL_WINS = N_(
    "Measured up to n = {n}: the normal equation is faster at {wins} of {sizes} sizes, "
    "and {ratio}× as fast at the largest."
)
_DESCENT_WINS = N_(
    "Measured up to n = {n}: descent is faster at {wins} of {sizes} sizes, "
    "and {ratio}× as fast at the largest."
)


class Timing(Struct, frozen=True):
    n: int
    m: int
    steps: int
    descent_seconds: float
    normal_seconds: float


def measure(
    report: Callable[[Timing], None],
    progress: Progress = ignore_progress,
    sizes: Sequence[int] = SIZES,
) -> None:
    """Report each size in turn. A slow machine stops before the largest ones."""
    began = time.perf_counter()
    for index, n in enumerate(sizes):

        def go_on(done: float = index / len(sizes)) -> None:
            progress(done)

        problem = generated_problem(n, go_on)
        steps, descent_seconds = _fastest(by_descent, problem, go_on)
        normal_seconds = _fastest(by_normal_equation, problem, go_on)[1]
        report(Timing(n, problem.m, steps, descent_seconds, normal_seconds))
        next_seconds = 2.5 * (descent_seconds + normal_seconds)
        if time.perf_counter() - began + next_seconds > _BUDGET_SECONDS:
            break


def generated_problem(n: int, go_on: Callable[[], None]) -> LeastSquares:
    random, m = np.random.default_rng(n), ROWS_A_FEATURE * n
    X = np.empty((m, n))
    for start in range(0, m, _BLOCK_ROWS):
        go_on()
        random.standard_normal(out=X[start : start + _BLOCK_ROWS])
    return LeastSquares(X, X @ random.standard_normal(n) + random.standard_normal(m), m)


def by_descent(problem: LeastSquares, go_on: Callable[[], None]) -> tuple[Floats, int]:
    """θ, and the number of steps to it."""
    start = np.zeros(problem.A.shape[1])
    thetas = descend(RULES["batch"], start, _ALPHA, itertools.repeat(problem))
    theta, steps = next(thetas), 1
    move = first_move = np.linalg.norm(theta - start)
    while move > TOLERANCE * first_move:
        go_on()
        previous, theta, steps = theta, next(thetas), steps + 1
        move = np.linalg.norm(theta - previous)
    return theta, steps


def by_normal_equation(problem: LeastSquares, go_on: Callable[[], None]) -> tuple[Floats, int]:
    """The course's own route through XᵀX, which is safe for rows as tame as these."""
    X = problem.A
    products = np.zeros((X.shape[1],) * 2)
    for start in range(0, problem.m, _BLOCK_ROWS):
        go_on()
        block = X[start : start + _BLOCK_ROWS]
        products += block.T @ block
    go_on()
    return np.asarray(np.linalg.solve(products, problem.z @ X), float), 1


def _fastest(
    method: Callable[[LeastSquares, Callable[[], None]], tuple[Floats, int]],
    problem: LeastSquares,
    go_on: Callable[[], None],
) -> tuple[int, float]:
    """The steps taken and the best time, of as many tries as fit in a moment."""
    times: list[float] = []
    while sum(times) < _REPEAT_SECONDS:
        began = time.perf_counter()
        steps = method(problem, go_on)[1]
        times.append(time.perf_counter() - began)
    return steps, min(times)


def model_curves(timings: Sequence[Timing], n: ArrayLike) -> tuple[Floats, Floats]:
    """Seconds at each n by O(kmn) and by O(mn² + n³), fitted to the timings by least squares.

    The largest sizes weigh most, as they should: the small ones time little but overhead.
    """
    sizes = np.array([timing.n for timing in timings], float)
    wanted = np.asarray(n, float)

    def fitted(seconds: list[float], power: int) -> Floats:
        work = sizes**power
        return np.asarray(work @ seconds / (work @ work) * wanted**power)

    # With m in proportion to n, and k nearly constant, the two are n² and n³.
    descent = fitted([timing.descent_seconds for timing in timings], 2)
    return descent, fitted([timing.normal_seconds for timing in timings], 3)


def crossover(timings: Sequence[Timing]) -> int:
    """The n at which the two model curves meet."""
    descent, normal = model_curves(timings, 1)
    return round(float(descent / normal))


def description() -> str:
    return _(
        "The features are generated and scaled, with m = {rows}n rows. Descent runs on all the "
        "rows until the gradient is {tolerance} of its first size. The course’s shorthand is "
        "O(kn²) against O(n³), with descent winning from about {features} features.",
        rows=ROWS_A_FEATURE,
        tolerance=number(TOLERANCE),
        features=f"{RULE_OF_THUMB:,}",
    )


def conclusion(timings: Sequence[Timing]) -> str:
    last = timings[-1]
    ratio = last.descent_seconds / last.normal_seconds
    measured = _(
        _NORMAL_WINS if ratio > 1 else _DESCENT_WINS,
        n=f"{last.n:,}",
        wins=sum((t.descent_seconds > t.normal_seconds) == (ratio > 1) for t in timings),
        sizes=len(timings),
        ratio=number(max(ratio, 1 / ratio), 2),
    )
    descent, normal = (number(float(s), 2) for s in model_curves(timings, RULE_OF_THUMB))
    extrapolated = _(
        "Extrapolated, not measured: at n = {n} descent would take {descent} s and the normal "
        "equation {normal} s. The fitted curves cross near n = {crossing}; "
        "features that need more steps move that point up.",
        n=f"{RULE_OF_THUMB:,}",
        descent=descent,
        normal=normal,
        crossing=roughly(crossover(timings)),
    )
    return sentences(measured, extrapolated)
