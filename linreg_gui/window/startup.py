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

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from linreg_gui.app.application import App
from linreg_gui.app.keeping.documents import opened_data, read_source
from linreg_gui.core.errors import InputError, ignore_progress
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.messages import _
from linreg_gui.files.opening import remodelled
from linreg_gui.files.samples import DEFAULT_SAMPLE, load_sample
from linreg_gui.files.tables.reading import ReadOptions
from linreg_gui.window.desktop import QtDesktop
from linreg_gui.window.main_window import MainWindow

_READ_FIRST_BYTES = 5_000_000


def run_window(path: Path | None, read_options: ReadOptions, model: Mapping[str, Any]) -> int:
    """A small file is read first, so that bad input is refused; a large one loads with progress."""
    large = path is not None and path.is_file() and path.stat().st_size > _READ_FIRST_BYTES
    if path and not large:
        opened = read_source(path, read_options, model, ignore_progress)
    else:
        opened = opened_data(load_sample(DEFAULT_SAMPLE))
        scene = remodelled(opened.workspace.scene, {} if large else model)
        opened = replace(opened, workspace=opened.workspace.with_scene(scene))
    frame = frame_of(opened.workspace.scene)
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise InputError(
            _("There is no display to open a window on. `fit` and `export` need none.")
        )

    qt = application()
    home = Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    )
    app = App(home, QtDesktop(), opened, frame)
    window = MainWindow(app)
    sys.excepthook = partial(report_error, app, home / "errors.log")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if path and large:
        app.documents.open(path, read_options, model)
    window.show()
    gc.freeze()  # or a full collection walks every object of the libraries, in mid-playback
    return qt.exec()


def application() -> QApplication:
    app = QApplication.instance() or QApplication(sys.argv[:1])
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
