"""Markdown tables, printed a row at a time. Times are lists of seconds."""

import numpy as np


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def spread(times):
    return f"{duration(np.median(times))} / {duration(np.percentile(times, 95))}"


def verdict(met):
    return "met" if met else "**missed**"


def comparisons(title):
    ours, theirs = "Ours, median / p95", "Theirs, median / p95"
    table(title, "What", ours, "Baseline", theirs, "Ratio", "Target", "Result")


def faster(what, ours, baseline, theirs, target):
    ratio = np.median(theirs) / np.median(ours)
    outcome = f"{ratio:.2f}× as fast", f"≥ {target}×", verdict(ratio >= target)
    row(what, spread(ours), baseline, spread(theirs), *outcome)


def within(what, ours, baseline, theirs, target):
    ratio = np.median(ours) / np.median(theirs)
    outcome = f"{ratio:.2f}× as long", f"≤ {target}×", verdict(ratio <= target)
    row(what, spread(ours), baseline, spread(theirs), *outcome)


def require(condition, message):
    """A time for the wrong work is worse than none."""
    if not condition:
        raise RuntimeError(message)
