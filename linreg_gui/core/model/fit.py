"""Everything that follows from a design and the settings: the exact solution, α and the run."""

import copy
import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from linreg_gui.core.arrays import EPSILON, Floats, Indices
from linreg_gui.core.descent.least_squares import LeastSquares
from linreg_gui.core.descent.rules import Rule, Terrain
from linreg_gui.core.descent.run import Ending, Run, descend
from linreg_gui.core.descent.spectrum import Spectrum
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import rounded_down, subscript
from linreg_gui.core.messages import _
from linreg_gui.core.model.batches import Batches
from linreg_gui.core.model.design import Design
from linreg_gui.core.model.experiment import USUAL_TOLERANCE, Settings
from linreg_gui.core.model.normal_equation import solve
from linreg_gui.core.model.reduction import Reduction
from linreg_gui.core.model.scaling import Scaling, scaling_of

_FLOWN_OFF = 1e6
_OVERFLOWING = 1e60
LARGEST_COST = 1e220
_LARGEST_PENALTY = 1e150
_NEGLIGIBLE = 1e-12
_NOTICEABLE = 1e-9
_STALL_IN_Y = 100


class Fit:
    """θ is in scaled units, where descent happens, unless a name says otherwise."""

    def __init__(self, design: Design, reduction: Reduction, settings: Settings) -> None:
        self.design, self.reduction, self.settings = design, reduction, settings
        self.scaling = scaling_of(settings.scaling, reduction, settings.intercept)
        self.unscaled = scaling_of("none", reduction, settings.intercept)
        self.errors = self.scaling.problem(reduction)
        """J without ridge's penalty."""
        self.problem = self.errors.penalised(settings.ridge, settings.intercept)
        penalties = math.sqrt(settings.ridge) * self.scaling.spread if settings.ridge else None
        if penalties is not None and not penalties.max() < _LARGEST_PENALTY:
            raise InputError(_("That λ is too large for features of this size."))
        self.exact = nearest = solve(reduction, settings.intercept, penalties=penalties)
        self._mixing: Floats | None = None
        self.exact_trees = design.trees
        """The features that `exact` is expressed in."""
        self.minimum = nearest.scaling.convert(nearest.theta, self.scaling)
        self.exact_in_data_units = nearest.scaling.convert(nearest.theta, self.unscaled)
        self.spectrum = Spectrum(self.problem, nearest.rank)
        self.shortfall = 0.0
        """How far J at `minimum` is from J_min, where rounding has cost the features digits."""
        self.half_variance = float(reduction.deviation[-1]) ** 2 / 2
        self._solve_in_basis()
        self._begin_run()

    def has_surface_for(self, design: Design, settings: Settings) -> bool:
        """Whether J is the same function of θ, so that only the run would differ."""
        own = self.settings
        same = own.coordinates == settings.coordinates and own.ridge == settings.ridge
        return same and design is self.design

    def run_again(self, settings: Settings) -> "Fit":
        """On the same surface, and so with nothing to solve."""
        other = self._twin()
        other.settings = settings
        other._begin_run()
        return other

    def _twin(self) -> "Fit":
        """Without what has been worked out from the run."""
        other = copy.copy(self)
        for name in ("arrival", "predicted_steps"):
            vars(other).pop(name, None)
        return other

    def _begin_run(self) -> None:
        design, settings = self.design, self.settings
        with np.errstate(all="ignore"):
            start = np.array(settings.start or np.zeros(settings.parameters), float)
            self.start = self.unscaled.convert(start, self.scaling)
            self.start_excess = float(self.problem.rise(self.start - self.minimum))
        if not self.start_excess <= LARGEST_COST:
            raise InputError(_("That start is too far away: its J is too large to compute."))

        self.automatic_alpha = rounded_down(settings.rule.automatic_alpha(self._terrain()))
        self.alpha = settings.alpha or self.automatic_alpha
        self.batches = None if settings.rule.rows == "all" else Batches(design, settings)
        self._ending = self._ending_of_run()
        steps = self.steps_of(settings.rule, self.start, self.alpha, self.scaling)
        self.run = Run(steps, self.start, self.problem, self.minimum, self._ending)

    def problem_under(self, scaling: Scaling) -> LeastSquares:
        if scaling is self.scaling:
            return self.problem
        return scaling.problem(self.reduction).penalised(
            self.settings.ridge, self.settings.intercept
        )

    def steps_of(
        self, rule: Rule, start: Floats, alpha: float, scaling: Scaling
    ) -> Iterator[Floats]:
        """θ after each step, without end."""
        if self.batches:
            return descend(rule, start, alpha, self.batches.problems(scaling))
        return descend(rule, start, alpha, itertools.repeat(self.problem_under(scaling)))

    def _solve_in_basis(self) -> None:
        design, intercept, nearest = self.design, self.settings.intercept, self.exact
        basis, reduction = design.basis, design.in_basis
        if basis is None or reduction is None or self.settings.ridge:
            return
        sizes = reduction.largest[:-1]
        if not ((sizes < 1e140) & ((sizes > 1e-140) | (sizes == 0))).all():
            return
        # A value keeps the rounding of its full size when the origin is taken from it.
        shifted = [j for j, f in enumerate(design.features) if {*f.columns} <= {*basis.columns}]
        means, spreads = self.reduction.origin[shifted], self.reduction.deviation[shifted]
        coarseness = np.max(abs(means[spreads > 0]) / spreads[spreads > 0], initial=1.0)
        exact = solve(reduction, intercept, float(coarseness))
        if exact.singular and exact.rank <= nearest.rank:
            return  # of the many best θ, the smallest is meant in the features as chosen
        theta = exact.scaling.convert(exact.theta, scaling_of("none", reduction, intercept))
        first = int(not intercept)
        with np.errstate(all="ignore"):
            in_data_units = theta @ basis.mixing[first:, first:]
        if np.isfinite(in_data_units).all():
            self._mixing = basis.mixing[first:, first:]
            self.exact, self.exact_trees, self.exact_in_data_units = (
                exact,
                basis.trees,
                in_data_units,
            )
            if abs(nearest.cost - exact.cost) > _NOTICEABLE * self.half_variance:
                self.shortfall = nearest.cost - exact.cost

    @property
    def symbols(self) -> list[str]:
        first = int(not self.settings.intercept)
        return [f"θ{subscript(first + j)}" for j in range(self.settings.parameters)]

    @property
    def parameter_labels(self) -> list[str]:
        return self.settings.for_each_theta(_("intercept"), self.design.labels)

    @cached_property
    def predicted_steps(self) -> int | None:
        """How many steps batch descent needs at this α; None if it never converges."""
        goal = self.goal - max(self.shortfall, 0)
        return self.spectrum.steps_until(goal, self.alpha, self.start - self.minimum)

    @property
    def goal(self) -> float:
        """The J − J_min at which the run has converged."""
        return self._ending.converged

    @cached_property
    def arrival(self) -> int:
        """The step at which a run converged. With no tolerance it has gone on from there."""
        return int(np.flatnonzero(self.run.excess > self.goal).max(initial=-1)) + 1

    @property
    def only_jitters(self) -> bool:
        """Whether most of what is left of J is noise, and not distance yet to be covered."""
        if not (self.noisy and self.settings.rule.plain):
            return self.noisy
        left = self.spectrum.excess_after(self.run.last, self.alpha, self.start - self.minimum)
        return left + self.shortfall < self.excess(self.run.last) / 2

    @property
    def noise(self) -> float:
        """About how far J stays above J_min because each step sees only some of the rows."""
        if self.batches is None or not self.noisy:
            return 0.0
        trace = float(self.spectrum.eigenvalues.sum())
        return self.exact.cost * min(self.alpha * trace / self.batches.size, 1.0)

    @property
    def steps_to_noise(self) -> int | None:
        """How many steps a noisy run needs until the distance left is lost in its noise."""
        goal = max(self.noise / 1000, self.goal) - max(self.shortfall, 0)
        return self.spectrum.steps_until(goal, self.alpha, self.start - self.minimum)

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
        return self.run.status == "converged" and step >= self.arrival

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

    def exact_to_data_units(self, thetas: Floats) -> Floats:
        """From the columns that `exact` is expressed in."""
        plain = self.exact.scaling.convert(thetas, self.unscaled)
        return plain if self._mixing is None else plain @ self._mixing

    def misfit(self, step: int | None) -> float:
        """J without ridge's penalty, at a step or else at the exact solution."""
        if not self.settings.ridge:
            return self.exact.cost if step is None else self.cost(step)
        return self.errors.cost(self.minimum if step is None else self.theta(step))

    @cached_property
    def held_problem(self) -> LeastSquares | None:
        """J over the rows that are held out, which have had no say in the scaling."""
        rows = self.design.held_reduction
        return self.scaling.problem(rows) if rows else None

    def held_cost(self, step: int | None) -> float | None:
        """At a step, or else at the exact solution."""
        rows = self.design.held_reduction if self._mixing is None else self.design.held_in_basis
        if self.held_problem is None or rows is None:
            return None
        with np.errstate(all="ignore"):
            if step is None:
                return self.exact.scaling.problem(rows).cost(self.exact.theta)
            return self.held_problem.cost(self.theta(step))

    def retracing(self, thetas: Floats) -> "Fit":
        """The same problem, with these steps in place of its own."""
        other = self._twin()
        other.start, other.batches = thetas[0], None
        other.start_excess = float(self.problem.rise(thetas[0] - self.minimum))
        ending = replace(self._ending, steps=len(thetas) - 1, stop_early=False, unstable=False)
        ending = replace(ending, flown_off=math.inf, overflowing=1e10 * LARGEST_COST)
        other.run = Run(iter(thetas[1:]), thetas[0], self.problem, self.minimum, ending)
        other.run.extend()
        return other

    def rmse(self, cost: float) -> float:
        return math.sqrt(2 * cost)

    def r_squared(self, cost: float) -> float | None:
        """Against the mean, or against zero without an intercept. None if y leaves no room."""
        mean = 0.0 if self.settings.intercept else float(self.reduction.origin[-1])
        total = self.half_variance + mean**2 / 2
        value = 1 - cost / total if total else math.nan
        return value if math.isfinite(value) else None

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
            longest_row=float((corners**2).max(axis=0).sum()) + self.settings.ridge / self.design.m
            or 1.0,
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
        tolerance = settings.tolerance or USUAL_TOLERANCE
        return Ending(
            steps=settings.step_limit,
            converged=max(tolerance * min(self.start_excess, self.half_variance), rounding),
            stop_early=settings.tolerance > 0,
            flown_off=math.inf if settings.rule.adaptive else scale * _FLOWN_OFF,
            overflowing=scale * _OVERFLOWING,
            unstable=self.unstable,
            shortfall=self.shortfall,
        )
