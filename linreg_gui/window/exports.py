"""The export commands: figures and animations through a dialog, numbers straight to a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from linreg_gui.core.errors import Progress
from linreg_gui.core.fit import Fit
from linreg_gui.files import formula
from linreg_gui.window.documents import Documents
from linreg_gui.window.session import Session


class Exports(QObject):
    """The writers are imported on first use, so that the window does not wait for them."""

    reported = Signal(str)

    def __init__(self, window: QWidget, session: Session, documents: Documents) -> None:
        super().__init__(window)
        self._window, self._session, self._documents = window, session, documents

    def picture(self, theme: str, animation: bool) -> None:
        from linreg_gui.export.stills import STILLS
        from linreg_gui.export.video import ANIMATIONS
        from linreg_gui.window.export_dialog import ExportDialog

        session = self._session
        choose = partial(self._documents.choose_path, also=ANIMATIONS if animation else STILLS)
        dialog = ExportDialog(self._window, session.frame, theme, session.jobs, choose, animation)
        dialog.reported.connect(self.reported)
        dialog.show()

    def copy_figure(self, theme: str) -> None:
        from linreg_gui.window.export_dialog import copy_figure

        copy_figure(self._session.frame, theme)
        self.reported.emit("Copied the figure.")

    def copy_formula(self, latex: bool) -> None:
        frame = self._session.frame
        if frame.fit:
            text = (formula.as_latex if latex else formula.as_text)(frame.fit, frame.step)
            QGuiApplication.clipboard().setText(text)
            self.reported.emit(f"Copied the formula at step {frame.step:,}.")

    def steps(self) -> None:
        def write(fit: Fit, path: Path, progress: Progress) -> None:
            from linreg_gui.files.numbers import write_steps

            write_steps(fit, path, progress)

        self._write_fit(".csv", "steps", write)

    def predictions(self) -> None:
        def write(fit: Fit, path: Path, progress: Progress) -> None:
            from linreg_gui.files.numbers import write_predictions

            write_predictions(fit, fit.run.last, path, progress)

        self._write_fit(".csv", "predictions", write)

    def script(self) -> None:
        def write(fit: Fit, path: Path, progress: Progress) -> None:
            from linreg_gui.files.script import write_script

            write_script(fit, path, progress)

        self._write_fit(".py", "descent", write)

    def points(self) -> None:
        data = self._session.work.data

        def write(path: Path, progress: Progress) -> None:
            from linreg_gui.files.numbers import write_points

            write_points(data, path, progress)

        self._write(".csv", "points", write)

    def _write_fit(
        self, suffix: str, role: str, write: Callable[[Fit, Path, Progress], None]
    ) -> None:
        if fit := self._session.frame.fit:
            self._write(suffix, role, lambda path, progress: write(fit, path, progress))

    def _write(self, suffix: str, role: str, write: Callable[[Path, Progress], None]) -> None:
        if path := self._documents.choose_path(suffix, role):
            self._session.jobs.start(
                f"Writing {path.name}",
                lambda progress: write(path, progress),
                lambda _: self.reported.emit(f"Saved {path.name}."),
            )
