"""Memory with a million rows, and what a paused window costs."""

import gc
import multiprocessing
import re
import time
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from linreg_gui.app.undo import MAX_UNDO_STEPS
from tests.benchmarks import actions, inputs, ours, report
from tests.benchmarks.screen import Paints, wait, wait_until

STATUS = Path("/proc/self/status")
PAUSE = 3


def megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", STATUS.read_text())[1]) * 1024 / 1e6


def play(window):
    window.app.playback.toggle()
    wait(2)
    report.require(
        window.app.playback.playing and window.app.session.frame.step, "It did not play."
    )
    window.app.playback.toggle()


def paused(window):
    wait(0.5)
    with Paints(QApplication.allWidgets()) as paints:
        began = time.process_time()
        wait(PAUSE)
        share = (time.process_time() - began) / PAUSE
    count = sum(paints.counts.values())
    report.row(f"Repaints in {PAUSE} s paused", str(count), "0", report.verdict(not count))
    report.row("CPU while paused", f"{share:.2%}", "< 0.1% of a core", report.verdict(share < 1e-3))


def edit(window, number):
    before = window.app.session.workspace.data
    window.app.editor.set_cells(number % 50, {0: 100 + number / 100})
    wait_until(lambda: window.app.session.workspace.data is not before)
    QApplication.sync()
    return megabytes("VmRSS")


def growth(window):
    """Medians of a hundred edits, because each safety copy takes memory for a moment."""
    gc.collect()
    start = megabytes("VmRSS")
    sizes = [edit(window, number) for number in range(1000)]
    full, end = median(sizes[MAX_UNDO_STEPS : MAX_UNDO_STEPS + 100]), median(sizes[-100:])
    what = "Memory before 1,000 edits, once the undo history is full, and at the end"
    figures = f"{start:.0f}, {full:.0f}, {end:.0f} MB"
    report.row(what, figures, "last two within 2%", report.verdict(end <= 1.02 * full))
    report.row("Peak memory over those edits", f"{megabytes('VmHWM'):.0f} MB", "", "")


if __name__ == "__main__":
    # Made elsewhere, or making it would count towards the peak.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        path = pool.apply(inputs.csv, [inputs.MILLION])
    report.table("Memory and rest (1,000,000 × 4)", "What", "Ours", "Target", "Result")
    with ours.opened(inputs.scene(100)) as window:
        actions.opening(path)(window)()
        ours.settle(window)
        play(window)
        paused(window)
        if STATUS.exists():
            peak = megabytes("VmHWM")
            outcome = f"{peak:.0f} MB", "≤ 600 MB", report.verdict(peak <= 600)
            report.row("Peak memory, loaded and playing", *outcome)
            growth(window)
        else:
            report.row("Memory", "measured only on Linux", "", "")
