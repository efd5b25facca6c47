"""The rows of the wide groups: one job, at a size and at ten times that size."""

import os
import time

import numpy as np

from tests.benchmarks import report

ENOUGH_SECONDS = 0.8


def heading(title, stalls=True):
    sizes = "Small", "Large", "Growth"
    report.table(title, "What", "Sizes", *sizes, *["Longest stall, small / large"] * stalls)


def wanted(what):
    return os.environ["BENCHMARK_ONLY"].lower() in what.lower()


def repeated(measure):
    """Up to three times, while that is quick. `measure` returns a time and a stall."""
    began, results = time.perf_counter(), []
    while len(results) < 3 and time.perf_counter() - began < ENOUGH_SECONDS:
        results.append(measure())
    times, stalls = zip(*results, strict=True)
    return times, max(stalls)


def row(what, size, unit, measure):
    """`size` is the larger. `measure(size)` returns times and the longest stall, or 0."""
    if not wanted(what):
        return
    (small, short), (large, long) = measure(size // 10), measure(size)
    stalls = [f"{stall(short)} / {stall(long)}"] * bool(long)
    sizes, ratio = f"{size // 10:,} → {size:,} {unit}", np.median(large) / np.median(small)
    report.row(what, sizes, summary(small), summary(large), f"{ratio:.1f}×", *stalls)


def summary(times):
    return report.spread(times) if len(times) >= 10 else report.duration(np.median(times))


def stall(seconds):
    return f"**{report.duration(seconds)}**" if seconds > 0.05 else report.duration(seconds)
