"""Playback, rotation and drags, beside matplotlib and stock pyqtgraph."""

from contextlib import ExitStack

import numpy as np
from PySide6.QtGui import QOpenGLContext

from tests.benchmarks import inputs, ours, report
from tests.benchmarks.baselines.matplotlib_window import Blitted, Redrawn
from tests.benchmarks.baselines.pyqtgraph_window import Stock
from tests.benchmarks.baselines.textbook import Problem
from tests.benchmarks.screen import Animation, drag, fill_screen, race

ALPHA, STEPS = 0.03, 200
RUN = {"alpha": ALPHA, "iterations": STEPS}
SHOWN = range(1, STEPS, 6)
# Near step 100,000, playback moves about a thousand steps a frame.
LATE = range(97_000, 131_000, 1_000)


def rival(kind, window):
    """The same problem, with its plots over the same part of the screen."""
    x, y = (column.values for column in window.app.session.workspace.data.columns)
    problem = Problem(x, y, ALPHA, STEPS)
    require_same_run(window, problem)
    return fill_screen(kind(problem, ours.plot_area(window)))


def require_same_run(window, problem):
    fit = window.app.session.frame.fit
    costs = [fit.cost(step) for step in range(STEPS + 1)]
    same = np.allclose(fit.run.thetas, problem.thetas) and np.allclose(costs, problem.costs)
    report.require(same, "The baseline takes other steps.")


def played(window):
    plots = getattr(window, "plots", window)
    return Animation(window, window.views, window.show_step, SHOWN, lambda: plots.step)


def playback():
    with (
        ours.opened(inputs.scene(100, **RUN)) as small,
        ours.opened(inputs.scene(inputs.MILLION, **RUN)) as large,
        ours.opened(inputs.scene(100, alpha=1e-5, iterations=LATE.stop)) as late,
        ours.opened(inputs.scene(100, holdout=0.3, **RUN)) as held,
        ours.opened(inputs.scene(100, view={"compare": True, "panel": "compare"}, **RUN)) as both,
        ours.opened(inputs.scene(100, pins=(0.003, 0.01, 0.02, 0.04, 0.05), **RUN)) as pinned,
    ):
        rivals = {"redrawn": rival(Redrawn, small), "blitted": rival(Blitted, small)}
        if QOpenGLContext().create():
            rivals["stock"] = rival(Stock, small)
        mine = {
            "small": ours.playback(small, SHOWN),
            "large": ours.playback(large, SHOWN),
            "late": ours.playback(late, LATE),
            "held": ours.playback(held, SHOWN),
            "compare": ours.playback(both, SHOWN),
            "pinned": ours.playback(pinned, SHOWN),
        }
        theirs = {name: played(window) for name, window in rivals.items()}
        times = race(6, small=mine["small"], held=mine["held"], **theirs)
        # A turn of ours is shorter than a busy spell of the machine, so it takes many to compare.
        own = race(40, **mine)
        for window in rivals.values():
            window.close()
    what, small = "Playback frame, 100 rows", times["small"]
    report.faster(what, small, "matplotlib, redrawn", times["redrawn"], 24)
    report.faster(what, small, "matplotlib, blitted", times["blitted"], 3)
    if "stock" in times:
        report.faster(what, small, "stock pyqtgraph", times["stock"], 4)
    else:
        report.row(what, report.spread(small), "stock pyqtgraph", "no OpenGL here", "", "", "")
    for what, name, most in (
        ("… at 1,000,000 rows", "large", 1.25),
        ("… at step 100,000", "late", 1.25),
        ("… with five pinned runs", "pinned", 2),
        ("… with Compare open", "compare", 1.3),
    ):
        report.within(what, own[name], "the small case", own["small"], most)
    report.faster(
        "… with a hold-out curve", times["held"], "matplotlib, redrawn", times["redrawn"], 24
    )


def rotation(target, presenting=False):
    with ours.opened(inputs.scene(100, **RUN), presenting) as window:
        other = rival(Redrawn, window)
        window.app.session.seek(STEPS)
        other.show_step(STEPS)
        axes = other.plots.cost
        turning = drag(
            other,
            other.views,
            lambda: other.place(axes.transAxes, (0.3, 0.5)),
            ours.strokes(20, 4, 0),
            lambda: axes.azim,
        )
        times = race(4, rotating=ours.rotation(window), rotating_matplotlib=turning)
        other.close()
    theirs = times["rotating_matplotlib"]
    report.faster("Rotating the surface", times["rotating"], "matplotlib", theirs, target)


def drags(target, presenting=False):
    with ExitStack() as stack:

        def opened(**settings):
            scene = inputs.scene(1000, **RUN, **settings)
            window = stack.enter_context(ours.opened(scene, presenting))
            window.app.session.seek(STEPS)
            return window

        window, more = opened(), {}
        if not presenting:
            more["ridge"] = ours.ridge_drag(opened(ridge=100.0))
            more["models"] = ours.point_drag(opened(view={"panel": "models"}))
        other = rival(Redrawn, window)
        problem, slider, whole = other.plots.problem, other.slider, []

        def outcome():
            return problem.costs[-1]

        def point():
            return other.place(other.plots.fit.transData, (problem.x[0], problem.y[0]))

        def handle():
            return slider.geometry().center()

        def with_whole_run(animation):
            def state():
                whole.append(window.app.session.frame.step == STEPS)
                return window.app.session.frame.fit.cost(STEPS)

            animation.state = state
            return animation

        times = race(
            5 if presenting else 20,
            **more,
            point=with_whole_run(ours.point_drag(window)),
            point_matplotlib=drag(other, other.views, point, ours.strokes(20, 1, -3), outcome),
            alpha=with_whole_run(ours.alpha_drag(window)),
            alpha_matplotlib=drag(other, other.views, handle, ours.strokes(20, -3, 0), outcome),
        )
        other.close()
        # A drag takes one time slice of the run, which a busy machine can cut short.
        report.require(np.mean(whole) > 0.9, "The drags left the run unfinished.")
        edited = window.app.session.workspace.data
        alpha = window.app.session.frame.fit.alpha
        require_same_run(window, Problem(edited.values(0), edited.values(1), alpha, STEPS))
    times["ridge_matplotlib"] = times["point_matplotlib"]  # both change the surface and the run
    for name, what in (("point", "a point"), ("alpha", "α"), ("ridge", "λ")):
        if name in times:
            mine, theirs = times[name], times[f"{name}_matplotlib"]
            report.faster(
                f"Dragging {what}, 1,000 rows", mine, "matplotlib, redrawn", theirs, target
            )
    if "models" in times:
        report.within("… a point, with Models open", times["models"], "without", times["point"], 2)


if __name__ == "__main__":
    report.comparisons("Frames")
    playback()
    rotation(12)
    drags(8)
