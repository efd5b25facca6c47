"""A widget that shows one plot at a time, in a pyqtgraph scene."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QNativeGestureEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView, QSizePolicy

from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.messages import _
from linreg_gui.plots.drawing.gestures import Gestures
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.theme import Theme

# pyqtgraph would drop mouse moves, and with them the last position of a quick drag.
pg.setConfigOption("mouseRateLimit", 0)


class _Scene(pg.GraphicsScene):
    def sendHoverEvents(self, ev: QEvent, exitOnly: bool = False) -> None:
        """No plot heeds them in a drag, and each would search the scene."""
        if not self.dragButtons:
            super().sendHoverEvents(ev, exitOnly)


class PlotView(pg.GraphicsView):
    plot: Plot | None = None

    def __init__(self, gestures: Gestures) -> None:
        super().__init__(background=None)
        self._gestures = gestures
        self._plots: dict[type[Plot], Plot] = {}
        self.setCentralItem(None)
        self.sceneObj = _Scene(parent=self)
        self.setScene(self.sceneObj)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAcceptDrops(False)  # files dropped on a plot are for the window
        self.viewport().setAcceptDrops(False)
        # The plot covers every pixel, so nothing behind it needs painting.
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def present(self, kind: type[Plot], frame: Frame, theme: Theme, magnification: float) -> None:
        if type(self.plot) is not kind:
            if self.plot:
                self.plot.retire()
            if kind not in self._plots:
                self._plots[kind] = kind(self._gestures)
                self.addItem(self._plots[kind])
            self.plot = self._plots[kind]
            self.plot.resize(self.size())
            self.plot.show()
            self.setAccessibleName(_(kind.title))
            self.setAccessibleDescription(_(kind.hint) if kind.hint else "")
        assert self.plot
        changed = self.plot.present(frame, theme, magnification)
        if not changed.isEmpty():
            scaled = QRectF(changed.topLeft() * magnification, changed.size() * magnification)
            self.viewport().update(scaled.toAlignedRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        """The one item fills the view, so the scene has nothing to find, sort or transform."""
        if self.plot:
            with QPainter(self.viewport()) as painter:
                self.plot.paint(painter)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.plot:
            self.plot.resize(self.size())

    def wheelEvent(self, event: QWheelEvent) -> None:
        QGraphicsView.wheelEvent(self, event)

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch and self.plot:
            self.plot.pinch(event.position(), event.value())
            return True
        return bool(super().viewportEvent(event))

    def leaveEvent(self, event: QEvent) -> None:
        if self.plot:
            self.plot.hover(None)
