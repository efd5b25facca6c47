"""Exporting every scene. The work goes on in the status bar, where it can be cancelled."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QRadioButton, QWidget

from linreg_gui.app.application import App
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import listed
from linreg_gui.core.messages import _, ngettext
from linreg_gui.export.handouts.formats import HANDOUTS, handout_for, usual_spec
from linreg_gui.export.handouts.pages import Page, pages_of
from linreg_gui.window.dialogs.dialog import Button, Dialog
from linreg_gui.window.dialogs.exporting import start_export
from linreg_gui.window.widgets.controls import label, named


class HandoutDialog(Dialog):
    def __init__(self, parent: QWidget, app: App) -> None:
        super().__init__(parent, _("Hand out the lecture"), Button.Save | Button.Cancel)
        self._app = app
        self.formats = {
            suffix: named(QRadioButton(_(words)), _(words), suffix, True)
            for suffix, words in HANDOUTS.items()
        }
        self.formats[".pdf"].setChecked(True)
        changed = app.session.workspace.document.changed_numbers
        warning = ngettext(
            "Scene {numbers} was not updated, so your changes to it will be left out.",
            "Scenes {numbers} were not updated, so your changes to them will be left out.",
            len(changed),
            numbers=listed(changed),
        )
        self.changes = label(warning, "warning", wrap=True)
        self.hold(*self.formats.values(), self.changes)
        self.changes.setVisible(bool(changed))
        self.accepted.connect(self._export)

    def _export(self) -> None:
        app = self._app
        suffix = next(suffix for suffix, choice in self.formats.items() if choice.isChecked())
        try:
            path = app.destinations.choose(suffix, also=HANDOUTS)
        except InputError as error:
            app.notices.warn(str(error))
            return
        if path:
            document = app.session.workspace.document
            app.jobs.start(
                _("Preparing {name}", name=path.name),
                partial(pages_of, document),
                partial(_write, app, path, document.title),
                output=path,
            )


def _write(app: App, path: Path, title: str, pages: list[Page]) -> None:
    export = handout_for(path, title, pages, usual_spec(path, app.preferences.theme_name))
    start_export(app.jobs, export, path, app.notices.tell)
