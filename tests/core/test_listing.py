import numpy as np
import pytest

from linreg_gui.core.explain.listing import _order_of


@pytest.mark.parametrize("count", [0, 1, 2, 5000])
def test_the_order_is_that_of_a_stable_sort_with_the_gaps_last(count):
    values = np.random.default_rng(0).choice([np.nan, -0.0, 0.0, 1e300, -2.5, 7], count)
    assert _order_of(values).tolist() == np.argsort(values, kind="stable").tolist()
