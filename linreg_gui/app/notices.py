"""The one message that is on show, with what it offers to do."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QObject, QTimer, Signal

_NEWS_MS = 5000


class Offer(Struct, frozen=True):
    words: str
    act: Callable[[], object]


class Notice(Struct, frozen=True):
    text: str
    kind: Literal["news", "question", "warning"]
    """A question waits. A warning, or news with an offer, goes with the next edit."""
    offers: tuple[Offer, ...] = ()


class Notices(QObject):
    changed = Signal()
    dismissed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.current: Notice | None = None
        self._timer = QTimer(self, interval=_NEWS_MS, singleShot=True)
        self._timer.timeout.connect(self.clear)

    def tell(self, text: str, *offers: Offer) -> None:
        self._show(Notice(text, "news", offers))
        if not offers:
            self._timer.start()

    def ask(self, text: str, *offers: Offer) -> None:
        self._show(Notice(text, "question", offers))

    def warn(self, text: str, *offers: Offer) -> None:
        self._show(Notice(text, "warning", offers))

    def accept(self, offer: Offer) -> None:
        self.clear()
        offer.act()

    def dismiss(self) -> None:
        self.clear()
        self.dismissed.emit()

    def retract(self) -> None:
        """What an edit has outdated."""
        notice = self.current
        if notice and (notice.kind == "warning" or (notice.kind == "news" and notice.offers)):
            self.clear()

    def clear(self) -> None:
        self._show(None)

    def _show(self, notice: Notice | None) -> None:
        self._timer.stop()
        self.current = notice
        self.changed.emit()
