"""Run a generator on the event loop, a few milliseconds at a time."""

import time
from collections.abc import Generator

from PySide6.QtCore import QObject, QTimer

Steps = Generator[bool | None, None, None]
"""A step is False when there is nothing more to do for the moment."""

_SLICE_SECONDS = 0.008
_PAUSE_MS = 2  # lets the workers have the GIL


class SliceTimer(QTimer):
    """It deletes itself when the steps run out."""

    def __init__(self, parent: QObject | None, steps: Steps) -> None:
        super().__init__(parent)
        self._steps = steps
        self.timeout.connect(self._advance)
        self.start(_PAUSE_MS)

    def _advance(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        for step in self._steps:
            if step is False or time.perf_counter() > deadline:
                return
        self.stop()
        self.deleteLater()
