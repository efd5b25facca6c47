"""Runs that are shown together are fitted to the same rows."""

import numpy as np
import pytest

from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.scene import Pin, Scene
from linreg_gui.core.model.experiment import new_experiment

RANDOM = np.random.default_rng(0)
AREA, FRONT = (
    RANDOM.uniform(1, 9, 40),
    np.where(np.arange(40) % 4, RANDOM.uniform(-1, 5, 40), np.nan),
)
PRICE = 3 * AREA + RANDOM.normal(0, 1, 40)
DATA = dataset_of("t", {"area": AREA, "front": FRONT, "price": PRICE})


def frame(current, pinned, data=DATA):
    experiment = new_experiment(data, "price", features=current)
    return frame_of(Scene(experiment, (Pin(experiment.settings.but(features=pinned), 0),)))


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize(
    ("extra", "kept", "named"),
    [("front", ~np.isnan(FRONT), "(front)"), ("log(front)", FRONT > 0, "(log(front))")],
)
def test_the_simpler_model_loses_the_same_rows_and_their_column_is_named(
    extra, kept, named, swapped
):
    models = [("area",), ("area", extra)]
    shown = frame(*models[:: -1 if swapped else 1])
    simple, rich = sorted((runner.fit for runner in shown.runners), key=lambda f: len(f.symbols))
    errors = PRICE[kept] - np.polyval(np.polyfit(AREA[kept], PRICE[kept], 1), AREA[kept])
    assert simple.design.rows.tolist() == rich.design.rows.tolist() == np.flatnonzero(kept).tolist()
    assert rich.exact.cost < simple.exact.cost == pytest.approx((errors**2).mean() / 2)
    assert named in shown.analysis.design.left_out[-1]
    assert shown.shares_fewer_rows


def test_features_that_cost_no_row_change_nothing_until_an_edit_makes_them():
    assert frame(("area",), ("sqrt(area)", "area^2")).analysis.experiment.peers == ()
    shown = frame(("area",), ("sqrt(area)",), DATA.with_cells(3, {0: -1.0}))
    assert [runner.fit.design.m for runner in shown.runners] == [39, 39]
