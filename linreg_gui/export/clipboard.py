"""A figure on the clipboard."""

from PySide6.QtGui import QGuiApplication

from linreg_gui.core.explain.frame import Frame
from linreg_gui.export.figure import FigureSpec
from linreg_gui.export.slice_timer import SliceTimer, Steps
from linreg_gui.export.stills import paint_image


def copy_figure(frame: Frame, spec: FigureSpec) -> None:
    """It returns at once, and the figure reaches the clipboard as soon as it is painted."""
    SliceTimer(QGuiApplication.instance(), copying(frame, spec))


def copying(frame: Frame, spec: FigureSpec) -> Steps:
    image = yield from paint_image(frame, spec)
    # The clipboard outlives the array that the image was painted in.
    QGuiApplication.clipboard().setImage(image.copy())
