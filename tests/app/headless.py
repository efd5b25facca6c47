"""The whole app, driven through its commands, with no widget."""

import time

import numpy as np
from PySide6.QtCore import QCoreApplication

from linreg_gui.app.application import App
from linreg_gui.app.commands import COMMANDS
from linreg_gui.app.keeping.copy_labels import label_of
from linreg_gui.app.keeping.documents import opened_data
from linreg_gui.core.errors import ignore_progress
from linreg_gui.files.samples import load_sample


class Headless:
    is_dark = False

    def __init__(self, qtbot, home):
        self.answer, self.clipboard = None, "a\tb\n1\t2\n3\t5\n4\t4\n"
        self.app = App(home, self, opened_data(load_sample("houses")))

    def file_to_open(self, folder):
        return self.answer

    file_to_write = file_to_open

    def pasted(self):
        return self.clipboard

    def copy(self, text):
        self.clipboard = text

    @property
    def workspace(self):
        return self.app.session.workspace

    @property
    def modified(self):
        return self.app.saved.is_modified(self.workspace)

    @property
    def message(self):
        return self.app.notices.current.text if self.app.notices.current else ""

    def wait(self):
        deadline = time.monotonic() + 60
        QCoreApplication.processEvents()
        while not (self.app.session.idle and self.app.recovery.idle):
            assert time.monotonic() < deadline
            for job in self.app.jobs.running[:1]:
                self.app.jobs.finish(job)
            QCoreApplication.processEvents()

    def run(self, *names):
        for name in names:
            COMMANDS[name].run(self.app)
            self.wait()

    def open(self, source):
        self.app.documents.open(source)
        self.wait()

    def sample(self, key):
        self.app.documents.start_with(lambda: load_sample(key))
        self.wait()

    def save(self, path):
        self.answer = path
        self.run("save")

    def add_point(self, x=3000.0, y=100.0):
        experiment = self.workspace.experiment
        columns = (*experiment.inputs, 0)[0], experiment.target
        self.app.editor.add_points(dict(zip(columns, np.array([[x], [y]]), strict=True)))
        self.wait()

    def accept(self, words):
        offers = {offer.words: offer for offer in self.app.notices.current.offers}
        self.app.notices.accept(offers[words])
        self.wait()

    def labels(self):
        return [label_of(copy) for copy in self.app.recovery.copies()]

    def copies(self):
        return [copy.load(ignore_progress) for copy in self.app.recovery.copies()]

    def quit(self):
        assert self.app.leaving.may_close()
        self.app.shut_down()

    def kill(self):
        """Nothing more is written."""
        self.app.shut_down()
