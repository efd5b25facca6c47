"""Seeded tables: columns x1, x2, … and y. Files are written once and shared by the groups."""

import os
from pathlib import Path

import numpy as np

from linreg_gui.core.data.dataset import Column, Dataset
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.pins import pinned
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.explain.view import View
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.files.saved import linreg
from linreg_gui.files.saved.lessons import lessons

FOLDER = Path(os.environ["BENCHMARK_FOLDER"])
MILLION = 1_000_000


def names(features):
    return tuple(f"x{j + 1}" for j in range(features))


def feature_options(features):
    return [f"--feature={name}" for name in names(features)]


def columns(rows, features=1):
    random = np.random.default_rng(0)
    # A shared part correlates the features, as in real data.
    X = 100 + 20 * random.normal(size=(features, rows)) + 10 * random.normal(size=rows)
    y = 50 + random.uniform(1, 3, features) @ X + 20 * random.normal(size=rows)
    return dict(zip((*names(features), "y"), (*X.round(3), y.round(3)), strict=True))


def scene(rows, features=1, pins=(), view=None, holdout=None, **settings):
    """`pins` are the α of pinned runs."""
    data = Dataset("table", tuple(Column(*pair) for pair in columns(rows, features).items()))
    experiment = new_experiment(data, "y", features=tuple(names(features)), **settings)
    experiment, kept = experiment.holding_out(holdout), ()
    for alpha in pins:
        kept = pinned(kept, experiment.settings.but(alpha=alpha))
    return Scene(experiment, kept, View(**view or {}))


def csv(rows, features=3):
    import polars

    path = FOLDER / f"{rows}x{features + 1}.csv"
    if not path.exists():
        polars.DataFrame(columns(rows, features)).write_csv(path)
    return path


def categories(rows, levels):
    import polars

    path = FOLDER / f"{rows}-{levels}-levels.csv"
    if not path.exists():
        towns = np.char.add(
            "town ", np.random.default_rng(1).integers(levels, size=rows).astype(str)
        )
        polars.DataFrame({"town": towns, **columns(rows)}).write_csv(path)
    return path


def lecture(count):
    """Scenes of the lessons, spread over all of them."""
    every = [scene for lesson in lessons() for scene in lesson.scenes]
    scenes, path = tuple(every[7 * n % len(every)] for n in range(count)), FOLDER / "talk.linreg"
    linreg.save(Document(scenes[0], scenes, "Lecture", 0), path)
    return path


def workbook(rows):
    import openpyxl

    path = FOLDER / f"{rows}.xlsx"
    if not path.exists():
        book, table = openpyxl.Workbook(write_only=True), columns(rows, 3)
        sheet = book.create_sheet()
        for cells in [list(table), *np.column_stack(list(table.values())).tolist()]:
            sheet.append(cells)
        book.save(path)
    return path


def saved_file(rows):
    path = FOLDER / f"{rows}.linreg"
    if not path.exists():
        linreg.save(Document(scene(rows, 3)), path)
    return path
