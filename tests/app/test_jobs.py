import gc
import threading
import time

import pytest
from PySide6.QtCore import QObject

from linreg_gui.app.jobs import Jobs


@pytest.fixture
def jobs(qapp):
    owner = QObject()
    jobs = Jobs(owner)
    yield jobs
    jobs.shut_down()


class Cycle:
    """Garbage that only the collector can free, and that notes the thread which does."""

    def __init__(self, freed_on):
        self.freed_on, self.itself = freed_on, self

    def __del__(self):
        self.freed_on.append(threading.current_thread())


def test_a_worker_outlives_its_job(jobs, qtbot):
    """On Windows, Polars crashes once the thread that imported it has ended."""
    threads = []
    jobs.start("", lambda progress: threading.current_thread(), threads.append)
    qtbot.waitUntil(lambda: bool(threads))
    threads[0].join(0.05)
    assert threads[0] is not threading.main_thread()
    assert threads[0].is_alive()


def test_during_a_job_garbage_is_collected_and_only_on_the_interface_thread(jobs, qtbot):
    freed_on = []

    def litter(progress):
        while True:
            progress(0)
            for _ in range(5000):
                Cycle(freed_on)
            time.sleep(0.002)

    job = jobs.start("", litter)
    qtbot.waitUntil(lambda: len(freed_on) > 20_000)
    assert not job.ended
    assert set(freed_on) == {threading.main_thread()}


def test_automatic_collection_waits_for_the_jobs_of_every_window(jobs):
    owner, go_on = QObject(), threading.Event()
    others = Jobs(owner)
    slow = jobs.start("", lambda progress: go_on.wait())
    others.finish(others.start("", lambda progress: None))
    enabled_meanwhile = gc.isenabled()
    go_on.set()
    jobs.finish(slow)
    assert (enabled_meanwhile, gc.isenabled()) == (False, True)
