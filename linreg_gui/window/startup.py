"""Starting the application, and what happens to an error that nobody expected."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from importlib.resources import files
from pathlib import Path
from types import TracebackType
from typing import Any

from PySide6.QtCore import QEvent, QStandardPaths, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from linreg_gui.app.application import App
from linreg_gui.app.keeping.documents import Opened, opened_data, read_source
from linreg_gui.app.preferences import remembered_language
from linreg_gui.core.errors import InputError, ignore_progress
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.messages import _
from linreg_gui.files.built_in import translated_scene
from linreg_gui.files.opening import remodelled
from linreg_gui.files.samples import DEFAULT_SAMPLE, load_sample
from linreg_gui.files.tables.reading import ReadOptions
from linreg_gui.plots.drawing.language import start_speaking
from linreg_gui.window.desktop import QtDesktop
from linreg_gui.window.main_window import MainWindow

_READ_FIRST_BYTES = 5_000_000
_PAINTED_MS = 200
"""The window is up by then, and nobody has yet asked for a formula."""


class _Application(QApplication):
    """macOS does not pass a double-clicked file as an argument."""

    fileRequested = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.fileRequested.emit(Path(event.file()))
        return super().event(event)


def run_window(
    path: Path | None, read_options: ReadOptions, model: Mapping[str, Any], language: str | None
) -> int:
    """A small file is read first, so that bad input is refused. A large one loads with progress,
    and so does any where there is no console on which to refuse it."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    has_display = sys.platform != "linux" or any(map(os.environ.get, displays))
    if has_display:
        qt = application()
        location = QStandardPaths.StandardLocation.AppLocalDataLocation
        home = Path(QStandardPaths.writableLocation(location))
        start_speaking(language, remembered_language(home))
    large = path is not None and path.is_file() and path.stat().st_size > _READ_FIRST_BYTES
    later = path is not None and (large or sys.stderr is None)
    if path and not later:
        opened = read_source(path, read_options, model, ignore_progress)
    else:
        opened = _first_sample({} if later else model)
    frame = frame_of(opened.workspace.scene)
    if not has_display:
        raise InputError(
            _("There is no display to open a window on. `fit` and `export` need none.")
        )

    app = App(home, QtDesktop(), opened, frame)
    window = MainWindow(app)
    sys.excepthook = partial(report_error, app, home / "errors.log")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if isinstance(qt, _Application):
        qt.fileRequested.connect(app.documents.open)
    if path and later:
        app.documents.open(path, read_options, model)
    window.show()
    QTimer.singleShot(_PAINTED_MS, app, partial(app.jobs.preload, "ziamath"))
    gc.freeze()  # or a full collection walks every object of the libraries, in mid-playback
    return qt.exec()


def _first_sample(model: Mapping[str, Any]) -> Opened:
    """Options name its columns in English, whatever the language."""
    opened = opened_data(load_sample(DEFAULT_SAMPLE))
    scene = translated_scene(remodelled(opened.workspace.scene, model))
    return replace(opened, workspace=opened.workspace.with_scene(scene))


def application() -> QApplication:
    # Qt outlines larger type afresh each time, and a talk at 4K has much of it.
    os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "160")
    app = QApplication.instance() or _Application(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("linreg-gui")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(files("linreg_gui.resources") / "icons" / "linreg-gui.svg")))
    return app


def report_error(
    app: App,
    log: Path,
    kind: type[BaseException],
    error: BaseException,
    traceback: TracebackType | None,
) -> None:
    """The work is immutable, so whatever went wrong has left it whole."""
    app.playback.pause()
    message = _(
        "Something went wrong ({error}). Your work is intact. The details are in {log}.",
        error=f"{kind.__name__}: {error}",
        log=log,
    )
    if app.notices.current is None or app.notices.current.text != message:
        app.notices.warn(message)
        log.parent.mkdir(parents=True, exist_ok=True)
        logging.basicConfig(
            filename=log, encoding="utf-8", format="%(asctime)s %(message)s", force=True
        )
        logging.error("Unexpected error", exc_info=(kind, error, traceback))
