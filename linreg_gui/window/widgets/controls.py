"""Makers of ordinary controls. Each has a name, a tooltip and a place in the Tab order.

Users' text is shown as text: labels are plain, and tooltips and button texts are escaped.
"""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from linreg_gui.core.formatting import cut, one_line

W = TypeVar("W", bound=QWidget)
Margins = tuple[int, int, int, int]
_LONGEST_MESSAGE = 600


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>"


def literal(text: str, most: int = 60) -> str:
    """For a button or a menu, where & would mark a shortcut."""
    text = one_line(text)
    return cut(text, most).replace("&", "&&")


def without_mnemonic(text: str) -> str:
    """Chinese puts the letter in brackets after the words."""
    return re.sub(r"\(&.\)|&|…$", "", text)


def abridged(text: str) -> str:
    half = _LONGEST_MESSAGE // 2
    return f"{text[:half]} … {text[-half:]}" if len(text) > _LONGEST_MESSAGE else text


def named(widget: W, name: str, tip: str, typed_in: bool = False) -> W:
    """Unless it is typed in, a click leaves the keys with the plots."""
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(tip))
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus if typed_in else Qt.FocusPolicy.TabFocus)
    return widget


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    if wrap:
        result.setMinimumWidth(1)  # a very long word must not widen the window
    return result


class Scribe:
    """Writes lines for a widget, much more quickly than Qt lays text out in a rectangle."""

    def __init__(self, painter: QPainter, widget: QWidget) -> None:
        self._painter, self._metrics = painter, widget.fontMetrics()
        self._ascent, self._height = self._metrics.ascent(), self._metrics.height()

    def write(
        self, text: str, x: int, y: int, width: int, height: int, right: bool = False
    ) -> None:
        """Halfway up that box, and with an ellipsis if it is too long."""
        spare = width - self._metrics.horizontalAdvance(text)
        if spare < 0:
            text, spare = self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, width), 0
        baseline = y + (height - self._height + 1) // 2 + self._ascent
        self._painter.drawText(x + spare if right else x, baseline, text)


class LiveLabel(QLabel):
    """For a line that changes at every frame. Its owner fixes its size, or each change would lay
    the window out again."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), self.palette().base())
            Scribe(painter, self).write(self.text(), 0, 0, self.width(), self.height())


def button(text: str, tip: str, slot: Callable[[], object], role: str = "outlined") -> QToolButton:
    result = named(QToolButton(), text, tip)
    result.setText(text)
    result.setProperty("role", role)
    result.clicked.connect(slot)
    return result


def action_button(
    action: QAction, role: str = "", kind: type[QToolButton] = QToolButton
) -> QToolButton:
    result = named(kind(), without_mnemonic(action.text()), "")
    result.setDefaultAction(action)
    result.setProperty("role", role)
    return result


def menu_button(text: str, tip: str, menu: QMenu) -> QToolButton:
    result = named(QToolButton(), text, tip)
    result.setText(f"{text} ▾")
    result.setMenu(menu)
    result.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return result


class Choice(QComboBox):
    """Its slot hears only the user's own picks, and reads `value`."""

    def __init__(self, name: str, tip: str, slot: Callable[[], object]) -> None:
        super().__init__()
        named(self, name, tip)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.activated.connect(slot)
        self._options: Mapping[Any, str] = {}

    def offer(self, options: Mapping[Any, str], chosen: object) -> None:
        """`options` maps each value to its words."""
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([one_line(words) for words in options.values()])
        self.setCurrentIndex(list(options).index(chosen) if chosen in options else -1)

    @property
    def value(self) -> Any:
        return list(self._options)[self.currentIndex()]

    def paintEvent(self, event: QPaintEvent) -> None:
        """As Qt paints it, but with an ellipsis where Qt would cut a letter in half."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.width() - 2 * self.fontMetrics().height()
        option.currentText = self.fontMetrics().elidedText(
            option.currentText or self.placeholderText(), Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the sidebar must not change a setting


class Field(QLineEdit):
    """Its slot hears of text that the user has changed and finished."""

    def __init__(self, name: str, tip: str, slot: Callable[[], object]) -> None:
        super().__init__()
        named(self, name, tip, typed_in=True)
        self._slot, self.shown = slot, ""
        self.editingFinished.connect(self.finish)

    def finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._slot()

    def display(self, text: str) -> None:
        """Unless the user is in the middle of typing."""
        self.shown = text
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


def counter(name: str, tip: str, low: int, high: int, value: int = 0) -> QSpinBox:
    result = named(QSpinBox(minimum=low, maximum=high), name, tip, True)
    result.setKeyboardTracking(False)
    result.setGroupSeparatorShown(True)
    result.setValue(value)
    return result


def row(
    *items: QWidget | QLayout | None, margins: Margins = (0, 0, 0, 0), gap: int = 6
) -> QBoxLayout:
    """None stretches."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setContentsMargins(*margins)
    layout.setSpacing(gap)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def column(
    *items: QWidget | QLayout | None, margins: Margins = (0, 0, 0, 0), gap: int = 6
) -> QBoxLayout:
    layout = row(*items, margins=margins, gap=gap)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout
