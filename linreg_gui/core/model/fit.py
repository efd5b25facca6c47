"""Everything that follows from a design and the settings: the exact solution, α and the run."""

import itertools
import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linreg_gui.core.arrays import EPSILON, Floats, Indices
from linreg_gui.core.descent.rules import Terrain
from linreg_gui.core.descent.run import Ending, Run, descend
from linreg_gui.core.descent.spectrum import Spectrum
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import subscript
from linreg_gui.core.messages import _
from linreg_gui.core.model.batches import Batches
from linreg_gui.core.model.design import Design
from linreg_gui.core.model.experiment import Settings
from linreg_gui.core.model.normal_equation import solve
from linreg_gui.core.model.reduction import Reduction
from linreg_gui.core.model.scaling import scaling_of

_FLOWN_OFF = 1e6
_OVERFLOWING = 1e60
_LARGEST_COST = 1e220
_NEGLIGIBLE = 1e-12
_STALL_IN_Y = 100


class Examples(NamedTuple):
    """Some of the rows: scaled X, with x₀, and y."""

    X: Floats
    y: Floats

    def predictions(self, theta: Floats) -> Floats:
        with np.errstate(invalid="ignore", over="ignore"):
            return self.X @ theta

    def residuals(self, theta: Floats) -> Floats:
        """y − h(x)"""
        return self.y - self.predictions(theta)


class Fit:
    """θ is in scaled units, where descent happens, unless a name says otherwise."""

    def __init__(self, design: Design, reduction: Reduction, settings: Settings) -> None:
        self.design, self.reduction, self.settings = design, reduction, settings
        self.scaling = scaling_of(settings.scaling, reduction, settings.intercept)
        self.unscaled = scaling_of("none", reduction, settings.intercept)
        self.problem = self.scaling.problem(reduction)
        self.exact = solve(reduction, settings.intercept)
        self.minimum = self.exact.scaling.convert(self.exact.theta, self.scaling)
        self.exact_in_data_units = self.exact.scaling.convert(self.exact.theta, self.unscaled)
        self.spectrum = Spectrum(self.problem, self.exact.rank)
        self.half_variance = float(reduction.deviation[-1]) ** 2 / 2

        with np.errstate(all="ignore"):
            start = np.array(settings.start or np.zeros(settings.parameters), float)
            self.start = self.unscaled.convert(start, self.scaling)
            self.start_excess = float(self.problem.rise(self.start - self.minimum))
        if not self.start_excess <= _LARGEST_COST:
            raise InputError(_("That start is too far away: its J is too large to compute."))

        self.automatic_alpha = _round_down(settings.rule.automatic_alpha(self._terrain()))
        self.alpha = settings.alpha or self.automatic_alpha
        self.batches = None if settings.rule.rows == "all" else Batches(design, settings)
        self._ending = self._ending_of_run()
        problems = (
            self.batches.problems(self.scaling) if self.batches else itertools.repeat(self.problem)
        )
        steps = descend(settings.rule, self.start, self.alpha, problems)
        self.run = Run(steps, self.start, self.problem, self.minimum, self._ending)

    @property
    def symbols(self) -> list[str]:
        first = int(not self.settings.intercept)
        return [f"θ{subscript(first + j)}" for j in range(self.settings.parameters)]

    @property
    def parameter_labels(self) -> list[str]:
        return [_("intercept")] * self.settings.intercept + self.design.labels

    @cached_property
    def predicted_steps(self) -> int | None:
        """How many steps batch descent needs at this α; None if it never converges."""
        offset = self.start - self.minimum
        return self.spectrum.steps_until(self._ending.converged, self.alpha, offset)

    @property
    def length(self) -> int:
        """The number of steps, or while the run is still being computed the best guess of it."""
        if self.run.status is not None:
            return self.run.last
        predictable = self.settings.rule.follows_spectrum and self._ending.stop_early
        guess = self.predicted_steps if predictable else None
        return max(self.run.last, min(guess or self._ending.steps, self._ending.steps))

    @property
    def noisy(self) -> bool:
        """Whether a step sees only some of the rows."""
        return self.batches is not None and self.batches.size < self.design.m

    @property
    def unstable(self) -> bool:
        return self.settings.rule.follows_spectrum and self.spectrum.zone(self.alpha) == "diverges"

    def has_arrived(self, step: int) -> bool:
        return self.run.status == "converged" and step >= self.run.last

    def theta(self, step: int) -> Floats:
        theta: Floats = self.run.thetas[min(step, self.run.last)]
        return theta

    def cost(self, step: int) -> float:
        return self.exact.cost + self.excess(step)

    def excess(self, step: int) -> float:
        """J − J_min"""
        return float(self.run.excess[min(step, self.run.last)])

    def costs(self, steps: Indices | slice) -> Floats:
        return self.exact.cost + self.run.excess[steps]

    def cost_of(self, theta: Floats) -> float:
        return self.problem.cost(theta)

    def gradient(self, step: int) -> Floats:
        """Over all the rows, whichever of them the rule sees."""
        return self.problem.gradient(self.theta(step))

    def in_data_units(self, theta: Floats) -> Floats:
        return self.scaling.convert(theta, self.unscaled)

    def rmse(self, cost: float) -> float:
        return math.sqrt(2 * cost)

    def r_squared(self, cost: float) -> float | None:
        """Against the mean, or against zero without an intercept. None if y leaves no room."""
        mean = 0.0 if self.settings.intercept else float(self.reduction.origin[-1])
        total = self.half_variance + mean**2 / 2
        value = 1 - cost / total if total else math.nan
        return value if math.isfinite(value) else None

    def examples(self, rows: Indices) -> Examples:
        features, y = self.design.examples(rows)
        return Examples(self.scaling.apply(features), y)

    def shares_axes_with(self, other: "Fit") -> bool:
        """Whether the two θ mean the same, so that one's run belongs on the other's surface."""
        return self.settings.coordinates == other.settings.coordinates

    def _terrain(self) -> Terrain:
        spectrum = self.spectrum
        corners = self.scaling.apply(np.array([self.reduction.low, self.reduction.high])[:, :-1])
        return Terrain(
            spectrum.steepest,
            spectrum.flattest,
            trace=float(spectrum.eigenvalues.sum()),
            longest_row=float((corners**2).max(axis=0).sum()) or 1.0,
            distance=math.sqrt(2 * self.start_excess) / math.sqrt(spectrum.steepest) or 1.0,
        )

    def _rounding_level(self) -> float:
        """The J − J_min below which steps can no longer be counted on to lower it."""
        problem = self.problem
        # θ stops moving once a step is smaller than its last digit, and sooner for a smaller α.
        stall = min(max(8, 2 / max(self.alpha * self.spectrum.flattest, EPSILON)), 1e4)
        terms = np.abs(problem.A) @ np.abs(self.minimum) + np.abs(problem.z)
        level = (stall * EPSILON * float(np.linalg.norm(terms))) ** 2 / (2 * problem.m)
        # Huge θ that cancel can put that level above the start, and such a run has not converged.
        digits_of_y = (_STALL_IN_Y * EPSILON * float(self.reduction.largest[-1])) ** 2
        return min(level, max(_NEGLIGIBLE * self.half_variance, digits_of_y))

    def _ending_of_run(self) -> Ending:
        settings, rounding = self.settings, self._rounding_level()
        scale = max(self.start_excess, self.half_variance, rounding)
        return Ending(
            steps=settings.step_limit,
            converged=max(
                settings.tolerance * min(self.start_excess, self.half_variance), rounding
            ),
            stop_early=settings.tolerance > 0,
            flown_off=math.inf if settings.rule.adaptive else scale * _FLOWN_OFF,
            overflowing=scale * _OVERFLOWING,
            unstable=self.unstable,
        )


def _round_down(alpha: float) -> float:
    """To two digits, so that the α on screen is the α in use."""
    mantissa, exponent = f"{alpha:.9e}".split("e")
    return float(f"{mantissa[:3]}e{exponent}")
