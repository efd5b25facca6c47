"""Export a figure or an animation of one frame, while the window stays live."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QPushButton, QWidget

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.formatting import number
from linreg_gui.core.messages import _
from linreg_gui.export.clipboard import copying
from linreg_gui.export.figure import FigureSpec
from linreg_gui.export.formats import export_for
from linreg_gui.export.slice_timer import SliceTimer, Steps
from linreg_gui.export.video import check_animation
from linreg_gui.window.dialogs.export_options import Choices, ExportOptions
from linreg_gui.window.dialogs.export_preview import ExportPreview
from linreg_gui.window.dialogs.exporting import start_export
from linreg_gui.window.widgets.controls import label, named, without_mnemonic

_PRELOAD_MS = 200
"""The encoder loads while the user chooses, once the dialog has been painted."""


class ExportDialog(QDialog):
    """Once closed, it deletes itself when the last of its work has ended."""

    reported = Signal(str)
    used = Signal(Choices)

    def __init__(
        self,
        parent: QWidget | None,
        frame: Frame,
        theme_name: str,
        jobs: Jobs,
        choose_path: Callable[[str], Path | None],
        animation: bool,
    ) -> None:
        super().__init__(parent)
        self._frame, self._jobs, self._choose_path = frame, jobs, choose_path
        self._animation = animation
        self._exports: list[Job] = []
        self._copies = 0
        self.setWindowTitle(_("Export animation") if animation else _("Export figure"))

        self.options = ExportOptions(theme_name, animation)
        if any(frame.script):
            self.options.view.setCurrentIndex(self.options.view.findData("scene"))
        self.preview = named(ExportPreview(frame), _("Preview"), _("What will be exported"))
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.status = label(wrap=True)
        buttons = QDialogButtonBox()
        self.copy_button = _button(
            buttons, _("&Copy"), _("Put the figure on the clipboard"), self._copy
        )
        self.export_button = _button(
            buttons, _("&Export…"), _("Choose a file and save"), self._export
        )
        _button(buttons, _("Close"), _("An export under way goes on"), self.reject)
        self.copy_button.setVisible(not animation)

        layout = QGridLayout(self)
        layout.setSpacing(12)
        layout.addWidget(self.options, 0, 0)
        layout.addWidget(self.preview, 0, 1, 1, 2)
        layout.addWidget(self.status, 1, 0, 1, 2)
        layout.addWidget(buttons, 1, 2)
        layout.setColumnStretch(1, 1)
        layout.setRowStretch(0, 1)
        self.export_button.setDefault(True)

        self.options.changed.connect(self._refresh)
        self.finished.connect(self._leave_if_idle)
        jobs.changed.connect(self._follow_exports)
        if animation:
            QTimer.singleShot(_PRELOAD_MS, self, partial(jobs.preload, "av"))
        self._refresh()

    def _refresh(self) -> None:
        try:
            spec = self.options.spec()
            if self._animation:
                check_animation(self._frame, spec)
        except InputError as error:
            self._allow(False, str(error))
            return
        inches, centimetres = (
            " × ".join(number(side / spec.dpi * unit, 3) for side in spec.size)
            for unit in (1, 2.54)
        )
        size = _(
            "{centimetres} cm on paper, or {inches} inches", centimetres=centimetres, inches=inches
        )
        self._allow(True, "" if self._animation else size)
        self.preview.present(spec, self.options.motion() if self._animation else None)

    def _allow(self, allowed: bool, status: str) -> None:
        self.status.setText(status)
        for widget in (self.copy_button, self.export_button):
            widget.setEnabled(allowed)
        self.preview.setVisible(allowed or self.preview.image is not None)

    def _copy(self) -> None:
        self._copies += 1
        self.used.emit(self.options.choices())
        SliceTimer(self, self._copy_and_report(self.options.spec()))

    def _copy_and_report(self, spec: FigureSpec) -> Steps:
        yield from copying(self._frame, spec)
        self._copies -= 1
        self._report(_("Copied the figure."))

    def _export(self) -> None:
        options, motion = self.options, self.options.motion()
        try:
            path = self._choose_path(options.format.currentData())
            if path is None:
                return
            export = export_for(path, self._frame, options.spec(), motion.seconds, motion.orbit)
        except InputError as error:
            self.status.setText(str(error))
            return
        self.used.emit(options.choices())
        self._exports.append(start_export(self._jobs, export, path, self._report))

    def _report(self, message: str) -> None:
        self.status.setText(message)
        self.reported.emit(message)
        self._leave_if_idle()

    def _follow_exports(self) -> None:
        for job in self._exports[:]:
            if job in self._jobs.running:
                self.status.setText(f"{job.title}… {job.fraction:.0%}")
            else:
                self._exports.remove(job)
                self.status.setText(_("Cancelled") if job.cancelled else str(job.error or ""))
                self._leave_if_idle()

    def _leave_if_idle(self) -> None:
        if not (self.isVisible() or self._exports or self._copies):
            self.deleteLater()


def _button(box: QDialogButtonBox, text: str, tip: str, action: Callable[[], None]) -> QPushButton:
    button = box.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
    button.clicked.connect(action)
    return named(button, without_mnemonic(text), tip)
