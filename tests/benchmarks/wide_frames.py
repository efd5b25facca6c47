"""The frames of every other view, panel and gesture."""

from functools import partial

from linreg_gui.core.model.analysis import analyse
from linreg_gui.window.plot_area.plot_area import FIT
from tests.benchmarks import actions, growth, ours
from tests.benchmarks.inputs import MILLION, scene
from tests.benchmarks.screen import Stalls, screenshot

PANELS = ("compare", "step", "predict", "data", "equation", "timing", "scenes")


def row(what, size, unit, make, gesture=ours.playback, **view):
    """Changing to the view counts for the stall."""

    def measure(size):
        with ours.opened(make(size)) as window:
            stalls = Stalls()
            with stalls:
                window.app.session.set_view(**view)
                ours.settle(window)
            times = gesture(window).run(stalls)
            screenshot(window, "wide_" + "".join(filter(str.isalnum, what)))
        return times, stalls.longest

    growth.row(what, size, unit, measure)


def oscillating(steps):
    limit = analyse(scene(100).experiment).fit.spectrum.limit
    return scene(100, alpha=0.999 * limit, iterations=steps, tolerance=0)


def at_end(gesture):
    """With the whole path drawn."""

    def prepared(window):
        window.app.session.seek(window.app.session.frame.length)
        ours.settle(window)
        return gesture(window, 10)

    return prepared


def backwards(window):
    animation = ours.playback(window)
    animation.values.reverse()
    return animation


def main():
    growth.heading("Wide: frames, median / p95")
    actions.measure(scene(100), actions.preloading)  # as the app does once its window is up
    rows, dots, features = (MILLION, "rows"), (10_000, "rows"), (100, "features")
    two, three = partial(scene, features=2), partial(scene, features=3)
    many, noisy = partial(scene, 1000), partial(scene, update="stochastic")
    rotation, point_drag = at_end(ours.rotation), at_end(ours.point_drag)

    row("Play: residual squares", 100_000, "rows", scene, residuals="squares")
    row("Play: residual lines", 100_000, "rows", scene, residuals="lines")
    row("Play: contour", *rows, scene, cost="contour")
    row("Play: slice", *rows, scene, cost="slice")
    row("Play: surface through the current θ", *rows, three, others="current")
    row("Play: two-column fit surface", *rows, two)
    row("Play: predicted against actual", *rows, three)
    row("Play: residual plot", *rows, three, fit="residuals")
    row("Play: many features", *features, many)
    row("Play: stochastic", *rows, noisy)
    row("Play: α at 0.999 of its limit", 10_000, "steps", oscillating)
    row("Play: α at 0.999 of its limit, contour", 10_000, "steps", oscillating, cost="contour")
    for panel in PANELS:
        row(f"Play: {panel} panel", *features, many, panel=panel, compare=panel == "compare")
    for panel in ("step", "data", "equation"):
        row(f"Play: {panel} panel, many rows", *rows, three, panel=panel)
    row("Scrub back: α at 0.999 of its limit", 10_000, "steps", oscillating, backwards)
    row("Scrub back: stochastic", *rows, noisy, backwards)
    row("Rotate: α at 0.999 of its limit", 10_000, "steps", oscillating, rotation)
    row("Rotate: stochastic", *rows, noisy, rotation)
    row("Rotate: two-column fit surface", *rows, two, partial(ours.rotation, place=FIT))
    row("Drag a point: dots", *dots, scene, point_drag)
    row("Drag a point: density", *rows, scene, point_drag)
    row("Drag α: density", *rows, scene, at_end(ours.alpha_drag))
    row("Drag α: many features", *features, many, at_end(ours.alpha_drag))
    row("Zoom: dots", *dots, scene, ours.zoom)
    row("Zoom: density", *rows, scene, ours.zoom)
    row("Scroll the table", *rows, three, ours.scroll, panel="data")


if __name__ == "__main__":
    main()
