"""Sharing the keyboard between the control that has the focus and the window's commands."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemDelegate,
    QAbstractItemView,
    QAbstractSlider,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from linreg_gui.window.widgets.controls import Field

_Key = Qt.Key
_MOVING_KEYS = (
    *(_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down),
    *(_Key.Key_Home, _Key.Key_End, _Key.Key_PageUp, _Key.Key_PageDown),
)


def keeps_key(control: QWidget, event: QKeyEvent) -> bool:
    """Whether the control has its own use for a key that is also a shortcut."""
    if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
        return False
    if event.key() == _Key.Key_Escape:
        return True
    if isinstance(control, QAbstractButton):
        return event.key() == _Key.Key_Space
    # By its code, because macOS asks without the key's text. The keys that type come first.
    typing = not isinstance(control, QAbstractSlider) and 0 < event.key() < _Key.Key_Escape
    return event.key() in _MOVING_KEYS or typing


def gives_keys_back(control: QWidget, event: QKeyEvent) -> bool:
    """Esc does, and so does Enter in a field unless its text needs correcting."""
    accepted = isinstance(control, QLineEdit | QSpinBox) and control.property("role") != "warning"
    entered = accepted and event.key() in (_Key.Key_Return, _Key.Key_Enter)
    return entered or event.key() == _Key.Key_Escape


def finish_typing(control: QWidget | None) -> None:
    """As if the user had left the field or the cell."""
    viewport = control.parentWidget() if control else None
    table = viewport.parentWidget() if viewport else None
    if isinstance(control, Field):
        control.finish()
    elif isinstance(control, QSpinBox):
        control.interpretText()
    elif isinstance(control, QLineEdit) and isinstance(table, QAbstractItemView):
        table.commitData(control)
        table.closeEditor(control, QAbstractItemDelegate.EndEditHint.NoHint)
