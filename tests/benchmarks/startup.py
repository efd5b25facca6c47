"""From the start of the process to the first painted window."""

import os
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks import report
from tests.benchmarks.processes import APP

BASELINES = Path(__file__).with_name("baselines")
SCRIPTS = {
    "ours": APP,
    "pyqtgraph": BASELINES / "bare_window.py",
    "matplotlib": BASELINES / "matplotlib_window.py",
}


def start(script, *screenshot, language="en"):
    command = [sys.executable, "-m", "tests.benchmarks.first_paint", script, *screenshot]
    began = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | {"LANGUAGE": language}
    ) as process:
        plots = int(process.stdout.readline() or 0)
        seconds = time.perf_counter() - began
    report.require(plots, f"{script} painted no plots.")
    return seconds


if __name__ == "__main__":
    # The first start fills the caches of fonts.
    folder = os.environ.get("BENCHMARK_SCREENSHOTS")
    for name, script in SCRIPTS.items():
        start(script, *[f"{folder}/start_{name}.png"] * bool(folder))
    rounds = [[*map(start, SCRIPTS.values()), start(APP, language="zh_CN")] for _ in range(15)]
    ours, bare, matplotlib, chinese = zip(*rounds, strict=True)
    report.comparisons("Start-up")
    report.within("Start to first painted window", ours, "a bare pyqtgraph window", bare, 1.3)
    report.within("… in Chinese", chinese, "a bare pyqtgraph window", bare, 1.3)
    report.faster("Start to first painted window", ours, "matplotlib", matplotlib, 1)
