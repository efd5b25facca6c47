"""From a million rows to θ, beside the NumPy loop, pandas and bare Polars."""

import json
from dataclasses import replace

import numpy as np
import polars

from linreg_gui.core.model.analysis import analyse
from linreg_gui.files.tables.reader import read_table
from tests.benchmarks import inputs, report
from tests.benchmarks.baselines.textbook import descend, standardised
from tests.benchmarks.processes import app, baseline, in_turns

# So small that the last step is far from the minimum, and agreement means the same steps.
ALPHA, STEPS = 0.002, 1500


def require_same(ours, theirs):
    report.require(np.allclose(ours, theirs, rtol=1e-9, atol=0), "The answers differ.")


def descent():
    experiment = inputs.scene(inputs.MILLION, 3, alpha=ALPHA, iterations=STEPS).experiment
    data = experiment.data
    *features, y = (column.values for column in data.columns)
    features = np.array(features).T

    def ours():
        # New objects, so that nothing is remembered from the last time.
        fresh = replace(data, columns=tuple(map(replace, data.columns)))
        return analyse(replace(experiment, data=fresh)).finished().theta(STEPS)

    def theirs():
        return descend(standardised(features), y, ALPHA, STEPS)[0][-1]

    mine, others, *answers = in_turns(3, ours, theirs, 5)
    require_same(*answers)
    report.faster("1,500 steps on 1,000,000 × 3", mine, "the NumPy loop", others, 100)


def command(path):
    options = *inputs.feature_options(3), f"--alpha={ALPHA}", f"--iterations={STEPS}", "--json"
    mine, others, answer, other = in_turns(
        3, lambda: app("fit", path, *options), lambda: baseline("textbook", path, ALPHA, STEPS), 3
    )
    require_same(json.loads(answer)["gradient_descent"]["theta_scaled"], json.loads(other))
    report.faster("`linreg-gui fit`, whole process", mine, "pandas and NumPy", others, 5)


def reading(path):
    mine, others, table, frame = in_turns(
        16, lambda: read_table(path), lambda: polars.read_csv(path)
    )
    require_same([column.values for column in table.data.columns], frame.to_numpy().T)
    report.within("Reading a 1,000,000 × 4 CSV", mine[1:], "bare Polars", others[1:], 2)


if __name__ == "__main__":
    report.comparisons("Fitting")
    descent()
    command(inputs.csv(inputs.MILLION))
    reading(inputs.csv(inputs.MILLION))
