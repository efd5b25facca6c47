"""The app's notice, floating over the foot of the plots so that nothing moves to make room."""

from PySide6.QtWidgets import QFrame, QWidget

from linreg_gui.app.notices import Notices
from linreg_gui.core.messages import _
from linreg_gui.window.widgets.controls import abridged, button, label, literal, row, set_role


class Toast(QFrame):
    def __init__(self, parent: QWidget, notices: Notices) -> None:
        super().__init__(parent)
        self.setObjectName("toast")
        self._notices = notices
        self.message = label(wrap=True)
        tip = _("Take up this offer")
        self.offers = [button("", tip, self._accept, role) for role in ("primary", "outlined")]
        self.dismiss = button("✕", _("Dismiss this message"), notices.dismiss, "")
        self.dismiss.setAccessibleName(_("Dismiss"))
        layout = row(self.message, *self.offers, self.dismiss, margins=(14, 8, 8, 8), gap=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        notices.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        notice = self._notices.current
        self.setVisible(notice is not None)
        if notice is None:
            return
        self.message.setText(abridged(notice.text))
        for place, control in enumerate(self.offers):
            control.setVisible(place < len(notice.offers))
        for control, offer in zip(self.offers, notice.offers, strict=False):
            control.setText(literal(offer.words))
            control.setAccessibleName(offer.words)
        set_role(self, notice.kind)
        self.raise_()
        self.reposition()

    def reposition(self) -> None:
        room = self.parentWidget()
        assert room
        wanted = self.fontMetrics().horizontalAdvance(self.message.text()) + 80
        wanted += sum(c.sizeHint().width() + 10 for c in self.offers if not c.isHidden())
        width = min(wanted, room.width() - 80)
        height = self.heightForWidth(width)
        self.setGeometry((room.width() - width) // 2, room.height() - height - 76, width, height)

    def _accept(self) -> None:
        if notice := self._notices.current:
            place = next(n for n, control in enumerate(self.offers) if control is self.sender())
            self._notices.accept(notice.offers[place])
