"""The theme, and whether the window is presenting."""

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

from linreg_gui.plots.drawing.theme import THEMES, Theme
from linreg_gui.window.style.stylesheet import palette_of, style_sheet

_SLIDE = 900, 506
"""The size that presenter mode lays out, before it is scaled to the screen."""


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.dark = bool(settings.value("dark", system_is_dark, bool))
        self.presenting = False
        self.scale = 1.0
        self._apply()

    @property
    def theme_name(self) -> str:
        return "dark" if self.dark else "light"

    @property
    def theme(self) -> Theme:
        return THEMES[self.theme_name]

    def toggle_dark(self) -> None:
        self.dark = not self.dark
        self._settings.setValue("dark", self.dark)
        self._apply()

    def set_presenting(self, presenting: bool) -> None:
        screen = self._window.screen().size()
        fitting = min(screen.width() / _SLIDE[0], screen.height() / _SLIDE[1])
        self.presenting, self.scale = presenting, max(fitting, 1.2) if presenting else 1.0
        self._apply()

    def _apply(self) -> None:
        QApplication.setPalette(palette_of(self.theme))
        self._window.setStyleSheet(style_sheet(self.theme, self.scale))
        self.changed.emit()
