"""What the app asks of the window: dialogs and pictures. Each loads on first use."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.app.application import App, Request
from linreg_gui.core.messages import _
from linreg_gui.window.widgets.actions import Actions

if TYPE_CHECKING:
    from linreg_gui.window.dialogs.export_options import Choices


class DialogOpener(QObject):
    def __init__(self, window: QWidget, app: App, actions: Actions, features: QMenu) -> None:
        super().__init__(window)
        self._window, self._app, self._actions = window, app, actions
        self._features = features
        self._last_figure: Choices | None = None
        self._last_animation: Choices | None = None
        app.requested.connect(self._open)

    def _open(self, request: Request) -> None:
        from linreg_gui.window.dialogs.help import AboutDialog, ShortcutSheet
        from linreg_gui.window.dialogs.new_data import CanvasDialog, GeneratorDialog

        match request:
            case "canvas" | "generate":
                dialog = (CanvasDialog if request == "canvas" else GeneratorDialog)(self._window)
                dialog.chosen.connect(self._app.documents.start_with)
                dialog.show()
            case "rename":
                self._rename()
            case "figure" | "animation":
                self._export(request == "animation")
            case "handout":
                self._hand_out()
            case "features":
                self._features.popup(QCursor.pos())
            case "copy figure":
                self._copy_figure()
            case "shortcuts":
                ShortcutSheet(self._window, self._actions).show()
            case "about":
                AboutDialog(self._window).show()

    def _rename(self) -> None:
        from linreg_gui.window.dialogs.rename import RenameDialog

        dialog = RenameDialog(self._window, self._app.session.workspace.data)
        dialog.chosen.connect(self._app.editor.rename)
        dialog.show()

    def _export(self, animation: bool) -> None:
        from linreg_gui.export.stills import STILLS
        from linreg_gui.export.video import ANIMATIONS
        from linreg_gui.window.dialogs.export_dialog import ExportDialog

        app, theme = self._app, self._app.preferences.theme_name
        choose = partial(app.destinations.choose, also=ANIMATIONS if animation else STILLS)
        dialog = ExportDialog(self._window, app.session.frame, theme, app.jobs, choose, animation)
        if last := self._last_animation if animation else self._last_figure:
            dialog.options.restore(last)
        dialog.used.connect(self._note_animation if animation else self._note_figure)
        dialog.reported.connect(app.notices.tell)
        dialog.show()

    def _note_figure(self, choices: "Choices") -> None:
        self._last_figure = choices

    def _note_animation(self, choices: "Choices") -> None:
        self._last_animation = choices

    def _hand_out(self) -> None:
        from linreg_gui.window.dialogs.handout_dialog import HandoutDialog

        HandoutDialog(self._window, self._app).show()

    def _copy_figure(self) -> None:
        from linreg_gui.export.clipboard import copy_figure
        from linreg_gui.export.figure import preset

        last, usual = self._last_figure, preset("slide", theme=self._app.preferences.theme_name)
        copy_figure(self._app.session.frame, last.spec if last else usual)
        self._app.notices.tell(_("Copied the figure."))
