"""The language of a window or a picture: ours, and that of Qt's own dialogs."""

from typing import Any

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from linreg_gui.core.errors import InputError
from linreg_gui.core.messages import N_, _
from linreg_gui.files.languages import ENGLISH, first_known, speak
from linreg_gui.plots.drawing.text import NORMAL, metrics

_MISSING = (N_("&Look in:"), N_("Files of &type:"))


class _MissingWords(QTranslator):
    """Qt's own catalogues lack two labels of its file dialog."""

    def translate(self, context: str, text: str, *more: Any) -> Any:
        return _(text) if text in _MISSING else None

    def isEmpty(self) -> bool:
        return False


def start_speaking(asked: str | None, remembered: str = "") -> None:
    """Qt has been started. English stands in for a language that no font can show."""
    language = asked or first_known([remembered, *QLocale.system().uiLanguages()])
    speak(language)
    if language == ENGLISH:
        return
    if not all(metrics(NORMAL).inFontUcs4(ord(letter)) for letter in _("Gradient descent")):
        speak(ENGLISH)
        if asked:
            raise InputError(
                _("No font can show that language. Install one, such as fonts-noto-cjk.")
            )
        return
    translator = QTranslator(QCoreApplication.instance())
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{language}", folder):
        QCoreApplication.installTranslator(translator)
    QCoreApplication.installTranslator(_MissingWords(QCoreApplication.instance()))
