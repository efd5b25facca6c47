"""A row of buttons as one stop of the Tab key, with the arrow keys inside it."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

_Key, _Type = Qt.Key, QEvent.Type
_ARROWS = {_Key.Key_Left: -1, _Key.Key_Up: -1, _Key.Key_Right: 1, _Key.Key_Down: 1}
_TABS = {_Key.Key_Tab: True, _Key.Key_Backtab: False}


class OneStop(QObject):
    def __init__(self, holder: QWidget, buttons: Iterable[QAbstractButton] | None = None) -> None:
        """Of all the holder's buttons, unless some are given."""
        super().__init__(holder)
        self._buttons = list(buttons or holder.findChildren(QAbstractButton))
        for button in self._buttons:
            button.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not isinstance(watched, QAbstractButton):
            return False
        key, pressed = _Key(event.key()), event.type() == _Type.KeyPress
        if key in _ARROWS and (pressed or event.type() == _Type.ShortcutOverride):
            usable = [b for b in self._buttons if b is watched or (b.isVisible() and b.isEnabled())]
            if pressed:
                place = (usable.index(watched) + _ARROWS[key]) % len(usable)
                usable[place].setFocus(Qt.FocusReason.TabFocusReason)
            event.accept()
            return True
        if key in _TABS and pressed:
            window = watched.window()
            for _button in self._buttons:
                if window.focusWidget() in self._buttons:
                    window.focusNextPrevChild(_TABS[key])
            return True
        return False
