"""The language of a window or a picture: ours, and that of Qt's own dialogs."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from linreg_gui.core.errors import InputError
from linreg_gui.core.messages import _
from linreg_gui.files.languages import ENGLISH, first_known, speak
from linreg_gui.plots.drawing.text import NORMAL, metrics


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
