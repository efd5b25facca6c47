"""The commands as window-level actions, kept enabled and checked as the state changes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from linreg_gui.app.commands import Command
from linreg_gui.core.errors import InputError
from linreg_gui.window.style.icons import icon
from linreg_gui.window.widgets.controls import tooltip

if TYPE_CHECKING:
    from linreg_gui.window.main_window import MainWindow

_WITH_ICONS = ("first", "back", "forward", "last", "points", "spray", "eraser")
_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


class Actions(QObject):
    def __init__(self, window: "MainWindow", commands: Iterable[Command]) -> None:
        super().__init__(window)
        self._window = window
        self.commands = {command.name: command for command in commands}
        self._actions = {name: self._action(command) for name, command in self.commands.items()}
        window.addActions(list(self._actions.values()))

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self, checkable=command.checked is not None)
        action.setObjectName(command.name)
        action.setMenuRole(_ROLES.get(command.name, QAction.MenuRole.NoRole))
        action.setIconVisibleInMenu(False)
        keys = []
        for key in command.keys:
            keys += [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        action.setShortcuts(keys)
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(tooltip(command.tip + (f" ({shortcut})" if shortcut else "")))
        if command.short:
            action.setIconText(command.short)
        action.triggered.connect(self._run)
        return action

    def _run(self) -> None:
        try:
            self.commands[self.sender().objectName()].run(self._window)
        except InputError as error:
            self._window.session.refuse(error)
        self.refresh()

    def refresh(self) -> None:
        for name, command in self.commands.items():
            action = self._actions[name]
            action.setEnabled(bool(command.enabled(self._window)))
            if command.checked:
                action.setChecked(bool(command.checked(self._window)))

    def recolour(self) -> None:
        for name in _WITH_ICONS:
            self[name].setIcon(icon(name, self._window.appearance.theme.ink))
