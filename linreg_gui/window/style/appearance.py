"""The theme and the size of type, as the preferences and the mode call for them."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from linreg_gui.app.mode import Mode
from linreg_gui.app.preferences import Preferences
from linreg_gui.plots.catalogue import SLIDE
from linreg_gui.plots.drawing.theme import THEMES, Theme
from linreg_gui.window.style.stylesheet import palette_of, style_sheet


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, preferences: Preferences, mode: Mode) -> None:
        super().__init__(window)
        self._window, self._preferences, self._mode = window, preferences, mode
        preferences.themeChanged.connect(self._apply)
        mode.presentingChanged.connect(self._apply)
        self._apply()

    @property
    def theme(self) -> Theme:
        return THEMES[self._preferences.theme_name]

    @property
    def scale(self) -> float:
        if not self._mode.presenting:
            return 1.0
        screen = self._window.screen().size()
        return max(min(screen.width() / SLIDE[0], screen.height() / SLIDE[1]), 1.2)

    @property
    def scale_of_words(self) -> float:
        """A scene's are made for a room, and are smaller at a desk."""
        return self.scale if self._mode.presenting else 0.88

    def _apply(self) -> None:
        QApplication.setPalette(palette_of(self.theme))
        self._window.setStyleSheet(style_sheet(self.theme, self.scale))
        self.changed.emit()
