"""The app's notice, in place of the advice, so that it covers no plot and nothing moves for it."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QWidget

from linreg_gui.app.mode import Mode
from linreg_gui.app.notices import Notices
from linreg_gui.core.messages import _
from linreg_gui.window.widgets.controls import abridged, button, label, literal, row, set_role

_SHIFTS = (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.Show)


class Toast(QFrame):
    def __init__(self, parent: QWidget, beside: QWidget, notices: Notices, mode: Mode) -> None:
        super().__init__(parent)
        self.setObjectName("toast")
        self._notices, self._beside, self._mode = notices, beside, mode
        self.message = label(wrap=True)
        tip = _("Take up this offer")
        self.offers = [button("", tip, self._accept, role) for role in ("primary", "outlined")]
        self.dismiss = button("✕", _("Dismiss this message"), notices.dismiss, "")
        self.dismiss.setAccessibleName(_("Dismiss"))
        layout = row(self.message, *self.offers, self.dismiss, margins=(10, 2, 4, 2), gap=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for watched in (parent, beside):
            watched.installEventFilter(self)
        notices.changed.connect(self._refresh)
        mode.presentingChanged.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        """A message waits until the talk is over."""
        notice = None if self._mode.presenting else self._notices.current
        if notice is None:
            self.hide()
            return
        self.message.setText(abridged(notice.text))
        for place, control in enumerate(self.offers):
            control.setVisible(place < len(notice.offers))
        for control, offer in zip(self.offers, notice.offers, strict=False):
            control.setText(literal(offer.words))
            control.setAccessibleName(offer.words)
        set_role(self, notice.kind)
        self.raise_()
        self._reposition()  # first, or it would appear where the window's foot once was
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _SHIFTS and not self.isHidden():
            self._reposition()
        return False

    def _reposition(self) -> None:
        room = self.parentWidget()
        assert room
        width = room.width() - 8 - (self._beside.width() if self._beside.isVisible() else 0)
        height = max(self.heightForWidth(width), self._beside.height())
        self.setGeometry(4, room.height() - height - 1, width, height)

    def _accept(self) -> None:
        if notice := self._notices.current:
            place = next(n for n, control in enumerate(self.offers) if control is self.sender())
            self._notices.accept(notice.offers[place])
