"""Pictures for the command line, with no window and no display."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.limits import MAX_STEPS
from linreg_gui.core.messages import _
from linreg_gui.export.figure import FigureSpec, preset
from linreg_gui.export.formats import export_for, usual_preset
from linreg_gui.export.pipeline import export_now


def export_picture(
    scene: Scene,
    path: Path,
    *,
    view: str,
    size: tuple[int, int] | None,
    theme: str,
    seconds: float,
    orbit: bool,
) -> None:
    """The finished run, with the exact solution."""
    usual = usual_preset(path.suffix.lower())
    spec = FigureSpec(view, size, theme) if size else preset(usual, view, theme)
    frame = frame_of(replace(scene, view=scene.view.but(compare=True), step=MAX_STEPS))
    if frame.fit is None:
        raise InputError(frame.analysis.needs)
    _start_qt()
    export_now(export_for(path, frame, spec, seconds, orbit), path)


def _start_qt() -> None:
    if QApplication.instance() is None:
        # A desktop's theme plugin would open the display by itself.
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)
        # Offscreen finds the system's fonts except on Windows, whose own plugin needs no screen.
        platform = "windows" if sys.platform == "win32" else "offscreen"
        QApplication(["linreg-gui", "-platform", platform])
    if not QFontDatabase.families():
        raise InputError(_("No fonts are installed. Install some, such as fonts-dejavu-core."))
