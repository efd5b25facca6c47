"""The system's file dialogs, clipboard and colour scheme."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from linreg_gui.core.messages import _
from linreg_gui.files.saved import linreg
from linreg_gui.files.tables.reading import TABLE_SUFFIXES


def source_in(content: QMimeData) -> Path | str:
    """What was pasted or dropped: a file, or cells as text."""
    files = [url.toLocalFile() for url in content.urls() if url.isLocalFile()]
    return Path(files[0]) if files else content.text()


class QtDesktop:
    def file_to_open(self, folder: Path) -> Path | None:
        patterns = " ".join(f"*{suffix}" for suffix in (*TABLE_SUFFIXES, linreg.SUFFIX))
        kinds = [_("Tables and experiments ({patterns})", patterns=patterns), _("All files (*)")]
        name = QFileDialog.getOpenFileName(
            QApplication.activeWindow(), _("Open"), str(folder), ";;".join(kinds)
        )[0]
        return Path(name) if name else None

    def file_to_write(self, suggestion: Path) -> Path | None:
        suffix = suggestion.suffix
        dialog = QFileDialog(QApplication.activeWindow(), _("Save"), str(suggestion.parent))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilter(_("{kind} files (*{suffix})", kind=suffix[1:].upper(), suffix=suffix))
        dialog.setDefaultSuffix(suffix[1:])
        dialog.selectFile(suggestion.name)
        names = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        return Path(names[0]) if names else None

    def pasted(self) -> Path | str:
        return source_in(QApplication.clipboard().mimeData() or QMimeData())

    def copy(self, text: str) -> None:
        QApplication.clipboard().setText(text)

    @property
    def is_dark(self) -> bool:
        return QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
