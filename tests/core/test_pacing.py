import numpy as np
import pytest

from linreg_gui.core.framing.pacing import pace_of
from tests.core.problems import fitted, frame_showing


def pace(*pins, view=None, **settings):
    return pace_of(frame_showing(fitted("houses", "size", **settings), *pins, **view or {}))


@pytest.mark.parametrize("alpha", [0.003, 0.1, 0.3, 1.9])
def test_any_run_takes_about_ten_seconds_and_its_unseen_end_a_moment(alpha):
    paced, rate = pace(alpha=alpha), abs(1 - alpha)
    assert paced.duration == pytest.approx(10, rel=0.1)
    assert paced.seconds_at(paced.step_at(3.3)) == pytest.approx(3.3)
    within_a_thousandth = np.log(1e-3) / np.log(rate)
    assert paced.duration - paced.seconds_at(within_a_thousandth) < 0.6


def test_a_single_long_step_is_a_glide_and_not_a_wait():
    paced = pace(alpha=1.0)
    assert 1 < paced.duration < 3
    assert 0.3 < paced.step_at(paced.duration / 2) < 0.7


def test_in_a_race_the_slow_run_is_seen_to_lag_and_then_to_arrive():
    paced = pace({"alpha": 0.01}, alpha=0.3)
    left = 0.99 ** np.array([paced.step_at(3), paced.step_at(9.5)])
    assert left[0] > 0.8 > 0.05 > left[1]
    assert 0.7 ** paced.step_at(3) < 0.3


def test_scenes_that_share_a_pace_show_a_slow_alpha_as_slow():
    slow, quick = (pace(alpha=alpha, view={"pace_steps": 250}) for alpha in (0.01, 0.3))
    assert slow.seconds_at(8) == pytest.approx(quick.seconds_at(8))
    assert slow.duration > 3 * quick.duration
    assert pace(view={"steps_per_second": 30}).step_at(2) == 60
