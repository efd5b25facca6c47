"""The same window at a display scale of 2, which has four times the pixels."""

from linreg_gui.window.startup import application
from tests.benchmarks import growth, ours, report
from tests.benchmarks.inputs import MILLION, scene
from tests.benchmarks.wide_frames import at_end, row

if __name__ == "__main__":
    report.require(application().devicePixelRatio() >= 2, "The display is not scaled.")
    growth.heading("Wide: frames at a display scale of 2, median / p95")
    row("Scale 2: play", 1000, "rows", scene)
    row("Scale 2: rotate", 1000, "rows", scene, at_end(ours.rotation))
    row("Scale 2: drag a point", 1000, "rows", scene, at_end(ours.point_drag))
    row("Scale 2: drag α", 1000, "rows", scene, at_end(ours.alpha_drag))
    row("Scale 2: zoom the density", MILLION, "rows", scene, ours.zoom)
