import numpy as np
import pytest

from linreg_gui.core.data.dataset import Column, Dataset
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.scene import Pin, Scene
from linreg_gui.core.explain.view import View
from linreg_gui.core.model.experiment import new_experiment


@pytest.fixture
def scene():
    def build(names=("size", "price"), rows=30, pins=(), view=None, step=5, **settings):
        random = np.random.default_rng(0)
        inputs = [random.normal(5, 2, rows) for _ in names[1:]]
        values = [*inputs, 3 * sum(inputs) + random.normal(0, 2, rows)]
        data = Dataset("points", tuple(map(Column, names, values)))
        features = tuple(f"col{index + 1}" for index in range(len(inputs)))
        experiment = new_experiment(data, features=features, **settings)
        pinned = tuple(Pin(experiment.settings.but(alpha=a), i) for i, a in enumerate(pins))
        return Scene(experiment, pinned, view or View(), step)

    return build


@pytest.fixture
def frame(qapp, scene):
    """Its runs are not yet taken."""
    return lambda *names, **options: frame_of(scene(*names, **options))
