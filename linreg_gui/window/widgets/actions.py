"""The commands as window-level actions, kept enabled and checked as the state changes."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from linreg_gui.app.application import App
from linreg_gui.app.command import Command
from linreg_gui.app.commands import COMMANDS
from linreg_gui.core.messages import _
from linreg_gui.plots.drawing.theme import THEMES
from linreg_gui.window.style.icons import icon
from linreg_gui.window.widgets.controls import tooltip, without_mnemonic

_WITH_ICONS = ("first", "back", "forward", "last", "points", "add", "spray", "eraser", "sidebar")
_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


class Actions(QObject):
    def __init__(self, window: QWidget, app: App) -> None:
        super().__init__(window)
        self._app = app
        self._followed: object = None
        self._actions = {name: self._action(command) for name, command in COMMANDS.items()}
        window.addActions(list(self._actions.values()))
        session = app.session
        for signal in (
            session.viewChanged,
            session.selectionChanged,
            session.workChanged,
            session.studyChanged,
        ):
            signal.connect(self._follow)
        for signal in (app.mode.presentingChanged, app.mode.blankChanged, session.endReached):
            signal.connect(self.refresh)
        app.preferences.themeChanged.connect(self._recolour)
        self._recolour()
        self.refresh()

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def _action(self, command: Command) -> QAction:
        action = QAction(_(command.title), self, checkable=command.checked is not None)
        action.setObjectName(command.name)
        action.setMenuRole(_ROLES.get(command.name, QAction.MenuRole.NoRole))
        action.setIconVisibleInMenu(False)
        action.setShortcuts([keys for name in command.keys for keys in _key_sequences(name)])
        keys, tip = (
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
            _(command.tip),
        )
        action.setToolTip(tooltip(f"{tip} ({keys})" if keys else tip))
        action.setIconText(_(command.short) if command.short else without_mnemonic(action.text()))
        action.triggered.connect(self._run)
        return action

    def _run(self) -> None:
        COMMANDS[self.sender().objectName()].run(self._app)
        self.refresh()

    def _follow(self) -> None:
        """One edit sends all three signals, and a drag sends them at every move."""
        state = self._app.session.frame, self._app.session.history
        if state != self._followed and not self._app.session.frame.editing:
            self._followed = state
            self.refresh()

    def refresh(self) -> None:
        for name, command in COMMANDS.items():
            action = self._actions[name]
            action.setEnabled(bool(command.enabled(self._app)))
            if command.checked:
                action.setChecked(bool(command.checked(self._app)))

    def _recolour(self) -> None:
        for name in _WITH_ICONS:
            self[name].setIcon(icon(name, THEMES[self._app.preferences.theme_name].ink))


def _key_sequences(name: str) -> list[QKeySequence]:
    if name.startswith("Standard."):
        return QKeySequence.keyBindings(QKeySequence.StandardKey[name.removeprefix("Standard.")])
    return [QKeySequence(name)]
