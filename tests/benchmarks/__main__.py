"""Time the app beside its baselines, and print the results as Markdown."""

import argparse
import compileall
import os
import platform
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

from tests.benchmarks.display import display

ROOT = Path(__file__).parents[2]
# Each is a module here, run in a process of its own so that none inherits another's memory.
GROUPS = (
    *("frames", "presenting", "fitting", "judging", "startup", "stalls", "memory", "video"),
    *("wide_frames", "wide_actions", "wide_commands", "wide_scale"),
)
SCREENS = {"wide_scale": {"scale": 2}, "presenting": {"size": (3840, 2160)}}
PACKAGES = ("PySide6-Essentials", "pyqtgraph", "numpy", "polars", "matplotlib", "pandas", "av")
PACKAGES += ("scikit-learn",)
HOMES = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(("wide", *GROUPS)))
    parser.add_argument("--only", default="", metavar="TEXT", help="wide rows with this text")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="of the timed windows")
    arguments = parser.parse_args()
    groups = []
    for name in arguments.groups or GROUPS:
        named = [group for group in GROUPS if name in (group, group.partition("_")[0])]
        groups += named or parser.error(f"there is no group “{name}”")

    print(machine(), flush=True)
    compileall.compile_dir(ROOT / "linreg_gui", quiet=1)  # as installing does
    failed = False
    with tempfile.TemporaryDirectory() as home:
        settings = dict.fromkeys(HOMES, home) | {
            "BENCHMARK_FOLDER": home,
            "BENCHMARK_ONLY": arguments.only,
            "PYTHONUTF8": "1",
            "QT_API": "pyside6",
            "PYQTGRAPH_QT_LIB": "PySide6",
        }
        if arguments.screenshots:
            arguments.screenshots.mkdir(parents=True, exist_ok=True)
            settings["BENCHMARK_SCREENSHOTS"] = str(arguments.screenshots.absolute())
        for group in groups:
            began = time.perf_counter()
            with display(**SCREENS.get(group, {})) as screen:
                code = subprocess.call(
                    [sys.executable, "-m", f"tests.benchmarks.{group}"],
                    cwd=ROOT,
                    env=os.environ | settings | screen,
                )
            failed |= bool(code)
            ending = "FAILED after" if code else "took"
            print(f"\n`{group}` {ending} {time.perf_counter() - began:.0f} s.", flush=True)
    return int(failed)


def machine():
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    load = f", load {os.getloadavg()[0]:.1f} at the start" if hasattr(os, "getloadavg") else ""
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return (
        f"{next(names, platform.machine())}, {cores} cores{load}; {platform.system()}; "
        f"Python {platform.python_version()}, {versions}."
    )


if __name__ == "__main__":
    sys.exit(main())
