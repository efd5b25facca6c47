"""What all plots share: three layers, of which only the last is painted on every frame.

The backdrop is painted when the experiment or the view changes, and in a drag only those of its
coats that have changed. Trails are added to a copy of it as the playhead passes them. So a frame
costs the same whatever the rows, steps and pins.
"""

from collections.abc import Iterable
from typing import Any, ClassVar

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterStateGuard
from PySide6.QtWidgets import QGraphicsSceneWheelEvent, QGraphicsView

from linreg_gui.core.arrays import Floats
from linreg_gui.core.explain.frame import Frame, Runner
from linreg_gui.core.model.fit import Fit
from linreg_gui.plots.drawing.canvas import Canvas, Device
from linreg_gui.plots.drawing.gestures import Gestures
from linreg_gui.plots.drawing.guard import guarded
from linreg_gui.plots.drawing.labels import Labels
from linreg_gui.plots.drawing.layers import Coat, Layers, Medium, Paint
from linreg_gui.plots.drawing.marks import paint_ball
from linreg_gui.plots.drawing.text import NORMAL, SMALL, wrapped, wrapped_by_phrase
from linreg_gui.plots.drawing.theme import LIGHT, Theme
from linreg_gui.plots.drawing.trail import Trail

_CAPTION_LINE = 16


