"""Whether a key belongs to the control that has the focus, or to the window's shortcuts."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QLineEdit, QSpinBox, QWidget

_Key = Qt.Key
_MOVING_KEYS = (
    *(_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down),
    *(_Key.Key_Home, _Key.Key_End, _Key.Key_PageUp, _Key.Key_PageDown),
)


def keeps_key(control: QWidget, event: QKeyEvent) -> bool:
    """Whether the control has its own use for a key that is also a shortcut."""
    if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
        return False
    if isinstance(control, QAbstractButton):
        return event.key() == _Key.Key_Space
    typing = not isinstance(control, QAbstractSlider) and event.text().isprintable()
    return event.key() in _MOVING_KEYS or (typing and bool(event.text()))


def finishes_field(control: QWidget, event: QKeyEvent) -> bool:
    """After Enter the next keys are meant for the plots, unless the text needs correcting."""
    accepted = isinstance(control, QLineEdit | QSpinBox) and control.property("role") != "warning"
    return accepted and event.key() in (_Key.Key_Return, _Key.Key_Enter)
