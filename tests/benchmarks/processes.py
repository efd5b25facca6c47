"""Timing functions and whole processes."""

import shutil
import subprocess
import sys
import sysconfig
import time

APP = shutil.which("linreg-gui", path=sysconfig.get_path("scripts"))


def output(*words):
    return subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, check=True).stdout


def app(*words):
    return output(APP, *words)


def baseline(name, *words):
    return output(sys.executable, "-m", f"tests.benchmarks.baselines.{name}", *words)


def timed(work):
    began = time.perf_counter()
    answer = work()
    return time.perf_counter() - began, answer


def in_turns(rounds, ours, theirs, ours_a_round=1):
    """The times of each, and then their last answers."""
    mine, others = [], []
    for _ in range(rounds):
        mine += [timed(ours) for _ in range(ours_a_round)]
        others.append(timed(theirs))
    return [t for t, _ in mine], [t for t, _ in others], mine[-1][1], others[-1][1]