class Plot(pg.GraphicsWidget):
    """Subclasses work in page units: pixels divided by `magnification`."""

    title: ClassVar[str] = ""
    hint: ClassVar[str] = ""
    """What the mouse does here."""
    watches: ClassVar[tuple[str, ...]] = ()
    """The fields of the view that the backdrop shows."""
    moves: ClassVar[bool] = True
    edits_points: ClassVar[bool] = False
    glides: ClassVar[bool] = True
    """Whether it shows anything between two steps."""
    frame: Frame

    def __init__(self, gestures: Gestures | None = None) -> None:
        super().__init__()
        self.gestures = gestures or Gestures()
        self.theme, self.magnification = LIGHT, 1.0
        self.area = QRectF()
        """What trails and moving parts are clipped to."""
        self.labels = Labels(self.area)
        self._grabbed = False
        self._message = ""
        self._caption: list[str] = []
        self._wanted: object = None
        self._arranged: object = None
        self._traced: tuple[object, int] | None = None
        self._trails: list[Trail] = []
        self._drag_range: tuple[object, QRectF] = None, QRectF()
        self._coats: list[Coat] = []
        self._layers: Layers | None = None

    # What a subclass fills in.

    def obstacle(self) -> str:
        """Why there is nothing to draw, if so."""
        return "" if self.frame.fit else self.frame.analysis.needs

    def prepare(self) -> None:
        """Work out what both the notes and the layout need."""

    def notes(self) -> list[str]:
        """Whole labels, for a line above the plot."""
        return []

    def dependencies(self) -> object:
        """Anything else on which the backdrop depends."""
        return None

    def arrange(self, bounds: QRectF) -> QRectF:
        """Work out the layout, and return the area of the moving parts."""
        return bounds

    def paint_backdrop(self, canvas: Canvas) -> None:
        """What stays the same from step to step."""

    def undercoats(self) -> list[Coat]:
        """The parts under the rest of the backdrop that a drag may leave alone, lowest first."""
        return []

    def trails(self) -> list[Trail]:
        return []

    def paint_moving(self, canvas: Canvas) -> None:
        """What belongs to this step alone."""

    def range_of_motion(self, earlier: Frame) -> QRectF:
        """Where the trails and the moving parts can differ from those of that frame."""
        return self.area

    def range_of_drag(self) -> tuple[object, QRectF]:
        """The look of all that lies outside a part of the page, if that is known, and the part."""
        return None, self.page

    def click(self, position: QPointF, button: Qt.MouseButton) -> None:
        """A press and release in one place."""

    def grab_at(self, position: QPointF) -> None:
        """A drag has begun here."""

    def drag(self, position: QPointF, movement: QPointF) -> None:
        """The pointer has moved with the left button down."""

    def hover(self, position: QPointF | None) -> None:
        """The pointer has moved with no button down, or has left."""

    def zoom(self, position: QPointF, factor: float) -> None:
        """The wheel has turned, or two fingers have pinched."""

    def pan(self, movement: QPointF) -> None:
        """Two fingers have slid sideways."""

    # Drawing.

    @property
    def fit(self) -> Fit:
        """For plots that have no obstacle only when there is a fit."""
        assert self.frame.fit
        return self.frame.fit

    @property
    def page(self) -> QRectF:
        return QRectF(QPointF(), self.size() / self.magnification)

    def new_labels(self, area: QRectF, obstacles: Iterable[Floats] = ()) -> Labels:
        return Labels(area, obstacles, self.labels if self.frame.editing else None)

    def paint_ball(self, canvas: Canvas, runner: Runner, stride: Floats) -> None:
        """`stride` is where it is at this step and at the next."""
        trails = (trail for trail in reversed(self._trails) if trail.runner is runner)
        paint_ball(canvas, self.frame, runner, stride, self.area, next(trails, None))

    def present(self, frame: Frame, theme: Theme, magnification: float = 1.0) -> QRectF:
        """Take the next frame, and say which part of the page it may change."""
        shown = None if self._arranged is None else self.frame
        self.frame, self.theme, self.magnification = frame, theme, magnification
        self._wanted = self._layout_key()
        if shown is None:
            return self.page
        if (self._wanted, self.size()) != self._arranged:
            return self._follow_drag() if shown.editing and frame.editing else self.page
        same = frame.is_turned(shown) or (not self.glides and frame.has_glided(shown))
        moves = self.moves and not (same or self._message)
        return self.range_of_motion(shown).adjusted(-2, -2, 2, 2) if moves else QRectF()

    def _follow_drag(self) -> QRectF:
        """Lay the plot out at once, to learn whether its margins have held still."""
        before, old = self._drag_range
        self.settle()
        after, new = self._drag_range
        return old.united(new).adjusted(-2, -2, 2, 2) if after and after == before else self.page

    def retire(self) -> None:
        """Hide, and let go of the images until this plot is presented again."""
        self.hide()
        self._arranged = self._layers = self._traced = None
        self._trails, self._coats = [], []

    def _layout_key(self) -> object:
        frame, view = self.frame, self.frame.view
        staging = view.hidden, view.withheld, view.revealed, view.plays, frame.asks
        unstarted = not frame.step and (view.guessing or not view.plays)
        watched = [getattr(view, name) for name in self.watches]
        look = watched, staging, unstarted, self.theme, self.magnification, frame.tool
        return frame.runners, frame.analysis, look, self.dependencies()

    def settle(self) -> bool:
        """Bring the layout and the trails up to date, and say whether there is a picture."""
        frame, key = self.frame, (self._wanted, self.size())
        if key != self._arranged:
            self._arranged, self._traced, self._trails = key, None, []
            self._drag_range = None, QRectF()
            self._message = self.obstacle()
            if not self._message:
                self.prepare()
                notes = " · ".join(self.notes())
                self._caption = wrapped_by_phrase(notes, self.page.width() - 20, SMALL, 3)
                top = _CAPTION_LINE * len(self._caption)
                self.area = self.arrange(self.page.adjusted(0, top, 0, 0))
            self._coats = self._every_coat()
            if not frame.editing:  # looks need only tell what a drag can change
                self._layers = None
        running = [fit.run.last for fit in frame.fits if not fit.run.status]
        state = (len(running), frame.ahead)
        outrun = self._traced and running and frame.step > self._traced[1] < min(running)
        if not self._message and (not self._traced or self._traced[0] != state or outrun):
            self._traced, self._trails = (state, min(running, default=0)), self.trails()
            if self._layers:
                self._layers.forget_trails()
            if frame.editing:
                look, part = self.range_of_drag()
                self._drag_range = look and (look, self._caption, self.theme, self.size()), part
        return not self._message

    def draw(self, painter: QPainter, device: Device) -> None:
        """Paint it all afresh, at the painter's origin and over whatever is there."""
        self.settle()
        painter.save()
        canvas = self._medium(painter, device).canvas(painter)
        with canvas.clipped(self.page):
            for coat in self._coats:
                coat.paint(canvas)
            self._paint_trails(canvas, -1)
            self._paint_moving(canvas)
        painter.restore()

    def draw_cached(self, painter: QPainter, device: Device) -> None:
        """Paint on an opaque image or the screen, reusing what earlier frames painted."""
        self.settle()
        medium = self._medium(painter, device)
        if self._layers is None or self._layers.medium != medium:
            self._layers = Layers(medium)
        trails = self._paint_trails if self._trails else None
        self._layers.show(painter, self._coats, trails, self.frame.step, self.frame.editing)
        with QPainterStateGuard(painter):
            self._paint_moving(medium.canvas(painter))

    def add_to_cache(self, paint: Paint | None) -> None:
        """For what grows under the pointer. None throws all such additions away."""
        if paint is None:
            self._layers = None
        elif self._layers:
            self._layers.add(paint)
        self.ask_to_be_painted()

    def ask_to_be_painted(self) -> None:
        """For a change that no frame brings."""
        for view in self._views:
            view.viewport().update()

    @property
    def _views(self) -> list[QGraphicsView]:
        return self.scene().views() if self.scene() else []

    @guarded
    def paint(self, painter: QPainter, *_: object) -> None:
        if not self.size().toSize().isEmpty():
            self.draw_cached(painter, "screen")

    def _medium(self, painter: QPainter, device: Device) -> Medium:
        ratio = painter.device().devicePixelRatioF()
        return Medium(self.size().toSize(), ratio, self.magnification, self.theme, device)

    def _every_coat(self) -> list[Coat]:
        if self._message:
            return [Coat(self._message, self._paint_obstacle)]
        return [*self.undercoats(), Coat(self._arranged, self._paint_still)]

    def _paint_obstacle(self, canvas: Canvas) -> None:
        self.paint_message(canvas, self._message, self.page)

    def _paint_still(self, canvas: Canvas) -> None:
        self.paint_backdrop(canvas)
        self.labels.paint_key(canvas)
        for index, line in enumerate(self._caption):
            canvas.text((10, _CAPTION_LINE * (index + 0.5)), line, self.theme.muted, SMALL)

    def paint_message(self, canvas: Canvas, message: str, area: QRectF) -> None:
        lines = wrapped(message, area.width() - 40, NORMAL + 1)
        for index, line in enumerate(lines):
            y = area.center().y() + 21 * (index - len(lines) / 2)
            canvas.text((area.center().x(), y), line, self.theme.muted, NORMAL + 1, align=0.5)

    def _paint_trails(self, canvas: Canvas, after: int) -> None:
        with canvas.clipped(self.area):
            for trail in self._trails:
                last = trail.runner.fit.run.last
                if after < 0 and self.frame.ahead and self.frame.step < last:
                    trail.paint(canvas, -1, last, opacity=0.6)
                trail.paint(canvas, after, self.frame.step)

    def _paint_moving(self, canvas: Canvas) -> None:
        if not self._message:
            canvas.taken = self.labels.still_boxes
            with canvas.clipped(self.area.adjusted(-1, -1, 1, 1)):
                self.paint_moving(canvas)

    # pyqtgraph's mouse events, passed on in page units.

    def heeds_mouse(self) -> bool:
        """One that is put away in a drag keeps the mouse, but is given no more frames."""
        return self.isVisible() and all(view.isVisible() for view in self._views) and self.settle()

    @guarded
    def mouseClickEvent(self, event: Any) -> None:
        event.accept()
        if event.double() and not (self.edits_points and self.frame.tool != "locked"):
            self.gestures.doubleClicked.emit(type(self))
            return
        self.gestures.clicked.emit()
        if self.heeds_mouse():
            position = QPointF(event.pos()) / self.magnification
            if pin := self.labels.pin_at(position):
                self.gestures.unpinRequested.emit(pin)
            else:
                self.click(position, event.button())

    @guarded
    def mouseDragEvent(self, event: Any) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        event.accept()
        position = QPointF(event.pos()) / self.magnification
        if event.isFinish():
            self._grabbed = False
            self.gestures.draggingChanged.emit(False)
        elif self.heeds_mouse():
            previous = event.buttonDownPos() if event.isStart() else event.lastPos()
            previous = QPointF(previous) / self.magnification
            if not self._grabbed:
                self._grabbed = True
                self.gestures.draggingChanged.emit(True)
                self.grab_at(previous)
            self.drag(position, position - previous)

    @guarded
    def hoverEvent(self, event: Any) -> None:
        if event.isExit():
            self.hover(None)
        elif event.buttons() == Qt.MouseButton.NoButton and self.heeds_mouse():
            self.hover(QPointF(event.pos()) / self.magnification)

    @guarded
    def wheelEvent(self, event: QGraphicsSceneWheelEvent) -> None:
        if not self.heeds_mouse():
            return
        if event.orientation() == Qt.Orientation.Horizontal:
            pixels = event.pixelDelta().x() or event.delta() / 3
            self.pan(QPointF(pixels / self.magnification, 0))
        else:
            self.zoom(event.pos() / self.magnification, 1.0012 ** event.delta())

    @guarded
    def pinch(self, position: QPointF, growth: float) -> None:
        if self.heeds_mouse():
            self.zoom(position / self.magnification, max(1 + growth, 0.1))
