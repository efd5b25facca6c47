"""What the drawer asks of a panel."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.window.widgets.plot_view import PlotView

if TYPE_CHECKING:
    from linreg_gui.window.main_window import MainWindow

MARGINS = (12, 6, 10, 6)


class Panel(QWidget):
    natural_height = 170
    grows = True
    """Whether it has a use for the extra height of a large window."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(90)
        self.main, self.session, self.editor = window, window.session, window.editor
        self.build()

    def build(self) -> None:
        """Make the controls."""

    def refresh(self) -> None:
        """The work has changed, or the panel has just been opened."""

    def show_frame(self) -> None:
        """The step or the view has changed. This runs on every frame of playback."""

    def present(self, view: PlotView, kind: type[Plot]) -> None:
        appearance = self.main.appearance
        magnification = appearance.scale
        view.present(kind, self.session.frame, appearance.theme, magnification)
