"""Pictures for the command line, with no window and no display."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from linreg_gui.core.errors import InputError, ignore_progress
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.limits import MAX_STEPS
from linreg_gui.core.messages import _
from linreg_gui.export.figure import FigureSpec, preset
from linreg_gui.export.formats import export_for, known_suffix, usual_preset
from linreg_gui.export.handouts.formats import HANDOUTS, handout_for, usual_spec
from linreg_gui.export.handouts.pages import pages_of
from linreg_gui.export.pipeline import export_now
from linreg_gui.plots.drawing.language import start_speaking


def export_picture(
    scene: Scene,
    path: Path,
    *,
    view: str,
    as_shown: bool,
    size: tuple[int, int] | None,
    theme: str,
    seconds: float,
    orbit: bool,
) -> None:
    """The finished run with the exact solution, unless it is to be as the scene shows it."""
    usual = usual_preset(path.suffix.lower())
    spec = FigureSpec(view, size, theme) if size else preset(usual, view, theme)
    if not as_shown:
        finished = scene.view.but(compare=True, hidden=(), withheld=())
        scene = replace(scene, view=finished, step=MAX_STEPS)
    frame = frame_of(scene)
    if frame.fit is None and view != "scene":
        raise InputError(frame.analysis.needs)
    export_now(export_for(path, frame, spec, seconds, orbit), path)


def export_lecture(
    document: Document, path: Path, size: tuple[int, int] | None, theme: str
) -> None:
    known_suffix(path, HANDOUTS)
    spec = FigureSpec("scene", size, theme) if size else usual_spec(path, theme)
    pages = pages_of(document, ignore_progress)
    export_now(handout_for(path, document.title, pages, spec), path)


def start_qt(language: str | None) -> None:
    if QApplication.instance() is None:
        # A desktop's theme plugin would open the display by itself.
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)
        # Offscreen finds the system's fonts except on Windows, whose own plugin needs no screen.
        platform = "windows" if sys.platform == "win32" else "offscreen"
        QApplication(["linreg-gui", "-platform", platform])
    if not QFontDatabase.families():
        raise InputError(_("No fonts are installed. Install some, such as fonts-dejavu-core."))
    start_speaking(language)
