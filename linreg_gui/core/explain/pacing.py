"""Which step is shown at which moment, for playback and for video alike."""

import math
from dataclasses import dataclass
from functools import lru_cache

from linreg_gui.core.explain.view import View

PLAYBACK_SECONDS = 10.0
_FIRST_STEPS_A_SECOND = 4.0


@dataclass(frozen=True)
class Pace:
    """The speed is `rate` + `growth` · step: most of a descent happens in its first steps."""

    rate: float
    growth: float = 0.0

    def step_at(self, seconds: float) -> float:
        if not self.growth:
            return self.rate * seconds
        return self.rate / self.growth * math.expm1(min(self.growth * seconds, 100))

    def seconds_at(self, step: float) -> float:
        if not self.growth:
            return step / self.rate
        return math.log1p(step * self.growth / self.rate) / self.growth


@lru_cache(maxsize=8)
def pace_of(view: View, length: int) -> Pace:
    if view.steps_per_second:
        return Pace(view.steps_per_second)
    steps = view.pace_steps or length
    if steps <= _FIRST_STEPS_A_SECOND * PLAYBACK_SECONDS:
        return Pace(max(1.0, steps / PLAYBACK_SECONDS))
    growth = 1.0
    for _ in range(40):
        growth = math.log1p(steps * growth / _FIRST_STEPS_A_SECOND) / PLAYBACK_SECONDS
    return Pace(_FIRST_STEPS_A_SECOND, growth)
