from linreg_gui.core.explain.scene import Pin, Scene
from linreg_gui.core.explain.view import Region, View
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.files.opening import remodelled
from linreg_gui.files.samples import load_sample

EXPERIMENT = new_experiment(load_sample("houses"), alpha=0.3, start=(1.0, 2.0))
SCENE = Scene(EXPERIMENT, (Pin(EXPERIMENT.settings, 0),), View(cost_region=Region(0, 1, 0, 1)))


def test_an_option_replaces_only_its_own_setting():
    scene = remodelled(SCENE, {"alpha": None, "target": "PRICE"})
    assert scene == Scene(EXPERIMENT.but(alpha=None), SCENE.pins, SCENE.view)


def test_other_features_reset_the_start_and_the_ranges():
    scene = remodelled(SCENE, {"features": ("√SIZE",)})
    assert scene == Scene(EXPERIMENT.but(features=("sqrt(size)",), start=None), SCENE.pins)


def test_another_target_drops_what_used_it():
    scene = remodelled(SCENE, {"target": "size"})
    assert (scene.experiment.target, scene.experiment.settings.features) == (0, ("length",))
    assert scene.pins == ()
