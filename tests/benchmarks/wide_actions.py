"""Every other feature through the window, from the command to the last repaint."""

from functools import partial

from tests.benchmarks import actions, growth, inputs
from tests.benchmarks.actions import command, export, opening, setting
from tests.benchmarks.inputs import MILLION, scene


def row(what, size, unit, case):
    """`case(size)` is a scene and the action to take in it."""

    def measure(size):
        return growth.repeated(partial(actions.measure, *case(size)))

    growth.row(what, size, unit, measure)


def on_rows(what, action, rows=MILLION, features=3):
    row(what, rows, "rows", lambda size: (scene(size, features), action))


def main():
    growth.heading("Wide: actions in the window, median")
    small, wide = scene(100), partial(inputs.csv, 1000)
    actions.measure(small, actions.preloading)  # as the app does once its window is up
    row("Open a CSV", MILLION, "rows", lambda n: (small, opening(inputs.csv(n))))
    row("Open many columns", 2000, "columns", lambda n: (small, opening(wide(n - 1))))
    row(
        "Open with many features",
        100,
        "features",
        lambda n: (small, opening(wide(n), inputs.names(n))),
    )
    row("Open a workbook", 100_000, "rows", lambda n: (small, opening(inputs.workbook(n))))
    row("Open a `.linreg`", MILLION, "rows", lambda n: (small, opening(inputs.saved_file(n))))
    towns = "x1", "town"
    row(
        "Open with 150 levels",
        MILLION,
        "rows",
        lambda n: (small, opening(inputs.categories(n, 150), towns)),
    )
    row("Rank the columns", 2000, "columns", lambda n: (small, actions.ranking(wide(n - 1))))
    row(
        "Open a lecture and its strip",
        100,
        "scenes",
        lambda n: (small, actions.strip(inputs.lecture(n))),
    )
    row("A pen stroke", 5000, "moves", lambda n: (small, actions.stroke(n)))
    on_rows("Models: five folds", actions.models(5))
    on_rows("Models: leave-one-out", actions.models("all"))
    on_rows("Table: sort by residual", actions.sort)
    on_rows("Save", command("save", ".linreg"))
    on_rows("Stochastic descent", setting(update="stochastic"))
    on_rows("Change the features", setting(features=("x1", "x1^2", "x1*x2")))
    on_rows("Every residual, with the pause", actions.every_row("residuals"))
    on_rows("Every row in 3D, with the pause", actions.every_row("auto"), features=2)
    on_rows("Undo an edit", actions.undo)
    on_rows("Safety copy after an edit, with its delay", actions.safety_copy)
    on_rows("Close after an edit", actions.closing)
    on_rows("Table: open", actions.open_table)
    on_rows("Table: select all", actions.select_all)
    on_rows("Table: edit a cell", actions.edit_cell)
    on_rows("Delete every other row", actions.delete_half)
    for suffix in (".png", ".svg", ".pdf"):
        on_rows(f"Export {suffix}: dots", export(suffix), 10_000, 1)
    on_rows("Export .png: density", export(".png"), features=1)
    on_rows("Copy the figure", actions.copy_figure, features=1)
    for suffix in (".mp4", ".gif"):
        row(f"Export {suffix}", 10, "seconds", lambda n, s=suffix: (small, export(s, n)))
    steps = command("export steps", ".csv")
    row("Export the steps", 100_000, "steps", lambda n: (scene(100, **slow(n)), steps))
    on_rows("Export the points", command("export points", ".csv"))
    on_rows("Export the predictions", command("export predictions", ".csv"))
    on_rows("Export the script", command("export script", ".py"))


def slow(steps):
    return {"alpha": 1e-5, "iterations": steps}


if __name__ == "__main__":
    main()
