"""The update rules. Each is one function from θ to the next θ, and one row of `RULES`.

`gradient(θ)` is ∂J/∂θ over the rows of this step, and `memory` lasts for the whole run.
The exported script holds these functions word for word, so they use nothing but NumPy.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats
from linreg_gui.core.messages import N_

Gradient = Callable[[Floats], Floats]
Memory = dict[str, Any]


def batch(theta: Floats, gradient: Gradient, alpha: float, memory: Memory) -> Floats:
    return theta - alpha * gradient(theta)


def sequential(theta: Floats, gradient: Gradient, alpha: float, memory: Memory) -> Floats:
    theta = theta.copy()
    for j in range(len(theta)):
        theta[j] -= alpha * gradient(theta)[j]
    return theta


def momentum(theta: Floats, gradient: Gradient, alpha: float, memory: Memory) -> Floats:
    v: Floats = 0.9 * memory.get("v", 0) + gradient(theta)
    memory["v"] = v
    return theta - alpha * v


def nesterov(theta: Floats, gradient: Gradient, alpha: float, memory: Memory) -> Floats:
    coasting = 0.9 * memory.get("v", 0)
    v: Floats = coasting + gradient(theta - alpha * coasting)
    memory["v"] = v
    return theta - alpha * v


def adagrad(theta: Floats, gradient: Gradient, alpha: float, memory: Memory) -> Floats:
    g = gradient(theta)
    s: Floats = memory.get("s", 0) + g**2
    memory["s"] = s
    return theta - alpha * g / (np.sqrt(s) + 1e-8)


def rmsprop(theta: Floats, gradient: Gradient, alpha: float, memory: Memory) -> Floats:
    g = gradient(theta)
    s: Floats = 0.999 * memory.get("s", 0) + 0.001 * g**2
    memory["s"] = s
    return theta - alpha * g / (np.sqrt(s) + 1e-8)


def adam(theta: Floats, gradient: Gradient, alpha: float, memory: Memory) -> Floats:
    g = gradient(theta)
    t = memory["t"] = memory.get("t", 0) + 1
    v = memory["v"] = 0.9 * memory.get("v", 0) + 0.1 * g
    s = memory["s"] = 0.999 * memory.get("s", 0) + 0.001 * g**2
    step: Floats = v / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)
    return theta - alpha * step


class Terrain(Struct, frozen=True):
    """What an automatic α is chosen from."""

    steepest: float  # λmax
    flattest: float  # λmin
    trace: float  # the mean of ‖x‖² over the rows
    longest_row: float  # a bound on ‖x‖²
    distance: float  # how far θ would go down the steepest direction to shed the start's excess J

    @property
    def watchable(self) -> float:
        """The fastest α would finish a scaled one-feature fit in a single step."""
        return min(1 / self.steepest, 0.1 / self.flattest)

    def quiet(self, rows: int) -> float:
        """An α whose noise, with this many rows a step, adds about 1% to J."""
        return min(self.watchable, 0.02 * rows / self.trace, 1 / self.longest_row)


@dataclass(frozen=True)
class Rule:
    """All that is particular to a rule is said here, and nothing else asks for one by name."""

    title: str
    step: Callable[[Floats, Gradient, float, Memory], Floats]
    formula: str
    automatic_alpha: Callable[[Terrain], float]
    rows: Literal["all", "one", "some"] = "all"
    adaptive: bool = False
    """Its steps are at most a few α long however steep J is, so it cannot fly off."""
    simultaneous: bool = True
    """Every θ moves on from the old values of the others."""
    step_limit: int = 100_000
    tex: str = ""
    """The formula for typesetting, where the rule is not plain."""

    @property
    def plain(self) -> bool:
        """A step is α times the gradient on that step's rows, and nothing more."""
        return self.step is batch

    @property
    def follows_spectrum(self) -> bool:
        """The eigenvalues of XᵀX/m foretell its whole run, and so the zones of α."""
        return self.plain and self.rows == "all"


_OVER_ROOT = r"\qquad \theta := \theta - \alpha \, \frac{\nabla J}{\sqrt{s}}"
RULES = {
    "batch": Rule(N_("batch"), batch, N_("θ := θ − α·∇J(θ)"), lambda t: t.watchable),
    "sequential": Rule(
        N_("sequential"),
        sequential,
        N_("θⱼ := θⱼ − α·∂J/∂θⱼ, each using the θ’s before it"),
        lambda t: t.watchable,
        simultaneous=False,
        tex=r"\theta_j := \theta_j - \alpha \, \frac{\partial J}{\partial \theta_j}"
        r"(\theta_0^{new}, \ldots, \theta_{j-1}^{new}, \theta_j, \ldots)",
    ),
    "stochastic": Rule(
        N_("stochastic"),
        batch,
        N_("θ := θ − α·∇J(θ) on one row"),
        lambda t: t.quiet(1),
        rows="one",
        step_limit=30_000,
    ),
    "minibatch": Rule(
        N_("minibatch"),
        batch,
        N_("θ := θ − α·∇J(θ) on a few rows"),
        lambda t: t.quiet(4),
        rows="some",
        step_limit=10_000,
    ),
    "momentum": Rule(
        N_("momentum"),
        momentum,
        N_("v := 0.9·v + ∇J(θ);  θ := θ − α·v"),
        lambda t: t.watchable / 4,
        tex=r"v := 0.9 v + \nabla J(\theta) \qquad \theta := \theta - \alpha v",
    ),
    "nesterov": Rule(
        N_("nesterov"),
        nesterov,
        N_("v := 0.9·v + ∇J(θ − 0.9·α·v);  θ := θ − α·v"),
        lambda t: t.watchable / 4,
        tex=r"v := 0.9 v + \nabla J(\theta - 0.9 \alpha v) \qquad \theta := \theta - \alpha v",
    ),
    "adagrad": Rule(
        N_("adagrad"),
        adagrad,
        N_("s := s + (∇J)²;  θ := θ − α·∇J / √s"),
        lambda t: t.distance / 4,
        tex=r"s := s + (\nabla J)^2 " + _OVER_ROOT,
        adaptive=True,
    ),
    # These two end before s has decayed so far that θ jitters and magnifies rounding.
    "rmsprop": Rule(
        N_("rmsprop"),
        rmsprop,
        N_("s := 0.999·s + 0.001·(∇J)²;  θ := θ − α·∇J / √s"),
        lambda t: t.distance / 200,
        adaptive=True,
        step_limit=800,
        tex=r"s := 0.999 s + 0.001 (\nabla J)^2 " + _OVER_ROOT,
    ),
    "adam": Rule(
        N_("adam"),
        adam,
        N_("v := 0.9·v + 0.1·∇J;  s := 0.999·s + 0.001·(∇J)²;  θ := θ − α·v / √s (bias-corrected)"),
        lambda t: t.distance / 20,
        adaptive=True,
        step_limit=1000,
        tex=r"v := 0.9 v + 0.1 \nabla J \qquad s := 0.999 s + 0.001 (\nabla J)^2 \qquad "
        r"\theta := \theta - \alpha \, \frac{v / (1 - 0.9^t)}{\sqrt{s / (1 - 0.999^t)}}",
    ),
}
ONE_AT_A_TIME = next(rule for rule in RULES.values() if not rule.simultaneous)
