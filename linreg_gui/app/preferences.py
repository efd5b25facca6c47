"""What the app remembers of its user from one start to the next."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from linreg_gui.core.explain.view import PanelName

FILE_NAME = "preferences.ini"
_RECENT_FILES, _LANGUAGE = 8, "language"


def remembered_language(home: Path) -> str:
    """It is needed before anything else is made."""
    return str(QSettings(str(home / FILE_NAME), QSettings.Format.IniFormat).value(_LANGUAGE, ""))


class Preferences(QObject):
    themeChanged = Signal()
    sidebarChanged = Signal()

    def __init__(self, parent: QObject, path: Path, system_is_dark: bool) -> None:
        super().__init__(parent)
        self._settings = QSettings(str(path), QSettings.Format.IniFormat, self)
        self.dark = bool(self._settings.value("dark", system_is_dark, bool))
        self.shows_sidebar = True
        """Not remembered, so that the app never opens with its settings out of sight."""

    def toggle_sidebar(self) -> None:
        self.shows_sidebar = not self.shows_sidebar
        self.sidebarChanged.emit()

    @property
    def theme_name(self) -> str:
        return "dark" if self.dark else "light"

    def toggle_dark(self) -> None:
        self.dark = not self.dark
        self._settings.setValue("dark", self.dark)
        self.themeChanged.emit()

    @property
    def language(self) -> str:
        """Empty follows the system."""
        return str(self._settings.value(_LANGUAGE, ""))

    @language.setter
    def language(self, code: str) -> None:
        self._settings.setValue(_LANGUAGE, code)

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in self._texts("recent")]

    def remember(self, path: Path) -> None:
        path = path.absolute()
        paths = [path, *(other for other in self.recent if other != path)]
        self._settings.setValue("recent", [str(path) for path in paths[:_RECENT_FILES]])
        self.folder = path.parent

    @property
    def folder(self) -> Path:
        return Path(str(self._settings.value("folder", str(Path.cwd()))))

    @folder.setter
    def folder(self, folder: Path) -> None:
        self._settings.setValue("folder", str(folder))
        self.sync()  # after a crash, this is where a write may have been left unfinished

    @property
    def offered_copies(self) -> list[str]:
        return self._texts("offered_copies")

    @offered_copies.setter
    def offered_copies(self, names: list[str]) -> None:
        self._settings.setValue("offered_copies", names)

    @property
    def geometry(self) -> QByteArray:
        saved = self._settings.value("geometry")
        return saved if isinstance(saved, QByteArray) else QByteArray()

    @geometry.setter
    def geometry(self, geometry: QByteArray) -> None:
        self._settings.setValue("geometry", geometry)

    def panel_height(self, name: PanelName, usual: int) -> int:
        return int(str(self._settings.value(f"drawer/{name}", usual)))

    def set_panel_height(self, name: PanelName, height: int) -> None:
        self._settings.setValue(f"drawer/{name}", height)

    def sync(self) -> None:
        self._settings.sync()

    def _texts(self, key: str) -> list[str]:
        texts: Any = self._settings.value(key, [], list)
        return list(texts or [])
