import pytest

from linreg_gui.core.explain.pacing import pace_of
from linreg_gui.core.explain.view import View


@pytest.mark.parametrize("length", [10, 40, 41, 45, 60, 226, 100_000, 2_000_000])
def test_any_run_takes_about_ten_seconds_and_lingers_at_first(length):
    pace = pace_of(View(), length)
    assert pace.seconds_at(length) == pytest.approx(10, rel=0.05)
    assert pace.step_at(0.2) < 1
    assert pace.seconds_at(pace.step_at(3.3)) == pytest.approx(3.3)


def test_a_shared_pace_makes_a_slow_run_look_slow():
    view = View(pace_steps=100)
    assert pace_of(view, 5000) == pace_of(view, 20)
    assert pace_of(View(steps_per_second=30), 5000).step_at(2) == 60
