"""The export commands: figures and animations through a dialog, numbers straight to a file."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from linreg_gui.app.session import Session
from linreg_gui.files.outputs import formula
from linreg_gui.files.outputs.writers import Output, write_output
from linreg_gui.window.dialogs.file_prompts import FilePrompts


class Exports(QObject):
    """The writers are imported on first use, so that the window does not wait for them."""

    reported = Signal(str)

    def __init__(self, window: QWidget, session: Session, prompts: FilePrompts) -> None:
        super().__init__(window)
        self._window, self._session, self._prompts = window, session, prompts

    def picture(self, theme: str, animation: bool) -> None:
        from linreg_gui.export.stills import STILLS
        from linreg_gui.export.video import ANIMATIONS
        from linreg_gui.window.dialogs.export_dialog import ExportDialog

        session = self._session
        choose = partial(self._prompts.to_write, also=ANIMATIONS if animation else STILLS)
        dialog = ExportDialog(self._window, session.frame, theme, session.jobs, choose, animation)
        dialog.reported.connect(self.reported)
        dialog.show()

    def copy_figure(self, theme: str) -> None:
        from linreg_gui.export.clipboard import copy_figure

        copy_figure(self._session.frame, theme)
        self.reported.emit("Copied the figure.")

    def copy_formula(self, latex: bool) -> None:
        frame = self._session.frame
        if frame.fit:
            text = (formula.as_latex if latex else formula.as_text)(frame.fit, frame.step)
            QGuiApplication.clipboard().setText(text)
            self.reported.emit(f"Copied the formula at step {frame.step:,}.")

    def numbers(self, kind: Output) -> None:
        """Its commands wait for the run's end, so the worker takes no steps of its own."""
        analysis = self._session.frame.analysis
        if path := self._prompts.to_write(".py" if kind == "script" else ".csv", kind):
            self._session.jobs.start(
                f"Writing {path.name}",
                partial(write_output, kind, analysis.experiment.data, analysis.finished, path),
                lambda _: self.reported.emit(f"Saved {path.name}."),
            )
