"""What the drawer asks of a panel."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_gui.app.session import Session

MARGINS = (12, 6, 10, 6)


class Panel(QWidget):
    natural_height = 170
    grows = True
    """Whether it has a use for the extra height of a large window."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(90)
        self.session = session

    @property
    def height_in_a_talk(self) -> int:
        return self.natural_height

    def refresh(self) -> None:
        """The work has changed, or the panel has just been opened."""

    def show_frame(self) -> None:
        """The step or the view has changed. This runs on every frame of playback."""
